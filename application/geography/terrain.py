"""What is the same on the map in every year: its outlines, seats, relief and picture."""

from collections import defaultdict
from functools import cached_property, lru_cache
from io import BytesIO
from math import dist, sqrt
from threading import Lock
from typing import NamedTuple, cast, get_args

from cachetools import LRUCache, cached

from application.application import Application
from application.geography.shapes import (
    SIZE,
    USUAL_HEIGHT,
    USUAL_WIDTH,
    Box,
    Line,
    Point,
    Relief,
    Shapes,
    stored_shapes,
)
from application.outside import from_accounts
from application.pictures.store import PictureStore
from domain.geography.places import SPAN, Place
from domain.geography.routes import Route
from projections.geography.atlas import imported_shapes, picture_of, places_of
from projections.reading.reader import Reader

# The strokes of each little drawing, in a box 20 wide whose middle is at 0, 0.
GLYPHS: dict[Relief, tuple[Line, ...]] = {
    "plain": ([(-3, 1), (-4, -1)], [(0, 1), (0, -2)], [(3, 1), (4, -1)]),
    "mountains": ([(-11, 7), (-2, -9), (3, -1), (6, -4), (12, 7)], [(-2, -9), (-1, -1), (-4, 4)]),
    "hills": ([(-9, 3), (-6, -1), (-2, -3), (2, -3), (6, -1), (9, 3)],),
    "forest": ([(0, 7), (0, 3), (-4, 3), (0, -7), (4, 3), (0, 3)],),
    "marsh": ([(-7, 3), (7, 3)], [(-2, 3), (-5, -2)], [(0, 3), (0, -4)], [(2, 3), (5, -2)]),
    "desert": ([(-8, 0), (-4, -2), (0, 0)], [(0, 4), (4, 2), (8, 4)]),
}


class Road(NamedTuple):
    start: Point
    # Where it crosses the border, or the top of its arc.
    middle: Point
    end: Point
    # Its ends share a border. Otherwise it goes by sea, through the wilds or around other territories.
    direct: bool

    @property
    def control(self) -> Point:
        """Of the quadratic curve that passes through its middle."""
        (x, y), (middle_x, middle_y), (end_x, end_y) = self[:3]
        return 2 * middle_x - (x + end_x) // 2, 2 * middle_y - (y + end_y) // 2


