"""Granting land, on terms. No one can give a power that they were not given."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in, values_of
from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.fields import CharacterId, Line, TerritoryId
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, require_authority, require_living
from domain.dynasty.people import Character, who
from domain.realm.tax import Realm
from domain.realm.tenure import (
    POWER_NAMES,
    LandGranted,
    end_grant,
    grant_to,
    grants_on,
    powers_over,
    takers_of_land,
    terms_in_words,
    would_loop,
)
from domain.realm.territories import POWERS, Grant, Power, Territory, land

Share = Annotated[int, Field(ge=0, le=100)]


@fact("terms_changed")
class TermsChanged(Fact, frozen=True):
    id: int
    territory: int
    vassal: int
    share: int
    powers: tuple[Power, ...]

    def apply(self, state: State) -> None:
        state[Grant].edit(self.id, share=self.share, powers=self.powers)

    def tell(self) -> Telling:
        return (who(self.vassal), " now holds ", land(self.territory), f" {terms_in_words(self.share, self.powers)}.")


@fact("levy_mustered")
class LevyMustered(Fact, frozen=True):
    territory: int
    commander: int
    purpose: str

    def tell(self) -> Telling:
        return (who(self.commander), " mustered the warriors of ", land(self.territory), f": {self.purpose}")


def offered_terms(share: int, powers: tuple[Power, ...]) -> str:
    """A grant's terms in full, for someone who is deciding whether to become a vassal."""
    collects = f"would collect its tax and pay {share}% of that to the liege"
    tax = collects if "tax" in powers else "would get none of its tax"
    onward, levy = ("may" if power in powers else "may not" for power in ("grant", "command"))
    rights = f"{onward} grant it to another, and {levy} command its warriors"
    return f" The vassal {tax}, {rights}. The liege can change these terms or take the land back."


def require_power(state: State, territory: int, lord: int, power: Power, field: str) -> None:
    name, place = state[Character][lord].name, state[Territory][territory].name
    message = f"{name} has no power of {POWER_NAMES[power]} in {place}. Powers come with a grant of land."
    require(power in powers_over(state, territory, lord), "no_power", message, field)


def require_no_loop(state: State, liege: int, vassal: int, field: str) -> None:
    above, below = state[Character][liege].name, state[Character][vassal].name
    message = (
        f"{below} cannot hold land of {above}, because that would make someone their own liege. Choose another vassal."
    )
    require(not would_loop(state, liege, vassal), "loop", message, field)


def require_fit_to_hold(state: State, id: int, field: str) -> None:
    person = require_living(state, id, field)
    require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", field)


class Tenancy(Action):
    territory: TerritoryId
    vassal: CharacterId

    def grant(self, state: State) -> Grant:
        place = state[Territory][self.territory].name
        require(grants_on(state, self.territory), "no_grant", f"Nobody holds {place} by a grant.", "territory")
        if grant := grant_to(state, self.territory, self.vassal):
            return grant
        name = state[Character][self.vassal].name
        raise Refused("no_grant", f"{name} does not hold {place} by a grant.", "vassal")

    def require_party(self, state: State, actor: Actor, party: int) -> None:
        """Refuses unless the actor may act for this lord.

        A moderator may also act for an estate that waits for a successor.
        """
        if not actor.moderates:
            require_authority(state, actor, party, "territory")


class GrantTerms(Tenancy):
    share: Share = 25
    """The liege's share of the tax that reaches the vassal, in percent."""
    may_tax: bool = True
    """Without this the liege collects the tax, and the vassal gets none."""
    may_grant: bool = False
    """Whether the vassal may grant it onward, or cede it."""
    may_command: bool = False
    """Whether the vassal may muster its warriors."""

    @property
    def powers(self) -> tuple[Power, ...]:
        return tuple(power for power in POWERS if getattr(self, f"may_{power}"))

    def check_powers(self, state: State, liege: int) -> None:
        for power in self.powers:
            require_power(state, self.territory, liege, power, f"may_{power}")


