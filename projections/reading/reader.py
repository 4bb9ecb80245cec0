"""The one gate between the read models and anyone who reads them. It hides by default."""

from collections.abc import Callable, Iterable, Sized
from functools import cache, cached_property, wraps
from typing import Any, TypeVar, cast

from msgspec import json
from sqlalchemy import ColumnElement, Connection, Row, Select, Table, case, or_, select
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
from projections.reading.masking import Mask, masks_in
from projections.reading.memos import Memo, Memos
from projections.tables import EVERYONE, FOREVER

MAX_OWNERS_REMEMBERED = 50
MAX_SHARED = 10_000

MemberNames = Callable[[], dict[int, str]]
Condition = ColumnElement[bool]
Answer = TypeVar("Answer", bound=Callable[..., Any])


@cache
def _decoder(kind: type[Record]) -> Callable[[str], Any]:
    return json.Decoder(kind).decode


def table_of(kind: type[Record]) -> Table:
    return tables.characters if kind is Character else tables.records


class Reader:
    """One campaign, as one viewer may see it, now or as it stood at the end of a year."""

    def __init__(
        self,
        connection: Connection,
        build: Row[Any],
        viewer: Actor,
        members: MemberNames,
        memos: Memos,
        year: int | None = None,
        mask: Mask | None = None,
    ) -> None:
        self._connection, self._build, self._members = connection, build, members
        self._viewer, self._memos = viewer, memos
        # Each look at what a memo's key leaves out: who is reading, and the members' names.
        self._personal: list[None] = []
        self.campaign: str = build.campaign
        self.opened: int = build.opened
        self.present: int = build.year
        self.checkpoint: str = build.checkpoint
        self.position: int = build.position
        self.year: int = self.present if year is None else year
        message = f"The chronicle runs from {self.opened} to {self.present}."
        require(self.opened <= self.year <= self.present, "year_out_of_range", message, "year")
        self._conditions: dict[tuple[Any, bool], list[Condition]] = {}
        # What is hidden, in all years. Put through it whatever comes from the state or the log.
        self.mask = self._hidden() if mask is None else mask

    def as_of(self, year: int | None) -> "Reader":
        if (self.present if year is None else year) == self.year:
            return self
        then = Reader(self._connection, self._build, self._viewer, self._members, self._memos, year, self.mask)
        then._personal = self._personal
        return then

    def _hidden(self) -> Mask:
        if "hidden" not in (memo := self._memos.of(*self._moment)):
            memo["hidden"] = masks_in(self._connection, [self._build.id])[self._build.id]
        return cast(Mask, memo["hidden"])

    @property
    def name(self) -> str:
        return self.mask(str(self._build.name))

    @property
    def viewer(self) -> Actor:
        self._personal.append(None)
        return self._viewer

    @property
    def members(self) -> dict[int, str]:
        self._personal.append(None)
        return self._names

    @cached_property
    def _names(self) -> dict[int, str]:
        return self.mask(self._members())

    @cached_property
    def rules(self) -> HouseRules:
        return self.one(Rulebook, ONLY).rules

    @cached_property
    def _admitted(self) -> list[str]:
        if self._viewer.member is None and not self._viewer.moderates:
            return [EVERYONE]
        if "audiences" not in (memo := self._memos.of(*self._moment)):
            audiences = tables.audiences.c
            keys = self._connection.scalars(select(audiences.key).where(audiences.build == self._build.id))
            memo["audiences"] = {key: json.decode(key, type=Audience) for key in keys}
        return [EVERYONE, *(key for key, audience in memo["audiences"].items() if audience.admits(self._viewer))]

    @property
    def _moment(self) -> tuple[int, int, str]:
        return self._build.id, self._build.made, self.checkpoint

    @cached_property
    def _known(self) -> Memo:
        """Its key is all that `sees` depends on, so it holds nothing that this reader could not have read."""
        return self._memos.of(*self._moment, self.year, *self._admitted)

    def share(self, key: object, work: Callable[[], Any]) -> Any:
        """The result is kept for others with the same audiences, unless the work asked who is reading."""
        if key in self._known:
            result = self._known[key]
        else:
            looks, result = len(self._personal), work()
            size = len(result if isinstance(result, Sized) else getattr(result, "news", ()))
            if len(self._personal) == looks and size <= MAX_SHARED:
                self._known[key] = result
                self._known.listed += size
        return list(result) if isinstance(result, list) else result

    def sees(self, table: Any, all_years: bool = False) -> list[Condition]:
        """The conditions for the rows of a table, or of an alias of one, that this reader may have."""
        if (table, all_years) not in self._conditions:
            self._conditions[table, all_years] = self._conditions_for(table, all_years)
        return list(self._conditions[table, all_years])

    def _conditions_for(self, table: Any, all_years: bool) -> list[Condition]:
        c = table.c
        conditions = [c.build == self._build.id]
        if "audience" in c:
            conditions.append(c.audience.in_(self._admitted))
        if "shadow" in c:
            conditions.append(or_(c.shadow.is_(None), c.shadow.not_in(self._admitted)))
        if "since" in c and not all_years:
            now = self.year == self.present
            conditions += [c.until == FOREVER] if now else [c.since <= self.year, c.until > self.year]
        return conditions

    def select(self, table: Table, *columns: Any) -> Select[Any]:
        return select(*columns or (table,)).select_from(table).where(*self.sees(table))

    def select_kind(self, kind: type[Record], *columns: Any) -> Select[Any]:
        table = table_of(kind)
        query = self.select(table, *columns or (table.c.body,))
        return query if kind is Character else query.where(table.c.kind == kind.KIND)

    def rows(self, query: Select[Any]) -> list[Any]:
        """Run a query that began with `select` or `select_kind`, or that applies `sees` to each of its tables."""
        if self.mask:
            return self.mask.rows(self._connection.execute(self._searching_masked_names(query)).all())
        return list(self._connection.execute(query))

    def _searching_masked_names(self, query: Select[Any]) -> Select[Any]:
        """Otherwise a search would spell out a hidden name, a letter at a time."""
        masked: dict[Any, Any] = {}
        for column in {table.c.known_as for table in (tables.characters, tables.records)} & set(iterate(query)):
            if shown := self._masked_names(column):
                masked[column] = case(shown, value=column, else_=column)
        replace: Any = lambda part, **_: masked.get(part)  # noqa: E731
        return cast(Select[Any], replacement_traverse(query, {}, replace)) if masked else query

    def _masked_names(self, column: Any) -> dict[str, str]:
        memo, key = self._memos.of(*self._moment), ("masked names", column.table.name)
        if key not in memo:
            names = select(column).distinct().where(column.table.c.build == self._build.id, column.is_not(None))
            memo[key] = self.mask.among(self._connection.scalars(names).all())
        return cast(dict[str, str], memo[key])

    def records(self, kind: type[R], query: Select[Any]) -> list[R]:
        bodies = (row[0] for row in self.rows(query)) if self.mask else self._connection.scalars(query)
        found: list[R] = list(map(_decoder(kind), bodies))
        self._known.update({(kind.KIND, record.id): record for record in found})
        return found

    def all(self, kind: type[R], *where: Condition) -> list[R]:
        def read() -> list[R]:
            return self.records(kind, self.select_kind(kind).where(*where).order_by(table_of(kind).c.id))

        return read() if where else cast(list[R], self.share((kind.KIND,), read))

    def owned(self, kind: type[R], *owners: int) -> list[R]:
        def read() -> list[R]:
            return [found for batch in batches(owners) for found in self.all(kind, tables.records.c.owner.in_(batch))]

        return read() if len(owners) > MAX_OWNERS_REMEMBERED else cast(list[R], self.share((kind.KIND, owners), read))

    def many(self, kind: type[R], ids: Iterable[int | None]) -> dict[int, R]:
        wanted, known = {id for id in ids if id is not None}, self._known
        for batch in batches([id for id in wanted if (kind.KIND, id) not in known]):
            self.all(kind, table_of(kind).c.id.in_(batch))
            for id in batch:
                known.setdefault((kind.KIND, id), None)
        return {id: found for id in sorted(wanted) if (found := known[kind.KIND, id]) is not None}

    def get(self, kind: type[R], id: int | None) -> R | None:
        return None if id is None else self.many(kind, [id]).get(id)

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
    """For a function of a reader and of plain values, whose result nobody changes."""

    @wraps(answer)
    def sharing(reader: Reader, *values: object, **named: object) -> Any:
        return reader.share((answer, repr((values, named))), lambda: answer(reader, *values, **named))

    return cast(Answer, sharing)
