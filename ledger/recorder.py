"""The `eventsourcing` library's recorder interfaces, on either database.

The library's own PostgreSQL recorder will not do. It tries an append ten times, and a second try cannot tell its own
first from a rival's. It also takes only five parts of an address, and works only in the schema `public`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from operator import attrgetter
from typing import Any, NoReturn
from uuid import UUID

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    IntegrityError,
    PersistenceError,
    StoredEvent,
)
from msgspec import Struct
from sqlalchemy import BigInteger, Engine, Select, Table, bindparam, exc, select

from ledger.database import insert_rows, read_once
from ledger.tables import events

LAST = 2**63 - 1
_as_row = attrgetter("originator_id", "originator_version", "topic", "state")


class NewEvent(Struct, gc=False):
    """It has the fields of the library's `StoredEvent`, which is slow to make for each of a turn's many events."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


class ReadEvent(NewEvent):
    """The same for the library's `Notification`, of which an audit reads the whole log."""

    id: int


@contextmanager
def persistence_errors() -> Iterator[None]:
    """Raise the library's errors in place of SQLAlchemy's, so that a damaged log is never taken for a read model."""
    try:
        yield
    except exc.SQLAlchemyError as error:
        kind = IntegrityError if isinstance(error, exc.IntegrityError) else PersistenceError
        raise kind(str(getattr(error, "orig", error))) from error


@cache
def _range_query(table: Table, desc: bool, by_topic: bool) -> Select[Any]:
    version = table.c.originator_version
    query = select(version, table.c.topic, table.c.state).where(
        table.c.originator_id == bindparam("stream"), version > bindparam("gt"), version <= bindparam("lte")
    )
    if by_topic:
        query = query.where(table.c.topic.in_(bindparam("topics", expanding=True)))
    return query.order_by(version.desc() if desc else version).limit(bindparam("limit", type_=BigInteger))


class Recorder(AggregateRecorder):
    """The streams in one table. A stream's id is its campaign's name."""

    def __init__(self, engine: Engine, table: Table) -> None:
        self._engine, self._table = engine, table

    def insert_events(self, stored_events: Sequence[StoredEvent | NewEvent], **kwargs: Any) -> None:
        """All or none, in one try, by the quickest way that the database has."""
        with persistence_errors(), self._engine.begin() as connection:
            insert_rows(connection, self._table, list(map(_as_row, stored_events)))

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        return [StoredEvent(originator_id, *row) for row in self._select(str(originator_id), gt, lte, desc, limit)]

    def _select(
        self, stream: str, gt: int | None, lte: int | None, desc: bool, limit: int | None, topics: Sequence[str] = ()
    ) -> list[Any]:
        with persistence_errors():
            return read_once(
                self._engine,
                _range_query(self._table, desc, bool(topics)),
                stream=stream,
                gt=-1 if gt is None else gt,
                lte=LAST if lte is None else lte,
                limit=LAST if limit is None else limit,
                topics=topics,
            )


class CampaignRecorder(Recorder, ApplicationRecorder):
    """One campaign as an application of its own. A notification's id is its event's position, so there are no gaps."""

    def __init__(self, engine: Engine, campaign: str) -> None:
        super().__init__(engine, events)
        self._campaign = campaign

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> list[Any]:
        after = start - 1 if start is not None and inclusive_of_start else start
        rows = self._select(self._campaign, after, stop, False, limit, topics)
        return [ReadEvent(self._campaign, position, topic, line, position) for position, topic, line in rows]

    def max_notification_id(self) -> int | None:
        last = self.select_events(self._campaign, desc=True, limit=1)
        return last[0].originator_version if last else None

    def subscribe(self, gt: int | None = None, topics: Sequence[str] = ()) -> NoReturn:
        raise NotImplementedError("As with the library's SQLite recorder, a follower asks for pages.")