@action("grant_land", "player")
class GrantLand(GrantTerms, NeedsConsent):
    """Offer a territory that you have in hand to a vassal, with the powers and the share that you choose.

    It is granted when the vassal's player accepts, or a moderator if they have none.

    If a lord dies and leaves a vacant seat, the estate keeps its grants and collects its tax until there is a new head.
    An heir who rises above their own liege gives back what they held of that liege.

    Nothing is taxed or granted until a moderator has declared that a state exists. You cannot pass on a power that you
    lack, or become the liege of someone who is above you in any territory. If the vassal may not tax, the nearest liege
    who may tax collects it.
    """

    SLASH_COMMAND = "grant-land"
    PHRASE = "Offer {vassal} a grant of {territory}, with a share of {share}% for the liege"

    def check(self, state: State, actor: Actor) -> None:
        require(state[Realm], "no_state", "Land can be granted once a moderator has declared a state.")
        territory = state[Territory][self.territory]
        if territory.holder is None:
            raise Refused("unheld", f"No one holds {territory.name}. A moderator can assign it.", "territory")
        require_authority(state, actor, territory.holder, "territory")
        require_power(state, territory.id, territory.holder, "grant", "territory")
        require_fit_to_hold(state, self.vassal, "vassal")
        require_no_loop(state, territory.holder, self.vassal, "vassal")
        self.check_powers(state, territory.holder)

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(state[Territory][self.territory].holder or 0, "estate")

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        return takers_of_land(state, self.vassal)

    def particulars(self, state: State) -> Particulars:
        return {"yield": state[Territory][self.territory].yearly_yield}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        offer = (maker.mention, " offers to grant ", land(self.territory), " to ", who(self.vassal))
        worth = (", who would hold it as a vassal. It yields ", Amount(particulars["yield"]), " a year.")
        return (*offer, *worth, offered_terms(self.share, self.powers))

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        id, liege = scene.state[Grant].next_id, scene.state[Territory][self.territory].holder
        assert liege
        scene.record(LandGranted(id, self.territory, liege, self.vassal, self.share, self.powers))


def _current_terms(records: VisibleRecords, given: Input) -> Input:
    land = record_in(records, Territory, given.get("territory"))
    for grant in records.owned(Grant, land.id) if land else ():
        if grant.vassal == given.get("vassal"):
            powers = {f"may_{power}": power in grant.powers for power in POWERS}
            return values_of(grant, "territory", "vassal", "share") | powers
    return {}


@action("change_terms", "player")
class ChangeTerms(GrantTerms):
    """Set new terms for a grant of yours. A power that you take away is also lost by everyone below."""

    AFFECTS = ("right",)
    EDITS = Edits(_current_terms)
    PHRASE = "Change the terms on which {vassal} holds {territory}, with a share of {share}% for the liege"

    def check(self, state: State, actor: Actor) -> None:
        grant = self.grant(state)
        self.require_party(state, actor, grant.liege)
        self.check_powers(state, grant.liege)
        require((grant.share, grant.powers) != (self.share, self.powers), "no_change", "Those are its terms already.")

    def decide(self, scene: Scene) -> None:
        own = self.grant(scene.state)
        changed = scene.record(TermsChanged(own.id, own.territory, own.vassal, self.share, self.powers))
        for grant in grants_on(scene.state, self.territory):
            left = tuple(power for power in grant.powers if power in self.powers)
            if grant.id > own.id and left != grant.powers:
                scene.record(TermsChanged(grant.id, grant.territory, grant.vassal, grant.share, left), changed)


@action("revoke_grant", "player")
class RevokeGrant(Tenancy):
    """Take a territory back from your vassal. Anyone who held it of them now holds it of you."""

    AFFECTS = ("right",)
    PHRASE = "Take {territory} back from {vassal}"

    def check(self, state: State, actor: Actor) -> None:
        self.require_party(state, actor, self.grant(state).liege)

    def decide(self, scene: Scene) -> None:
        end_grant(scene, self.grant(scene.state), "revocation")


@action("renounce_grant", "player")
class RenounceGrant(Tenancy):
    """Give a territory back to your liege.

    Anyone who held it of you then holds it directly of your liege, on their old terms.
    """

    AFFECTS = ("right",)
    PHRASE = "Have {vassal} give back {territory}"

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.grant(state).vassal, "territory")

    def decide(self, scene: Scene) -> None:
        end_grant(scene, self.grant(scene.state), "renunciation")


@action("muster", "player")
class Muster(Action):
    """Call out a territory's warriors, on the record only: no army is raised. It takes military command there."""

    PHRASE = "Have {commander} muster the warriors of {territory}"

    territory: TerritoryId
    commander: CharacterId
    """The lord who calls the warriors out."""
    purpose: Line

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.commander, "commander")
        require_power(state, self.territory, self.commander, "command", "commander")

    def decide(self, scene: Scene) -> None:
        scene.record(LevyMustered(self.territory, self.commander, self.purpose))
