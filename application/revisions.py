"""A count of the changes to all that lives outside the log, so that any process can tell when its cache is stale."""

from sqlalchemy import BigInteger, Column, Connection, Engine, Integer, MetaData, Table, event, select

from ledger.database import create_missing, read_once

TABLES = MetaData()
revision = Table(
    "regnal_revision",
    TABLES,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("number", BigInteger, nullable=False),
)
_RAISE = f"INSERT INTO {revision.name} VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET number = {revision.name}.number + 1"
_READ = select(revision.c.number)


def count_changes(engine: Engine) -> None:
    """Every transaction that may write counts, so no new kind of change can forget to."""
    create_missing(engine, TABLES)

    # First, so that two writers never take this row and another in opposite orders.
    @event.listens_for(engine, "begin")
    def count(connection: Connection) -> None:
        if not connection.get_execution_options().get("reading"):
            connection.exec_driver_sql(_RAISE)


def revision_of(engine: Engine) -> int:
    return next((row.number for row in read_once(engine, _READ)), 0)
