"""The log: one stream for each campaign, which can only grow.

A campaign's log is a `NotificationLog` of the `eventsourcing` library, in which a notification's id is the event's
position. A failure of the log is raised as `StoreTrouble`, so that it is never mistaken for damage to the read
models, which are disposable.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from eventsourcing.application import LocalNotificationLog, NotificationLog
from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.system import NotificationLogReader
from sqlalchemy import Connection, delete, func, select, text
from sqlalchemy.exc import ProgrammingError

from domain.core.draws import DrawRequested
from ledger import tables
from ledger.database import engine_for, for_reading, read_once
from ledger.lines import Entry, read_envelope, read_line
from ledger.recorder import CampaignRecorder, NewEvent, Recorder, persistence_errors
from ledger.wal import CommitWatcher

PAGE = 5_000
# PostgreSQL's code for a role that may not do what it tried.
NOT_PERMITTED = "42501"

_LAST = "FROM events WHERE originator_id = id ORDER BY originator_version DESC LIMIT 1"
# This jumps from one stream to the next along the index, so it does not scan every event.
_ENDS_OF_STREAMS = text(
    "WITH RECURSIVE streams(id) AS (SELECT min(originator_id) FROM events UNION ALL "
    "SELECT (SELECT min(originator_id) FROM events WHERE originator_id > id) FROM streams WHERE id IS NOT NULL) "
    f"SELECT id, (SELECT originator_version {_LAST}), (SELECT topic {_LAST}) FROM streams WHERE id IS NOT NULL"
)

StoreTrouble = PersistenceError
"""The database is unreachable, full or damaged."""


class AppendConflict(Exception):
    """Another writer appended to the stream first."""


class Tip(NamedTuple):
    position: int
    type: str
    line: bytes


class Mark(NamedTuple):
    """Where a log ends."""

    position: int
    awaits_dice: bool


class Store:
    def __init__(self, where: Path | str, other_tables: Iterable[str] = ()) -> None:
        """`other_tables` are those that the rest of Regnal will make in the same database."""
        with persistence_errors():
            self.engine = engine_for(where)
            try:
                self._prepare(other_tables)
            except BaseException:
                self.engine.dispose()
                raise
        self._events, self.snapshots = Recorder(self.engine, tables.events), Recorder(self.engine, tables.snapshots)
        self._commits = CommitWatcher(where) if isinstance(where, Path) else None
        self._marked: tuple[object, dict[str, Mark]] = None, {}
        self._tips: tuple[object, dict[str, Tip]] = None, {}

    def _prepare(self, other_tables: Iterable[str]) -> None:
        with for_reading(self.engine) as connection:
            if self.engine.name == "postgresql":
                from ledger.postgres import check_the_server

                check_the_server(connection)
            if tables.are_ready(connection, other_tables):
                return
        try:
            with self.engine.begin() as connection:
                tables.create(connection)
        except ProgrammingError as error:
            cause: Any = error.orig
            if getattr(cause, "sqlstate", None) != NOT_PERMITTED:
                raise
            remedy = "Make the role the database's owner, or give it a schema: `CREATE SCHEMA AUTHORIZATION ROLE`."
            raise StoreTrouble(f"{cause.diag.message_primary}. {remedy}") from error

    def read(self, query: Any) -> list[Any]:
        with persistence_errors():
            return read_once(self.engine, query)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with persistence_errors(), self.engine.begin() as connection:
            yield connection

    def append(self, campaign: str, entries: Sequence[Entry]) -> None:
        """Append all the entries or none. After a failure other than `AppendConflict`, it is unknown which happened.

        Idempotency keys let the caller try again safely.
        """
        self._insert([NewEvent(campaign, e.event.position, e.event.fact.TYPE, e.line) for e in entries])

    def begin_with(self, campaign: str, lines: Iterable[bytes]) -> None:
        """Store a whole log that has been audited, in one append."""
        types = ((read_envelope(read_line(line).event).type, line) for line in lines)
        self._insert([NewEvent(campaign, position, *event) for position, event in enumerate(types, 1)])

    def _insert(self, stored: list[NewEvent]) -> None:
        try:
            self._events.insert_events(stored)
        except IntegrityError:
            raise AppendConflict from None

    def notification_log(self, campaign: str) -> NotificationLog:
        """It has the sealed parts too. Outsiders get `ledger.public_log`."""
        return LocalNotificationLog(CampaignRecorder(self.engine, campaign), PAGE)

    def lines(self, campaign: str, after: int = 0, through: int | None = None) -> Iterator[bytes]:
        """Appends are atomic, so without `through` this always ends at the end of one."""
        after = max(after, 0)
        count = None if through is None else max(through - after, 0)
        reader = NotificationLogReader(self.notification_log(campaign), min(count or PAGE, PAGE))
        return map(attrgetter("state"), islice(reader.read(start=after + 1), count))

    def line_at(self, campaign: str, position: int) -> bytes:
        return next(self.lines(campaign, position - 1, position))

    def tip(self, campaign: str) -> Tip | None:
        """A campaign's last event. One request asks for it many times, so it is cached until something is committed."""
        stamp, (was, tips) = self._stamp(), self._tips
        if stamp != was:
            self._tips = stamp, (tips := {})
        if campaign not in tips:
            found = self._events.select_events(campaign, desc=True, limit=1)
            if not found:
                return None
            tips[campaign] = Tip(found[0].originator_version, found[0].topic, found[0].state)
        return tips[campaign]

    def _stamp(self) -> object:
        """A value that changes whenever anything is committed. On PostgreSQL it is different every time."""
        return self._commits.stamp() if self._commits else object()

    def campaigns(self) -> list[str]:
        return list(self.marks())

    def marks(self) -> dict[str, Mark]:
        """Where each campaign's log ends. The answer is cached until something is committed."""
        stamp, (was, marks) = self._stamp(), self._marked
        if stamp != was:
            ends = sorted(self.read(_ENDS_OF_STREAMS))
            marks = {campaign: Mark(position, topic == DrawRequested.TYPE) for campaign, position, topic in ends}
            self._marked = stamp, marks
        return dict(marks)

    def latest_snapshot(self, campaign: str) -> int:
        query = select(func.max(tables.snapshots.c.originator_version)).filter_by(originator_id=campaign)
        return self.read(query)[0][0] or 0

    def snapshot_positions(self, campaign: str) -> list[int]:
        query = select(tables.snapshots.c.originator_version).filter_by(originator_id=campaign)
        return sorted(position for (position,) in self.read(query))

    def drop_snapshots(self, campaign: str, position: int | None = None) -> None:
        snapshots = delete(tables.snapshots).filter_by(originator_id=campaign)
        with self.transaction() as connection:
            if position is None:
                connection.execute(snapshots)
                connection.execute(delete(tables.snapshot_pages).filter_by(campaign=campaign))
            else:
                connection.execute(snapshots.filter_by(originator_version=position))

    def erase(self, campaign: str) -> None:
        """Delete all of a campaign's events. Nothing else ever deletes an event."""
        with self.transaction() as connection:
            tables.erase_stream(connection, campaign)
        self.drop_snapshots(campaign)

    def close(self) -> None:
        if self._commits:
            self._commits.close()
        self.engine.dispose()
