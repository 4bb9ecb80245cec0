"""The atlas, and the moderator's page for drawing it."""

from typing import Any

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.page_context import PageContext
from api.web.questions import ask_first
from api.web.routes import PageRouter
from application.geography.map_picture import set_map_picture
from application.pictures.decoding import MAX_FILE, file_too_large
from domain.core.refusals import Refused
from domain.geography.module import GeographyRules
from domain.geography.places import Place
from domain.geography.routes import Route
from domain.realm.territories import Territory
from projections.geography.atlas import picture_of, spots_of

router = PageRouter()


def _atlas(context: PageContext) -> dict[str, Any]:
    reader = context.reader
    spots = {spot.land.id: spot for spot in spots_of(reader)}
    houses = {spot.holder.dynasty for spot in spots.values() if spot.holder}
    return {
        "spots": spots,
        "picture": picture_of(reader),
        "routes": [route for route in reader.all(Route) if spots.keys() >= set(route.ends)],
        "notes": [notes(context) for subject in context.subjects for notes in subject.atlas_notes],
        "realms": sorted({spot.realm for spot in spots.values() if spot.realm}),
        "houses": sorted(filter(None, houses)),
        "unplaced": [land for land in reader.all(Territory) if land.id not in spots],
    }


@router.page("/atlas")
def atlas(context: PageContext) -> Response:
    return context.render("geography/atlas.html", **_atlas(context))


def _drawing(context: PageContext, refusal: Refused | None = None) -> Response:
    if context.in_the_past:
        return context.redirect(context.path, year=None)
    context.require_in_play("set_map_picture")
    limit = MAX_FILE // 10**6
    return context.render(
        "geography/drawing.html", status_for(refusal), refusal=refusal, megabytes=limit, **_atlas(context)
    )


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


def roads(context: PageContext, id: int) -> dict[str, Any]:
    reader = context.reader
    ground = GeographyRules.of(reader).map_tables.ground((reader.get(Place, id) or Place(id)).ground)[0]
    ways = [(sum(route.ends) - id, route.days) for route in reader.all(Route) if id in route.ends]
    return {"id": id, "ground": ground, "ways": sorted(ways, key=lambda way: way[1])}
