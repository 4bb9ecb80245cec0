"""Laying regions out on hexagons, using only which of them border each other.

Older regions are placed first and never move.
"""

import heapq
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import sqrt

from domain.world.regions import Direction, Region

RADIUS = 66
WIDTH = RADIUS * sqrt(3)
MARGIN = 8

# Axial coordinates: along a row, and down the rows.
Cell = tuple[int, int]
Point = tuple[float, float]
_Links = tuple[int, tuple[int, ...], tuple[int, Direction] | None]

STEPS: dict[Direction, Cell] = {
    "east": (1, 0),
    "south_east": (0, 1),
    "south_west": (-1, 1),
    "west": (-1, 0),
    "north_west": (0, -1),
    "north_east": (1, -1),
}


def distance(one: Cell, other: Cell) -> int:
    across, down = one[0] - other[0], one[1] - other[1]
    return max(abs(across), abs(down), abs(across + down))


def _ring(centre: Cell, radius: int) -> Iterator[Cell]:
    q, r = centre[0], centre[1] - radius
    for across, down in STEPS.values():
        for _ in range(radius):
            yield q, r
            q, r = q + across, r + down


def _best_cell(anchors: list[Cell], wanted: Cell | None, taken: Collection[Cell]) -> Cell:
    if wanted and wanted not in taken:
        return wanted
    free = next(cells for n in count(1) if (cells := [c for a in anchors for c in _ring(a, n) if c not in taken]))

    def awkwardness(cell: Cell) -> tuple[int, ...]:
        strangers = sum(near in taken and near not in anchors for near in _ring(cell, 1))
        astray = distance(cell, wanted) if wanted else 0
        return astray, sum(distance(cell, anchor) for anchor in anchors), strangers, distance(cell, (0, 0))

    return min(free, key=awkwardness)


@lru_cache(maxsize=16)
def _placed(world: tuple[_Links, ...]) -> dict[int, Cell]:
    links = {id: (neighbours, bearing) for id, neighbours, bearing in world}
    cells: dict[int, Cell] = {}
    taken: set[Cell] = set()
    for first in links:
        reached = [first]
        while reached:
            id = heapq.heappop(reached)
            if id in cells:
                continue
            neighbours, bearing = links[id]
            anchors = [cells[other] for other in neighbours if other in cells][: len(STEPS)]
            wanted = None
            if bearing and bearing[0] in cells:
                (q, r), (across, down) = cells[bearing[0]], STEPS[bearing[1]]
                wanted = (q + across, r + down)
            cells[id] = _best_cell(anchors, wanted, taken) if anchors else _apart(taken)
            taken.add(cells[id])
            for other in neighbours:
                if other in links:
                    heapq.heappush(reached, other)
    return cells


def _apart(taken: Collection[Cell]) -> Cell:
    """The nearest cell that touches no other, for a land with no known way to it."""
    rings = (cell for radius in count(2) for cell in _ring((0, 0), radius))
    return next(c for c in rings if c not in taken and not any(n in taken for n in _ring(c, 1))) if taken else (0, 0)


@dataclass
class Chart:
    centres: dict[int, Point]
    # Between neighbours that could not be drawn side by side.
    roads: list[tuple[Point, Point]]
    # Between regions that are drawn side by side and are not neighbours.
    barriers: list[tuple[Point, Point]]
    width: int
    height: int


def _shared_edge(one: Point, other: Point) -> tuple[Point, Point]:
    x, y = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
    across, down = (one[1] - other[1]) * RADIUS / WIDTH / 2, (other[0] - one[0]) * RADIUS / WIDTH / 2
    return (round(x - across), round(y - down)), (round(x + across), round(y + down))


def chart(known: Collection[Region], whole: Collection[Region]) -> Chart:
    """The regions known in some year, each where it lies on the map of the whole world."""
    world = {region.id: region for region in (*known, *whole)}
    cells = _placed(tuple((id, world[id].neighbours, world[id].bearing) for id in sorted(world)))
    points = {id: (WIDTH * (q + r / 2), RADIUS * 1.5 * r) for id, (q, r) in cells.items()}
    xs, ys = zip(*points.values() or [(0, 0)], strict=True)
    left, top = min(xs) - WIDTH / 2 - MARGIN, min(ys) - RADIUS - MARGIN
    centres = {r.id: (round(points[r.id][0] - left, 1), round(points[r.id][1] - top, 1)) for r in known}
    drawn = Chart(centres, [], [], round(max(xs) - left + WIDTH / 2 + MARGIN), round(max(ys) - top + RADIUS + MARGIN))
    standing = {cells[id]: id for id in centres}
    for region in known:
        beside = {standing[cell] for cell in _ring(cells[region.id], 1) if cell in standing}
        for other in sorted(id for id in beside ^ set(region.neighbours) if id > region.id):
            ends = (centres[region.id], centres[other])
            if other in beside:
                drawn.barriers.append(_shared_edge(*ends))
            else:
                drawn.roads.append(ends)
    return drawn
