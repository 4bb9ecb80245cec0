"""Where a lord's name is written across their land."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from application.geography.shapes import Point
from application.geography.terrain import Terrain

# How many of the seats furthest inside the land are tried.
TRIED = 10
# The name is given an oval this many times as wide as it is high.
FLATNESS = 3
# A letter's width over its height, with its spacing.
LETTER = 0.8


class Caption(NamedTuple):
    text: str
    at: Point
    # The height of its letters, in the map's units.
    size: int


@lru_cache(maxsize=1_000)
def caption_for(terrain: Terrain, name: str, lands: tuple[int, ...]) -> Caption | None:
    own = set(lands)
    # A lone territory of someone else's inside the land is written over.
    inside = own | {
        other for id in own for other in terrain.neighbours[id] if own.issuperset(terrain.neighbours[other])
    }
    outer = {id: [point for other, point in terrain.edges[id] if other not in inside] for id in lands}
    edge = [point for points in outer.values() for point in points]
    if not edge:
        return None
    inwards = [id for id in lands if outer[id]]
    left = own.difference(inwards)
    for id in inwards:
        deeper = [other for other in terrain.neighbours[id] if other in left]
        left.difference_update(deeper)
        inwards += deeper

    def room(seat: Point) -> float:
        return min(hypot((x - seat[0]) / FLATNESS, y - seat[1]) for x, y in edge)

    height, at = max((room(terrain.seats[id]), terrain.seats[id]) for id in inwards[-TRIED:])
    # It may overhang a little, or few names would be large enough to read.
    size = min(2.6 * FLATNESS * height / (LETTER * max(len(name), 5)), terrain.view.width / 30)
    return Caption(name, at, round(size))
