"""A house's outlook."""

from contextlib import suppress

from fastapi import Response

from api.web.routes import page
from api.web.slots import panel
from api.web.visit import Visit
from court import outlooks
from domain.core.refusals import Busy, Missing
from domain.dynasty.people import Dynasty
from domain.outlook.futures import YEARS
from projections.lists.houses import House


def _show(visit: Visit, id: int, refusal: Busy | None = None) -> Response:
    house, job = visit.reader.as_of(None).one(Dynasty, id), None
    with suppress(Missing):
        job = outlooks.outlook_of(visit.court, visit.campaign, id, visit.viewer)
    return visit.render("outlook.html", 409 if refusal else 200, house=house, job=job, years=YEARS, refusal=refusal)


@page("/dynasties/{id:number}/outlook")
def outlook(visit: Visit, id: int) -> Response:
    return _show(visit, id)


@page("/dynasties/{id:number}/outlook", "POST")
def ask(visit: Visit, id: int) -> Response:
    try:
        outlooks.ask(visit.court, visit.campaign, id, visit.viewer)
    except Busy as refusal:
        return _show(visit, id, refusal)
    return visit.redirect(f"/dynasties/{id}/outlook")


@panel("dynasty", 320, "panels/outlook.html")
def outlook_link(visit: Visit, house: House) -> House | None:
    return house if house.seat != "extinct" and not visit.in_the_past else None
