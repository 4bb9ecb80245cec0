"""Rows as a file that a spreadsheet opens. Text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

from formats.spreadsheets.cells import BLANKS, guarded, looks_like_formula

# Excel calls a sheet with many more links than this damaged.
MAX_LINKS = 65_000


class Link(str):
    """An address that Regnal made, and that a reader may click."""


class Verbatim(str):
    """Text for a column in which words such as Unknown and None are not read as an empty cell."""


Cell = str | int | bool | None
Rows = Iterable[list[Cell]]


def _shown(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, Verbatim) and cell.lower() in BLANKS and not looks_like_formula(cell):
        return str(cell)
    return guarded(cell) if isinstance(cell, str) else cell


def as_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_shown, row) for row in rows)
    # Excel reads a file as UTF-8 only if it begins with the mark, which programs that expect ASCII trip over.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    # openpyxl is slow to load, and most commands write no workbook.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, bold = Workbook(write_only=True), Font(bold=True)

    def written(sheet: Any, value: Cell, heading: bool, linked: bool) -> Any:
        if not isinstance(value, str):
            return _shown(value)
        if not value:
            return None
        # A cell has a type here, so what only looks like a formula needs no apostrophe.
        text = value if looks_like_formula(value) and value not in BLANKS else str(_shown(value))
        cell: Any = WriteOnlyCell(sheet, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))
        cell.data_type = "s"
        if looks_like_formula(text):
            cell.quotePrefix = True  # so that it is still text after someone edits it
        if heading:
            cell.font = bold
        if linked:
            cell.hyperlink, cell.style = str(value), "Hyperlink"
        return cell

    for name, lines in sheets.items():
        sheet, rows, links = book.create_sheet(name), list(lines), 0
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows[:200], strict=True), 1):
            widest = max(len(str(cell or "")) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest, 100) + 3
        for row in rows:
            links += sum(isinstance(value, Link) for value in row)
            sheet.append([written(sheet, v, row is rows[0], isinstance(v, Link) and links <= MAX_LINKS) for v in row])
    book.save(file := io.BytesIO())
    return file.getvalue()
