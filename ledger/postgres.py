"""What is particular to PostgreSQL. Its driver is slow to load, so this is imported only when it is used."""

import time
from collections.abc import Sequence
from selectors import EVENT_READ, DefaultSelector
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, Table, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError, InvalidatePoolError

from domain.core.refusals import require

# In seconds. A firewall can drop a connection that has been idle for longer, and tell neither end.
TRUSTED_FOR = 2


def postgres_engine(url: str) -> Engine:
    """libpq reads the address, so all that it allows works. PgBouncer cannot carry prepared statements."""
    try:
        address = conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # its message would repeat the address, password and all
        raise ArgumentError("REGNAL_DATABASE_URL is not an address that PostgreSQL can read.") from None
    options = {"connect_timeout": 5, **address, "client_encoding": "utf8", "prepare_threshold": None}
    engine = create_engine("postgresql+psycopg://", max_overflow=15, hide_parameters=True, connect_args=options)
    _replace_dead_connections(engine)
    return engine


def _replace_dead_connections(engine: Engine) -> None:
    """SQLAlchemy's `pool_pre_ping` tests a connection before every use, which nearly doubles a page's round trips."""

    @event.listens_for(engine, "checkin")
    def note_the_time(_: object, pooled: Any) -> None:
        pooled.info["idle since"] = time.monotonic()

    @event.listens_for(engine, "checkout")
    def ping_if_in_doubt(connection: Any, pooled: Any, _: object) -> None:
        idle = time.monotonic() - pooled.info.get("idle since", time.monotonic())
        try:
            if idle > TRUSTED_FOR or _has_unread_input(connection):
                engine.dialect.do_ping(connection)
        except psycopg.Error as error:
            raise InvalidatePoolError from error


def _has_unread_input(connection: psycopg.Connection[Any]) -> bool:
    """A server sends nothing to an idle connection, except to say that it is closing it."""
    with DefaultSelector() as selector:
        selector.register(connection.fileno(), EVENT_READ)
        return bool(selector.select(0))


def check_the_server(connection: Connection) -> None:
    encoding, schema = connection.exec_driver_sql("SELECT current_setting('server_encoding'), current_schema()").one()
    remedy = "Make one with `createdb --encoding UTF8 --template template0 --locale C.UTF-8 NAME`."
    message = f"The database's encoding is {encoding}, and Regnal needs UTF8. {remedy}"
    require(encoding == "UTF8", "database_encoding", message)
    remedy = "Give it one with `CREATE SCHEMA AUTHORIZATION ROLE`, or set its search_path."
    require(schema, "database_schema", f"The database role has no schema to keep tables in. {remedy}")


def copy_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """A table that holds bytes lists its types under `binary_copy`, since as text they would be twice as long."""
    driver: Any = connection.connection.driver_connection
    types = table.info.get("binary_copy")
    statement = f"COPY {table.name} FROM STDIN (FORMAT {'BINARY' if types else 'TEXT'})"
    try:
        with driver.cursor() as cursor, cursor.copy(statement) as copy:
            if types:
                copy.set_types(types)
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:  # as SQLAlchemy would raise it, had it run the statement
        raise DBAPIError.instance(statement, None, error, psycopg.Error, dialect=connection.dialect) from None
