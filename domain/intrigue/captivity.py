"""Captives, who age and cannot act, and what their captors may do with them."""

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Amount, Fact, Prose, Telling, fact
from domain.core.fields import CharacterId, Money
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import plays, require_authority, require_living
from domain.dynasty.death import deaths_in, end_life
from domain.dynasty.people import Character, who
from domain.realm.inheritance import Estate
from domain.realm.treasury import Payment, purse_of, require_funds


@record("captive")
class Captive(Record, frozen=True):
    """A character in captivity.

    Its id is the character's id. If the captor dies without an heir, the moderators decide what happens.
    """

    captor: int
    since: int
    why: str
    ransom: int | None = None

    @property
    def owner(self) -> int:
        return self.captor


@fact("captured")
class Captured(Fact, frozen=True):
    captive: int
    captor: int
    # Completes "was taken captive ...", as in "in the attempt".
    why: Prose = ""
    roll: int | None = None

    def apply(self, state: State) -> None:
        state[Captive].put(Captive(self.captive, self.captor, state.year, self.why))
        state[Character].edit(self.captive, captor=self.captor)

    def tell(self) -> Telling:
        return (
            who(self.captive),
            f" was taken captive {self.why}".rstrip(),
            ", to be held for ",
            who(self.captor),
            ".",
        )


@fact("captive_inherited")
class CaptiveInherited(Fact, frozen=True):
    captive: int
    captor: int

    def apply(self, state: State) -> None:
        state[Captive].edit(self.captive, captor=self.captor, ransom=None)
        state[Character].edit(self.captive, captor=self.captor)

    def tell(self) -> Telling:
        return (who(self.captive), " is now at the mercy of ", who(self.captor), ".")


@fact("captivity_ended")
class CaptivityEnded(Fact, frozen=True):
    captive: int
    # One of released, ransomed, escaped and died.
    how: str
    roll: int | None = None

    def apply(self, state: State) -> None:
        state[Captive].remove(self.captive)
        state[Character].edit(self.captive, captor=None)

    def tell(self) -> Telling | None:
        told = {"released": " was set free.", "ransomed": " was ransomed.", "escaped": " escaped from captivity."}
        return (who(self.captive), told[self.how]) if self.how in told else None


@fact("ransom_demanded")
class RansomDemanded(Fact, frozen=True):
    captive: int
    captor: int
    amount: int | None

    def apply(self, state: State) -> None:
        state[Captive].edit(self.captive, ransom=self.amount)

    def tell(self) -> Telling:
        demand = (" demanded ", Amount(self.amount), " for ") if self.amount else (" will take no ransom for ",)
        return (who(self.captor), *demand, who(self.captive), ".")


@fact("ransom_paid")
class RansomPaid(Payment, frozen=True):
    def tell(self) -> Telling:
        payer, payee = purse_of(self.payer or 0), purse_of(self.payee or 0)
        return (payer, " paid a ransom of ", Amount(self.amount), " to ", payee, ".")


def prisoners(estate: Estate) -> None:
    state = estate.scene.state
    held = [captive for captive in state[Captive].where("captor", estate.dead.id) if state[Character][captive.id].alive]
    heir = estate.heir() if held else None
    for captive in held:
        # An heir who is one of the captives does not inherit them. Otherwise a murderer could become their own captor.
        if heir and heir not in {fellow.id for fellow in held}:
            estate.scene.record(CaptiveInherited(captive.id, heir), estate.death)


def unchain_the_dead(scene: Scene) -> None:
    for id, death in deaths_in(scene).items() if scene.state[Captive] else ():
        if id in scene.state[Captive] and not scene.state[Character][id].alive:
            scene.record(CaptivityEnded(id, "died"), death)


def gaoler_for(state: State, id: int) -> int | None:
    """Who holds the captives that are taken in this character's name.

    If the character is a captive too, it is their own captor.
    """
    passed = set()
    while state.engine >= 2 and (captor := state[Character][id].captor):
        if captor in passed:
            return None
        passed.add(id := captor)
    return id


