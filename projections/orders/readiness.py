"""Who is ready for the next month. It never depends on whether someone has sealed an order, so it shows none."""

from msgspec import Struct

from domain.orders.module import OrderRules
from domain.orders.readiness import Readiness
from projections.dynasty.players import players
from projections.orders.dates import next_date
from projections.reading.listings import Query
from projections.reading.lookups import played
from projections.reading.reader import Reader, shared
from projections.reading.subjects import switched_on


class PlayerReadiness(Struct, frozen=True):
    player: int
    name: str
    # They have said so, or have nothing to order.
    ready: bool
    said_so: bool
    nothing_to_order: bool


@shared
def with_something_to_order(reader: Reader) -> set[int]:
    """The players who could give one of the actions that must be sealed or, if none must be, any at all."""
    at_liberty = {person.player for person in played(reader) if person.player and not person.captor}
    able_to, only_sealed = switched_on(reader).able_to, OrderRules.of(reader).only_sealed
    if not only_sealed:
        return at_liberty
    return {member for name in only_sealed for member in (able_to[name](reader) if name in able_to else at_liberty)}


def readiness_of(reader: Reader, members: list[int]) -> list[PlayerReadiness]:
    now = reader.as_of(None)
    marks, able, due = now.many(Readiness, members), with_something_to_order(now), next_date(now)
    said = {id for id, mark in marks.items() if mark.ready_for == due}
    return [
        PlayerReadiness(id, now.members.get(id, ""), id in said or id not in able, id in said, id not in able)
        for id in members
    ]


def readiness(reader: Reader, query: Query) -> list[PlayerReadiness]:
    """Who is ready for the next month or turn. Moderators see every player, and a player sees only themselves."""
    viewer = reader.viewer
    return readiness_of(
        reader, query.slice(id for id in players(reader.as_of(None)) if viewer.moderates or id == viewer.member)
    )


def all_are_ready(reader: Reader) -> bool:
    """For a moderator's reader. If nobody has anything to order, all must say so, or the months would race by."""
    everyone = readiness_of(reader, players(reader))
    asked = [each for each in everyone if not each.nothing_to_order] or everyone
    return bool(asked) and all(each.said_so for each in asked)
