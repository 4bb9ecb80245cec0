"""Rolls that wait for some months. The cost is paid at once, and the dice are cast only when the time is up."""

from collections import Counter

from domain.core.facts import Fact, Mention, Prose, Telling, fact
from domain.core.limits import Limit
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import month_of
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.skillset import key_of
from domain.economy.module import MONEY
from domain.tables.costs import refund
from domain.tables.rollers import Roller
from domain.tables.rolling import roll_named
from domain.tables.stakes import party_of, targets_at_stake
from domain.tables.tables import Kind, NamedTable, NamedTableRules


@record("delayed_roll", listed_as="delayed_rolls")
class DelayedRoll(Record, frozen=True):
    """A roll on a named table that has been asked for, and waits for its month."""

    PLURAL = "rolls that wait for their month"

    table: str
    rolls_for: Kind
    roller: Roller
    months_left: int
    paid: dict[str, int]
    # Who asked for it, and then whoever consented, each with their player at the time.
    agreed: tuple[tuple[Party, int | None], ...]

    @property
    def title(self) -> str:
        return self.table

    @property
    def whose(self) -> Mention:
        return self.roller.mention(self.rolls_for)

    @property
    def identity(self) -> Mention:
        return self.whose

    @property
    def owner(self) -> int:
        return self.whose.id

    @property
    def asker(self) -> int | None:
        return self.agreed[0][1] if self.agreed else None


DELAYED = Limit(
    100,
    "rolls waiting for their month",
    lambda state, member: len(state[DelayedRoll].where("asker", member)),
    "Wait until some of them have been rolled.",
)


@fact("roll_delayed")
class RollDelayed(Fact, frozen=True):
    waiting: DelayedRoll

    def apply(self, state: State) -> None:
        state[DelayedRoll].put(self.waiting)

    def tell(self) -> Telling:
        months = self.waiting.months_left
        wait = "one month" if months == 1 else f"{months} months"
        return (f"{self.waiting.table} was begun for ", self.waiting.whose, f". Its result comes in {wait}.")


@fact("delays_shortened")
class DelaysShortened(Fact, frozen=True):
    """A month has begun. Those whose time is up leave the record."""

    def apply(self, state: State) -> None:
        for waiting in state[DelayedRoll]:
            if waiting.months_left > 1:
                state[DelayedRoll].edit(waiting.id, months_left=waiting.months_left - 1)
            else:
                state[DelayedRoll].remove(waiting.id)


@fact("delayed_roll_lapsed")
class DelayedRollLapsed(Fact, frozen=True):
    table: str
    whose: Mention
    why: Prose

    def tell(self) -> Telling:
        return (f"{self.table}, for ", self.whose, f", was not rolled, because {self.why}.")


def _agreed(state: State, table: NamedTable, roller: Roller) -> tuple[tuple[Party, int | None], ...]:
    parties = (party_of(roller, table.rolls_for), *(() if table.hostile else targets_at_stake(state, table, roller)))
    return tuple((party, player_for(state, party)) for party in parties if party)


def begin_delay(scene: Scene, table: NamedTable, roller: Roller, paid: dict[str, int]) -> None:
    id, agreed = scene.state[DelayedRoll].next_id, _agreed(scene.state, table, roller)
    scene.record(RollDelayed(DelayedRoll(id, table.name, table.rolls_for, roller, table.delay, paid, agreed)))


def _as_now(state: State, roller: Roller, kind: Kind) -> Roller | None:
    """With today's head, holder or house. None if the character has died or the house has died out."""
    if not (id := roller.subject(kind)) or (kind == "house" and state[Dynasty][id].seat == "extinct"):
        return None
    return Roller.of(state, kind, id) if kind != "character" or state[Character][id].alive else None


def _binds_the_house(state: State, first: NamedTable) -> bool:
    """Whether some row could change the goods or assets of the roller's house, or roll for that house."""
    tables = [step.table for step in NamedTableRules.of(state).steps_from(first) if not step.for_target]
    rows = (row for table in tables for row in table.rows if not row.on_target)
    changes = any(row.asset or set(map(key_of, row.gain)) - {MONEY} for row in rows)
    return changes or any(table.rolls_for == "house" for table in tables)


def _ready(state: State, waiting: DelayedRoll) -> tuple[NamedTable, Roller] | str:
    """What to roll, or why nothing can be. Nobody is held to what an earlier player agreed to."""
    table, was = NamedTableRules.of(state).table_named(waiting.table), waiting.roller
    if table is None or table.rolls_for != waiting.rolls_for or (table.target == "none") != (was.target is None):
        return "the table has been changed or removed"
    own, target = _as_now(state, was, table.rolls_for), was.target and _as_now(state, was.target, table.kind_for(True))
    if own is None or (was.target and target is None):
        return "someone whom it concerned is gone"
    roller = Roller(own.character, own.dynasty, own.territory, target, was.amount)
    then, now = ([player for _, player in agreed] for agreed in (waiting.agreed, _agreed(state, table, roller)))
    if then[:1] != now[:1] or not set(now) <= set(then):
        return "something that it concerned has passed to another player"
    joined = own.dynasty and own.dynasty != was.dynasty and player_for(state, Party(own.dynasty, "house")) not in then
    if joined and _binds_the_house(state, table):
        return "its result would now fall on a family that another player directs"
    return table, roller


def delayed_rolls_fall_due(scene: Scene) -> None:
    state, seen = scene.state, Counter[str]()
    if not state[DelayedRoll]:
        return
    due = state[DelayedRoll].where("months_left", 1)
    scene.record(DelaysShortened())
    for waiting in due:
        if isinstance(ready := _ready(state, waiting), str):
            lapsed = scene.record(DelayedRollLapsed(waiting.table, waiting.whose, ready))
            refund(scene, waiting.table, waiting.rolls_for, waiting.roller, waiting.paid, lapsed)
        else:
            label = f"{state.year}/{month_of(state)}/delayed/{ready[0].key}/{waiting.whose.id}"
            seen[label] += 1
            roll_named(scene, *ready, f"{label}/{seen[label]}", asked=True)
