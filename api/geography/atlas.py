"""The atlas, and the moderator's page for drawing it."""

from collections import defaultdict
from typing import Any

from fastapi import Response
from starlette.datastructures import UploadFile

from api.problems import status_for
from api.web.page_context import PageContext
from api.web.questions import ask_first
from api.web.routes import PageRouter
from application.geography.map_picture import set_map_picture
from application.pictures.decoding import MAX_FILE, file_too_large
from domain.core.fields import MAX_ID
from domain.core.refusals import Refused
from domain.dynasty.people import Character
from domain.geography.places import Place
from domain.geography.routes import Route
from domain.realm.territories import Territory
from domain.war.sieges import Siege
from projections.geography.atlas import picture_of, spots_of
from projections.war.lists import ArmyView, waiting_battles

router = PageRouter()


def _atlas(context: PageContext) -> dict[str, Any]:
    reader, at_war = context.reader, context.has("war")
    spots = {spot.land.id: spot for spot in spots_of(reader)}
    hosts: list[ArmyView] = context.listed("armies", limit=MAX_ID) if at_war else []
    camps = defaultdict(list)
    for host in hosts:
        camps[host.place].append(host)
    houses = {spot.holder.dynasty for spot in spots.values() if spot.holder}
    return {
        "spots": spots,
        "picture": picture_of(reader),
        "routes": [route for route in reader.all(Route) if spots.keys() >= set(route.ends)],
        "hosts": hosts,
        "camps": camps,
        "lords": reader.many(Character, (host.lord for host in hosts)),
        "sieges": {siege.id: siege for siege in reader.all(Siege)} if at_war else {},
        "battles": {fight.place: fight for fight in waiting_battles(reader)} if at_war else {},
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
    ground = reader.rules.map_tables.ground((reader.get(Place, id) or Place(id)).ground)
    ways = [(sum(route.ends) - id, route.days) for route in reader.all(Route) if id in route.ends]
    return {"id": id, "ground": ground, "ways": sorted(ways, key=lambda way: way[1])}
