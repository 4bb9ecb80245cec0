"""Fines, upkeep, gifts and stipends. A balance never goes below zero: what cannot be paid becomes a debt."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Amount, Fact, Mention, Telling, fact
from domain.core.fields import CharacterId, DynastyId, Money, Ref
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.people import Character, Dynasty, house, who
from domain.realm.treasury import Payment, balance, purse_of

Direction = Literal["charge", "credit"]


@record("due")
class Due(Record, frozen=True):
    """A yearly charge or credit, or an unpaid debt. A house's due is paid by, or to, its current head."""

    direction: Direction
    party: Mention
    reason: str
    yearly: int
    arrears: int
    # If true, the debt passes on when the debtor dies. Otherwise it ends with them.
    outlives: bool = False

    @property
    def title(self) -> str:
        return self.reason

    @property
    def identity(self) -> Mention:
        return self.party


@fact("due_set")
class DueSet(Fact, frozen=True):
    id: int
    direction: Direction
    party: Mention
    reason: str
    yearly: int = 0
    arrears: int = 0
    outlives: bool = False

    def apply(self, state: State) -> None:
        state[Due].put(Due(self.id, self.direction, self.party, self.reason, self.yearly, self.arrears, self.outlives))

    def tell(self) -> Telling:
        if self.yearly:
            verb = "pay" if self.direction == "charge" else "receive"
            return (self.party, f" is to {verb} ", Amount(self.yearly), f" a year: {self.reason}")
        verb = "owes" if self.direction == "charge" else "is owed"
        return (self.party, f" {verb} ", Amount(self.arrears), f": {self.reason}")


@fact("arrears_changed")
class ArrearsChanged(Fact, frozen=True):
    due: int
    arrears: int

    def apply(self, state: State) -> None:
        state[Due].edit(self.due, arrears=self.arrears)


@fact("due_ended")
class DueEnded(Fact, frozen=True):
    due: int
    how: Literal["paid", "lapsed", "cancelled"]

    def apply(self, state: State) -> None:
        state[Due].remove(self.due)


@fact("due_paid")
class DuePaid(Payment, frozen=True):
    yearly: bool = False

    def tell(self) -> Telling | None:
        party, verb = (self.payer, "paid") if self.payer else (self.payee, "received")
        return None if self.yearly else (purse_of(party or 0), f" {verb} ", Amount(self.amount), f": {self.reason}")


def _pay(scene: Scene, direction: Direction, party: Mention, owed: int, reason: str, yearly: bool = False) -> int:
    """Pay what can be paid, and return what is still owed."""
    state = scene.state
    purse = state[Dynasty][party.id].head if party.kind == Dynasty.KIND else party.id
    if purse is None:
        return owed
    paid = min(owed, balance(state, purse)) if direction == "charge" else owed
    payer, payee = (purse, None) if direction == "charge" else (None, purse)
    if paid:
        scene.record(DuePaid(payer, payee, paid, reason if paid == owed else f"{reason} (of {owed:,} owed)", yearly))
    return owed - paid


def _gone(state: State, party: Mention) -> bool:
    if party.kind == Dynasty.KIND:
        return state[Dynasty][party.id].seat == "extinct"
    return not state[Character][party.id].alive


def settle_dues(scene: Scene) -> None:
    """Pays the year's dues.

    It runs after tax, and pays credits before charges, so that the year's income can meet them.
    """
    for due in sorted(scene.state[Due], key=lambda due: due.direction == "charge"):
        if _gone(scene.state, due.party):
            scene.record(DueEnded(due.id, "lapsed"))
            continue
        reason = f"{due.reason} (with {due.arrears:,} in arrears)" if due.arrears and due.yearly else due.reason
        left = _pay(scene, due.direction, due.party, due.yearly + due.arrears, reason, bool(due.yearly))
        if not (left or due.yearly):
            scene.record(DueEnded(due.id, "paid"))
        elif left != due.arrears:
            scene.record(ArrearsChanged(due.id, left))


class Levy(Ruling):
    DIRECTION: ClassVar[Direction]

    amount: Money
    """For each of them."""
    dynasties: Annotated[list[DynastyId], Field(max_length=500)] = []
    characters: Annotated[list[CharacterId], Field(max_length=500)] = []
    every_house: bool = False
    """Every house that is not extinct now."""
    yearly: bool = False
    """In every turn from the next, until it is cancelled. Otherwise once, now."""

    def parties(self, state: State) -> list[Mention]:
        everyone = [dynasty.id for dynasty in state[Dynasty] if self.every_house and dynasty.seat != "extinct"]
        return [*map(house, sorted({*self.dynasties, *everyone})), *map(who, sorted(set(self.characters)))]

    def check(self, state: State, actor: Actor) -> None:
        require(self.parties(state), "no_one", "Name at least one house or character.", "dynasties")
        for id in self.characters:
            require_living(state, id, "characters")
        for dynasty in (state[Dynasty][id] for id in self.dynasties):
            require(dynasty.seat != "extinct", "extinct", f"House {dynasty.name} is extinct.", "dynasties")

    def decide(self, scene: Scene) -> None:
        for party in self.parties(scene.state):
            due = (scene.state[Due].next_id, self.DIRECTION, party, self.reason)
            if self.yearly:
                scene.record(DueSet(*due, yearly=self.amount))
            elif left := _pay(scene, self.DIRECTION, party, self.amount, self.reason):
                scene.record(DueSet(*due, arrears=left))


@action("charge", "moderator")
class Charge(Levy):
    """Take a fine or upkeep from houses or characters, once or yearly. The money leaves the game.

    A house pays through its head's purse. What cannot be paid is collected in later turns, without interest. A turn
    collects tax, then pays credits, and then takes charges. A yearly charge on every house binds only the houses that
    exist when it is set.
    """

    DIRECTION = "charge"


@action("credit", "moderator")
class Credit(Levy):
    """Pay a gift or a stipend to houses or characters, once or yearly. The money enters the game."""

    DIRECTION = "credit"


@action("cancel_dues", "moderator")
class CancelDues(Ruling):
    """End yearly charges or credits, and forgive whatever is still owed on them."""

    dues: Annotated[list[Annotated[int, Ref("due")]], Field(min_length=1, max_length=1_000)]
    """The yearly charges or credits to end."""

    def decide(self, scene: Scene) -> None:
        for id in sorted(set(self.dues)):
            scene.record(DueEnded(id, "cancelled"))
