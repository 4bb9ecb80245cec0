"""All the houses."""

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from domain.core.fields import MAX_ID
from projections.lists.houses import House

menu("more", 10, "Houses", "/dynasties")


@page("/dynasties")
def houses(visit: Visit) -> Response:
    return visit.render("houses.html", houses=by_standing(visit))


def by_standing(visit: Visit) -> list[House]:
    houses: list[House] = visit.listed("dynasties", limit=MAX_ID)
    return sorted(houses, key=lambda house: (not house.living, house.player is None, -house.living, house.name))
