"""Names for the parts of the read models. A writer lists those that it changes, and a reader those that it reads.

A topic is a group and a value. `("treasury.id", 7)` is one purse, `("character.father", 7)` is one man's children,
and `("treasury", None)` is every purse. A change belongs to every topic that it falls under.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from sqlalchemy import Table

from domain.dynasty.people import Character
from projections import tables

Topics = defaultdict[str, set[Hashable]]
WHOLE = None

# The columns that have a topic for each of their values, with the one that picks out the fewest rows first.
COLUMNS: dict[Table, tuple[str, ...]] = {
    tables.characters: ("id", "father", "mother", "adopter", "name_key", "living_in", "dynasty", "player"),
    tables.records: ("id", "owner"),
    tables.actions: ("id", "for_another", "author", "name"),
    tables.rolls: ("id", "character", "action"),
    tables.chronicle: ("action", "type"),
    tables.payments: ("holder", "action"),
    tables.deliveries: ("holder", "action"),
}


def no_topics() -> Topics:
    return defaultdict(set)


def group_of(table: Table) -> str:
    """Records are also grouped by their kind."""
    return Character.KIND if table is tables.characters else table.name


def group_naming(kind: str) -> str:
    """The group of the chronicle's lines that name a record of this kind, by its id."""
    return f"lines naming {kind}"


def lines_naming(kind: str, ids: Iterable[int]) -> Topics:
    """The chronicle's lines that name any of these records. Only a change to everything alters a written line."""
    return defaultdict(set, {group_naming(kind): set(ids)})


def lines_of_action(id: int) -> Topics:
    return defaultdict(set, {f"{group_of(tables.chronicle)}.action": {id}})
