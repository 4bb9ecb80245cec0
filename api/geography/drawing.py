"""The moderator's page for drawing the atlas."""

from fastapi import Response
from starlette.datastructures import UploadFile

from api.geography.atlas import map_parts
from api.problems import status_for
from api.web.page_context import PageContext
from api.web.questions import ask_first
from api.web.routes import PageRouter
from application.geography.chart import chart_of
from application.geography.map_picture import set_map_picture
from application.pictures.decoding import MAX_FILE, file_too_large
from domain.core.refusals import Refused
from projections.geography.atlas import places_of

router = PageRouter()


def _drawing(context: PageContext, refusal: Refused | None = None) -> Response:
    if context.in_the_past:
        return context.redirect(context.path, year=None)
    context.require_in_play("set_map_picture")
    chart = context.with_reader(chart_of)
    points = {place.id: place.point for place in places_of(context.reader)}
    shown = {"refusal": refusal, "megabytes": MAX_FILE // 10**6, "points": points}
    parts = map_parts(
        context, chart, chart.terrain.whole, chart.opens_with_routes or context.query.get("tool") == "route"
    )
    return context.render("geography/drawing.html", status_for(refusal), **parts, **shown)


@router.page("/atlas/drawing", role="moderator")
def drawing(context: PageContext) -> Response:
    return _drawing(context)


def _too_large(context: PageContext) -> Response:
    return _drawing(context, file_too_large())


@router.page("/atlas/drawing", "POST", role="moderator", limit=2 * MAX_FILE, work="lengthy", too_large=_too_large)
def take_picture(context: PageContext) -> Response:
    chosen = context.form.get("file")
    context.close()
    try:
        if "take_down" in context.form:
            if question := ask_first(context, "set_map_picture", {}, context.url("/atlas/drawing")):
                return question
            outcome = context.submit("set_map_picture", {})
        elif isinstance(chosen, UploadFile) and chosen.filename:
            outcome = set_map_picture(context.application, context.campaign, chosen.file.read(), context.viewer)
        else:
            raise Refused("no_file", "Choose a picture first.")
    except Refused as refusal:
        return _drawing(context, refusal)
    return context.after(outcome, context.url("/atlas/drawing"))