def require_captive(state: State, id: int, field: str) -> Captive:
    require(id in state[Captive], "not_captive", f"{state[Character][id].name} is not a captive.", field)
    return state[Captive][id]


@action("take_captive", "moderator")
class TakeCaptive(Ruling):
    """Put a character in someone's power, as after a battle, or hand a captive to another captor."""

    captive: CharacterId
    captor: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        captive, captor = require_living(state, self.captive, "captive"), require_living(state, self.captor, "captor")
        require(captive.id != captor.id, "own_captor", "No one is their own captor. Choose another captor.", "captor")
        message = f"{captor.name} is a captive and can hold no one. Choose another captor."
        require(captor.captor is None, "captive", message, "captor")
        require(captive.captor != captor.id, "no_change", "That captor holds this captive already.", "captor")

    def decide(self, scene: Scene) -> None:
        scene.record(Captured(self.captive, self.captor))


class CaptorsChoice(Action):
    AFFECTS = ("hostile",)

    captive: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        captor = state[Character][require_captive(state, self.captive, "captive").captor]
        if actor.moderates:
            return
        if not captor.alive:
            message = f"{captor.name} is dead, so a moderator decides what happens to the captive. Ask one."
            raise Forbidden("not_yours", message, "captive")
        require_authority(state, actor, captor.id, "captive")


@action("release_captive", "player")
class ReleaseCaptive(CaptorsChoice):
    """Set a captive of yours free."""

    PHRASE = "Set {captive} free"

    def decide(self, scene: Scene) -> None:
        scene.record(CaptivityEnded(self.captive, "released"))


@action("execute_captive", "player")
class ExecuteCaptive(CaptorsChoice):
    """Put a captive of yours to death. Succession follows at once."""

    PHRASE = "Execute {captive}"

    def decide(self, scene: Scene) -> None:
        end_life(scene, self.captive, "by execution")


@action("demand_ransom", "player")
class DemandRansom(CaptorsChoice):
    """Name the price of a captive's freedom. Whoever pays it frees them at once."""

    EDITS = edits("captive", Captive, values=lambda captive: {"amount": captive.ransom})
    PHRASE = "Demand a ransom[ of {amount:money}] for {captive}"

    amount: Money | None = None
    """Leave empty to withdraw the demand."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        held = state[Captive][self.captive]
        require_living(state, held.captor, "captive")
        require(self.amount != held.ransom, "no_change", "The ransom is that amount already.", "amount")

    def decide(self, scene: Scene) -> None:
        scene.record(RansomDemanded(self.captive, scene.state[Captive][self.captive].captor, self.amount))


@action("pay_ransom", "player")
class PayRansom(Action):
    """Pay what a captor demands. A captive may pay from their own purse."""

    AFFECTS = ("offer", "gift")
    PHRASE = "Have {payer} pay a ransom of {amount:money} for {captive}"

    captive: CharacterId
    payer: CharacterId
    amount: Money
    """The demand that you saw. If it has changed since, nothing is paid."""

    def check(self, state: State, actor: Actor) -> None:
        held = require_captive(state, self.captive, "captive")
        message = "No ransom has been demanded. Ask the captor's player to demand one."
        require(held.ransom, "no_ransom", message, "captive")
        if not (self.payer == self.captive and plays(actor, state[Character][self.captive])):
            require_authority(state, actor, self.payer, "payer")
        require_living(state, held.captor, "captive")
        message = f"The ransom is {held.ransom or 0:,}. Pay exactly that amount."
        require(self.amount == held.ransom, "wrong_amount", message, "amount")
        message = "A captor cannot pay their own ransom. Release the captive instead."
        require(self.payer != held.captor, "same_purse", message, "payer")
        require_funds(state, self.payer, self.amount, "payer")

    def decide(self, scene: Scene) -> None:
        captor, name = scene.state[Captive][self.captive].captor, scene.state[Character][self.captive].name
        paid = scene.record(RansomPaid(self.payer, captor, self.amount, f"The ransom of {name}"))
        scene.record(CaptivityEnded(self.captive, "ransomed"), paid)
