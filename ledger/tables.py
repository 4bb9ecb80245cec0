"""The tables of the log and its snapshots, and the triggers that keep events from being changed."""

from collections.abc import Iterable

from sqlalchemy import BigInteger, Column, Connection, Integer, LargeBinary, MetaData, Table, Text, delete, func, select

from ledger.database import ForeignTables, columns_by_table, lock_schema
from ledger.lines import FromTheFuture

# The storage format. Opening a database raises its format to this, so that an older release refuses what it could not
# audit.
FORMAT = 2
UNCHANGEABLE = "Events are never changed or removed."

TABLES = MetaData()


def _streams(name: str) -> Table:
    """It has the columns that the `eventsourcing` library gives a table of events."""
    return Table(
        name,
        TABLES,
        Column("originator_id", Text, primary_key=True),
        Column("originator_version", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("topic", Text),
        Column("state", LargeBinary),
        sqlite_with_rowid=False,
        info={"binary_copy": ["text", "int8", "text", "bytea"]},
    )


events, snapshots = _streams("events"), _streams("snapshots")
snapshot_pages = Table(
    "snapshot_pages",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("page", LargeBinary),
)
formats = Table("regnal_format", TABLES, Column("version", Integer, primary_key=True, autoincrement=False))

_GUARDS = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS events_no_{change} BEFORE {change} ON events "
        f"BEGIN SELECT RAISE(ABORT, '{UNCHANGEABLE}'); END"
        for change in ("update", "delete")
    ],
    "postgresql": [
        "CREATE OR REPLACE FUNCTION events_are_forever() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION '{UNCHANGEABLE}'; END $$",
        "CREATE OR REPLACE TRIGGER events_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON events "
        "EXECUTE FUNCTION events_are_forever()",
    ],
}
# The SQL that allows events to be deleted, and the SQL that forbids it again.
_LIFTING = {
    "sqlite": ("DROP TRIGGER events_no_delete", _GUARDS["sqlite"][-1]),
    "postgresql": tuple(f"ALTER TABLE events {switch} TRIGGER events_no_change" for switch in ("DISABLE", "ENABLE")),
}
_OFTEN_ANALYSED = "autovacuum_analyze_threshold = 1000, autovacuum_analyze_scale_factor = 0.01"


def _stored_format(connection: Connection) -> int:
    return connection.scalar(select(func.max(formats.c.version))) or 0


def are_ready(connection: Connection, other_tables: Iterable[str]) -> bool:
    """Whether the tables are there, in today's format. Another program's database, or a newer release's, is refused."""
    present = columns_by_table(connection).keys()
    if formats.name not in present:
        # The table of formats is created with the first of Regnal's tables. If it is missing, any table here is someone
        # else's.
        if taken := present & {*TABLES.tables, *other_tables}:
            raise ForeignTables(taken)
        return False
    version = _stored_format(connection)
    if version > FORMAT:
        raise FromTheFuture("This database")
    return version == FORMAT and snapshot_pages.name in present


def create(connection: Connection) -> None:
    """Make whatever is missing, and mark the database with today's format."""
    lock_schema(connection)
    present = columns_by_table(connection)
    # Format 1 kept its events in `public` even for a role with a schema, where new tables would hide them.
    if formats.name not in present:
        TABLES.create_all(connection, [formats, events, snapshots], checkfirst=False)
        for statement in _GUARDS[connection.dialect.name]:
            connection.exec_driver_sql(statement)
        if connection.dialect.name == "postgresql":
            for table in (events, snapshots):
                connection.exec_driver_sql(f"ALTER TABLE {table.name} SET ({_OFTEN_ANALYSED})")
    if snapshot_pages.name not in present:
        snapshot_pages.create(connection)
    if _stored_format(connection) < FORMAT:
        connection.execute(formats.insert().values(version=FORMAT))


def erase_stream(connection: Connection, stream: str) -> None:
    """The guard is lifted only within this transaction, so no other connection ever finds it missing."""
    lift, restore = _LIFTING[connection.dialect.name]
    connection.exec_driver_sql(lift)
    connection.execute(delete(events).filter_by(originator_id=stream))
    connection.exec_driver_sql(restore)
