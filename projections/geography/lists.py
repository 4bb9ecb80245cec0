"""The atlas as a list."""

from msgspec import Struct

from domain.geography.module import GeographyRules
from domain.geography.places import Place
from projections.geography.holdings import Holding, holdings_of
from projections.reading.listings import Query
from projections.reading.reader import Reader


class AtlasEntry(Struct, frozen=True):
    # The territory's.
    id: int
    name: str
    x: int | None
    y: int | None
    ground: str
    # A character.
    holder: int | None
    holder_name: str | None
    # These two are houses. A lord who has no house has only a name here.
    great_vassal: int | None
    great_vassal_name: str | None
    realm: int | None
    realm_name: str | None


def atlas(reader: Reader, query: Query) -> list[AtlasEntry]:
    """Each territory with its place on the map, its holder, its great vassal and its realm."""
    places, tables = {place.id: place for place in reader.as_of(None).all(Place)}, GeographyRules.of(reader).map_tables

    def entry(held: Holding) -> AtlasEntry:
        place = places.get(held.land.id) or Place(held.land.id)
        where = (place.id, held.land.name, place.x, place.y, tables.ground(place.ground)[0])
        if not (held.holder and held.vassal and held.realm):
            return AtlasEntry(*where, None, None, None, None, None, None)
        above = (held.vassal.house, held.vassal.name, held.realm.house, held.realm.name)
        return AtlasEntry(*where, held.holder.id, held.holder.name, *above)

    return list(map(entry, query.slice(holdings_of(reader))))
