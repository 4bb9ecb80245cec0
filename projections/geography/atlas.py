"""Where things lie on the atlas. Every year is drawn on today's map, so that years can be compared."""

from domain.core.state import ONLY
from domain.geography.places import MapPicture, Place
from domain.geography.routes import Route
from domain.geography.shapes import MapShapes
from projections.moderation.pictures import removed_pictures
from projections.reading.reader import Reader


def places_of(reader: Reader) -> list[Place]:
    """Those that are on the map today."""
    return [place for place in reader.as_of(None).all(Place) if place.point]


def routes_of(reader: Reader) -> list[Route]:
    """The routes of the reader's year. Where the map had not been drawn yet, today's routes stand in."""
    now, then = reader.as_of(None), reader.all(Route)
    if now is reader or not then:
        return now.all(Route)
    drawn = {place.id for place in reader.all(Place) if place.point}
    known = {route.identity for route in then}
    later = (route for route in now.all(Route) if not drawn.issuperset(route.ends))
    return [*then, *(route for route in later if route.identity not in known)]


def picture_of(reader: Reader) -> str | None:
    held = reader.as_of(None).get(MapPicture, ONLY)
    return held.picture if held and held.picture not in removed_pictures(reader) else None


def imported_shapes(reader: Reader) -> MapShapes | None:
    held = reader.as_of(None).get(MapShapes, ONLY)
    return held if held and held.shapes not in removed_pictures(reader) else None
