"""All the houses."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from projections.dynasty.houses import House

router = PageRouter()


@router.page("/dynasties")
def houses(context: PageContext) -> Response:
    return context.render("dynasty/houses.html", houses=by_standing(context))


def by_standing(context: PageContext) -> list[House]:
    houses: list[House] = context.listed("dynasties", limit=MAX_ID)
    return sorted(houses, key=lambda house: (not house.living, house.player is None, -house.living, house.name))
