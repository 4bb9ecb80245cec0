"""A campaign's whole state: tables of records, changed in place one step at a time."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import structs

from domain.core.dice import Rolled
from domain.core.facts import Fact
from domain.core.history import MAX_PAST_ACTIONS, PastAction
from domain.core.numbering import Numbering
from domain.core.orders import Order
from domain.core.records import RECORDS, Journal, Key, R, Record, Table, record
from domain.core.rules import Rules

ENGINE = 3
"""Rises in a release that changes a check or a decision. The old rule stays, behind `state.engine`, for the audit.

An old rule of more than a line moves to `engine_N.py` beside its subject. A whole old action is kept there too, marked
`@retired`. A log's engine number never goes down, and a request is finished under the engine that began it.
"""

ONLY = 1  # the id of a record that a campaign has just one of
RULEBOOK = "rulebook"  # the kind of the record that holds the rules in force


@record("calendar")
class Calendar(Record, frozen=True):
    HISTORY_OR_RULES = True

    name: str
    opened: int
    year: int


class Change(NamedTuple):
    kind: str
    id: int
    before: Record | None
    after: Record | None


class State:
    def __init__(self) -> None:
        self.journal: Journal = {}
        self.numbering = Numbering()
        self.last_ids = self.numbering.last
        self.tables: dict[str, Table[Any]] = {kind: Table(kind, self.journal, self.numbering) for kind in RECORDS}
        # The actions since the latest turn, which comes first, and those of the year before.
        self.history: list[PastAction] = []
        self.last_year: list[PastAction] = []
        # The current step, until it is committed or rolled back.
        self.opening: PastAction | None = None
        self.rolled: list[Rolled] = []
        self.taken_from: set[Key] = set()
        self.cost = Counter[str]()
        # During a correction: the actions yet to be played again, and the records that each had made.
        self.awaiting: deque[PastAction] | None = None
        self.once_made: dict[int, list[Record]] = {}
        # While a ruling of engine 3 or later plays an action again: how that action went the time before.
        self.last_played: PastAction | None = None
        # The journal covers only the current action. This holds what earlier actions of the same step changed.
        self._earlier: Journal = {}
        # For each year and month that ended during the step: how the records touched until then stood at its end.
        self.month_ends: dict[tuple[int, int], Journal] = {}
        self._settled_ids: dict[str, int] = {}
        self._settled_history: tuple[list[PastAction], list[PastAction]] | None = None
        self._veiled = False
        # What has been worked out from the rest, and is kept only to save time. See `remembering.py`.
        self.answers: dict[object, Any] = {}
        # A sealed order is being checked or carried out, inside another action.
        self.in_sealed_order = False
        # For an audit of the public log: the parts that the step under way unseals, by event and part.
        self.unsealed: dict[tuple[int, int], Fact] = {}
        # The version of the rules that checks and decisions go by.
        self.engine = ENGINE

    def __getitem__(self, kind: type[R]) -> Table[R]:
        if self._veiled and kind.SECRET:
            raise AssertionError(f"a public decision reached for sealed {kind.KIND} records")
        return self.tables[kind.KIND]

    def get(self, kind: type[R], id: int | None) -> R | None:
        return None if id is None else self[kind].rows.get(id)

    @property
    def year(self) -> int:
        year: int = self.tables[Calendar.KIND][ONLY].year
        return year

    @property
    def rules(self) -> Rules:
        rules: Rules = self.tables[RULEBOOK][ONLY].rules
        return rules

    @property
    def current(self) -> PastAction:
        """The action under way, or else the latest."""
        return self.opening or self.history[-1]

    @property
    def replaying(self) -> bool:
        return self.awaiting is not None

    @property
    def latest_time(self) -> str:
        """When the latest action was asked for."""
        return self.history[-1].at

    def for_trial(self) -> "State":
        """Where to try an action out. A page's view of the state cannot be changed, and gives a stand-in that can."""
        return self

    def count_towards(self, limit: Any, member: int) -> int:
        """How much of a `Limit` a member has used. A page's view of the state has no history, and counts otherwise."""
        return int(limit.count(self, member))

    @contextmanager
    def under(self, engine: int) -> Iterator[None]:
        was, self.engine = self.engine, engine
        try:
            yield
        finally:
            self.engine = was

    @contextmanager
    def veiled(self, hidden: bool = True) -> Iterator[None]:
        """Put secret records out of reach, so that nothing public can come to depend on them."""
        was, self._veiled = self._veiled, hidden
        try:
            yield
        finally:
            self._veiled = was

    @contextmanager
    def for_sealed_order(self) -> Iterator[None]:
        """The order sees no secret, and only its own changes in the journal, as if it were an action of its own."""
        earlier, self.in_sealed_order = dict(self.journal), True
        self.journal.clear()
        try:
            with self.veiled():
                yield
        finally:
            own, self.in_sealed_order = dict(self.journal), False
            self.journal.clear()
            self.journal.update(earlier)
            for key, old in own.items():
                self.journal.setdefault(key, old)

    def changed(self, kind: type[R]) -> list[tuple[R | None, R | None]]:
        """The records of a kind that this step has touched so far, as (before, after)."""
        rows, name = self[kind].rows, kind.KIND
        touched: dict[int, Any] = {key[1]: old for key, old in self.journal.items() if key[0] == name}
        return [(touched[id], rows.get(id)) for id in sorted(touched)] if touched else []

    def touches(self, *kinds: type[Record]) -> bool:
        """Whether the action under way has written any record of these kinds."""
        names = {kind.KIND for kind in kinds}
        return any(kind in names for kind, _ in self.journal)

    def changes(self) -> list[Change]:
        """All that this step has changed so far."""
        return self._changes(self.touched)

    @property
    def touched(self) -> Journal:
        """Each record that this step has written, as it was before the step."""
        return self.journal | self._earlier if self._earlier else self.journal

    @property
    def went_back(self) -> bool:
        """Whether this step has returned to an earlier point in the game."""
        return bool(self._earlier)

    def _changes(self, journal: Journal) -> list[Change]:
        touched = (Change(kind, id, old, self.tables[kind].get(id)) for (kind, id), old in journal.items())
        return [change for change in touched if change.before != change.after]

    def settle(self) -> list[Change]:
        """Commit the current step to the state, and return what it changed."""
        assert self.awaiting is None, "a replay was left unfinished"
        calendar, own = self.journal.get((Calendar.KIND, ONLY)), self._changes(self.journal)
        changes = self.changes() if self._earlier else own
        self._file(own)
        if isinstance(calendar, Calendar) and calendar.year < self.year:
            self.last_year, self.history = self.history[:-1], self.history[-1:]
        del self.history[:-MAX_PAST_ACTIONS]
        self._settled_ids = dict(self.last_ids)
        self._close_step()
        return changes

    def _file(self, changes: list[Change]) -> None:
        """Add the current action to the history. The result of a draw is merged into the entry of its request."""
        past = self.opening or (self.history.pop() if self.history else None)
        if past:
            before = {(kind, id): old for kind, id, old, _ in changes if not RECORDS[kind].LASTING}
            rolls, taken_from = past.rolls + self.rolled, tuple(sorted({*past.taken_from, *self.taken_from}))
            past = structs.replace(past, before=past.before | before, rolls=rolls, taken_from=taken_from)
            self.history.append(structs.replace(past, cost=dict(Counter(past.cost) | self.cost)))
        self.opening, self.rolled, self.taken_from, self.cost = None, [], set(), Counter()

    def open_action(self, id: int, order: Order | None, engine: int, at: str) -> None:
        self.opening = PastAction(id, order, engine, at=at, secret=order is None)

    def note_order(self, order: Order) -> None:
        """A secret action's order comes in a sealed part, after the action has been opened."""
        assert self.opening
        self.opening = structs.replace(self.opening, order=order)

    def amend(self, action: int, **changes: Any) -> None:
        """Change what the history says of an action."""
        if self.opening and self.opening.id == action:
            self.opening = structs.replace(self.opening, **changes)
            return
        self._guard_history()
        index = bisect_left(self.history, action, key=attrgetter("id"))
        self.history[index] = structs.replace(self.past(action), **changes)

    def past(self, action: int) -> PastAction:
        found = self.find_past(action)
        assert found
        return found

    def find_past(self, action: int) -> PastAction | None:
        """None unless it is an action of this year."""
        index = bisect_left(self.history, action, key=attrgetter("id"))
        return next((past for past in self.history[index : index + 1] if past.id == action), None)

    def rewind(self, action: int) -> None:
        """Undo an action and every later one, and queue them in `awaiting` to be played again in order."""
        self._guard_history()
        self._file(self._changes(self.journal))
        index = bisect_left(self.history, self.past(action).id, key=attrgetter("id"))
        self.awaiting = deque(self.history[index:])
        del self.history[index:]
        for past in reversed(self.awaiting):
            # Blind rolls are not undone. They change nothing else, and dropping one would reveal whom it concerned.
            if not past.blind or past.id == action:
                self.once_made[past.id] = [self.tables[kind][id] for kind, id in past.made]
                self.undo(past)
        self._set_aside()

    @contextmanager
    def just_before(self, action: int) -> Iterator[None]:
        """For a check: the state as it was just before an earlier action. All changes are discarded afterwards."""
        try:
            self.rewind(action)
            self.replay(action)
            self.last_played = None  # check the action as a new one, without a replay's allowances
            yield
        finally:
            self.roll_back()

    @contextmanager
    def without(self, changes: list[Change]) -> Iterator[None]:
        """Undo some changes of the current step for the length of the block, to look at the records as they were."""
        journal = dict(self.journal)
        for change in changes:
            self.tables[change.kind].write(change.id, change.before)
        try:
            yield
        finally:
            for change in changes:
                self.tables[change.kind].write(change.id, change.after)
            self.journal.clear()
            self.journal.update(journal)

    def undo(self, past: PastAction) -> None:
        for (kind, id), before in past.before.items():
            self.tables[kind].write(id, before)

    def replay(self, action: int | None) -> None:
        """Begin replaying a queued action, or end the replay with None.

        Skipped actions return to the history as they were.
        """
        assert self.awaiting is not None
        if self.opening:
            self._file(self._changes(self.journal))
        self._set_aside()
        while self.awaiting and self.awaiting[0].id != action:
            self.history.append(self.awaiting.popleft())
        if action is None:
            self.awaiting = self.last_played = None
            return
        past = self.awaiting.popleft()
        self.last_played = past if self.engine >= 3 else None
        self.opening = structs.replace(
            past, before={}, rolls=[], taken_from=(), steps=(), dice=past.every_die, voided=()
        )

    def return_to_last_year(self) -> None:
        """Once this year is undone, the last one's actions can be corrected again."""
        self._guard_history()
        self.history, self.last_year = list(self.last_year), []
        self._set_aside()

    def _set_aside(self) -> None:
        """Keep the changes so far as part of the step, without counting them as changes of the next action."""
        for key, old in self.journal.items():
            self._earlier.setdefault(key, old)
        self.journal.clear()

    def _guard_history(self) -> None:
        self._settled_history = self._settled_history or (list(self.history), self.last_year)

    def resume(self, last_ids: dict[str, int], history: list[PastAction], last_year: Iterable[PastAction] = ()) -> None:
        """Restore the ids and the history from a snapshot or a savepoint. The tables must already hold its rows."""
        self.last_ids.clear()
        self.last_ids.update(last_ids)
        self._settled_ids, self.history, self.last_year = dict(last_ids), history, list(last_year)

    def start_again(self, opening: PastAction | None, last_ids: dict[str, int]) -> None:
        """Discard the changes of the current action. Only the records that it touched are written back."""
        for (kind, id), old in list(self.journal.items()):
            self.tables[kind].write(id, old)
        self.journal.clear()
        self.last_ids.clear()
        self.last_ids.update(last_ids)
        self.opening, self.rolled, self.taken_from, self.cost = opening, [], set(), Counter()

    def roll_back(self) -> None:
        """Discard the current step."""
        self.journal.update(self._earlier)
        self.start_again(None, self._settled_ids)
        self.history, self.last_year = self._settled_history or (self.history, self.last_year)
        self._close_step()

    def _close_step(self) -> None:
        self.journal.clear()
        self.numbering.follow(None)
        self.last_played = None
        self._earlier, self._settled_history, self.awaiting, self.once_made = {}, None, None, {}
        self.month_ends = {}
