"""The routes that follow from a map's borders."""

from collections import Counter
from itertools import pairwise
from math import dist
from statistics import median
from typing import NamedTuple

import shapely

from application.geography.shapes import Point, Shapes
from domain.geography.places import SPAN

# In the map's units. Two lands that touch for less than this only meet at a corner.
SHORTEST_BORDER = 4
LONGEST_ROUTE = 10_000


class Link(NamedTuple):
    """Its ends are the indexes of regions."""

    one: int
    other: int
    days: int
    # It crosses the sea or the wilds, to reach land that no border leads to.
    crossing: bool


def _bordering(shapes: Shapes) -> list[Point]:
    lengths = Counter[Point]()
    for border in (border for border in shapes.borders if min(border.one, border.other) >= 0):
        pair = min(border.one, border.other), max(border.one, border.other)
        lengths[pair] += round(sum(dist(*edge) for edge in pairwise(border.line)))
    return sorted(pair for pair, length in lengths.items() if length >= SHORTEST_BORDER and pair[0] != pair[1])


def _crossings(shapes: Shapes, seats: list[Point], bordering: list[Point]) -> list[Point]:
    """The narrowest gaps that join all the lands up, by Kruskal's method."""
    leaders = list(range(len(seats)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    def join(one: int, other: int) -> bool:
        one, other = leader(one), leader(other)
        leaders[one] = other
        return one != other

    for pair in bordering:
        join(*pair)
    at = {seat: index for index, seat in enumerate(seats)}
    edges = shapely.get_coordinates(shapely.delaunay_triangles(shapely.multipoints(seats), only_edges=True))
    near = [(at[x, y], at[to_x, to_y]) for x, y, to_x, to_y in edges.reshape(-1, 4).tolist()]
    # The triangles leave out a seat that shares its point with another.
    near += [(index, at[seat]) for index, seat in enumerate(seats)]
    shores = [
        shapely.MultiLineString(region.rings or [[seat, seat]])
        for region, seat in zip(shapes.regions, seats, strict=True)
    ]
    gaps = sorted((shores[a].distance(shores[b]), min(a, b), max(a, b)) for a, b in near if leader(a) != leader(b))
    return [(one, other) for _, one, other in gaps if join(one, other)]


def links_in(shapes: Shapes, points: list[Point], usual_days: int) -> list[Link]:
    """A route of middling length takes the usual days, and the others take more or fewer in proportion."""
    seats = [(x * shapes.width // SPAN, y * shapes.height // SPAN) for x, y in points]
    bordering = _bordering(shapes)
    crossings = _crossings(shapes, seats, bordering)
    lengths = {(one, other): dist(seats[one], seats[other]) for one, other in (*bordering, *crossings)}
    usual = median([lengths[pair] for pair in bordering or crossings] or [0]) or 1
    return [
        Link(*pair, min(max(round(usual_days * lengths[pair] / usual), 1), LONGEST_ROUTE), pairs is crossings)
        for pairs in (bordering, crossings)
        for pair in pairs
    ]
