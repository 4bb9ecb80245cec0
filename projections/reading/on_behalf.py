"""Who entered an action for whom: a moderator from a player's post, or a co-player."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec import Struct, json
from sqlalchemy import or_

from domain.core.actions import action_of
from domain.core.facts import Mention
from domain.core.fields import MemberId, Name
from domain.core.orders import Order
from domain.core.refusals import Refused
from domain.dynasty.people import Character, who
from projections import tables
from projections.reading.reader import Reader, shared
from projections.reading.rolls import InYear, Roll

c = tables.actions.c
MAX_SEARCHED = 500
# The orders that lead to a birth roll in a later turn.
BIRTH_ORDERS = ("request_birth", "plan_family")
_FOR_ANOTHER = c.for_another == 1


class Entered(Struct, frozen=True):
    id: int
    year: int
    at: str
    # "sealed" for an action that this reader may not know.
    name: str
    status: str
    by: str | None
    # The player whose action it is, if that is someone else.
    player: str | None
    post: str | None
    struck: str | None


def _entered(reader: Reader, rows: list[Any]) -> list[Entered]:
    struck = reader.struck(row.id for row in rows)

    def entered(row: Any) -> Entered:
        by = player = post = None
        if row.body:
            order = json.decode(row.body, type=Order)
            whose = order.author
            by, post = reader.members.get(order.actor.person or 0, "The host"), order.input.get("post")
            player = reader.members.get(whose or 0) if whose != order.actor.person else None
        return Entered(row.id, row.year, row.at, row.name, row.status, by, player, post, struck.get(row.id))

    return list(map(entered, rows))


def _names(row: Any, subject: Mention) -> bool:
    with suppress(Refused):  # a roster's input is too long to be kept here
        return subject in action_of(json.decode(row.body, type=Order)).named
    return False


@shared
def _any_for_others(reader: Reader) -> bool:
    return bool(reader.rows(reader.select(tables.actions, c.id).where(_FOR_ANOTHER).limit(1)))


def entered_for_others(reader: Reader, about: Mention, also: Collection[int] = ()) -> list[Entered]:
    """Up to the reader's year: those that name this record, or that are among `also`."""
    if not _any_for_others(reader):
        return []
    found = reader.select(tables.actions).where(_FOR_ANOTHER, c.year + 0 <= reader.year)
    naming = or_(*(c.body.contains(f":{about.id}{end}") for end in ",}"), c.id.in_(also))
    rows = reader.rows(found.where(naming).order_by(c.id.desc()).limit(MAX_SEARCHED))
    rows = [row for row in reversed(rows) if row.id in also or _names(row, about)]
    return [taken for taken in _entered(reader, rows) if taken.player and not taken.struck]


def entered_among(reader: Reader, actions: Collection[int]) -> dict[int, Entered]:
    """Those of these actions that someone entered for a player."""
    if not (actions and _any_for_others(reader)):
        return {}
    rows = reader.rows(reader.select(tables.actions).where(_FOR_ANOTHER, c.id.in_(sorted(actions))))
    return {taken.id: taken for taken in _entered(reader, rows) if taken.player}


def behind_roll(reader: Reader, roll: Roll) -> Entered | None:
    """The action that asked for a roll, if someone entered it for a player."""
    asked = roll.origin or roll.action
    rows = reader.rows(reader.select(tables.actions).where(c.id == asked))
    mother = reader.as_of(None).get(Character, roll.character) if roll.purpose == "birth" else None
    if mother:
        couple = [who(id) for id in (mother.id, *reader.as_of(roll.year).one(Character, mother.id).spouses)]
        earlier = (c.name.in_(BIRTH_ORDERS), c.id < asked, reader.still_stands(c.id))
        naming = or_(*(c.body.contains(f":{one.id}{end}") for one in couple for end in ",}"))
        orders = reader.rows(reader.select(tables.actions).where(*earlier, naming).order_by(c.id.desc()).limit(50))
        rows = [row for row in orders if any(_names(row, one) for one in couple)][:1]
    return next((taken for taken in _entered(reader, rows) if taken.player), None)


class EntryQuery(InYear):
    action: Name | None = None
    """Such as propose_marriage."""
    member: MemberId | None = None
    """Entered by this member, or for them."""
    for_others: bool = False
    """Only what someone entered for another."""


def entries(reader: Reader, query: EntryQuery) -> list[Entered]:
    """Every action, with who entered it and for whom."""
    found = reader.select(tables.actions).where(*([_FOR_ANOTHER] if query.for_others else []))
    wanted = {"year": query.year, "name": query.action}
    found = found.where(*(c[column] == value for column, value in wanted.items() if value is not None))
    if query.member:
        marks = [f'"on_behalf_of":{query.member}', f'"role":"player","member":{query.member}']
        found = found.where(or_(c.member == query.member, *(c.body.contains(m + end) for m in marks for end in ",}")))
    return _entered(reader, reader.rows(query.page(found.order_by(c.id.desc() if query.descending else c.id))))
