"""SQLAlchemy engines that behave alike on SQLite and PostgreSQL."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json
from sqlalchemy import URL, Connection, Engine, MetaData, Table, create_engine, event
from sqlalchemy.exc import DBAPIError, DisconnectionError

from ledger.databases import CATALOGUE, ForeignTables, bulk_inserts
from ledger.wal import USUAL_LIMIT, WriteAheadLog

T = TypeVar("T")
_encode = json.Encoder().encode


def engine_for(where: Path | str, durable: bool = True) -> Engine:
    if isinstance(where, str):
        from ledger.postgres import connection_options  # the driver is slow to load

        options = connection_options(where)
        return create_engine(
            "postgresql+psycopg://", pool_pre_ping=True, max_overflow=15, hide_parameters=True, connect_args=options
        )
    engine = create_engine(
        URL.create("sqlite", database=str(where)),
        max_overflow=60,
        hide_parameters=True,
        connect_args={"timeout": 60, "isolation_level": None},
    )
    # Each turn rewrites the same pages of the read models' indexes. With a longer log they reach the file only once.
    wal = WriteAheadLog(where, USUAL_LIMIT if durable else 8 * USUAL_LIMIT)

    @event.listens_for(engine, "connect")
    def tune(connection: Any, pooled: Any) -> None:
        pooled.info["file"] = _identity(where)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        connection.execute("PRAGMA cache_size = -32000")
        for pragma in wal.pragmas:
            connection.execute(pragma)

    @event.listens_for(engine, "checkout")
    def follow_the_file(_: object, pooled: Any, __: object) -> None:
        if pooled.info["file"] != _identity(where):
            raise DisconnectionError("Another process has replaced the file.")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that began as a reader would fail at once, without waiting, if another had written meanwhile.
        reading = connection.get_execution_options().get("reading")
        if reading != "once":
            connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")
        if not reading:
            connection.info["wrote"] = True

    @event.listens_for(engine, "checkin")
    def checkpoint(_: object, pooled: Any) -> None:
        if pooled.info.pop("wrote", False):
            wal.checkpoint_if_full()

    return engine


def _identity(file: Path) -> int | None:
    with suppress(FileNotFoundError):
        return file.stat().st_ino
    return None


def for_reading(engine: Engine) -> Connection:
    """A connection that sees one moment, however many queries a page needs."""
    if engine.name == "sqlite":
        return engine.connect().execution_options(reading=True)
    return engine.connect().execution_options(reading=True, isolation_level="REPEATABLE READ")


def read_once(engine: Engine, query: Any, **values: object) -> list[Any]:
    """One query sees one moment anyway, so it is spared the round trips of a transaction."""
    outside: dict[str, Any] = {} if engine.name == "sqlite" else {"isolation_level": "AUTOCOMMIT"}
    with engine.connect().execution_options(reading="once", **outside) as connection:
        return list(connection.execute(query, values))


def columns_by_table(connection: Connection) -> dict[str, set[str]]:
    found = defaultdict(set)
    for table, column in connection.exec_driver_sql(CATALOGUE[connection.dialect.name]):
        found[table].add(column)
    return dict(found)


def missing_from(present: dict[str, set[str]], tables: MetaData) -> list[Table]:
    """A table with one of these names and other columns is someone else's, and is refused."""
    wanted = tables.sorted_tables
    if foreign := [t.name for t in wanted if t.name in present and present[t.name] != set(t.c.keys())]:
        raise ForeignTables(foreign)
    return [table for table in wanted if table.name not in present]


def create_missing(engine: Engine, tables: MetaData) -> None:
    with for_reading(engine) as connection:
        if not missing_from(columns_by_table(connection), tables):
            return
    with engine.begin() as connection:
        take_the_schema(connection)
        tables.create_all(connection, missing_from(columns_by_table(connection), tables), checkfirst=False)


def take_the_schema(connection: Connection) -> None:
    """Two servers that start together must not both create the tables. SQLite has one writer anyway."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('regnal'))")


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Whole rows in column order, handed straight to the driver: a turn writes thousands."""
    if not rows:
        return
    if connection.dialect.name == "sqlite":
        for statement, values in bulk_inserts(table.name, rows):
            connection.exec_driver_sql(statement, values)
        return
    driver: Any = connection.connection.driver_connection
    statement, failure = f"COPY {table.name} FROM STDIN", connection.dialect.loaded_dbapi.Error
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
    except failure as error:  # as SQLAlchemy would raise it, had it run the statement
        raise DBAPIError.instance(statement, None, error, failure, dialect=connection.dialect) from None


def to_json(value: object) -> str:
    return _encode(value).decode()


def batches(items: Sequence[T], size: int = 5_000) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))