class Terrain:
    def __init__(self, shapes: Shapes, outlined: tuple[int, ...], places: tuple[Place, ...], picture: str | None):
        self.shapes, self.picture = shapes, picture
        # The territory of each region, by the region's index.
        self.outlined = dict(zip(range(len(shapes.regions)), outlined, strict=False))
        self.regions = {id: shapes.regions[index] for index, id in self.outlined.items()}
        self.seats = {place.id: _seat(place, (shapes.width, shapes.height)) for place in places}
        self.grounds = {place.id: place.ground for place in places}
        self._roads: dict[tuple[int, int], Road] = {}

    @property
    def is_imported(self) -> bool:
        return self.shapes.frame is not None

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.shapes.width, self.shapes.height)

    @cached_property
    def view(self) -> Box:
        """All of the picture, or else the land and every seat."""
        if self.picture:
            return self.whole
        land, margin = self.shapes.view, SIZE // 100
        xs = [land.left, land.left + land.width, *(x + by for x, _ in self.seats.values() for by in (-margin, margin))]
        ys = [land.top, land.top + land.height, *(y + by for _, y in self.seats.values() for by in (-margin, margin))]
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @cached_property
    def sides(self) -> list[tuple[int | None, int | None]]:
        """The territories on either side of each border."""
        return [(self.outlined.get(border.one), self.outlined.get(border.other)) for border in self.shapes.borders]

    @cached_property
    def inland_borders(self) -> list[tuple[int, int | None, int | None]]:
        """The index of each border that is no coast, and its sides."""
        return [(index, *sides) for index, sides in enumerate(self.sides) if not self.shapes.borders[index].is_coast]

    @cached_property
    def neighbours(self) -> dict[int, dict[int, Line]]:
        """For each territory, the points of its border with each neighbour."""
        found: dict[int, dict[int, Line]] = {id: {} for id in (*self.seats, *self.regions)}
        for (one, other), border in zip(self.sides, self.shapes.borders, strict=True):
            if one and other:
                found[one][other] = found[other][one] = found[one].get(other, []) + border.line
        return found

    @cached_property
    def edges(self) -> dict[int, list[tuple[int | None, Point]]]:
        """For each territory, a few points of its outline, each with the territory across it, if there is one."""
        found: dict[int, list[tuple[int | None, Point]]] = {id: [] for id in self.neighbours}
        for (one, other), border in zip(self.sides, self.shapes.borders, strict=True):
            for own, across in ((one, other), (other, one)):
                if own:
                    found[own] += [(across, point) for point in border.line[1::8]]
        return found

    @cached_property
    def usual_width(self) -> int:
        """Of a territory, in the map's units."""
        return round(sqrt(sum(region.area for region in self.regions.values()) / max(len(self.regions), 1)))

    @cached_property
    def relief(self) -> list[Line]:
        drawn: defaultdict[Relief, list[Point]] = defaultdict(list)
        for mark in () if self.picture else self.shapes.marks:
            kind = mark.relief or self.grounds.get(self.outlined.get(mark.region, 0)) or "plain"
            # Only a third of a plain's marks get a tuft of grass, so that it looks open.
            if kind in get_args(Relief) and (kind != "plain" or mark.x % 3 == 0):
                drawn[cast(Relief, kind)].append((mark.x, mark.y))
        scale = self.shapes.mark_size / 20
        return [
            [(x + round(across * scale), y + round(down * scale)) for across, down in stroke]
            for kind, points in drawn.items()
            for x, y in points
            for stroke in GLYPHS[kind]
        ]

    def road(self, one: int, other: int) -> Road:
        if (one, other) not in self._roads:
            (x, y), (end_x, end_y) = start, end = self.seats[one], self.seats[other]
            border = self.neighbours[one].get(other)
            if border:
                middle = min(border, key=lambda point: dist(start, point) ** 2 + dist(point, end) ** 2)
            else:
                middle = (x + end_x) // 2 + (end_y - y) // 8, (y + end_y) // 2 - (end_x - x) // 8
            self._roads[one, other] = Road(start, middle, end, bool(border))
        return self._roads[one, other]


def _seat(place: Place, size: Point) -> Point:
    return (place.x or 0) * size[0] // SPAN, (place.y or 0) * size[1] // SPAN


_terrain = lru_cache(maxsize=8)(Terrain)


@lru_cache(maxsize=8)
def _invented(size: Point, places: tuple[Place, ...], routes: tuple[Route, ...], picture: str | None) -> Terrain:
    index = {place.id: number for number, place in enumerate(places)}
    if not places:
        return Terrain(Shapes(*size, Box(0, 0, *size), [], [], [], [], 0), (), (), picture)
    from application.geography.invented import invented_shapes

    ends = tuple(
        (index[one], index[other]) for one, other in (route.ends for route in routes) if index.keys() >= {one, other}
    )
    shapes = invented_shapes(size, tuple(_seat(place, size) for place in places), ends)
    return Terrain(shapes, tuple(index), places, picture)


def _stored(application: Application, campaign: str) -> frozenset[str]:
    return frozenset(PictureStore(application).picture_sizes(campaign))


@cached(LRUCache(100), key=lambda _, __, picture: picture, lock=Lock())
def _size_of(application: Application, campaign: str, picture: str) -> Point:
    from PIL import Image

    with Image.open(BytesIO(PictureStore(application).picture(campaign, picture) or b"")) as opened:
        width, height = (max(1, side * SIZE // max(opened.size)) for side in opened.size)
    return width, height


def terrain_of(application: Application, reader: Reader) -> Terrain:
    """It is cached under what it is made from, so it is made again only when the map itself changes."""
    places, picture, held = tuple(places_of(reader)), picture_of(reader), imported_shapes(reader)
    # A campaign that was restored from a log alone names files that it does not have.
    stored = from_accounts(application, reader, _stored) if picture or held else frozenset()
    picture = picture if picture in stored else None
    if held and held.shapes in stored and (shapes := stored_shapes(application, reader.campaign, held.shapes)):
        return _terrain(shapes, held.territories, places, picture)
    size = _size_of(application, reader.campaign, picture) if picture else (USUAL_WIDTH, USUAL_HEIGHT)
    return _invented(size, places, tuple(reader.as_of(None).all(Route)), picture)
