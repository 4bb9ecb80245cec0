"""Who plays what."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import func

from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from projections import tables
from projections.reading.reader import Reader, shared

people = tables.characters.c


@shared
def players(reader: Reader) -> list[int]:
    """The members who play someone living."""
    query = reader.select_kind(Character, people.player).where(people.player.is_not(None), people.alive == 1)
    return sorted(player for (player,) in reader.rows(query.distinct()))


def players_of_houses(reader: Reader, houses: Iterable[Dynasty]) -> dict[int, int | None]:
    houses = list(houses)
    reader.many(Character, (house.head for house in houses))  # one query for them all
    return {house.id: player_for(reader, Party(house.id, "house")) for house in houses}


def houses_of(reader: Reader, member: int) -> list[Dynasty]:
    """Of the houses in which the member plays or played someone, those that are theirs."""
    houses = reader.many(Dynasty, (person.dynasty for person in reader.having(Character, "player", [member])))
    return [houses[id] for id, player in players_of_houses(reader, houses.values()).items() if player == member]


@shared
def _houses_by_player(reader: Reader) -> dict[int | None, list[Dynasty]]:
    houses, found = reader.all(Dynasty), defaultdict(list)
    for house, player in zip(houses, players_of_houses(reader, houses).values(), strict=True):
        found[player].append(house)
    return dict(found)


def houses_played_by(reader: Reader, member: int) -> list[Dynasty]:
    """Every house that the member speaks for, even one in which they play nobody."""
    return list(reader.ask((_houses_by_player, member), lambda reader: _houses_by_player(reader).get(member, [])))


def latest_actions(reader: Reader) -> dict[int, str]:
    """When each member last took an action that the reader may know of."""
    c = tables.actions.c
    query = reader.select(tables.actions, c.member, func.max(c.at)).where(c.member.is_not(None))
    return dict(reader.rows(query.group_by(c.member)))
