"""What the subject `geography` adds to imports: maps, tables of places and routes, and real coordinates."""

from domain.geography.module import GEOGRAPHY
from domain.geography.shapes import MAX_PLACES, MAX_ROUTES
from domain.geography.sheets import PlaceEntry
from formats.geography.coordinates import coordinate, fit_rows
from formats.geography.files import MAX_POINTS
from formats.geography.importing import import_map, is_for_the_atlas
from formats.spreadsheets.cells import optional
from formats.subjects import LookAlike, OwnFiles, SheetReading, Subject

TOWNS = LookAlike(
    PlaceEntry,
    frozenset({"population", "latitude", "longitude", "lat", "lon", "lng", "burg", "town", "city", "settlement"}),
    "towns or other places",
    "Put it in the sheets Territories and Places of a workbook. While the atlas is switched on, a CSV file with a "
    "name, x and y is imported as places too.",
)

GUIDE = f"""## Map files

Regnal reads the Full JSON export of Azgaar's Fantasy Map Generator, and GeoJSON. In GeoJSON, each polygon needs a
`name`, and may have a `ground` or `terrain`. Polygons with one name become one territory, and those with no name are
wild land. If the name is in another property, use `--map 'PROPERTY=name'` with `regnal import`.

Islands get a route across the narrowest water. Importing another map replaces the borders, and deletes no territory or
route. A backup holds the borders, but a log or workbook does not. Import the same file again to get them back.

While the atlas is on, you can also import a table of places with the columns `name`, `x`, `y` and `ground`, or a table
of routes with the columns `from`, `to` and `days`. Coordinates run from 0 to 1000, from the top left, and Regnal scales
other numbers to fit.

A map may have {MAX_PLACES:,} territories and {MAX_ROUTES:,} routes, and a GeoJSON file {MAX_POINTS:,} points."""

SUBJECT = Subject(
    module=GEOGRAPHY,
    own_files=OwnFiles(is_for_the_atlas, import_map),
    look_alikes=(TOWNS,),
    sheets={PlaceEntry.SHEET: SheetReading(dict.fromkeys("xy", optional(coordinate)), fit_rows)},
    guide=GUIDE,
)
