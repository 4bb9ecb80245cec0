"""Coasts and borders for a map that has only points and routes. This loads shapely."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from math import cos, dist, sin, sqrt
from typing import Any

import numpy
import shapely

from application.geography.outlines import Exact, roughened, scattered, shapes_from
from application.geography.shapes import SEA, SIZE, WILD, Point, Shapes

# How far land reaches from a seat, at the least and at the most.
NEAREST, FARTHEST = SIZE / 100, SIZE / 7
# A route may pass this close to a seat that is not its own, as a part of the reach.
CLEARANCE = 0.4
# With more routes than this for each territory, they cannot all keep to their own land.
MOST_ROUTES = 4
# The points that all the borders may have between them, roughly.
POINTS = 9_000


def _apart(points: Sequence[Point]) -> list[Exact]:
    """Seats that share a point are spread around it."""
    sharing: defaultdict[Point, int] = defaultdict(int)
    spread = []
    for x, y in points:
        turn, away = sharing[x, y] * 2.4, sqrt(sharing[x, y]) * 2.3
        sharing[x, y] += 1
        spread.append((x + away * cos(turn), y + away * sin(turn)))
    return spread


def _reach(seats: Any) -> float:
    if len(seats) == 1:
        return FARTHEST
    _, gaps = shapely.STRtree(seats).query_nearest(seats, exclusive=True, return_distance=True)
    evenly = sqrt(shapely.multipoints(seats).convex_hull.area / len(seats))
    return float(numpy.clip(max(0.7 * numpy.median(gaps), 0.6 * evenly), NEAREST, FARTHEST))


def _along_routes(seats: list[Exact], routes: Sequence[Point], reach: float) -> dict[Exact, int]:
    """Points that give each half of a route to the territory at its end, so that it crosses no third territory."""
    ends = sorted(routes, key=lambda route: dist(seats[route[0]], seats[route[1]]))[: MOST_ROUTES * len(seats)]
    ends = [(one, other) for one, other in ends if dist(seats[one], seats[other]) < 8 * reach]
    lines = [shapely.LineString((seats[one], seats[other])) for one, other in ends]
    all_lines, all_seats = shapely.STRtree(lines), shapely.STRtree(shapely.points(seats))
    laid: set[int] = set()
    seeds: dict[Exact, int] = {}
    for index, ((one, other), line) in enumerate(zip(ends, lines, strict=True)):
        passed = set(all_seats.query(line, "dwithin", min(reach * CLEARANCE, line.length / 4)).tolist())
        if passed - {one, other} or laid.intersection(all_lines.query(line, "crosses").tolist()):
            continue
        laid.add(index)
        (x, y), (to_x, to_y), steps = seats[one], seats[other], 2 * int(line.length / reach / 1.2) + 1
        for part in (step / steps for step in range(1, steps)):
            seeds[x + part * (to_x - x), y + part * (to_y - y)] = one if part < 0.5 else other
    return seeds


def _around(seeds: dict[Exact, int], reach: float) -> dict[Exact, int]:
    """Points of sea, and before it points of land for capes and islets."""
    inland, owners = shapely.points(list(seeds)), list(seeds.values())
    bounds = shapely.total_bounds(inland) + numpy.array((-3, -3, 3.6, 3.6)) * reach
    points = scattered(bounds, reach * 0.55)
    (_, nearest), gaps = shapely.STRtree(inland).query_nearest(
        shapely.points(points), all_matches=False, return_distance=True
    )
    x, y = (points / reach).T
    # Slow waves across the map push the shore out into capes and back into bays.
    swell = numpy.sin(0.9 * x + 1.7 * numpy.sin(0.6 * y)) + numpy.sin(1.3 * y + 1.4 * numpy.sin(0.8 * x + 2))
    shores = 1.12 + 0.24 * swell
    found = {}
    for index, (point, gap, shore) in enumerate(zip(points.tolist(), gaps / reach, shores, strict=True)):
        if 0.7 < gap < shore:
            found[point[0], point[1]] = owners[nearest[index]]
        elif shore <= gap < 2.9:
            is_islet = shore + 0.6 < gap < 1.9 and index % 7 == 0
            found[point[0], point[1]] = WILD if is_islet else SEA
    return found


@lru_cache(maxsize=8)
def invented_shapes(size: Point, points: tuple[Point, ...], routes: tuple[Point, ...]) -> Shapes:
    """There is a region for each point. A route is the indexes of two points."""
    seats = _apart(points)
    reach = _reach(shapely.points(seats))
    seeds = _along_routes(seats, routes, reach) | {seat: index for index, seat in enumerate(seats)}
    seeds = _around(seeds, reach) | seeds
    cells = shapely.voronoi_polygons(shapely.multipoints(list(seeds)), ordered=True).geoms
    owned = defaultdict(list)
    for owner, cell in zip(seeds.values(), cells, strict=True):
        owned[owner].append(cell)
    regions = [shapely.union_all(owned[index]) for index in range(len(seats))]
    step = max(SIZE / 220, shapely.length(regions).sum() / POINTS)
    mainland = shapely.STRtree(regions)
    islets = [cell for cell in owned[WILD] if not len(mainland.query(cell, "intersects"))]
    return shapes_from(size, regions, shapely.union_all(islets), partial(roughened, step=step))
