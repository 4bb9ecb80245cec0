"""A campaign's whole position as the sheets of a workbook."""

from collections.abc import Iterator
from itertools import islice

from domain.core.sheets import PositionRow
from formats.almanac import almanac, mark_for, own_columns
from formats.columns import Names, columns_of, layout_of
from formats.layouts import PEOPLE_SHEETS, own_fields_in, sheets_in_play
from formats.left_out import left_out
from formats.spreadsheets.tables import EXPORT_MARK
from formats.spreadsheets.writing import Cell, Rows
from formats.workbook import GUIDE, LEFT_OUT
from projections.reading.reader import Reader

# The guide begins with these. Each sheet then says what goes in it.
NOTES = {
    "sheet": "what goes in it",
    "Any sheet": "Leave out what you have no use for. Name a person by id, or by name and, if need be, house.",
    "People": "Only the name is needed. Sex: F or M. Died: a year, or “dead”. Role: main or auxiliary.",
}


def _guide(reader: Reader) -> Iterator[list[Cell]]:
    for name, note in NOTES.items():
        yield [name, note]
    for sheet in sheets_in_play(reader.rules).values():
        for line in sheet.GUIDE.splitlines():
            yield [sheet.sheet_name(), line]


def _rows(sheet: type[PositionRow], reader: Reader, names: Names, editable: bool) -> Iterator[list[Cell]]:
    columns, on, exported = columns_of(sheet), own_fields_in(sheet), list(sheet.exported(reader))
    own_headings, own_cells = own_columns(reader, on, layout_of(sheet)) if on else ([], None)
    marks = [mark] if editable and exported and sheet.updatable() and (mark := mark_for(reader)) else []
    yield [*(name.replace("_", " ") for name in columns), *own_headings, *([EXPORT_MARK] if marks else [])]
    for row in exported:
        cells = (column.write(row.get(name), names) for name, column in columns.items())
        yield [*cells, *(own_cells(row["name"]) if own_cells else ()), *marks]


def position_sheets(reader: Reader, site: str, editable: bool = True) -> dict[str, Rows]:
    names = Names(reader, reader.members)
    return {
        GUIDE: _guide(reader),
        LEFT_OUT: ([line] for line in ("not in this workbook, but in a backup", *left_out(reader))),
        PEOPLE_SHEETS.split(",")[0]: almanac(reader, site, editable, whole=True),
        **{each.sheet_name(): _rows(each, reader, names, editable) for each in sheets_in_play(reader.rules).values()},
    }


def template_sheets(reader: Reader) -> dict[str, Rows]:
    sheets = {name: rows for name, rows in position_sheets(reader, "", editable=False).items() if name != LEFT_OUT}
    return {name: rows if name == GUIDE else islice(rows, 1) for name, rows in sheets.items()}
