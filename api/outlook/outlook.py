"""A house's outlook."""

from contextlib import suppress

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.outlook import outlooks
from domain.core.refusals import Busy, Missing
from domain.dynasty.people import Dynasty
from domain.outlook.futures import YEARS
from projections.dynasty.houses import House

router = PageRouter()


def _show(context: PageContext, id: int, refusal: Busy | None = None) -> Response:
    house, job = context.reader.as_of(None).one(Dynasty, id), None
    with suppress(Missing):
        job = outlooks.outlook_of(context.application, context.campaign, id, context.viewer)
    return context.render(
        "outlook/outlook.html", 409 if refusal else 200, house=house, job=job, years=YEARS, refusal=refusal
    )


@router.page("/dynasties/{id:number}/outlook")
def outlook(context: PageContext, id: int) -> Response:
    return _show(context, id)


@router.page("/dynasties/{id:number}/outlook", "POST")
def ask(context: PageContext, id: int) -> Response:
    try:
        outlooks.ask(context.application, context.campaign, id, context.viewer)
    except Busy as refusal:
        return _show(context, id, refusal)
    return context.redirect(f"/dynasties/{id}/outlook")


def outlook_link(context: PageContext, house: House) -> House | None:
    return house if house.seat != "extinct" and not context.in_the_past else None
