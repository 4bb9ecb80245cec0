"""Making a file's polygons fit to draw: valid, without overlaps, and with no more points than a page can carry."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any

import numpy
import shapely
from msgspec import Meta

from application.geography.outlines import Geometry
from application.geography.shapes import SIZE, Frame, Point
from domain.core.refusals import TooLarge
from domain.geography.places import SPAN
from formats.decoding import unreadable

# Outlines are simplified until they have this many points between them. Some cannot be, and the second is their limit.
WANTED_POINTS, MAX_POINTS = 24_000, 120_000
# Mending scribbles or stacks of polygons could take hours, so they are refused. Both are judged from samples.
MAX_STACKED, POLYGONS_SAMPLED = 100, 200
SPARE_CROSSINGS, EDGES_SAMPLED, EDGES_SEARCHED = 30_000, 2_000, 40_000
# In the map's units: the widest crack between neighbours that is closed, and the area of the least island.
CRACK, SPECK = 3, 30

Number = Annotated[float, Meta(ge=-1e9, le=1e9)]


def in_frame(polygons: Any, frame: Frame) -> Any:
    """From a file's coordinates to the map's."""
    return shapely.transform(polygons, lambda xy: numpy.column_stack(frame.fractions(*xy.T)) * frame.size)


def _is_tangled(polygons: Any) -> bool:
    """Whether their edges cross each other far more often than those of carelessly drawn neighbours do."""
    points, rings = shapely.get_coordinates(shapely.get_rings(polygons), return_index=True)
    starts = numpy.random.RandomState(1).permutation(numpy.flatnonzero(rings[1:] == rings[:-1]))
    searched = starts[:EDGES_SEARCHED]
    edges = shapely.linestrings(numpy.stack((points[searched], points[searched + 1]), axis=1))
    tree, sample = shapely.STRtree(edges), edges[:EDGES_SAMPLED]
    # The crossings that the samples may find, in proportion to those that the whole map may have.
    allowed = (len(starts) + SPARE_CROSSINGS) * len(sample) * len(edges) / max(len(starts), 1) ** 2
    return any(found > allowed for found in accumulate(len(tree.query(edge, "crosses")) for edge in sample))


def mended(polygons: Any) -> Any:
    """Each as a valid polygon, which may be empty."""
    sample = polygons[:: len(polygons) // POLYGONS_SAMPLED + 1]
    if shapely.STRtree(polygons).query(sample).shape[1] > MAX_STACKED * len(sample):
        raise unreadable("The map's shapes lie on top of each other. Export one layer, in which they lie side by side.")
    if _is_tangled(polygons):
        raise unreadable("The map's outlines cross each other over and over. Mend them in the program that made them.")
    broken = ~shapely.is_valid(polygons)
    polygons[broken] = shapely.make_valid(polygons[broken], method="structure", keep_collapsed=False)
    return polygons


def on_canvas(polygons: Any, size: Point) -> Any:
    """The cells at a canvas's edge can reach far beyond it, and are cut off there."""
    canvas = shapely.box(0, 0, *size)
    beyond = ~shapely.covers(canvas, polygons)
    # A buffer of nothing drops the lines and points that a cut can leave.
    polygons[beyond] = shapely.buffer(shapely.intersection(polygons[beyond], canvas), 0)
    return polygons


def _without_specks(land: Geometry, least: float) -> Geometry:
    parts = shapely.get_parts(land)
    areas = shapely.area(parts)
    return shapely.multipolygons(parts[areas >= min(least, areas.max())]) if len(parts) > 1 else land


def fitted_together(groups: Sequence[Any]) -> Any:
    """Each group of polygons as one land. Neighbours get the same border, and the smaller keeps any overlap."""
    merged = map(shapely.union_all, groups)
    fitted = numpy.array([shapely.Polygon() if land.is_empty else _without_specks(land, SPECK) for land in merged])
    fitted = shapely.coverage_clean(fitted, gap_width=CRACK, merge_strategy="min_area")
    tolerance = 1.0
    while (points := shapely.get_num_coordinates(fitted).sum()) > WANTED_POINTS and tolerance < SIZE / 200:
        fitted = shapely.coverage_simplify([_without_specks(land, 6 * tolerance**2) for land in fitted], tolerance)
        tolerance *= 1.5
    if points > MAX_POINTS:
        message = "The map has too many islands and lakes to draw. Remove the smallest, and export it again."
        raise TooLarge("too_large", message, "file")
    return fitted


def seat_in(land: Geometry, size: Point, town: Geometry | None = None) -> Point:
    """At its chief town or its middle, unless that is so near an edge that the name would seem a neighbour's."""
    largest = max(shapely.get_parts(land), key=lambda part: part.area)
    radius = shapely.maximum_inscribed_circle(largest)
    wanted = ((town, radius.length / 2), (largest.centroid, radius.length * 0.8))
    inland = (at for at, room in wanted if at and largest.contains(at) and largest.boundary.distance(at) > room)
    x, y = next(inland, radius).coords[0]
    return min(max(round(x * SPAN / size[0]), 0), SPAN), min(max(round(y * SPAN / size[1]), 0), SPAN)
