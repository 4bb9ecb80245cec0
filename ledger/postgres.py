"""What is particular to PostgreSQL. Its driver is slow to load, so this is imported only when it is used."""

from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, Table, create_engine
from sqlalchemy.exc import ArgumentError, DBAPIError

from domain.core.refusals import require


def postgres_engine(url: str) -> Engine:
    """libpq reads the address, so all that it allows works. PgBouncer cannot carry prepared statements."""
    try:
        address = conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # its message would repeat the address, password and all
        raise ArgumentError("REGNAL_DATABASE_URL is not an address that PostgreSQL can read.") from None
    options = {"connect_timeout": 5, **address, "client_encoding": "utf8", "prepare_threshold": None}
    return create_engine(
        "postgresql+psycopg://", pool_pre_ping=True, max_overflow=15, hide_parameters=True, connect_args=options
    )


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
