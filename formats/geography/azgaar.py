"""The full JSON export of Azgaar's Fantasy Map Generator: a mesh of small cells, each in a province or none."""

from collections import Counter, defaultdict
from functools import partial
from typing import Annotated, Any

import numpy
import shapely
from msgspec import Meta, Struct, field, structs

from application.geography.outlines import shapes_from, smoothed, whole
from application.geography.shapes import Frame, Line, Relief
from formats.decoding import unreadable
from formats.geography.contents import NOT_FULL, FilePlace, MapContents, require_few_enough
from formats.geography.polygons import Number, fitted_together, in_frame, mended, on_canvas, seat_in
from formats.reports import ImportReport, Place

# The generator's heights run from 0 to 100.
SHORE, HILLS, MOUNTAINS = 20, 50, 70
# By the numbers of the generator's own biomes.
BIOMES: dict[int, Relief] = {1: "desert", 2: "desert", 12: "marsh", **dict.fromkeys(range(5, 10), "forest")}
MOST_RIVERS = 80
# An outline's corners are rounded off once for each of these that the map's count of points is under.
SMOOTHED_UNDER = (12_000, 4_000)

Index = Annotated[int, Meta(ge=0)]


class Cell(Struct, gc=False):
    # Its corners, its middle and its height.
    v: Annotated[list[Index], Meta(max_length=100)]
    p: tuple[Number, Number]
    h: float
    biome: int | None = None
    state: int | None = None
    province: int | None = None

    @property
    def relief(self) -> Relief | None:
        return "mountains" if self.h >= MOUNTAINS else "hills" if self.h >= HILLS else BIOMES.get(self.biome or 0)


class Vertex(Struct, gc=False):
    p: tuple[Number, Number]


class Named(Struct, rename="camel"):
    """A province, a state or a town."""

    i: int = 0
    name: str | None = None
    full_name: str | None = None
    removed: bool | int = False
    state: int | None = None
    burg: int | None = None
    capital: int | bool | None = None
    x: Number | None = None
    y: Number | None = None


class River(Struct):
    cells: list[int] = []
    discharge: float | None = None


class Pack(Struct):
    cells: list[Cell] = []
    vertices: list[Vertex] = []
    # The first of each stands for none, and may be the number 0.
    provinces: list[Named | int | None] = []
    states: list[Named | int | None] = []
    burgs: list[Named | int | None] = []
    rivers: list[River] = []


class Info(Struct):
    width: Number | None = None
    height: Number | None = None


class Export(Struct):
    pack: Pack = field(default_factory=Pack)
    info: Info = field(default_factory=Info)


def _by_number(listed: list[Named | int | None]) -> dict[int, Named]:
    return {each.i: each for each in listed if isinstance(each, Named) and each.i and not each.removed}


def _polygons(pack: Pack, land: list[Cell]) -> Any:
    corners = [corner for cell in land for corner in cell.v]
    if max(corners) >= len(pack.vertices):
        raise unreadable("The map is damaged: a cell has a corner that the file lacks. Export it again.")
    points = numpy.array([vertex.p for vertex in pack.vertices])[corners]
    owners = numpy.repeat(numpy.arange(len(land)), [len(cell.v) for cell in land])
    return shapely.polygons(shapely.linearrings(points, indices=owners))


def _frame(info: Info, polygons: Any) -> Frame:
    """The generator's whole canvas if the file gives it, so that a picture saved from there fits underneath."""
    if info.width and info.height and min(info.width, info.height) >= 1:
        return Frame(0, 0, info.width, info.height)
    left, top, right, bottom = shapely.total_bounds(polygons).tolist()
    return Frame.around(((left, top), (right, bottom)), upwards=False, in_degrees=False)


def _rivers(pack: Pack, frame: Frame) -> list[Line]:
    lines = []
    for river in sorted(pack.rivers, key=lambda river: -(river.discharge or 0))[:MOST_RIVERS]:
        cells = [pack.cells[index] for index in river.cells[:200] if 0 <= index < len(pack.cells)]
        if len(cells) > 2:
            course = in_frame(shapely.LineString([cell.p for cell in cells]), frame).coords[:]
            if cells[-1].h < SHORE:  # it ends at the shore, and not in the middle of a cell of sea
                course[-1] = tuple(numpy.mean(course[-2:], axis=0).tolist())
            lines.append(whole(shapely.LineString(smoothed(course, 2)).simplify(2).coords))
    return lines


def read_azgaar(export: Export, report: ImportReport) -> MapContents:
    pack = export.pack
    land = [cell for cell in pack.cells if cell.h >= SHORE and len(cell.v) > 2]
    if not (land and pack.vertices):
        raise unreadable(NOT_FULL)
    states, burgs, named = _by_number(pack.states), _by_number(pack.burgs), _by_number(pack.provinces)
    kind, numbers = "province", [cell.province or 0 for cell in land]
    if not named.keys() & set(numbers):
        kind, named, numbers = "state", states, [cell.state or 0 for cell in land]
        report.note(Place(), "The map has no provinces, so each state becomes a territory.", fatal=False)
    cells: defaultdict[int, list[int]] = defaultdict(list)
    for index, number in enumerate(numbers):
        cells[number if number in named else 0].append(index)
    wild = cells.pop(0, [])
    if not cells:
        raise unreadable("The map has no provinces and no states. Generate some, and export it again.")
    require_few_enough(len(cells), f"{kind}s")

    polygons = _polygons(pack, land)
    frame = _frame(export.info, polygons)
    polygons = on_canvas(mended(in_frame(polygons, frame)), frame.size)
    order = sorted(cells)
    *regions, wilds = fitted_together([polygons[own] for own in (*map(cells.get, order), wild)])
    places, outlined = [], []
    for number, region in zip(order, regions, strict=True):
        about, where = named[number], Place(record=f"{kind} {number}")
        if region.is_empty:
            report.note(where, "It has no area, and is left out.", fatal=False)
            continue
        burg, state = burgs.get(about.burg or about.capital or 0), states.get(about.state or 0)
        town = in_frame(shapely.Point(burg.x, burg.y), frame) if burg and burg.x and burg.y else None
        ground = Counter(land[index].relief for index in cells[number]).most_common(1)[0][0]
        name, within = about.name or f"{kind.capitalize()} {number}", (state and state.name) or ""
        seat = seat_in(region, frame.size, town)
        places.append(FilePlace(name, where, seat, ground, None, about.full_name or "", within))
        outlined.append(region)
    if not outlined:
        raise unreadable("The map is damaged: none of its cells has an area. Export it again.")

    middles = shapely.STRtree(in_frame(shapely.points([cell.p for cell in land]), frame))
    points = shapely.get_num_coordinates([*outlined, wilds]).sum()
    style = partial(smoothed, passes=sum(bool(points < most) for most in SMOOTHED_UNDER))
    shapes = shapes_from(
        frame.size, outlined, wilds, style, lambda marks: [land[index].relief for index in middles.nearest(marks)]
    )
    return MapContents(places, shapes=structs.replace(shapes, rivers=_rivers(pack, frame), frame=frame))
