"""Rows as a file that a spreadsheet opens. Text never becomes a formula."""

import csv
import io
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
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


def _as_text(cell: str) -> str:
    """A cell has a type here, so what only looks like a formula needs no apostrophe."""
    return str(cell if looks_like_formula(cell) and cell not in BLANKS else _shown(cell))


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    # It is slow to load, and most commands write no workbook.
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    book = Workbook(file := io.BytesIO(), {"in_memory": True})

    @cache
    def style(heading: bool, quoted: bool) -> Any:
        """A quoted cell is still text after someone edits it."""
        return book.add_format({"bold": heading, "quote_prefix": quoted}) if heading or quoted else None

    @lru_cache(10_000, typed=True)  # most of a sheet's words are in it many times
    def styled(cell: str | bool, heading: bool) -> tuple[str, Any]:
        text = _as_text(cell) if isinstance(cell, str) else str(_shown(cell))
        return text, style(heading, looks_like_formula(text))

    for name, lines in sheets.items():
        sheet, rows, links = book.add_worksheet(name), list(lines), 0
        sheet.freeze_panes(1, 0)
        for number, column in enumerate(zip(*rows[:200], strict=True)):
            sheet.set_column(number, number, min(max(len(str(cell or "")) for cell in column), 100) + 3)
        for line, row in enumerate(rows):
            for number, cell in enumerate(row):
                if cell is None or cell == "":
                    continue
                if type(cell) is Link and (links := links + 1) <= MAX_LINKS:
                    sheet.write_url(line, number, str(cell))
                elif isinstance(cell, str | bool):
                    sheet.write_string(line, number, *styled(cell, line == 0))
                else:
                    sheet.write_number(line, number, cell)
    book.close()
    return file.getvalue()
