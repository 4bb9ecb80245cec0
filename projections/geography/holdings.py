"""Who holds each territory, under which great vassal and in which realm."""

from functools import cache
from typing import Literal, NamedTuple

from domain.dynasty.people import Character, Dynasty
from domain.realm.territories import Grant, Territory
from domain.titles.fealty import Fealty, binding
from domain.titles.titles import Title
from projections.reading.reader import Reader

Level = Literal["realm", "vassal", "holder"]


class Lord(NamedTuple):
    """A house, or a character."""

    kind: str
    id: int
    name: str
    house: int | None
    house_name: str = ""


class Holding(NamedTuple):
    land: Territory
    # The house at the top of its overlord's oaths.
    realm: Lord | None = None
    # The lord directly below the realm. On land that the realm's own house holds, it is that house.
    vassal: Lord | None = None
    holder: Lord | None = None

    def lord(self, level: Level) -> Lord | None:
        return self.realm if level == "realm" else self.vassal if level == "vassal" else self.holder


def _lieges(reader: Reader, houses: dict[int, Dynasty]) -> dict[int, int | None]:
    """For each sworn house, the house that it is sworn to."""
    titles = [held for held in reader.all(Title) if held.holder]
    people = reader.many(Character, (held.holder for held in titles))
    holders = {held.id: people[held.holder or 0] for held in titles}
    oaths = binding(reader.all(Fealty), houses, holders)
    return {id: holders[o.title_id].dynasty if o.title_id in holders else o.liege for id, o in oaths.items()}


def holdings_of(reader: Reader) -> list[Holding]:
    lands, houses = reader.all(Territory), {house.id: house for house in reader.all(Dynasty)}
    lieges = _lieges(reader, houses)
    first_grants = {grant.territory: grant for grant in reversed(reader.all(Grant))}
    granting = (id for grant in first_grants.values() for id in (grant.liege, grant.vassal))
    people = reader.many(Character, (*granting, *(land.possessor for land in lands)))

    def person(id: int) -> Lord:
        """A dead head's land waits for a successor."""
        found = people[id]
        name = found.name if found.alive else f"{found.name}'s estate"
        return Lord(Character.KIND, id, name, found.dynasty, houses[found.dynasty].name if found.dynasty else "")

    def house(id: int) -> Lord:
        return Lord(Dynasty.KIND, id, houses[id].name, id)

    def house_of(id: int) -> Lord:
        """Someone of no house stands for themselves."""
        own = people[id].dynasty
        return house(own) if own else person(id)

    @cache
    def lords(overlord: int, vassal: int | None, holder: int) -> tuple[Lord, Lord, Lord]:
        upwards = [house_of(overlord)]
        while liege := lieges.get(upwards[-1].house or 0):
            upwards.append(house(liege))
        realm = upwards[-1]
        if len(upwards) > 1:
            return realm, upwards[-2], person(holder)
        if vassal is None:
            return realm, realm, person(holder)
        return realm, person(vassal) if house_of(vassal) == realm else house_of(vassal), person(holder)

    def holding(land: Territory) -> Holding:
        holder, grant = land.possessor, first_grants.get(land.id)
        if holder is None:
            return Holding(land)
        return Holding(land, *(lords(grant.liege, grant.vassal, holder) if grant else lords(holder, None, holder)))

    return list(map(holding, lands))
