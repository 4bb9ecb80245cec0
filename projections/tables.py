"""The read models' tables. Each row belongs to a build: one build of one campaign's read models.

`audience` is empty in a public row. `shadow` marks the public stand-in for a sealed row, and names the audience who
get the real one instead. `since` and `until` are the `moment`s between which a row was true. A row that a correction
wrote has the ruling as its `action`, and the action played again as its `origin`. `struck` is a later such ruling.
`place` is the row's place in the order of the game: see `places.py`.
"""

from typing import Any

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text, UniqueConstraint, text

from domain.core.rules import MAX_MONTHS

# Raise this when an index, or what goes into a row, changes. A change to the columns or the rules is noticed unasked.
EDITION = 13
FOREVER = 1_000_000_000
EVERYONE = ""

TABLES = MetaData()
PREFIX = "view"


def moment(year: int, month: int | None = None) -> int:
    """One number for a month of a year, which sorts in the order of time. With no month, it is the year's end."""
    return year * MAX_MONTHS + (month or MAX_MONTHS) - 1


def year_of(moment: int) -> int:
    return moment // MAX_MONTHS


def _key(*names: str) -> list[Column[Any]]:
    return [Column(n, Text if n == "kind" else Integer, primary_key=True, autoincrement=False) for n in names]


def _numbers(*names: str) -> list[Column[Any]]:
    return [Column(name, Integer) for name in names]


def _texts(*names: str) -> list[Column[Any]]:
    """They sort by code point on both databases, whatever the locale of PostgreSQL's."""
    return [Column(name, Text().with_variant(Text(collation="C"), "postgresql")) for name in names]


def _table(name: str, *columns: Column[Any], by: tuple[str, ...] = ()) -> Table:
    """Each of `by` is indexed, in the order of the game if the table has one."""
    table = Table(f"{PREFIX}{EDITION}_{name}", TABLES, *_key("build"), *columns, sqlite_with_rowid=False)
    order = next(column.name for column in table.primary_key.columns if column.name not in ("build", "kind"))
    for column in by:
        _index(table, column, "place", order)
    return table


def _index(table: Table, column: str, *then: str) -> None:
    """It leaves out the rows where the column is null. Only a whole index can sort, so those that do are whole."""
    keys = (table.c[key] for key in dict.fromkeys(("build", "kind", column, *then)) if key in table.c)
    known = None if column in ("name_key", "place") else text(f"{column} IS NOT NULL")
    Index(f"{table.name}_{column}", *keys, sqlite_where=known)


builds = Table(
    f"{PREFIX}{EDITION}_builds",
    TABLES,
    Column("id", Integer, primary_key=True),
    Column("campaign", Text, nullable=False),
    # 1 for the build that readers use, and null for one that is being built or has been replaced.
    Column("live", Integer),
    Column("position", Integer, nullable=False),
    # The shape is the version of the rules that the rows were made under.
    *_texts("checkpoint", "name", "shape"),
    *_numbers("year", "opened", "committed_by"),
    # When it was begun, in Unix seconds.
    Column("made", BigInteger),
    UniqueConstraint("campaign", "live"),
    sqlite_autoincrement=True,
)

audiences = _table("audiences", Column("key", Text, primary_key=True))

characters = _table(
    "characters",
    *_key("id", "since"),
    *_numbers("until", "born", "died", "alive", "dynasty", "living_in", "father", "mother", "adopter", "player"),
    *_numbers("birth_order"),
    *_texts("sex", "role", "name_key", "known_as", "body"),
    by=("father", "mother", "adopter", "player", "name_key"),
)

# With the name, finding a house's namesakes reads no other row.
_index(characters, "dynasty", "id", "name_key")
# These hold the years too, so that finding the living reads no row of the dead.
_index(characters, "alive", "id", "since", "until")
_index(characters, "living_in", "until", "id")

# Every other kind of record, so that a new mechanic needs no table.
records = _table(
    "records",
    *_key("kind", "id", "since"),
    *_numbers("until", "owner"),
    *_texts("name_key", "known_as", "audience", "body"),
    by=("owner",),
)

# What the chronicle calls a record that is no more, such as a child whose birth was taken back.
tombstones = _table("tombstones", *_key("kind", "id"), *_texts("title"))

actions = _table(
    "actions",
    *_key("id", "part"),
    *_numbers("position", "year", "member", "last"),
    *_texts("audience", "shadow", "at", "name", "status", "checkpoint", "body", "created"),
    # 1 if a moderator or a co-player entered it for a player, and otherwise null.
    *_numbers("for_another"),
    # The member whose action it is, whoever entered it. It counts towards their limits.
    *_numbers("author"),
    by=("name", "year", "for_another", "author"),
)

draws = _table(
    "draws",
    *_key("number", "part"),
    *_numbers("position", "year", "action", "committed_by"),
    *_texts("audience", "shadow", "body"),
)

rolls = _table(
    "rolls",
    *_key("id", "part"),
    *_numbers("position", "year", "action", "draw", "character"),
    *_texts("audience", "shadow", "purpose", "body"),
    *_numbers("origin"),
    Column("place", BigInteger),
    by=("origin", "character", "action", "year", "purpose", "place"),
)

chronicle = _table(
    "chronicle",
    *_key("position", "part"),
    *_numbers("year", "action", "roll"),
    *_texts("audience", "type", "telling"),
    *_numbers("origin", "struck"),
    Column("place", BigInteger),
    by=("origin", "year", "place"),
)

# `played_in` is the action of the line's place. No correction changes that, so a story is read from this index.
mentions = _table("mentions", *_key("kind", "id", "position", "part"), *_numbers("played_in"))
Index(f"{mentions.name}_played_in", mentions.c.build, mentions.c.kind, mentions.c.id, mentions.c.played_in)

payments = _table(
    "payments",
    *_key("holder", "position"),
    *_numbers("year", "action", "other"),
    Column("amount", BigInteger),
    *_texts("type", "reason"),
    *_numbers("origin", "struck"),
    Column("place", BigInteger),
    by=("origin", "action"),
)

# Payments of goods. Each holder is a house.
deliveries = _table(
    "deliveries",
    *_key("holder", "position"),
    *_numbers("year", "action", "other"),
    Column("amount", BigInteger),
    *_texts("type", "reason"),
    *_numbers("origin", "struck"),
    Column("place", BigInteger),
    *_texts("good"),
    by=("origin", "action"),
)

# Offers that lapsed with no line in the chronicle. `former_player` is set if the maker changed player just then.
lapses = _table(
    "lapses", *_key("position"), *_numbers("offer", "year", "former_player"), *_texts("kind", "body"), by=("offer",)
)

usage = _table("usage", *_key("member"), Column("bytes", BigInteger))

# What each write changed, as `topics.py` names it. `after` is the checkpoint that the write began from.
changes = _table("changes", *_key("position"), *_texts("after", "checkpoint", "topics"))

IN_A_BUILD = [table for table in TABLES.sorted_tables if table is not builds]
