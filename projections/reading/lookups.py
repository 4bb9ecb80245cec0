"""Small questions that pages ask, and that are no list of their own."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import bindparam, func, select

from domain.core.records import R, Record
from domain.dynasty import control
from domain.dynasty.people import Character
from projections import tables
from projections.reading.reader import Condition, Reader, shared, table_of

people = tables.characters.c


@shared
def first_year(reader: Reader, kind: type[Record], id: int) -> int | None:
    """The year in which a record entered the chronicle."""
    table = table_of(kind)
    this = [table.c.id == id, *([] if kind is Character else [table.c.kind == kind.KIND])]
    since: int | None = reader.rows(select(func.min(table.c.since)).where(*reader.sees(table, True), *this))[0][0]
    return None if since is None else tables.year_of(since)


@shared
def newest(reader: Reader, kind: type[R], limit: int, offset: int = 0, owner: int | None = None) -> list[R]:
    table = table_of(kind)
    query = reader.select_kind(kind).where(*([] if owner is None else [table.c.owner == owner]))
    return reader.records(kind, query.order_by(table.c.id.desc()).limit(limit).offset(offset))


def played_by(reader: Reader, member: int | None) -> list[Character]:
    """A member's living characters."""
    return [person for person in reader.having(Character, "player", [member]) if person.alive] if member else []


def player_for(reader: Reader, id: int) -> int | None:
    """Who can now act for a character in land and money. The dead and captives cannot, unless they have a regent."""
    person = reader.one(Character, id)
    able = person.alive and (not person.captor or control.acting_regent(reader, person))
    return control.player_for(reader, control.Party(id, "estate")) if able else None


def acts_for(reader: Reader, id: int) -> bool:
    viewer = reader.viewer
    return viewer.moderates or (viewer.member is not None and player_for(reader, id) == viewer.member)


def speaks_for(reader: Reader, party: control.Party) -> bool:
    viewer = reader.viewer
    return viewer.moderates or (viewer.member is not None and control.player_for(reader, party) == viewer.member)


@shared
def played(reader: Reader) -> list[Character]:
    """Everyone alive who has a player."""
    return reader.all(Character, people.player.is_not(None), people.alive == 1)


def unapproved(reader: Reader) -> list[Character]:
    """The auxiliaries whom players have made, and moderators have yet to approve."""
    houseless = reader.all(Character, people.player.is_not(None), people.alive == 1, people.living_in.is_(None))
    return [person for person in houseless if not person.approved]


def among(link: Literal["id", "dynasty"], ids: Sequence[int]) -> Condition:
    """Narrows a list of characters to these, or to the members of these houses."""
    # Written into the query, since there may be more than a database takes as parameters. They are integers.
    return people[link].in_(bindparam(None, ids, expanding=True, literal_execute=True))
