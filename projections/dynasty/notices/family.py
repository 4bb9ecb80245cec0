"""News of a player's close relatives who belong to other houses, or to none."""

from collections.abc import Iterable, Iterator

from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character
from projections.dynasty.players import houses_of
from projections.reading.reader import Reader
from projections.reading.subjects import Watch, life_of


def _children(reader: Reader, parents: Iterable[int]) -> set[int]:
    ids = set(parents)
    return {child.id for link in ("father", "mother", "adopter") for child in reader.having(Character, link, ids)}


def _spouses(reader: Reader, people: list[Character]) -> set[int]:
    """A spouse who has died counts, and one who was divorced does not."""
    marriages = reader.many(Marriage, (id for person in people for id in person.marriages)).values()
    return {id for marriage in marriages if marriage.ended_by != "divorce" for id in marriage.partners}


def close_family(reader: Reader) -> Iterator[Watch]:
    """The spouses, parents, children, siblings and grandchildren of the reader's people.

    It follows only the links that everyone knows, so nobody learns of a secret father from being told of a child.
    """
    me = reader.viewer.member or 0
    played = reader.having(Character, "player", [me])
    # Someone who has just died still counts, because their family may have died with them.
    own = [person for person in played if person.alive or (person.died is not None and person.died >= reader.year - 1)]
    parents = {id for person in own for id in person.parents}
    children = _children(reader, (person.id for person in own))
    family = _spouses(reader, own) | parents | children | _children(reader, parents | children)
    houses = {house.id for house in houses_of(reader, me)}
    for relative in reader.many(Character, family).values():
        if relative.player != me and relative.dynasty not in houses:
            yield life_of(relative.id)
