"""The ledger on a SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore

from ledger.databases import CATALOGUE, EVENTS, PAGES, SNAPSHOTS, UNCHANGEABLE, Row, bulk_inserts
from ledger.wal import WriteAheadLog

SCHEMA = (
    *(
        f"CREATE TABLE IF NOT EXISTS {table} (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
        "PRIMARY KEY (originator_id, originator_version)) WITHOUT ROWID"
        for table in (EVENTS, SNAPSHOTS)
    ),
    f"CREATE TABLE IF NOT EXISTS {PAGES} (campaign TEXT, digest TEXT, page BLOB, PRIMARY KEY (campaign, digest))",
    *(
        f"CREATE TRIGGER IF NOT EXISTS events_no_{change} BEFORE {change} ON {EVENTS} "
        f"BEGIN SELECT RAISE(ABORT, '{UNCHANGEABLE}'); END"
        for change in ("update", "delete")
    ),
)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._datastore = SQLiteDatastore(
            path.resolve().as_uri(),
            lock_timeout=60,
            max_overflow=60,
            pool_timeout=60,
            originator_id_type="text",
        )
        # `data_version` counts the commits of other connections, so it needs one that makes none.
        self._watcher = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._watching = threading.Lock()
        self._wal = WriteAheadLog(path)

    @contextmanager
    def _writing(self) -> Iterator[SQLiteCursor]:
        with self._datastore.transaction(commit=True) as cursor:
            for pragma in self._wal.pragmas:  # each time, because the library's pool does not say when it connects
                cursor.execute(pragma)
            yield cursor
        self._wal.checkpoint_if_full()

    def tables(self) -> set[str]:
        return {row["relation"] for row in self.run(CATALOGUE["sqlite"])}

    def create(self, *more: str) -> None:
        with self._writing() as cursor:
            # The library begins as a reader, and that would fail at once if another process were doing the same.
            for statement in ("ROLLBACK", "BEGIN IMMEDIATE", *SCHEMA, *more):
                cursor.execute(statement)

    def run(self, statement: str, *values: object, commit: bool = False) -> list[Any]:
        with self._writing() if commit else self._datastore.transaction(commit=False) as cursor:
            cursor.execute(statement, values)
            return list(cursor.fetchall())

    def run_each(self, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
        with self._writing() as cursor:
            cursor.executemany(statement, rows)

    def insert(self, table: str, rows: Sequence[Row]) -> None:
        with self._writing() as cursor:
            for statement, values in bulk_inserts(table, rows):
                cursor.executemany(statement, values)

    def erase(self, stream: str) -> None:
        with self._writing() as cursor:
            for statement in ("ROLLBACK", "BEGIN IMMEDIATE", "DROP TRIGGER events_no_delete"):
                cursor.execute(statement)
            cursor.execute(f"DELETE FROM {EVENTS} WHERE originator_id = ?", (stream,))
            for statement in SCHEMA:
                cursor.execute(statement)

    def stamp(self) -> object:
        with self._watching, suppress(sqlite3.Error):  # the query that follows will say what is wrong
            return self._watcher.execute("PRAGMA data_version").fetchone()
        return object()

    def close(self) -> None:
        with self._watching:
            self._watcher.close()
        self._datastore.close()
