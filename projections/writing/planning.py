"""What the databases' query planners need to know, in order to read a few rows of a great build and not all of it."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from sqlalchemy import Column, Connection, Engine

from projections.tables import IN_A_BUILD

ROWS = 1_000_000
# About how many rows of so great a table share a value. Any other column names a record, and picks out a few.
SHARING = {
    "build": ROWS,
    "alive": ROWS // 10,
    "kind": ROWS // 10,
    "purpose": ROWS // 10,
    "name": ROWS // 20,
    "year": 5_000,
}
FEW = 10
# A build of fewer events is quick to read by any plan.
WORTH_COUNTING = 20_000


def _statistics(columns: Iterable[Column[Any]]) -> str:
    def narrowed(rows: int, column: Column[Any]) -> int:
        return max(1, rows * SHARING[column.name] // ROWS if column.name in SHARING else min(FEW, rows // FEW))

    return " ".join(map(str, accumulate(columns, narrowed, initial=ROWS)))


def fix_statistics(connection: Connection) -> None:
    """Give SQLite fixed statistics, so that it picks the same plan at every size.

    Without them it assumes that a condition on `build` alone matches only ten rows.
    """
    if connection.dialect.name != "sqlite":
        return
    figures = [(table.name, table.name, _statistics(table.primary_key.columns)) for table in IN_A_BUILD]
    figures += [(table.name, str(i.name), _statistics(i.columns)) for table in IN_A_BUILD for i in table.indexes]
    connection.exec_driver_sql("ANALYZE sqlite_master")  # makes the table of statistics, and then reads it again
    connection.exec_driver_sql("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", figures)
    connection.exec_driver_sql("ANALYZE sqlite_master")


def update_statistics(engine: Engine, events: int) -> None:
    """Update PostgreSQL's statistics. Until then its planner would treat a new build as empty."""
    if engine.name == "postgresql" and events >= WORTH_COUNTING:
        with engine.begin() as connection:
            connection.exec_driver_sql(f"ANALYZE {', '.join(table.name for table in IN_A_BUILD)}")
