"""Counts of the changes to all that lives outside the log, so that any process can tell what it must read again."""

import threading
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Engine, Integer, MetaData, Table, event, select

from ledger.database import create_missing, read_once
from projections.reading.results import Outside

TABLES = MetaData()
revision = Table(
    "regnal_revision",
    TABLES,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("number", BigInteger, nullable=False),
)
ANY, ACCESS = 1, 2
_RAISE = f"INSERT INTO {revision.name} VALUES {{}} ON CONFLICT (id) DO UPDATE SET number = {revision.name}.number + 1"
_RAISE_ANY, _RAISE_BOTH = _RAISE.format(f"({ANY}, 1)"), _RAISE.format(f"({ANY}, 1), ({ACCESS}, 1)")
_READ = select(revision)


class Revisions(NamedTuple):
    any: int
    # It leaves out the changes that cannot affect who a visitor is, such as marking notices read.
    access: int


class _OwnWrites(threading.local):
    count = 0


_own_writes = _OwnWrites()


def count_changes(engine: Engine) -> None:
    """Every transaction that may write counts, so no new kind of change can forget to."""
    create_missing(engine, TABLES)

    # First, so that two writers never take these rows and another in opposite orders.
    @event.listens_for(engine, "begin")
    def count(connection: Connection) -> None:
        options = connection.get_execution_options()
        if not options.get("reading"):
            connection.exec_driver_sql(_RAISE_ANY if options.get("leaves_access") else _RAISE_BOTH)
            _own_writes.count += 1


def revisions_of(engine: Engine) -> Revisions:
    numbers = dict(map(tuple, read_once(engine, _READ)))
    return Revisions(numbers.get(ANY, 0), numbers.get(ACCESS, 0))


class OutsideMoment:
    """For one reader: a value that differs whenever the accounts have changed, or the time has moved by a second."""

    def __init__(self, engine: Engine, clock: Callable[[], datetime], known: Revisions | None = None) -> None:
        """`known` must have been read since the request arrived."""
        self._engine, self._second, self._writes = engine, int(clock().timestamp()), _own_writes.count
        self._moment = known and Outside(known.any, self._second)

    def __call__(self) -> Outside:
        if not self._moment or self._writes != _own_writes.count:
            self._writes = _own_writes.count
            self._moment = Outside(revisions_of(self._engine).any, self._second)
        return self._moment
