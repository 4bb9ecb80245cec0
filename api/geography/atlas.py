"""The atlas: as a map, as text and as a picture."""

from collections import defaultdict
from functools import partial
from typing import Any, Literal

from fastapi import Response

from api.geography.layers import ground_of, lands_of, layers_of
from api.geography.routes import picture_reply
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.geography.chart import LEVELS, Chart, chart_of
from application.geography.saving import Theme
from application.geography.shapes import Box
from domain.core.fields import Form
from domain.geography.module import GeographyRules
from domain.geography.places import Place
from domain.geography.routes import Route, roads_of
from formats.reports import ImportReport
from projections.geography.atlas import places_of, routes_of
from projections.geography.holdings import Holding, Level, holdings_of
from projections.reading.reports import Report

router = PageRouter()

# The legend shows this many lords, and then folds away the next up to this many.
FEW, MOST = 18, 80
ROWS = 100


class _View(Form):
    by: Level | None = None
    routes: Literal["all", "few"] | None = None
    theme: Theme = "light"

    @classmethod
    def of(cls, context: PageContext) -> "_View":
        return cls.parse({name: context.query[name] for name in cls.model_fields if name in context.query})


def _links(context: PageContext) -> dict[str, str]:
    """Addresses with {id} in them. Asking the context for each of a thousand links would be slow."""
    return {kind: context.url(context.links[kind]) for kind in ("territory", "character", "dynasty")}


def map_parts(context: PageContext, chart: Chart, view: Box, every_route: bool) -> dict[str, Any]:
    """What the macro `map` draws."""
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for source in (source for subject in context.subjects for source in subject.atlas_notes):
        for id, note in source(context).items():
            notes[id].append(note)
    links = tuple(_links(context).items())
    layers = layers_of(chart, view, every_route, links, tuple((id, ", ".join(own)) for id, own in notes.items()))
    # The script asks for other years without the outlines, which it already has.
    ground = None if "outlines" in context.query else ground_of(chart.terrain)
    return {"chart": chart, "view": view, "layers": layers, "ground": ground, "lands": ground and lands_of(chart)}


@router.page("/atlas")
def atlas(context: PageContext) -> Response:
    asked = _View.of(context)
    chart = context.with_reader(partial(chart_of, by=asked.by))
    every_route = asked.routes == "all" if asked.routes else chart.opens_with_routes
    parts = map_parts(context, chart, chart.terrain.view, every_route)
    context.query.pop("outlines", None)
    usual = GeographyRules.of(context.reader).map_tables.ground(None)[0]
    shown = {"levels": LEVELS, "every_route": every_route, "few": FEW, "most": MOST, "usual_ground": usual}
    return context.render("geography/atlas.html", **parts, **shown, links=_links(context))


@router.page("/atlas.png", work="brief")
def atlas_picture(context: PageContext) -> Response:
    asked = _View.of(context)
    return context.with_reader(partial(picture_reply, by=asked.by, theme=asked.theme))


def _in_order(held: Holding) -> tuple[object, ...]:
    """By realm and then by great vassal, with the realm's own land first and land that no one holds last."""
    if not (held.realm and held.vassal):
        return True, held.land.name
    return False, held.realm.name, held.realm.id, held.vassal != held.realm, held.vassal.name, held.land.name


@router.page("/atlas/text")
def atlas_as_text(context: PageContext) -> Response:
    reader, first = context.reader, (context.page - 1) * ROWS
    holdings, tables = sorted(holdings_of(reader), key=_in_order), GeographyRules.of(reader).map_tables
    rows, names = holdings[first : first + ROWS], {held.land.id: held.land.name for held in holdings}
    places, roads = reader.as_of(None).many(Place, (held.land.id for held in rows)), roads_of(routes_of(reader))
    grounds = {id: tables.ground(places[id].ground if id in places else None)[0] for id in (h.land.id for h in rows)}
    ways = {id: sorted((days, names[to]) for to, days in roads[id].items() if to in names) for id in grounds}
    links, more = _links(context), len(holdings) > first + ROWS
    return context.render("geography/text.html", rows=rows, grounds=grounds, ways=ways, links=links, more=more)


def map_of_the_year(context: PageContext, report: Report) -> int | None:
    return report.year if places_of(context.reader) else None


def added_to_the_map(context: PageContext, report: ImportReport) -> bool | None:
    return any(added.kind in ("map", "place", "route", "territory") for added in report.additions) or None


def roads(context: PageContext, id: int) -> dict[str, Any]:
    reader = context.reader
    ground = GeographyRules.of(reader).map_tables.ground((reader.get(Place, id) or Place(id)).ground)[0]
    ways = [(sum(route.ends) - id, route.days) for route in reader.all(Route) if id in route.ends]
    return {"id": id, "ground": ground, "ways": sorted(ways, key=lambda way: way[1])}
