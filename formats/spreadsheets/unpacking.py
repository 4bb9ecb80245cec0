"""Reads a spreadsheet from standard input, and prints its sheets as JSON.

This runs as a process of its own, with a cap on its memory. A file of a few hundred bytes can ask for billions of
cells, and the reader, which is native code, would take its whole process down in trying to oblige.
"""

import io
import json
import math
import re
import sys
import zlib
from contextlib import suppress
from typing import Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

import python_calamine
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# Exit statuses. Running out of memory, however that ends the process, counts as the first.
TOO_LARGE, UNREADABLE = 1, 3
# The reader gives a failed formula as an empty cell, which would bring the dead to life. These make it text instead.
FAILURES = {
    rb'(<(?:\w+:)?c [^<>]{0,200})t="e"': rb'\1t="str"',
    # A formula that a program wrote, and no spreadsheet has worked out.
    rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>': rb'\1 t="str"><v>#FORMULA!</v></c>',
    rb'(office:string-value=)""([^<>]{0,200}value-type=)"error"': rb'\1"#ERROR!"\2"string"',
}

# By name, the rows of each sheet with their numbers, or None if it is hidden. Fractions stay numbers.
Sheets = dict[str, list[tuple[int, list[str | float]]] | None]
# A cell that is merged with those below it: its row, its column and the last of their rows, counting from 0.
Merge = tuple[int, int, int]


def _with_failures_shown(content: bytes) -> io.BytesIO:
    if not content.startswith(b"PK"):
        return io.BytesIO(content)
    with ZipFile(io.BytesIO(content)) as packed, ZipFile(file := io.BytesIO(), "w") as plain:
        for name in packed.namelist():
            part = packed.read(name)
            for failure, shown in FAILURES.items() if re.search(rb't="e"|="error"|<f>', part) else ():
                part = re.sub(failure, shown, part)
            plain.writestr(name, part)
    file.seek(0)
    return file


def _cell(value: object) -> str | float:
    if isinstance(value, float) and math.isfinite(value):
        return str(int(value)) if value.is_integer() else value
    return str(value)


class _OdsMerges:
    """The reader does not give the merged cells of an ods file, so they are looked up in its XML."""

    def __init__(self, xml: bytes) -> None:
        self.by_sheet: dict[str, list[Merge]] = {}
        self._merges: list[Merge] = []
        self._row = self._next_row = self._column = 0
        if b"number-rows-spanned" in xml:
            parser = expat.ParserCreate()
            parser.StartElementHandler = self._start
            parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._merges, self._next_row = self.by_sheet.setdefault(attributes.get("table:name", ""), []), 0
        elif tag == "table:table-row":
            self._row, self._column = self._next_row, 0
            self._next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (rows := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self._merges.append((self._row, self._column, self._row + rows - 1))
            self._column += int(attributes.get("table:number-columns-repeated", 1))


def _ods_merges(content: bytes) -> dict[str, list[Merge]] | None:
    """None if it is not an ods file."""
    if not content.startswith(b"PK"):
        return None
    with ZipFile(io.BytesIO(content)) as packed:
        return _OdsMerges(packed.read("content.xml")).by_sheet if "content.xml" in packed.namelist() else None


def _opened(book: CalamineWorkbook, name: str, ods: dict[str, list[Merge]] | None) -> tuple[CalamineSheet, list[Merge]]:
    # From version 0.12, the reader must be told whether to load merged cells.
    options: dict[str, Any] = {"load_merged_cells": ods is None}
    sheet = book.get_sheet_by_name(name, **(options if hasattr(python_calamine, "MergedCellsNotLoaded") else {}))
    if ods is not None:
        return sheet, ods.get(name, [])
    return sheet, [(top, left, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges or ()]


def _merged_down(sheet: CalamineSheet, merges: list[Merge]) -> dict[int, list[int]]:
    """By row, the columns whose cells are one with those above, as a house's name is beside its members."""
    merged: dict[int, list[int]] = {}
    (first_row, first_column), (last_row, last_column) = sheet.start or (0, 0), sheet.end or (0, 0)
    for top, left, bottom in merges:
        if top >= first_row and first_column <= left <= last_column:
            for row in range(top + 1, min(bottom, last_row) + 1):
                merged.setdefault(row + 1, []).append(left - first_column)
    return merged


def _sheets(content: bytes, most_cells: int, most_text: int) -> Sheets:
    book, ods = CalamineWorkbook.from_filelike(_with_failures_shown(content)), _ods_merges(content)
    sheets: Sheets = {}
    text = area = 0
    for about in (about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet):
        if about.visible != SheetVisibleEnum.Visible:
            sheets[about.name] = None
            continue
        sheet, merges = _opened(book, about.name, ods)
        if sheet.end is None:
            continue
        if (area := area + (sheet.end[0] + 1) * sheet.width) > most_cells:
            raise MemoryError
        merged, cells = _merged_down(sheet, merges), list[str | float]()
        lines = sheets[about.name] = []
        for number, values in enumerate(sheet.iter_rows(), 1):
            above, cells = cells, list(map(_cell, values))
            for column in merged.get(number, ()):
                cells[column] = above[column]
            if (text := text + sum(len(str(cell)) for cell in cells)) > most_text:
                raise MemoryError
            if any(cells):
                lines.append((number, cells))
    return sheets


def main(memory: int, most_cells: int, most_text: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # the host's own limit is lower, or the system has none
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        sys.stdout.write(json.dumps(_sheets(sys.stdin.buffer.read(), most_cells, most_text)))
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, expat.ExpatError) as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
