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
_READ = select(revision)


class Revisions(NamedTuple):
    """The rows of the table, in the order of their ids. Each count leaves out more than the one before it."""

    any: int = 0
    # It leaves out the marking of notices as read.
    accounts: int = 0
    # It also leaves out settings, which cannot affect who a visitor is.
    access: int = 0


def _raising(counts: int) -> str:
    rows = ", ".join(f"({id}, 1)" for id in range(1, counts + 1))
    return (
        f"INSERT INTO {revision.name} VALUES {rows} ON CONFLICT (id) DO UPDATE SET number = {revision.name}.number + 1"
    )


# By what a transaction says that it changes.
_RAISE = {"read marks": _raising(1), "settings": _raising(2), None: _raising(3)}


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
            connection.exec_driver_sql(_RAISE[options.get("changes_only")])
            _own_writes.count += 1


def revisions_of(engine: Engine) -> Revisions:
    numbers = dict(map(tuple, read_once(engine, _READ)))
    return Revisions(*(numbers.get(id, 0) for id in (1, 2, 3)))


class OutsideMoment:
    """For one reader: a value that differs whenever the accounts have changed, or the time has moved by a second."""

    def __init__(self, engine: Engine, clock: Callable[[], datetime], known: Revisions | None = None) -> None:
        """`known` must have been read since the request arrived."""
        self._engine, self._second, self._writes = engine, int(clock().timestamp()), _own_writes.count
        self._moment = known and Outside(known.accounts, known.any, self._second)

    def __call__(self) -> Outside:
        if not self._moment or self._writes != _own_writes.count:
            self._writes = _own_writes.count
            now = revisions_of(self._engine)
            self._moment = Outside(now.accounts, now.any, self._second)
        return self._moment
