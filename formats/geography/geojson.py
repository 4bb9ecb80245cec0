"""GeoJSON polygons. Features that have the same name are one territory, and those without a name are wild land."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import numpy
import shapely
from msgspec import Meta, Raw, Struct, ValidationError, json, structs

from application.geography.outlines import shapes_from
from application.geography.shapes import Frame
from formats.decoding import unreadable
from formats.geography.contents import NOT_FULL, FilePlace, MapContents, require_few_enough
from formats.geography.polygons import Number, fitted_together, in_frame, mended, seat_in
from formats.reports import ImportReport, Place
from formats.spreadsheets.cells import key, plain, tidy

# What each field may be called among a feature's properties, the likeliest first.
PROPERTIES = {
    "name": "territory,name,name en,shapename,name 3,name 2,name 1,province,county,region,title,label,nom,nombre,admin",
    "ground": "ground,terrain",
    "within": "state,country,realm,admin,name 0",
}
# A polygon is thinned out before it is fitted to its neighbours, which spares most of the work on a finely drawn coast.
FINEST = 0.4


Ring = list[Annotated[list[Number], Meta(min_length=2)]]


class Shape(Struct):
    type: str
    coordinates: Raw = Raw(b"[]")
    geometries: list["Shape"] = []


class Feature(Struct):
    geometry: Shape | None = None
    properties: dict[str, Any] | None = None


class Collection(Feature):
    """A file of one feature has that feature's own fields."""

    features: list[Feature] | None = None


class _Drawn(NamedTuple):
    where: Place
    polygons: list[Any]
    # Its properties as text, by the keys of their names.
    values: dict[str, str]


def _polygon(rings: list[Ring]) -> Any:
    """A ring need not be closed, and its points may have heights."""
    outer, *holes = ([point[:2] for point in ring] for ring in rings)
    return shapely.Polygon(outer, [hole for hole in holes if len(hole) > 3])


def _polygons(shape: Shape | None) -> list[Any]:
    if shape is None:
        return []
    if shape.type == "Polygon":
        parts = [json.decode(shape.coordinates, type=list[Ring])]
    elif shape.type == "MultiPolygon":
        parts = json.decode(shape.coordinates, type=list[list[Ring]])
    else:
        return [polygon for each in shape.geometries for polygon in _polygons(each)]
    return [_polygon(rings) for rings in parts if rings and len(rings[0]) > 2]


def _drawn(features: list[Feature], report: ImportReport) -> list[_Drawn]:
    drawn = []
    for number, feature in enumerate(features, 1):
        where, given = Place(record=f"feature {number}"), (feature.properties or {}).items()
        try:
            polygons = _polygons(feature.geometry)
        except ValidationError:
            message = f"Feature {number:,} has damaged coordinates. Mend it in the program that made it, or remove it."
            raise unreadable(message) from None
        if polygons:
            drawn.append(
                _Drawn(where, polygons, {key(k): tidy(plain(str(v))) for k, v in given if type(v) in (str, int)})
            )
    if not drawn:
        raise unreadable("This GeoJSON file has no polygons. To import points, save them as CSV with a name, x and y.")
    if skipped := len(features) - len(drawn):
        report.note(Place(), f"Features that are not polygons are left out: {skipped:,}.", fatal=False)
    return drawn


def _chosen(field: str, drawn: list[_Drawn], mapping: Mapping[str, str]) -> str:
    """The key of the property that stands for a field, or nothing."""
    present = {name for each in drawn for name, value in each.values.items() if value}
    mapped = [key(name) for name, meaning in mapping.items() if key(meaning) == field]
    usual = [name for name in PROPERTIES[field].split(",") if name not in map(key, mapping)]
    return next((name for name in mapped or usual if name in present), "")


def _frame(polygons: Any) -> Frame:
    left, bottom, right, top = shapely.total_bounds(polygons).tolist()
    in_degrees = left >= -180.5 and right <= 360 and bottom >= -90.5 and top <= 90.5
    corners = shapely.bounds(polygons).reshape(-1, 2).tolist()
    return Frame.around(corners, upwards=True, in_degrees=in_degrees)


def read_geojson(collection: Collection, mapping: Mapping[str, str], report: ImportReport) -> MapContents:
    features = [collection] if collection.features is None else collection.features
    drawn = _drawn(list(features), report)
    name, ground, within = (_chosen(field, drawn, mapping) for field in PROPERTIES)
    if {"province", "biome", "height", "culture"} <= drawn[0].values.keys() and not mapping:
        raise unreadable(NOT_FULL)  # the generator's GeoJSON of cells
    if not name:
        found = ", ".join(list(drawn[0].values)[:20]) or "none"
        raise unreadable(
            f"The map's features have no names. Their properties are: {found}. Call one of them name, or say which "
            "one is the name: --map 'PROPERTY=name', or map in the API."
        )
    lands: defaultdict[tuple[str, str], list[_Drawn]] = defaultdict(list)
    for each in drawn:
        own = each.values.get(name, "")
        lands[own.casefold(), each.values.get(within, "") if own else ""].append(each)
    wild = lands.pop(("", ""), [])
    require_few_enough(len(lands), "territories")
    if wild:
        report.note(Place(), f"Features without a name are drawn as wild land: {len(wild):,}.", fatal=False)

    polygons = numpy.array([one for own in (*lands.values(), wild) for each in own for one in each.polygons])
    frame = _frame(polygons)
    polygons = shapely.simplify(mended(in_frame(polygons, frame)), FINEST, preserve_topology=False)
    cuts = numpy.cumsum([sum(len(each.polygons) for each in own) for own in lands.values()])
    *regions, wilds = fitted_together(numpy.split(polygons, cuts))
    places, outlined = [], []
    for (first, *others), region in zip(lands.values(), regions, strict=True):
        called = first.values[name]
        if region.is_empty:
            report.note(first.where, f"{called} is too small, or others cover it. It is left out.", fatal=False)
            continue
        if others:
            report.note(first.where, f"{called} has several features, which become one territory.", fatal=False)
        seat, state = seat_in(region, frame.size), first.values.get(within, "") if within != name else ""
        places.append(FilePlace(called, first.where, seat, first.values.get(ground) or None, within=state))
        outlined.append(region)
    if not outlined:
        raise unreadable("None of the map's named polygons has an area. Export it again.")
    return MapContents(places, shapes=structs.replace(shapes_from(frame.size, outlined, wilds, list), frame=frame))
