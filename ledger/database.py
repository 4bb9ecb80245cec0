"""SQLAlchemy engines that behave alike on SQLite and PostgreSQL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json
from sqlalchemy import URL, Connection, Engine, MetaData, Table, create_engine, event
from sqlalchemy.exc import DisconnectionError

from domain.core.refusals import Refused
from ledger.wal import USUAL_LIMIT, WriteAheadLog

T = TypeVar("T")
ROWS_TO_A_STATEMENT = 50
_encode = json.Encoder().encode

# Queries for the columns of every table and view in Regnal's own schema. Other schemas are ignored.
CATALOGUE = {
    "sqlite": "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
    "WHERE t.type IN ('table', 'view')",
    "postgresql": "SELECT relname::text, attname::text FROM pg_class t "
    "JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped "
    "WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND pg_table_is_visible(t.oid) AND relnamespace IN "
    "(SELECT oid FROM pg_namespace WHERE nspname = current_schema() "
    "UNION SELECT relnamespace FROM pg_class WHERE oid = to_regclass('regnal_format'))",
}


class ForeignTables(Refused):
    def __init__(self, names: Iterable[str]) -> None:
        super().__init__(
            "foreign_tables",
            f"This database has tables that Regnal did not make, under names that it needs: {', '.join(sorted(names))}."
            " They have not been touched. Give Regnal a database or a schema of its own, in REGNAL_DATABASE_URL.",
        )


def engine_for(where: Path | str, durable: bool = True) -> Engine:
    """A path means SQLite, and an address means PostgreSQL. Give up durability only for data that can be rebuilt."""
    if isinstance(where, str):
        from ledger.postgres import postgres_engine

        return postgres_engine(where)
    engine = create_engine(
        URL.create("sqlite", database=str(where)),
        max_overflow=60,
        hide_parameters=True,
        connect_args={"timeout": 60, "isolation_level": None},
    )
    # Each turn rewrites the same pages of the read models' indexes. With a longer write-ahead log they are copied to
    # the file only once.
    wal = WriteAheadLog(where, USUAL_LIMIT if durable else 8 * USUAL_LIMIT)

    @event.listens_for(engine, "connect")
    def tune(connection: Any, pooled: Any) -> None:
        pooled.info["file"] = _identity(where)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.execute(f"PRAGMA cache_size = {-8_000 if durable else -32_000}")
        for pragma in wal.pragmas:
            connection.execute(pragma)

    @event.listens_for(engine, "checkout")
    def follow_the_file(_: object, pooled: Any, __: object) -> None:
        if not durable and pooled.info["file"] != _identity(where):
            raise DisconnectionError("Another process has replaced the file.")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes its lock at the start. If it began as a reader, another's write would make it fail without
        # waiting.
        reading = connection.get_execution_options().get("reading")
        if not reading:
            wal.checkpoint_if_full()
        if reading != "once":
            connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")

    return engine


def _identity(file: Path) -> int | None:
    with suppress(FileNotFoundError):
        return file.stat().st_ino
    return None


def for_reading(engine: Engine) -> Connection:
    """A connection whose queries all see the same snapshot of the database."""
    if engine.name == "sqlite":
        return engine.connect().execution_options(reading=True)
    return engine.connect().execution_options(reading=True, isolation_level="REPEATABLE READ")


def read_once(engine: Engine, query: Any, **values: object) -> list[Any]:
    """Run one query without a transaction, which a single query does not need, to save round trips."""
    outside: dict[str, Any] = {} if engine.name == "sqlite" else {"isolation_level": "AUTOCOMMIT"}
    with engine.connect().execution_options(reading="once", **outside) as connection:
        return list(connection.execute(query, values).all())


def columns_by_table(connection: Connection) -> dict[str, set[str]]:
    found = defaultdict(set)
    for table, column in connection.exec_driver_sql(CATALOGUE[connection.dialect.name]):
        found[table].add(column)
    return dict(found)


def missing_from(present: dict[str, set[str]], tables: MetaData) -> list[Table]:
    """The tables that have yet to be made. A table with one of our names but other columns is refused."""
    wanted = tables.sorted_tables
    if foreign := [t.name for t in wanted if t.name in present and present[t.name] != set(t.c.keys())]:
        raise ForeignTables(foreign)
    return [table for table in wanted if table.name not in present]


def create_missing(engine: Engine, tables: MetaData) -> None:
    with for_reading(engine) as connection:
        if not missing_from(columns_by_table(connection), tables):
            return
    with engine.begin() as connection:
        lock_schema(connection)
        tables.create_all(connection, missing_from(columns_by_table(connection), tables), checkfirst=False)


def lock_schema(connection: Connection) -> None:
    """Lock the schema, so that two servers that start together do not both create the tables.

    SQLite needs no lock, because it allows only one writer.
    """
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('regnal'))")


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Whole rows in column order, handed straight to the driver: a turn writes thousands."""
    if not rows:
        return
    if connection.dialect.name == "sqlite":
        for statement, values in _bulk_inserts(table.name, rows):
            connection.exec_driver_sql(statement, values)
    else:
        from ledger.postgres import copy_rows

        copy_rows(connection, table, rows)


def _bulk_inserts(table: str, rows: Sequence[tuple[Any, ...]]) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
    """For SQLite's `executemany`, which takes about half as long if each statement holds many rows."""
    whole = len(rows) - len(rows) % ROWS_TO_A_STATEMENT
    for size, part in ((ROWS_TO_A_STATEMENT, rows[:whole]), (1, rows[whole:])):
        if part:
            places = ",".join([f"({','.join('?' * len(part[0]))})"] * size)
            values = [tuple(chain.from_iterable(part[at : at + size])) for at in range(0, len(part), size)]
            # The caller rolls back everything on any failure, so SQLite need not keep a journal for undoing one
            # statement.
            yield f"INSERT OR FAIL INTO {table} VALUES {places}", values


def insert_or_conflict(engine: Engine, table: Table) -> Any:
    """An insert that can be told what to do if the row exists. Each database has a class of its own for that."""
    return import_module(f"sqlalchemy.dialects.{engine.name}").insert(table)


def to_json(value: object) -> str:
    return _encode(value).decode()


def batches(items: Sequence[T], size: int = 5_000) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
