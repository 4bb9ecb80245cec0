"""A head is a campaign's state at one position in its log. Replaying moves it on by applying recorded facts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.draws import DrawRevealed
from domain.core.history import PastAction
from domain.core.orders import ActionTaken
from domain.core.state import Calendar, Change, State
from domain.core.years import Date, changes_by_month, latest_date
from ledger.lines import GENESIS, Entry

MAX_KEYS = 5_000


@dataclass(frozen=True)
class Step:
    """An action, or one half of a draw: its request or its result."""

    entries: list[Entry]
    changes: list[Change]
    year: int
    # The same changes, each under the month of the game in which it happened.
    by_month: dict[Date, list[Change]]

    @property
    def is_turn(self) -> bool:
        return any(type(change.before) is Calendar and change.before.year != self.year for change in self.changes)

    @property
    def after(self) -> int:
        return self.entries[0].event.position - 1


class Savepoint(NamedTuple):
    """A copy of a head without its records. Those are restored from the changes that each step notes."""

    position: int
    hash: str
    keys: dict[str, int]
    last_ids: dict[str, int]
    history: list[PastAction]
    last_year: list[PastAction]


@dataclass
class Head:
    state: State = field(default_factory=State)
    position: int = 0
    hash: str = GENESIS
    # The action that each recent idempotency key began.
    keys: dict[str, int] = field(default_factory=dict)

    def settle(self, entries: list[Entry]) -> Step:
        """Close a step whose events have been applied."""
        past = self.state.opening
        if past and past.order and past.order.key:
            self.keys[key_of(past.order.actor.member, past.order.key)] = past.id
            if len(self.keys) > MAX_KEYS:
                del self.keys[next(iter(self.keys))]
        self.position, self.hash = entries[-1].event.position, entries[-1].hash
        by_month, changes = changes_by_month(self.state), self.state.settle()
        return Step(entries, changes, self.state.year, by_month or {latest_date(self.state): changes})

    def replay(self, entries: list[Entry]) -> Step:
        for entry in entries:
            entry.event.apply(self.state)
        return self.settle(entries)

    def savepoint(self) -> Savepoint:
        state = self.state
        years = list(state.history), list(state.last_year)
        return Savepoint(self.position, self.hash, self.keys.copy(), state.last_ids.copy(), *years)

    def return_to(self, savepoint: Savepoint, since: list[Step]) -> None:
        """Go back to a savepoint by undoing the steps since."""
        self.position, self.hash, self.keys, last_ids, history, last_year = savepoint
        for step in reversed(since):
            for kind, id, before, _ in step.changes:
                self.state.tables[kind].write(id, before)
        self.state.journal.clear()
        self.state.resume(last_ids, history, last_year)


def key_of(member: int | None, key: str) -> str:
    """An idempotency key with its member's id, so that nobody can guess keys to find another's sealed action."""
    return f"{member or 0}:{key}"


def in_steps(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    step: list[Entry] = []
    for entry in entries:
        if step and type(entry.event.fact) in (ActionTaken, DrawRevealed):
            yield step
            step = []
        step.append(entry)
    if step:
        yield step
