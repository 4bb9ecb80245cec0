"""What the forms of the atlas open with."""

from api.web.page_context import PageContext
from api.web.standing import STANDING, Input, record_in, same
from domain.geography.places import Place
from domain.geography.routes import Route
from domain.realm.territories import Territory


def _place(context: PageContext, given: Input) -> Input:
    land = record_in(context, Territory, given.get("territory"))
    place = land and (context.reader.get(Place, land.id) or Place(land.id))
    return {"territory": place.id} | same("x", "y", "ground", "walls")(place) if place else {}


def _route(context: PageContext, given: Input) -> Input:
    one, other = (record_in(context, Territory, given.get(end)) for end in ("territory", "to"))
    for route in context.reader.all(Route):
        if one and other and route.identity == {one.id, other.id}:
            return {"territory": one.id, "to": other.id, "days": route.days}
    return {}


STANDING.update(place_territory=_place, set_route=_route)
