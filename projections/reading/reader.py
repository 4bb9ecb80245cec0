"""The one gate between the read models and anyone who reads them. It hides by default.

It also notes all that is read through it, so that results can be kept: see `results.py`.

It adds the campaign, the date and the viewer's audiences to every query, and masks hidden words in every row. A
sealed roll has a secret row and a public row, and a reader gets exactly one. Pages read through lists and
`lookups.py`, and never through the tables.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property, partial, wraps
from typing import Any, Literal, TypeVar, cast

from msgspec import json
from sqlalchemy import Select, Table, and_, or_, select

from domain.campaign.game import HouseRules, Rulebook
from domain.core.actors import Actor
from domain.core.records import R, Record
from domain.core.refusals import Missing, Refused, require
from domain.core.state import ONLY
from domain.core.undoing import Struck
from domain.core.years import Month, MonthBegan, date_in_words
from ledger.database import batches
from projections import tables
from projections.places import place_in
from projections.reading import queries
from projections.reading.results import (
    AUDIENCES,
    UNKNOWN,
    VIEWER,
    Result,
    size_of,
)
from projections.reading.selects import Condition as Condition
from projections.reading.selects import conditions_for, select_by, select_kind
from projections.reading.selects import table_of as table_of
from projections.reading.source import SameRows, Source
from projections.tables import FOREVER
from projections.topics import COLUMNS, WHOLE, Topics

Answer = TypeVar("Answer", bound=Callable[..., Any])
T = TypeVar("T")


@cache
def _decoder(kind: type[Record]) -> Callable[[str], Any]:
    return json.Decoder(kind).decode


def _decoded(kind: type[R], rows: list[Any]) -> list[R]:
    decode = _decoder(kind)
    return [decode(row[0]) for row in rows]


class Reader:
    """One campaign, as one viewer may see it, now or as it stood at the end of a year or a month."""

    def __init__(self, source: Source, year: int | None = None, month: int | None = None) -> None:
        """Use `as_of` for a month, since it checks the month."""
        self._source, self._tracker, self._build = source, source.tracker, source.build
        self.campaign: str = self._build.campaign
        self.opened: int = self._build.opened
        self.present: int = self._build.year
        self.year: int = self.present if year is None else year
        if not self.opened <= self.year <= self.present:
            first, last = map(self.as_of(None).rules.words.year, (self.opened, self.present))
            raise Refused("year_out_of_range", f"The chronicle runs from {first} to {last}.", "year")
        # Counted from 1. It is None for the present, and for the end of a year.
        self.month, self._when = month, (self.year, month)
        self.is_past = self._when != (self.present, None)
        self._until = tables.moment(*self._when) if self.is_past else FOREVER
        # What is hidden, in all years. Put through it whatever comes from the state or the log.
        self.mask = source.memory.mask
        source.readers[self._when] = self

    def as_of(self, year: int | None, month: int | str | None = None) -> "Reader":
        """A month is given by its name or its number. The latest month of a year is the same as that year."""
        whole = self._at((self.present if year is None else year, None))
        return whole if month is None else whole._at((whole.year, whole._earlier_month(str(month))))

    def _at(self, when: tuple[int, int | None]) -> "Reader":
        return self._source.readers.get(when) or Reader(self._source, *when)

    @property
    def months(self) -> tuple[str, ...]:
        """The names of the months that the reader's year has had, or has had so far."""
        whole = self.as_of(self.year)
        begun = sorted(whole.owned(Month, self.year), key=lambda month: month.number)
        if begun and whole.rules.months:
            return (begun[0].follows, *(month.name for month in begun))
        return whole.rules.months[:1]

    def _earlier_month(self, typed: str) -> int | None:
        year = self.rules.words.year(self.year)
        require(self.months, "no_months", f"This game had no months in {year}. Leave the month out.", "month")
        known = {key: n for n, name in enumerate(self.months, 1) for key in (str(n), name.casefold())}
        message = f"The chronicle of {year} has these months: {', '.join(self.months)}. Give a name or a number."
        require(typed.casefold() in known, "month_out_of_range", message, "month")
        return number if (number := known[typed.casefold()]) < len(self.months) else None

    @property
    def date(self) -> str:
        """Such as "April 262 AC". Only a reader that stands in a month names one."""
        return date_in_words(self.rules, self.year, self.month) if self.month else self.rules.words.year(self.year)

    def month_starts(self, action: int) -> list[int]:
        """The place at which each month began, in one action. A turn that comes early plays out several."""
        c, now = tables.chronicle.c, self.as_of(None)
        span = c.place.between(place_in(action), place_in(action + 1) - 1)
        began = now.select(tables.chronicle, c.place).where(span, c.type == MonthBegan.TYPE, c.struck.is_(None))
        return sorted(row.place for row in now.rows(began))

    def so_far(self, table: Any) -> Condition:
        """The lines, rolls or payments that had happened by the reader's date."""
        year = table.c.year + 0  # adding 0 keeps the planner off the year's index
        if self.month is None:
            return cast(Condition, year <= self.year)
        begun = self.as_of(self.year).owned(Month, self.year)
        action = next(month.action for month in begun if month.number == self.month + 1)
        earlier = sum(month.action == action and month.number <= self.month for month in begun)
        end = self.month_starts(action)[earlier] if earlier else place_in(action)
        return or_(year < self.year, and_(year == self.year, table.c.place < end))

    @property
    def name(self) -> str:
        return self.mask(str(self._build.name))

    @property
    def position(self) -> int:
        """A result that reads this, or the checkpoint, is made again after every action."""
        return cast(int, self._tracker.answer(self, "position", lambda reader: reader._source.position))

    @property
    def checkpoint(self) -> str:
        return cast(str, self._tracker.answer(self, "checkpoint", lambda reader: reader._build.checkpoint))

    @property
    def viewer(self) -> Actor:
        """A result that reads this is kept for this viewer alone."""
        self._tracker.depend_on(VIEWER)
        return self._source.viewer

    @property
    def members(self) -> dict[int, str]:
        return _member_names(self.as_of(None))

    @cached_property
    def rules(self) -> HouseRules:
        return self.one(Rulebook, ONLY).rules

    def reads_outside(self, what: Literal["accounts", "read_marks", "anything"] = "anything") -> None:
        """Call this before reading the accounts, the time or the log itself in work whose result is kept.

        How far members have read their notices changes often, so it is left out of "accounts" and "anything".
        """

        def moment(reader: Reader) -> object:
            now = reader._tracker.outside()
            return (reader._source.position, now.accounts, now.time) if what == "anything" else getattr(now, what)

        self._tracker.answer(self, ("outside", what), moment)

    def reads_the_unknown(self) -> None:
        """The result of the work in hand will not be kept."""
        self._tracker.depend_on(UNKNOWN)

    def share(self, key: Hashable, work: Callable[["Reader"], T], size: Callable[[T], int] = size_of) -> T:
        """What `work` gives, which is kept for everyone to whom it would give the same. Nobody may change it."""
        when = self._when
        key = (key, when)

        def version(reader: Reader) -> object:
            return reader._at(when)._result(key, work, size).version

        result = self._result(key, work, size)
        if self._tracker.reads and result.version:
            self._tracker.reads.note(key, version, result.version)
        return cast(T, list(result.value) if isinstance(result.value, list) else result.value)

    def _result(self, key: Hashable, work: Callable[["Reader"], T], size: Callable[[T], int]) -> Result:
        def make() -> T:
            self._source.require_connection()  # without one, the work would seldom get far
            return work(self)

        return self._tracker.result(self, key, make, size)

    def ask(self, key: Hashable, question: Callable[["Reader"], T]) -> T:
        """For quick work that picks a little out of much. What uses it is kept until its answer changes."""
        when = self._when
        return cast(T, self._tracker.answer(self, (key, when), lambda reader: question(reader._at(when))))

    def ask_each_viewer(self, key: Hashable, question: Callable[["Reader"], T]) -> T:
        """Like `ask`, for a question about the viewer. What uses it is shared by the viewers who get one answer."""
        when = self._when

        def ask(reader: Reader) -> T:
            reader._tracker.depend_on(VIEWER)
            return question(reader._at(when))

        return cast(T, self._tracker.answer(self, (key, when), ask, for_each_viewer=True))

    def sees(self, table: Any, all_years: bool = False) -> list[Condition]:
        """The conditions for the rows of a table, or of an alias of one, that this reader may have."""
        dated = [self.so_far(table)] if self.month and "place" in table.c and not all_years else []
        return [*conditions_for(table, self._build.id, None if all_years else self._until, True), *dated]

    def select(self, table: Table, *columns: Any) -> Select[Any]:
        return select(*columns or (table,)).select_from(table).where(*self.sees(table))

    def select_kind(self, kind: type[Record], *columns: Any) -> Select[Any]:
        return select_kind(kind, self._build.id, self._until, *columns)

    def rows(self, query: Select[Any], topics: Topics | None = None) -> list[Any]:
        """Run a query that began with `select` or `select_kind`, or that applies `sees` to each of its tables.

        Its topics are worked out from its conditions. Give narrower ones only if every change to its rows is in them.
        """
        rows = self._source.run(query)
        if reads := self._tracker.reads:
            same = SameRows(query, topics, self._source, found := queries.fingerprint(rows))
            reads.note(same, lambda reader: same.seen_from(reader._source), found)
            reads.depends_on |= AUDIENCES
        return rows

    def records(self, kind: type[R], query: Select[Any]) -> list[R]:
        return _decoded(kind, self.rows(query))

    def _kept_by_id(self, kind: type[R], found: list[R]) -> list[R]:
        if not kind.SECRET:
            by_id = {record.id: record for record in found}
            self._source.memory.keep((f"{kind.KIND}.id", self._when), by_id, self._source.position)
        return found

    def look_up(
        self, index: Hashable, group: str, values: Iterable[Any], load: Callable[[list[Any]], Mapping[Any, T]]
    ) -> dict[Any, T]:
        """What is public under each of some topics. `load` reads it for those values that are not in memory."""
        source, reads = self._source, self._tracker.reads
        self._tracker.reads = None
        try:
            found = source.memory.look_up((index, self._when), group, values, source.position, load)
        finally:
            self._tracker.reads = reads
        if reads:
            reads.topics[group].update(found)
        return found

    def all(self, kind: type[R], *where: Condition) -> list[R]:
        if where:
            query = self.select_kind(kind).where(*where).order_by(table_of(kind).c.id)
            return self._kept_by_id(kind, self.records(kind, query))
        query = select_by(kind, None, self._build.id, self._until)
        if kind.SECRET:
            return self.share(kind, lambda reader: reader.records(kind, query))
        found = self.look_up(
            kind, kind.KIND, [WHOLE], lambda _: {WHOLE: self._kept_by_id(kind, self.records(kind, query))}
        )
        return list(found[WHOLE])

    def having(self, kind: type[R], column: str, values: Iterable[Any]) -> list[R]:
        """The records with one of these values in a column that has topics, such as `father`, in the order of ids."""
        wanted = set(values)
        assert column in COLUMNS[table_of(kind)]
        if kind.SECRET:
            return [record for record in self.all(kind) if getattr(record, column) in wanted] if wanted else []

        group = f"{kind.KIND}.{column}"
        lists = self.look_up((group, list), group, wanted, partial(self._load, kind, column)).values()
        return sorted((record for found in lists for record in found), key=lambda record: record.id)

    def _load(self, kind: type[R], column: str, values: list[Any]) -> dict[Any, list[R]]:
        """From the copy of the kind, for the values that have not changed since it was made, or else by a query."""
        source, found = self._source, dict[Any, list[Any]]()
        if (
            copy := source.memory.copy_of((kind, self._when), source.position, partial(self._at_most, kind))
        ) is not None:
            same = partial(source.memory.same_at, one=copy.position, other=source.position)
            found = {value: copy.having(column, value) for value in values if same({f"{kind.KIND}.{column}": [value]})}
        missing = [value for value in values if value not in found]
        found |= {value: [] for value in missing}
        query = select_by(kind, column, self._build.id, self._until)
        rows = [row for batch in batches(missing) for row in source.run(query, values=batch)]
        for row, record in zip(rows, self._kept_by_id(kind, _decoded(kind, rows)), strict=True):
            found[row[1]].append(record)
        return found

    def _at_most(self, kind: type[Record], most: int) -> list[Record] | None:
        """All the records of a kind, unless there are more than this."""
        if self.rows(self.select_kind(kind, table_of(kind).c.id).offset(most).limit(1)):
            return None
        return self.records(kind, select_by(kind, None, self._build.id, self._until))

    def owned(self, kind: type[R], *owners: int) -> list[R]:
        return self.having(kind, "owner", owners)

    def many(self, kind: type[R], ids: Iterable[int | None]) -> dict[int, R]:
        wanted = sorted({id for id in ids if id is not None})
        if kind.SECRET:
            return {record.id: record for record in self.having(kind, "id", wanted)}
        found = self._by_id(kind, wanted)
        return {id: record for id in wanted if (record := found[id]) is not None}

    def _by_id(self, kind: type[R], ids: list[int]) -> dict[int, R | None]:
        def load(missing: list[int]) -> dict[int, R | None]:
            return {id: found[0] if found else None for id, found in self._load(kind, "id", missing).items()}

        group = f"{kind.KIND}.id"
        return self.look_up(group, group, ids, load)

    def get(self, kind: type[R], id: int | None) -> R | None:
        if id is None:
            return None
        return self.many(kind, [id]).get(id) if kind.SECRET else self._by_id(kind, [id])[id]

    def one(self, kind: type[R], id: int) -> R:
        found = self.get(kind, id)
        if found is None:
            when = f" in {self.date}" if self.is_past else ""
            raise Missing("not_found", f"There is no {kind.KIND.replace('_', ' ')} {id}{when}.")
        return found

    def struck(self, actions: Iterable[int]) -> dict[int, str]:
        """Which of these actions a ruling has since undone, and why."""
        return {id: struck.reason for id, struck in self.as_of(None).many(Struck, actions).items()}

    def still_stands(self, action: Any) -> Condition:
        now = self.as_of(None)
        return action.not_in(now.select_kind(Struck, tables.records.c.id))  # type: ignore[no-any-return]


def shared(answer: Answer) -> Answer:
    """For a function of a reader and of plain values. Its result is kept, so nobody may change it."""

    @wraps(answer)
    def sharing(reader: Reader, *values: object, **named: object) -> Any:
        return reader.share((answer, repr((values, named))), lambda reader: answer(reader, *values, **named))

    return cast(Answer, sharing)


@shared
def _member_names(reader: Reader) -> dict[int, str]:
    reader.reads_outside("accounts")
    return reader.mask(reader._source.members())
