"""The map, and each region with its peoples."""

import textwrap
from dataclasses import dataclass

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from api.world.hex_map import chart
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character
from domain.world.peoples import People
from domain.world.regions import Region
from domain.world.tables import WATER
from domain.world.tribes import Tribe
from projections.realm.lists import Holding
from projections.world.lists import RegionView

router = PageRouter()

# The features that earn a region each sign on the map, and what its key calls them.
SIGNS = {
    "peaks": {"high", "high_with_some_low"},
    "trees": {"forest", "jungle"},
    "grass": {"steppe"},
    "dunes": {"desert"},
    "water": {"small_lakes", "large_lake", "inland_sea", "ocean"},
    "river": {"small_rivers", "large_river"},
}
KEY = {
    "peaks": "High ground",
    "trees": "Forest or jungle",
    "grass": "Steppe",
    "dunes": "Desert",
    "water": "Lake, sea or ocean",
    "river": "River",
}


@dataclass
class Tile:
    region: RegionView
    holder: Character | None
    # Only where that is someone other than the holder.
    overlord: Character | None

    @property
    def label(self) -> list[str]:
        return textwrap.wrap(self.region.name, 11 if len(self.region.name) < 16 else 13, max_lines=2, placeholder="…")

    @property
    def signs(self) -> list[str]:
        features = {self.region.elevation, *self.region.tags, *self.region.water}
        return [sign for sign, earned_by in SIGNS.items() if features & earned_by][:3]


@router.page("/map")
def world_map(context: PageContext) -> Response:
    reader, regions = context.reader, context.listed("regions", limit=MAX_ID)
    lands: dict[int | None, Holding] = {land.id: land for land in context.listed("territories", limit=MAX_ID)}
    lords = reader.many(Character, (id for land in lands.values() for id in (land.possessor, land.overlord)))

    def tile(region: RegionView) -> Tile:
        if (land := lands.get(region.territory)) is None:
            return Tile(region, None, None)
        return Tile(region, lords.get(land.possessor or 0), lords.get(land.overlord or 0) if land.liege else None)

    tiles = list(map(tile, regions))
    houses = {lord.dynasty for t in tiles for lord in (t.holder, t.overlord) if lord and lord.dynasty}
    drawn = chart(regions, reader.as_of(None).all(Region))
    key = {sign: meaning for sign, meaning in KEY.items() if any(sign in tile.signs for tile in tiles)}
    return context.render(
        "world/map.html", tiles=tiles, chart=drawn, houses=sorted(houses), key=key, peoples=reader.all(People)
    )


@router.page("/regions/{id:number}")
def region(context: PageContext, id: int) -> Response:
    reader = context.reader
    (country,) = context.listed("regions", id=reader.one(Region, id).id)
    tribes = [tribe for tribe in reader.all(Tribe) if tribe.region == id]
    return context.render(
        "world/region.html", region=country, waters=WATER, peoples=reader.owned(People, id), tribes=tribes
    )


@router.page("/peoples/{id:number}")
def people(context: PageContext, id: int) -> Response:
    found = context.reader.one(People, id)
    ids = {feature: origin.roll for feature, origin in found.origins.items() if origin.roll}
    rolls = {feature: roll for feature, id in ids.items() for roll in context.listed("rolls", id=id)}
    return context.render("world/people.html", people=found, rolls=rolls)


def regions_of_territory(context: PageContext, id: int) -> list[object] | None:
    return context.listed("regions", territory=id) or None
