"""The map's layers as SVG. A large map has thousands of parts, so each layer is written once and then kept."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup
from msgspec import json

from application.geography.chart import Chart
from application.geography.colours import house_colour
from application.geography.shapes import Box, Line, Point
from application.geography.terrain import Terrain
from domain.geography.places import SPAN
from domain.geography.shapes import MAX_PLACES
from projections.geography.holdings import Lord

# A longer name takes two lines.
LINE = 14
# These stand for the parts of an address around its id. No escaped name can hold them.
BEFORE, AFTER = "<before>", "<after>"


class Spot(NamedTuple):
    """Where a seat is drawn, in thousandths of the width and the height that the page shows."""

    x: float
    y: float


class Ground(NamedTuple):
    """The data of SVG paths that are the same in every year."""

    coast: str
    wilds: str
    rivers: str
    relief: str
    # By territory.
    outlines: dict[int, str]
    # By index.
    borders: list[str]


class Layers(NamedTuple):
    spots: dict[int, Spot]
    frontiers: str
    inner_borders: str
    roads: Markup
    days: Markup
    captions: Markup
    seats: Markup
    # What the script needs, to colour the land and to describe a territory that is tapped.
    facts: Markup


def _path(lines: Iterable[Line], end: str = "") -> str:
    def steps(line: Line) -> str:
        return " ".join(f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(line))

    return "".join(f"M{line[0][0]} {line[0][1]}l{steps(line)}{end}" for line in lines).replace(" -", "-")


@lru_cache(maxsize=8)
def ground_of(terrain: Terrain) -> Ground:
    shapes = terrain.shapes
    return Ground(
        _path(border.line for border in shapes.borders if border.is_coast),
        _path(shapes.wilds, "z"),
        _path(shapes.rivers),
        _path(terrain.relief),
        {id: _path(region.rings, "z") for id, region in terrain.regions.items()},
        ["" if border.is_coast else _path([border.line]) for border in shapes.borders],
    )


@lru_cache(maxsize=16)
def lands_of(chart: Chart) -> Markup:
    colours, regions = {id: f' color="{colour}"' for id, colour in chart.colours.items()}, chart.terrain.regions
    outlines = ground_of(chart.terrain).outlines.items()
    paths = (f'<path data-land="{id}" class="t{regions[id].tone}"{colours.get(id, "")} d="{d}"/>' for id, d in outlines)
    return Markup("".join(paths))


def _spot(point: Point, view: Box) -> Spot:
    return Spot(
        round((point[0] - view.left) * SPAN / view.width, 1), round((point[1] - view.top) * SPAN / view.height, 1)
    )


def _at(spot: Spot) -> str:
    return f'x="{spot.x / 10:.2f}%" y="{spot.y / 10:.2f}%"'


def _name(name: str) -> str:
    if len(name) <= LINE:
        return escape(name)
    lines = wrap(name, max(LINE, min(len(name) // 2 + 4, 2 * LINE)), max_lines=2, placeholder="…")
    return "".join(f'<tspan x="0" dy="{12 * number}">{escape(line)}</tspan>' for number, line in enumerate(lines))


@lru_cache(maxsize=8)
def _spots(terrain: Terrain, view: Box) -> dict[int, Spot]:
    return {id: _spot(seat, view) for id, seat in terrain.seats.items()}


@lru_cache(maxsize=2 * MAX_PLACES)
def _seat(id: int, spot: Spot, name: str, holder: Lord | None, note: str | None) -> str:
    """All but its address, which differs from year to year. Few seats change otherwise, so each is kept."""
    title = escape(f"{name}: held by {holder.name if holder else 'no one'}{f', {note}' if note else ''}")
    colour = house_colour(holder.house) if holder else "#fff"
    return (
        f'<svg {_at(spot)}><a href="{BEFORE}{id}{AFTER}" data-territory="{id}"><title>{title}</title>'
        f'<circle class="seat" r="5" fill="{colour}"/><text class="name" y="19">{_name(name)}</text></a></svg>'
    )


def _seats(chart: Chart, spots: dict[int, Spot], link: str, notes: dict[int, str]) -> str:
    seats = "".join(
        _seat(id, spots[id], held.land.name, held.holder, notes.get(id)) for id, held in chart.holdings.items()
    )
    before, _, after = escape(link).partition("{id}")
    return seats.replace(BEFORE, before).replace(AFTER, after)


def _facts(chart: Chart, links: dict[str, str], notes: dict[int, str]) -> str:
    lords: dict[Lord, int] = {group.lord: number for number, group in enumerate(chart.groups)}
    lands = {
        id: (
            held.land.name,
            chart.terrain.grounds[id],
            notes.get(id),
            [lords.setdefault(lord, len(lords)) for lord in (held.realm, held.vassal, held.holder) if lord],
        )
        for id, held in chart.holdings.items()
    }
    facts = {
        "lands": lands,
        "lords": [(lord.name, links[lord.kind].format(id=lord.id)) for lord in lords],
        "groups": [(group.colour, group.lands) for group in chart.groups],
        "routes": [(*route.ends, route.days) for route in chart.routes],
        "usual": chart.terrain.usual_width,
        "small": chart.is_small,
    }
    return json.encode(facts).decode().replace("<", "\\u003c")


@lru_cache(maxsize=16)
def layers_of(
    chart: Chart, view: Box, every_route: bool, links: tuple[tuple[str, str], ...], notes: tuple[tuple[int, str], ...]
) -> Layers:
    """`links` has the address of each kind of page, with {id} in it. `notes` are words about some territories."""
    borders, roads = ground_of(chart.terrain).borders, chart.roads(every_route)
    spots = _spots(chart.terrain, view)
    curves = {
        direct: "".join(
            "M{} {}Q{} {} {} {}".format(*road.start, *road.control, *road.end)
            for road, _ in roads
            if road.direct is direct
        )
        for direct in (True, False)
    }
    # Over a picture of any colour, a dark route shows by its white edge.
    edge = f'<path class="route-edge" d="{"".join(curves.values())}"/>' if chart.terrain.picture else ""
    captions = (
        f'<text x="{caption.at[0]}" y="{caption.at[1]}" font-size="{caption.size}">{escape(caption.text)}</text>'
        for caption in chart.captions
    )
    return Layers(
        spots,
        "".join(borders[index] for index in chart.frontiers),
        "".join(borders[index] for index in chart.inner_borders),
        Markup(f'{edge}<path class="route" d="{curves[True]}"/><path class="route crossing" d="{curves[False]}"/>'),
        Markup("".join(f"<text {_at(_spot(road.middle, view))}>{days:,}d</text>" for road, days in roads)),
        Markup("" if chart.is_small else "".join(captions)),
        Markup(_seats(chart, spots, dict(links)["territory"], dict(notes))),
        Markup(_facts(chart, dict(links), dict(notes))),
    )
