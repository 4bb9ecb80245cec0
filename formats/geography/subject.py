"""What the subject `geography` adds to imports: maps, tables of places and routes, and real coordinates."""

from domain.geography.module import GEOGRAPHY
from domain.geography.sheets import PlaceEntry
from formats.geography.coordinates import coordinate, fit_rows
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

SUBJECT = Subject(
    module=GEOGRAPHY,
    own_files=OwnFiles(is_for_the_atlas, import_map),
    look_alikes=(TOWNS,),
    sheets={PlaceEntry.SHEET: SheetReading(dict.fromkeys("xy", optional(coordinate)), fit_rows)},
)
