"""The tables outside the log. A backup keeps every row of `TABLES`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Engine,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from ledger.database import create_missing, insert_or_conflict, read_once

TABLES = MetaData()
members = Table(
    "members",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("revoked", Boolean, nullable=False, default=False),
    UniqueConstraint("campaign", "name_key"),
)
credentials = Table(
    "credentials",
    TABLES,
    Column("digest", Text, primary_key=True),
    Column("campaign", Text, nullable=False, index=True),
    Column("member", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("label", Text, nullable=False),
    Column("made", BigInteger, nullable=False),
    Column("expires", BigInteger),
)
settings = Table(
    "settings",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
attendance = Table(
    "member_attendance",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
    # The last day on which they came, counted from 1970. A finer time could be matched to a sealed action's.
    Column("day", Integer),
    # The position in the log up to which they have read their notices.
    Column("read_to", Integer),
)
access_changes = Table(
    "access_changes",
    TABLES,
    Column("campaign", Text, primary_key=True),
    # In microseconds, and with `member` and `change` it tells rows apart with no counter for a restore to reset.
    Column("at", BigInteger, primary_key=True, autoincrement=False),
    Column("member", Integer, primary_key=True, autoincrement=False),
    Column("change", Text, primary_key=True),
    # Null for the host.
    Column("by", Integer),
    # For a co-player, the player. For a newcomer's first way in, the member again.
    Column("other", Integer),
)
co_players = Table(
    "co_players",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
    Column("player", Integer, nullable=False),
)
invitations = Table(
    "community_invitations",
    TABLES,
    Column("digest", Text, primary_key=True),
    Column("campaign", Text, nullable=False, index=True),
    Column("role", Text, nullable=False),
    Column("places", Integer, nullable=False),
    Column("used", Integer, nullable=False),
    Column("expires", BigInteger, nullable=False),
)
applications = Table(
    "house_applications",
    TABLES,
    # Of the secret by which the applicant follows it, and which signs a newcomer in once it is approved.
    Column("digest", Text, primary_key=True),
    Column("campaign", Text, nullable=False, index=True),
    Column("made", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("dynasty", Integer, nullable=False),
    Column("note", Text, nullable=False),
    Column("status", Text, nullable=False),
    # Null for a newcomer, until they are approved.
    Column("member", Integer),
    # The house's player, for one who asks to be their co-player.
    Column("player", Integer),
    Column("discord_user", Text),
    # Whether the applicant has been told how it was settled.
    Column("told", Boolean, nullable=False),
)
discord_links = Table(
    "discord_links",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("member", Integer, primary_key=True, autoincrement=False),
    Column("discord_user", Text, nullable=False, index=True),
    Column("direct_messages", Boolean, nullable=False, default=False),
    Column("pings", Boolean, nullable=False, default=False),
    # Which of a user's campaigns is meant where none is tied: the one with the highest.
    Column("chosen", BigInteger, nullable=False, default=0),
    UniqueConstraint("campaign", "discord_user"),
)
discord_ties = Table(
    "discord_ties",
    TABLES,
    Column("campaign", Text, primary_key=True),
    # The id of a server or a channel.
    Column("place", Text, primary_key=True, index=True),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
)
follower_positions = Table(
    "follower_positions",
    TABLES,
    Column("campaign", Text, primary_key=True),
    Column("follower", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
)

# No backup has these: they hold sealed input, and restoring one would act on it.
QUEUES = MetaData()
discord_calls = Table(
    "discord_calls",
    QUEUES,
    Column("id", Text, primary_key=True),
    Column("campaign", Text, nullable=False, index=True),
    # In milliseconds, as is the next.
    Column("made", BigInteger, nullable=False),
    Column("not_before", BigInteger, nullable=False),
    Column("call", Text, nullable=False),
    # What is left to send, once the answer is known.
    Column("outbox", Text),
    Column("failures", Integer, nullable=False, default=0),
)


ChangesOnly = Literal["read marks", "settings"] | None


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        create_missing(engine, TABLES)
        create_missing(engine, QUEUES)

    def _read(self, query: Any, **values: object) -> list[Any]:
        return read_once(self.engine, query, **values)

    @contextmanager
    def transaction(self, changes_only: ChangesOnly = None) -> Iterator[Connection]:
        """Saying what it changes spares each server from reading the rest again: see `application/revisions.py`."""
        with self.engine.connect().execution_options(changes_only=changes_only) as connection, connection.begin():
            yield connection

    def _write(self, *statements: Any, changes_only: ChangesOnly = None) -> int:
        with self.transaction(changes_only) as connection:
            return sum(connection.execute(statement).rowcount for statement in statements)

    def _upsert(self, table: Table, **row: object) -> Any:
        """A statement that adds the row, or sets these columns of the row that has its key."""
        new = insert_or_conflict(self.engine, table).values(row)
        return new.on_conflict_do_update(index_elements=table.primary_key, set_=row)
