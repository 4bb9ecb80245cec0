"""Telling which kind of map a JSON file is, and refusing by name the kinds that cannot be read."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import DecodeError, Raw, ValidationError, json

from domain.core.refusals import Refused, TooLarge
from formats.decoding import imported_text, unreadable
from formats.drafts import Upload
from formats.geography.contents import FULL_EXPORT, NOT_FULL, MapContents
from formats.reports import ImportReport

# It may follow a comment or a code fence, for which it is then refused by name.
_OBJECT = re.compile(rb"(\xef\xbb\xbf)?\s*((```|//|/\*)[^\n]*\n\s*){0,5}\{")
_OF_MAPS = re.compile(rb'"pack"\s*:|Fantasy Map Generator|"type"\s*:\s*"(Feature|FeatureCollection|Topology)"')
# The generator's own save file.
_SAVED_BY_AZGAAR = re.compile(rb"[\d.]+\|File can be loaded in azgaar")
# Of any map file.
MAX_OBJECTS = 500_000
# Of a GeoJSON file. They are counted roughly, before it is read.
MAX_POINTS, MAX_POLYGONS = 700_000, 50_000


def _as_utf8(upload: Upload) -> bytes:
    advice = "Save the map as UTF-8, and import it again."
    return imported_text(upload.content, upload.encoding, advice).encode(errors="replace")


def is_map_file(upload: Upload) -> bool:
    content = upload.content
    if upload.encoding:
        with suppress(Refused):
            content = _as_utf8(upload)
    return bool(_SAVED_BY_AZGAAR.match(content) or (_OBJECT.match(content) and _OF_MAPS.search(content)))


def read_map_file(upload: Upload, report: ImportReport) -> MapContents:
    if _SAVED_BY_AZGAAR.match(upload.content):
        raise unreadable(f"This is a .map file, which only Azgaar's generator can read. {FULL_EXPORT}")
    try:
        return _read(_as_utf8(upload), upload.mapping, report)
    except ValidationError as error:
        raise unreadable(f"The map is damaged, so export it again. {str(error)[:200]}.") from None
    except (DecodeError, RecursionError):
        raise unreadable("The map is damaged or cut short, or has other text around it. Export it again.") from None


def _read(text: bytes, mapping: Mapping[str, str], report: ImportReport) -> MapContents:
    # These load shapely, which no other import needs.
    from formats.geography.azgaar import Export, read_azgaar
    from formats.geography.geojson import Collection, read_geojson

    if text.count(b"{") > MAX_OBJECTS:
        message = f"The map is over the limit of {MAX_OBJECTS:,} cells, corners or features. Export a simpler one."
        raise TooLarge("too_large", message, "file")
    parts = json.decode(text, type=dict[str, Raw]).keys()
    if "pack" in parts:
        return read_azgaar(json.decode(text, type=Export, strict=False), report)
    if parts & {"features", "geometry"}:
        if text.count(b"[") > MAX_POINTS or text.count(b'Polygon"') + text.count(b"]],") > MAX_POLYGONS:
            limits = f"{MAX_POINTS:,} points or {MAX_POLYGONS:,} polygons"
            raise TooLarge("too_large", f"The map is over the limit of {limits}. Simplify its outlines.", "file")
        return read_geojson(json.decode(text, type=Collection), mapping, report)
    if "arcs" in parts:
        raise unreadable("This is TopoJSON, which cannot be imported. Convert it to GeoJSON first.")
    if "info" in parts:
        raise unreadable(NOT_FULL)
    raise unreadable("This is a JSON file, but no map. Give Azgaar's full JSON export, or a GeoJSON FeatureCollection.")
