"""What the subject `geography` adds to imports: maps, tables of places and routes, and real coordinates."""

from domain.geography.module import GEOGRAPHY
from domain.geography.sheets import PlaceEntry
from formats.geography.coordinates import coordinate, fit_rows
from formats.geography.importing import import_map, is_for_the_atlas
from formats.spreadsheets.cells import optional
from formats.subjects import OwnFiles, SheetReading, Subject

SUBJECT = Subject(
    module=GEOGRAPHY,
    own_files=OwnFiles(is_for_the_atlas, import_map),
    sheets={PlaceEntry.SHEET: SheetReading(dict.fromkeys("xy", optional(coordinate)), fit_rows)},
)
