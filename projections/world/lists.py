"""Regions, with who holds them and what a people there would roll with."""

from msgspec import structs

from domain.core.dice import Modifier
from domain.core.fields import MAX_ID, TerritoryId
from domain.world.peoples import People, modifiers_in
from domain.world.regions import Region
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader
from projections.realm.lists import TerritoryQuery, territories


class RegionView(Region, frozen=True, kw_only=True):
    neighbour_names: list[str]
    holder: int | None
    holder_name: str | None
    # What the next people generated here would roll with.
    people_modifiers: dict[str, tuple[Modifier, ...]]


class RegionQuery(Query):
    id: Id | None = None
    territory: TerritoryId | None = None


def regions(reader: Reader, query: RegionQuery) -> list[RegionView]:
    """The known world."""
    world, met = {region.id: region for region in reader.all(Region)}, len(reader.all(People))
    holdings = {land.id: land for land in territories(reader, TerritoryQuery(limit=MAX_ID))}

    def country(region: Region) -> RegionView:
        land = holdings.get(region.territory or 0)
        return RegionView(
            **structs.asdict(region),
            neighbour_names=[world[id].name for id in region.neighbours],
            holder=land.holder if land else None,
            holder_name=land.holder_name if land else None,
            people_modifiers=modifiers_in(region, met),
        )

    wanted = (r for r in world.values() if query.id in (None, r.id) and query.territory in (None, r.territory))
    return list(map(country, query.slice(wanted)))
