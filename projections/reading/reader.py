"""The one gate between the read models and anyone who reads them. It hides by default.

It also notes all that is read through it, so that results can be kept: see `results.py`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property, lru_cache, wraps
from typing import Any, TypeVar, cast

from msgspec import json
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, Text, bindparam, case, or_, select
from sqlalchemy.sql.visitors import iterate, replacement_traverse

from domain.campaign.game import HouseRules, Rulebook
from domain.core.actors import Actor, Audience
from domain.core.records import R, Record
from domain.core.refusals import Missing, require
from domain.core.state import ONLY
from domain.core.undoing import Struck
from domain.dynasty.people import Character
from ledger.database import batches
from projections import tables
from projections.reading import queries
from projections.reading.memory import Memory
from projections.reading.results import (
    AUDIENCES,
    UNKNOWN,
    VIEWER,
    NotInMemory,
    Outside,
    Result,
    Results,
    Tracker,
    size_of,
)
from projections.tables import EVERYONE, FOREVER
from projections.topics import COLUMNS, WHOLE, Topics, group_of

MemberNames = Callable[[], dict[int, str]]
Condition = ColumnElement[bool]
Answer = TypeVar("Answer", bound=Callable[..., Any])
T = TypeVar("T")

FEW = 200
_NO_SECRETS = frozenset([EVERYONE])
_AUDIENCES_IN = select(tables.audiences.c.key).where(tables.audiences.c.build == bindparam("build"))


@cache
def _decoder(kind: type[Record]) -> Callable[[str], Any]:
    return json.Decoder(kind).decode


def _decoded(kind: type[R], rows: list[Any]) -> list[R]:
    decode = _decoder(kind)
    return [decode(row[0]) for row in rows]


def table_of(kind: type[Record]) -> Table:
    return tables.characters if kind is Character else tables.records


@lru_cache(maxsize=2_000)
def _conditions(table: Any, build: int, year: int | None, secrets: bool) -> tuple[Condition, ...]:
    """`year` is FOREVER for the present, and None for all years."""
    c, audiences = table.c, bindparam(queries.AUDIENCES, type_=Text(), expanding=True)
    conditions = [c.build == build]
    if "audience" in c:
        conditions.append(c.audience.in_(audiences) if secrets else c.audience == EVERYONE)
    if "shadow" in c:
        conditions.append(or_(c.shadow.is_(None), c.shadow.not_in(audiences)))
    if "since" in c and year is not None:
        conditions += [c.until == FOREVER] if year == FOREVER else [c.since <= year, c.until > year]
    return tuple(conditions)


def _select_kind(kind: type[Record], build: int, year: int, *columns: Any) -> Select[Any]:
    table = table_of(kind)
    query = select(*columns or (table.c.body,)).select_from(table).where(*_conditions(table, build, year, kind.SECRET))
    return query if kind is Character else query.where(table.c.kind == kind.KIND)


@lru_cache(maxsize=2_000)
def _select_by(kind: type[Record], column: str | None, build: int, year: int) -> Select[Any]:
    """Made once, since that takes longer than running it."""
    c = table_of(kind).c
    if column is None:
        return _select_kind(kind, build, year).order_by(c.id)
    return _select_kind(kind, build, year, c.body, c[column]).where(c[column].in_(bindparam("values", expanding=True)))


class Source:
    """What one viewer's readers share, whatever their years."""

    def __init__(
        self,
        connection: Connection | None,
        build: Row[Any],
        memory: Memory,
        results: Results,
        viewer: Actor,
        members: MemberNames,
        outside: Callable[[], Outside],
    ) -> None:
        self._connection, self.build, self.memory = connection, build, memory
        self.viewer, self.members = viewer, members
        self.position: int = build.position
        stranger = viewer.member is None and not viewer.moderates
        self.audiences = _NO_SECRETS if stranger else self.unchanged(viewer, tables.audiences, self._admitted)
        self.tracker = Tracker(results, memory, self.position, viewer, self.audiences, outside)
        self.readers: dict[int, Reader] = {}

    def require_connection(self) -> Connection:
        if self._connection is None:
            raise NotInMemory
        return self._connection

    def unchanged(self, index: Hashable, table: Table, load: Callable[[], T]) -> T:
        """What `load` gives, kept until the table changes."""
        found = self.memory.look_up(index, group_of(table), [WHOLE], self.position, lambda _: {WHOLE: load()})
        return cast(T, found[WHOLE])

    def _admitted(self) -> frozenset[str]:
        def known() -> dict[str, Audience]:
            keys = self.require_connection().scalars(_AUDIENCES_IN, {"build": self.build.id})
            return {key: json.decode(key, type=Audience) for key in keys}

        audiences = self.unchanged("audiences", tables.audiences, known)
        return _NO_SECRETS | {key for key, audience in audiences.items() if audience.admits(self.viewer)}

    def run(self, query: Select[Any], **values: object) -> list[Any]:
        mask, given = self.memory.mask, {queries.AUDIENCES: sorted(self.audiences), **values}
        if mask:
            return mask.rows(self.require_connection().execute(self._searching_masked_names(query), given).all())
        return list(self.require_connection().execute(query, given).all())

    def _searching_masked_names(self, query: Select[Any]) -> Select[Any]:
        """Otherwise a search would spell out a hidden name, a letter at a time."""
        masked: dict[Any, Any] = {}
        for column in {table.c.known_as for table in (tables.characters, tables.records)} & set(iterate(query)):
            if shown := self._masked_names(column):
                masked[column] = case(shown, value=column, else_=column)
        replace: Any = lambda part, **_: masked.get(part)  # noqa: E731
        return cast(Select[Any], replacement_traverse(query, {}, replace)) if masked else query

    def _masked_names(self, column: Any) -> dict[str, str]:
        def load() -> dict[str, str]:
            names = select(column).distinct().where(column.table.c.build == self.build.id, column.is_not(None))
            return self.memory.mask.among(self.require_connection().scalars(names).all())

        return self.unchanged(("masked names", column.table.name), column.table, load)


