"""Turning polygons into the shapes that the atlas draws. This loads shapely, so import it only where it is needed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, groupby, pairwise
from math import dist, sqrt
from random import Random
from typing import Any

import numpy
import shapely

from application.geography.shapes import SEA, WILD, Border, Box, Line, Mark, Region, Relief, Shapes

Exact = tuple[float, float]
# It reshapes a stretch of border, and must leave both ends where they are.
Style = Callable[[list[Exact]], list[Exact]]
Geometry = Any

TONES = 5
MARKS_FOR_EACH_REGION, FEWEST_MARKS, MOST_MARKS = 10, 420, 1_500


def smoothed(line: list[Exact], passes: int) -> list[Exact]:
    """Cuts each corner, by Chaikin's method."""
    for _ in range(passes if len(line) > 2 else 0):
        cut = [
            (a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1]))
            for a, b in pairwise(line)
            for part in (0.25, 0.75)
        ]
        line = [line[0], *cut[1:-1], line[-1]]
    return line


def roughened(line: list[Exact], step: float) -> list[Exact]:
    """Pushes the middle of each edge aside, again and again, until no edge is longer than `step`."""
    chance, done, waiting = Random(round(line[0][0]) * 7919 + round(line[-1][1])), [line[0]], line[:0:-1]
    while waiting:
        (x, y), (next_x, next_y) = done[-1], waiting[-1]
        if dist(done[-1], waiting[-1]) <= step:
            done.append(waiting.pop())
        else:
            aside = chance.uniform(-0.2, 0.2)
            waiting.append(((x + next_x) / 2 + aside * (next_y - y), (y + next_y) / 2 - aside * (next_x - x)))
    return done


def whole(line: Sequence[Exact]) -> Line:
    points = [point for point, _ in groupby((round(x), round(y)) for x, y in line)]
    return points if len(points) > 1 else points * 2


def scattered(bounds: Sequence[float], spacing: float) -> Any:
    """Points in staggered rows, each a little out of true. The same bounds always give the same points."""
    left, top, right, bottom = bounds
    xs, ys = numpy.meshgrid(numpy.arange(left, right, spacing), numpy.arange(top, bottom, spacing * 0.87))
    xs[1::2] += spacing / 2
    points = numpy.column_stack((xs.ravel(), ys.ravel()))
    return points + numpy.random.RandomState(1).uniform(-0.3, 0.3, points.shape) * spacing


def _rings(land: Geometry) -> list[list[Exact]]:
    """Outer rings run one way and holes the other, so two neighbours walk a shared edge in opposite directions."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(land)))
    return [[(x, y) for x, y in shapely.get_coordinates(ring).tolist()] for ring in rings]


def _stretches(ring: list[Exact], owners: dict[tuple[Exact, Exact], int]) -> Iterator[tuple[int, list[Exact]]]:
    """The ring, cut wherever what lies across it changes."""
    edges = [(owners.get((b, a), SEA), a, b) for a, b in pairwise(ring) if a != b]
    changes = [index for index, edge in enumerate(edges) if edge[0] != edges[index - 1][0]]
    start = changes[0] if changes else min(range(len(edges)), key=lambda index: edges[index][1], default=0)
    for across, run in groupby(edges[start:] + edges[:start], lambda edge: edge[0]):
        walked = list(run)
        yield across, [walked[0][1], *(edge[2] for edge in walked)]


def _traced(lands: dict[int, Geometry], style: Style) -> tuple[dict[int, list[Line]], list[Border]]:
    """Each border is styled once and used by both its sides, so that they still meet exactly."""
    rings = {owner: _rings(land) for owner, land in lands.items()}
    owners = {edge: owner for owner, own in rings.items() for ring in own for edge in pairwise(ring)}
    borders: dict[tuple[Exact, ...], Border] = {}
    outlines: dict[int, list[Line]] = {owner: [] for owner in lands}
    for owner, own in rings.items():
        for ring in own:
            outline: Line = []
            for across, stretch in _stretches(ring, owners):
                if known := borders.get(tuple(reversed(stretch))):
                    outline += known.line[:0:-1]
                else:
                    borders[tuple(stretch)] = border = Border(owner, across, whole(style(stretch)))
                    outline += border.line[:-1]
            if len(outline) > 2:
                outlines[owner].append(outline)
    return outlines, list(borders.values())


def _tones(regions: int, borders: list[Border]) -> list[int]:
    earlier: defaultdict[int, set[int]] = defaultdict(set)
    for border in borders:
        if min(border.one, border.other) >= 0:
            earlier[max(border.one, border.other)].add(min(border.one, border.other))
    tones: list[int] = []
    for region in range(regions):
        taken = {tones[other] for other in earlier[region] if other < region}
        tones.append(next(tone for tone in count(region % TONES) if tone % TONES not in taken or tone > 9) % TONES)
    return tones


def _marks(
    lands: dict[int, Geometry], relief_at: Callable[[Any], list[Relief | None]] | None
) -> tuple[list[Mark], int]:
    owners, polygons = list(lands), numpy.array(list(lands.values()))
    wanted = min(max(MARKS_FOR_EACH_REGION * len(lands), FEWEST_MARKS), MOST_MARKS)
    left, top, right, bottom = bounds = shapely.total_bounds(polygons)
    # On a map of small islands, the land alone would ask for a very fine grid.
    spacing = sqrt(max(shapely.area(polygons).sum(), (right - left) * (bottom - top) / 20) / wanted)
    points = shapely.points(scattered(bounds, spacing))
    land, inside = shapely.STRtree(points).query(polygons, predicate="contains")
    clear = shapely.distance(points[inside], shapely.boundary(polygons)[land]) > spacing / 4
    points, land = points[inside[clear]], land[clear]
    reliefs = relief_at(points) if relief_at else [None] * len(points)
    found = zip(shapely.get_coordinates(points).tolist(), land.tolist(), reliefs, strict=True)
    marks = [
        Mark(round(x), round(y), owners[index], relief) for (x, y), index, relief in found if relief or not relief_at
    ]
    return marks, round(spacing * 0.55)


def shapes_from(
    size: tuple[int, int],
    regions: Sequence[Geometry],
    wilds: Geometry,
    style: Style,
    relief_at: Callable[[Any], list[Relief | None]] | None = None,
) -> Shapes:
    """The polygons must not overlap, and neighbours must share their corners exactly."""
    lands = dict(enumerate(regions)) | {WILD: wilds}
    outlines, borders = _traced(lands, style)
    left, top, right, bottom = shapely.total_bounds(list(lands.values())).tolist()
    margin = max(right - left, bottom - top) / 22 + 1
    view = Box(*map(round, (left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin)))
    tones = _tones(len(regions), borders)
    drawn = [Region(outlines[index], round(region.area), tones[index]) for index, region in enumerate(regions)]
    return Shapes(*size, view, drawn, outlines[WILD], borders, *_marks(lands, relief_at))
