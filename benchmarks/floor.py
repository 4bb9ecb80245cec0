"""The floor: the same stored rows, already encoded, put into a twin of the event table in the same database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.rig.bench import CAMPAIGN, timed
from benchmarks.rig.installation import Installation
from ledger.recorder import Recorder
from ledger.tables import events

Rows = list[tuple[str, int, str, bytes]]


class Floor:
    """One transaction, as durable as Regnal's own, on a connection that is already open."""

    def __init__(self, installation: Installation) -> None:
        self._where, self._engine = installation.settings.database, installation.application.ledger.store.engine
        with self._engine.begin() as connection:
            if isinstance(self._where, Path):
                made = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE name = 'events'").scalar_one()
                connection.exec_driver_sql(made.replace("events", "floor", 1))
            else:
                for name in ("floor", "copied"):
                    connection.exec_driver_sql(f"CREATE TABLE {name} (LIKE events INCLUDING ALL)")

    def rows(self, positions: range) -> Rows:
        found = Recorder(self._engine, events).select_events(CAMPAIGN, gt=positions[0] - 1, lte=positions[-1])
        return [(CAMPAIGN, event.originator_version, event.topic, event.state) for event in found]

    def executemany(self, rows: Rows) -> float:
        connection: Any
        if isinstance(self._where, Path):
            connection, values = sqlite3.connect(self._where, timeout=60), "?, ?, ?, ?"
        else:
            connection, values = psycopg.connect(self._where), "%s, %s, %s, %b"
        with closing(connection):
            cursor = connection.execute("SELECT 1 FROM floor LIMIT 1")
            return timed(
                lambda: (cursor.executemany(f"INSERT INTO floor VALUES ({values})", rows), connection.commit())
            )

    def copy(self, rows: Rows) -> float:
        """PostgreSQL has a lower floor than `executemany`, and Regnal uses it, so it is shown too."""
        assert isinstance(self._where, str)
        with psycopg.connect(self._where, autocommit=True) as postgres, postgres.cursor() as cursor:

            def write() -> None:
                with cursor.copy("COPY copied FROM STDIN (FORMAT BINARY)") as copy:
                    copy.set_types(["text", "int8", "text", "bytea"])
                    for row in rows:
                        copy.write_row(row)

            return timed(write)