class _SameRows:
    """A question whose answer is the fingerprint of a query's rows. It runs the query only if its topics changed."""

    def __init__(self, query: Select[Any], topics: Topics | None, source: Source, fingerprint: bytes) -> None:
        self._query, self._given, self._first = query, topics, (source.audiences, source.position, fingerprint)

    @cached_property
    def _topics(self) -> Topics:
        return queries.topics_of(self._query) if self._given is None else self._given

    @cached_property
    def _secret(self) -> bool:
        return queries.may_read_secrets(self._query)

    @cached_property
    def _seen(self) -> dict[Hashable, tuple[int, bytes]]:
        return {self._secret and self._first[0]: self._first[1:]}

    def __call__(self, reader: "Reader") -> bytes:
        source = reader._source
        source.tracker.depend_on(AUDIENCES * self._secret)
        seen = self._seen.get(whom := self._secret and source.audiences)
        if not (seen and source.memory.same_at(self._topics, seen[0], source.position)):
            seen = self._seen[whom] = source.position, queries.fingerprint(source.run(self._query))
        return seen[1]


class Reader:
    """One campaign, as one viewer may see it, now or as it stood at the end of a year."""

    def __init__(self, source: Source, year: int | None = None) -> None:
        self._source, self._tracker, self._build = source, source.tracker, source.build
        self.campaign: str = self._build.campaign
        self.opened: int = self._build.opened
        self.present: int = self._build.year
        self.year: int = self.present if year is None else year
        message = f"The chronicle runs from {self.opened} to {self.present}."
        require(self.opened <= self.year <= self.present, "year_out_of_range", message, "year")
        self._until = FOREVER if self.year == self.present else self.year
        # What is hidden, in all years. Put through it whatever comes from the state or the log.
        self.mask = source.memory.mask
        source.readers[self.year] = self

    def as_of(self, year: int | None) -> "Reader":
        return self._source.readers.get(self.present if year is None else year) or Reader(self._source, year)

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

    def reads_outside(self) -> None:
        """Call this before reading the accounts, the time or the log itself in work whose result is kept."""
        self._tracker.answer(self, "outside", lambda reader: (reader._source.position, reader._tracker.outside()))

    def reads_accounts(self) -> None:
        """Like `reads_outside`, for work that reads the accounts alone."""
        self._tracker.answer(self, "accounts", lambda reader: reader._tracker.outside().accounts)

    def reads_the_unknown(self) -> None:
        """The result of the work in hand will not be kept."""
        self._tracker.depend_on(UNKNOWN)

    def share(self, key: Hashable, work: Callable[["Reader"], T], size: Callable[[T], int] = size_of) -> T:
        """What `work` gives, which is kept for everyone to whom it would give the same. Nobody may change it."""
        year = self.year
        key = (key, year)

        def version(reader: Reader) -> object:
            return reader.as_of(year)._result(key, work, size).version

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
        year = self.year
        return cast(T, self._tracker.answer(self, (key, year), lambda reader: question(reader.as_of(year))))

    def sees(self, table: Any, all_years: bool = False) -> list[Condition]:
        """The conditions for the rows of a table, or of an alias of one, that this reader may have."""
        return list(_conditions(table, self._build.id, None if all_years else self._until, True))

    def select(self, table: Table, *columns: Any) -> Select[Any]:
        return select(*columns or (table,)).select_from(table).where(*self.sees(table))

    def select_kind(self, kind: type[Record], *columns: Any) -> Select[Any]:
        return _select_kind(kind, self._build.id, self._until, *columns)

    def rows(self, query: Select[Any], topics: Topics | None = None) -> list[Any]:
        """Run a query that began with `select` or `select_kind`, or that applies `sees` to each of its tables.

        Its topics are worked out from its conditions. Give narrower ones only if every change to its rows is in them.
        """
        rows = self._source.run(query)
        if reads := self._tracker.reads:
            question = _SameRows(query, topics, self._source, found := queries.fingerprint(rows))
            reads.note(question, question, found)
            reads.depends_on |= AUDIENCES
        return rows

    def records(self, kind: type[R], query: Select[Any]) -> list[R]:
        return _decoded(kind, self.rows(query))

    def _kept_by_id(self, kind: type[R], found: list[R]) -> list[R]:
        if not kind.SECRET:
            by_id = {record.id: record for record in found}
            self._source.memory.keep((f"{kind.KIND}.id", self.year), by_id, self._source.position)
        return found

    def look_up(
        self, index: Hashable, group: str, values: Iterable[Any], load: Callable[[list[Any]], Mapping[Any, T]]
    ) -> dict[Any, T]:
        """What is public under each of some topics. `load` reads it for those values that are not in memory."""
        source, reads = self._source, self._tracker.reads
        self._tracker.reads = None
        try:
            found = source.memory.look_up((index, self.year), group, values, source.position, load)
        finally:
            self._tracker.reads = reads
        if reads:
            reads.topics[group].update(found)
        return found

    def all(self, kind: type[R], *where: Condition) -> list[R]:
        if where:
            query = self.select_kind(kind).where(*where).order_by(table_of(kind).c.id)
            return self._kept_by_id(kind, self.records(kind, query))
        query = _select_by(kind, None, self._build.id, self._until)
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

        def load(missing: list[Any]) -> dict[Any, list[R]]:
            found: dict[Any, list[R]] = {value: [] for value in missing}
            if (few := self._if_few(kind)) is not None:
                for record in few:
                    if (value := getattr(record, column)) in found:
                        found[value].append(record)
                return found
            rows = self._rows_by(kind, column, missing)
            for row, record in zip(rows, self._kept_by_id(kind, _decoded(kind, rows)), strict=True):
                found[row[1]].append(record)
            return found

        group = f"{kind.KIND}.{column}"
        lists = self.look_up((group, list), group, wanted, load).values()
        return sorted((record for found in lists for record in found), key=lambda record: record.id)

    def _if_few(self, kind: type[R]) -> list[R] | None:
        """All the records of a kind that has few. Reading them once costs less than a query for each page."""
        if kind is Character or kind in (numerous := self._source.memory.numerous):
            return None

        def load(_: object) -> dict[None, list[R]]:
            query = _select_by(kind, None, self._build.id, self._until)
            return {WHOLE: self.records(kind, query.limit(FEW + 1))}

        if len(found := self.look_up((kind, FEW), kind.KIND, [WHOLE], load)[WHOLE]) > FEW:
            numerous.add(kind)
        return None if kind in numerous else found

    def _rows_by(self, kind: type[Record], column: str, values: list[Any]) -> list[Any]:
        query = _select_by(kind, column, self._build.id, self._until)
        return [row for batch in batches(values) for row in self._source.run(query, values=batch)]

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
            if (few := self._if_few(kind)) is not None:
                by_id = {record.id: record for record in few}
                return {id: by_id.get(id) for id in missing}
            decode = _decoder(kind)
            return dict.fromkeys(missing) | {id: decode(body) for body, id in self._rows_by(kind, "id", missing)}

        group = f"{kind.KIND}.id"
        return self.look_up(group, group, ids, load)

    def get(self, kind: type[R], id: int | None) -> R | None:
        if id is None:
            return None
        return self.many(kind, [id]).get(id) if kind.SECRET else self._by_id(kind, [id])[id]

    def one(self, kind: type[R], id: int) -> R:
        found = self.get(kind, id)
        if found is None:
            when = "" if self.year == self.present else f" in {self.year}"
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
    reader.reads_accounts()
    return reader.mask(reader._source.members())
