"""Where one viewer's readers get their rows: the database, or the memory of this process."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar, cast

from msgspec import json
from sqlalchemy import Connection, Row, Select, Table, bindparam, case, select
from sqlalchemy.sql.visitors import iterate, replacement_traverse

from domain.core.actors import Actor, Audience
from projections import tables
from projections.reading import queries
from projections.reading.memory import Memory
from projections.reading.results import (
    AUDIENCES,
    NotInMemory,
    Outside,
    Results,
    Tracker,
)
from projections.tables import EVERYONE
from projections.topics import WHOLE, Topics, group_of

MemberNames = Callable[[], dict[int, str]]
T = TypeVar("T")

_NO_SECRETS = frozenset([EVERYONE])
_AUDIENCES_IN = select(tables.audiences.c.key).where(tables.audiences.c.build == bindparam("build"))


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
        # By year and month.
        self.readers: dict[tuple[int, int | None], Any] = {}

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
        mask, given = self.memory.mask, {queries.ADMITTED: sorted(self.audiences), **values}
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


class SameRows:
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

    def seen_from(self, source: Source) -> bytes:
        source.tracker.depend_on(AUDIENCES * self._secret)
        seen = self._seen.get(whom := self._secret and source.audiences)
        if not (seen and source.memory.same_at(self._topics, seen[0], source.position)):
            if seen and self._given is not None:  # given topics are exact, so running it would only confirm the change
                return b""
            seen = self._seen[whom] = source.position, queries.fingerprint(source.run(self._query))
        return seen[1]
