"""Looking after the read models' tables. They hold nothing that the log lacks, so damaged ones are thrown away."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, Engine, except_, or_, select
from sqlalchemy.exc import DBAPIError

from domain.core.refusals import Busy
from ledger.database import ForeignTables, columns_by_table, for_reading, lock_schema
from projections.tables import IN_A_BUILD, PREFIX, TABLES, builds, changes
from projections.writing.planning import fix_statistics

log = logging.getLogger(__name__)
T = TypeVar("T")

DAMAGED_FILE = ("SQLITE_CORRUPT", "SQLITE_CORRUPT_INDEX", "SQLITE_NOTADB")
# PostgreSQL's codes for damaged data, a damaged index and a missing table.
DAMAGED_TABLE, MISSING_TABLE = ("XX001", "XX002"), "42P01"
# What tables were called in earlier editions, where that differs from today.
FORMER_NAMES = {"books", "epitaphs"}


def _is_read_model(table: str, columns: set[str]) -> bool:
    """Of any edition. The name alone is not enough: the database may be shared with other programs."""
    named = re.fullmatch(rf"{PREFIX}\d+_(\w+)", table)
    if not named or named[1] not in FORMER_NAMES | {name.partition("_")[2] for name in TABLES.tables}:
        return False
    if named[1] in ("builds", "books"):
        return {"campaign", "live", "position", "checkpoint"} <= columns
    return bool({"build", "book"} & columns)


def _present(connection: Connection) -> dict[str, set[str]]:
    """The read models' tables, with their columns."""
    everything = columns_by_table(connection)
    own = {name: columns for name, columns in everything.items() if _is_read_model(name, columns)}
    if foreign := (everything.keys() - own.keys()) & TABLES.tables.keys():
        raise ForeignTables(foreign)
    return own


def prepare(engine: Engine, afresh: bool = False) -> None:
    """Read models that are not this edition's full set are dropped, and made again."""
    wanted = {name: set(table.c.keys()) for name, table in TABLES.tables.items()}
    with for_reading(engine) as connection:
        if _present(connection) == wanted and not afresh:
            return
    with engine.begin() as connection:
        lock_schema(connection)
        present = _present(connection)
        if present != wanted or afresh:
            for name in present:
                connection.exec_driver_sql(f"DROP TABLE {connection.dialect.identifier_preparer.quote(name)}")
            for index in (index for table in TABLES.tables.values() for index in table.indexes):
                # Not where they are defined, since that would load PostgreSQL's dialect for every command.
                index.dialect_options["postgresql"]["where"] = index.dialect_options["sqlite"]["where"]
            TABLES.create_all(connection, checkfirst=False)
            fix_statistics(connection)


def _delete_file(engine: Engine) -> None:
    """Windows cannot delete a file that is open, so this process closes its idle connections first."""
    engine.dispose()
    file = Path(str(engine.url.database))
    try:
        for suffix in ("-wal", "-shm", ""):
            Path(f"{file}{suffix}").unlink(missing_ok=True)
    except PermissionError:
        message = (
            f"The file {file.name} is damaged, and cannot be replaced while it is in use. Try again in a moment. "
            "If this goes on, the host should stop every Regnal process and start again. Nothing is lost."
        )
        raise Busy("mending", message) from None


def start_afresh_after(engine: Engine, error: DBAPIError) -> bool:
    """If the error is one of damage, put empty tables in place of the damaged ones."""
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
    missing = code == MISSING_TABLE or f"no such table: {PREFIX}" in str(error.orig)
    if not (missing or code in (*DAMAGED_FILE, *DAMAGED_TABLE)):
        return False
    log.warning("The read models are damaged (%s), and will be made again.", error.orig)
    if code in DAMAGED_FILE:
        _delete_file(engine)
    prepare(engine, afresh=code in DAMAGED_TABLE)
    return True


def despite_damage(engine: Engine, work: Callable[[], T]) -> T:
    try:
        return work()
    except DBAPIError as error:
        if not start_afresh_after(engine, error):
            raise
    return work()


def differences(connection: Connection, campaign: str, fresh: int) -> list[str] | None:
    """The tables in which the live build and a fresh one differ. None while they stand at different events."""
    either = or_(builds.c.live == 1, builds.c.id == fresh)
    pair = connection.execute(select(builds).where(builds.c.campaign == campaign, either)).all()
    if len(pair) != 2 or pair[0].position != pair[1].position:
        return None
    headings = {(build.name, build.year, build.opened, build.committed_by) for build in pair}
    found = ["builds"] if len(headings) > 1 else []
    # A fresh build is written in larger batches, so it lists other changes.
    for table in (table for table in IN_A_BUILD if table is not changes):
        one, other = (select(*table.c.values()[1:]).where(table.c.build == build.id) for build in pair)
        if any(connection.execute(except_(*rows).limit(1)).first() for rows in ((one, other), (other, one))):
            found.append(table.name.partition("_")[2])
    return found
