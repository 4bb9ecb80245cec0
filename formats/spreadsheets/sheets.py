"""A file's bytes as sheets of text, whatever program saved them."""

import csv
import io
import re
import subprocess
import sys
import zipfile
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from msgspec import json

from domain.core.refusals import TooLarge
from formats.decoding import imported_text, unreadable
from formats.file_limits import FileLimits
from formats.spreadsheets import unpacking
from formats.spreadsheets.cells import tidy
from formats.spreadsheets.decimals import StoredNumber
from formats.spreadsheets.markdown_tables import markdown_rows

MAX_FILE = 20_000_000
MIN_MEMORY = 160 * 2**20
MAX_SECONDS = 60
# For a title, headings and a foot.
SPARE_ROWS = 100
MAX_COLUMNS = 256
SEPARATORS = ",;\t|"
# How far down a sheet its headings are looked for.
PREAMBLE = 50
# How xlsx and ods files begin, and how the older xls does.
ZIP, COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# Under the headings of a table that is not quite Markdown.
_RULED_LINE = re.compile(r"[>| ]*:?-+:? *(?:\|[| ]*:?-+:? *)+[| ]*")


class SheetRow(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    # Empty for a text file.
    name: str
    # Only those with something in them.
    lines: list[SheetRow]
    markdown: bool = False
    # The text around its Markdown tables, by line number.
    other_text: Mapping[int, str] = {}
    # A hidden sheet has no lines.
    hidden: bool = False


def check_size(content: bytes) -> None:
    if len(content) > MAX_FILE:
        message = (
            f"The file is over the limit of {MAX_FILE // 10**6} MB. Remove what you do not need, or split the file."
        )
        raise TooLarge("too_large", message, "file")
    if not content.strip():
        raise unreadable("The file is empty.")


def text_in(content: bytes, encoding: str | None = None) -> str:
    return imported_text(content, encoding, "Save the table as an xlsx file in your spreadsheet, and import that.")


def read_sheets(content: bytes, limits: FileLimits) -> list[Sheet]:
    if not content.startswith((ZIP, COMPOUND)):
        return [_text_sheet(text_in(content), limits)]
    sheets = []
    for name, rows in _unpacked(content, limits).items():
        sheets.append(sheet := Sheet(tidy(name), [], hidden=rows is None))
        for number, cells in rows or ():
            _keep(sheet.lines, number, [c if isinstance(c, str) else StoredNumber(c) for c in cells], limits)
    if sum(len(sheet.lines) for sheet in sheets) > limits.rows:
        raise limits.passed(f"The sheets together are over the limit of {limits.rows:,} rows.")
    return [sheet for sheet in sheets if sheet.lines or sheet.hidden]


def _text_sheet(text: str, limits: FileLimits) -> Sheet:
    if max(map(text.count, "\r\n")) > limits.cells:
        raise _too_many_rows(limits)
    rows, other_text = markdown_rows(text, limits)
    if not rows:
        return Sheet("", _csv_lines(text, limits))
    sheet = Sheet("", [], True, other_text)
    for number, cells in rows:
        _keep(sheet.lines, number, cells, limits)
    return sheet


def _unpacked(content: bytes, limits: FileLimits) -> unpacking.Sheets:
    damaged = unreadable("The file is damaged, has a password, or is not a spreadsheet. Save it again as xlsx or ods.")
    most = f"{limits.unpacked // 10**6} MB, {limits.cells:,} cells or {limits.characters:,} characters"
    message = f"The spreadsheet unpacks to more than the limit of {most}. Look for a stray cell far from the rest."
    huge = limits.passed(message)
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(ZIP) else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise damaged from None
    if (size := sum(part.file_size for part in parts) or len(content)) > limits.unpacked:
        raise huge
    try:
        bounds = min(MIN_MEMORY + 20 * size, limits.memory), limits.cells, limits.characters
        command = [sys.executable, "-P", unpacking.__file__, *map(str, bounds)]
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise huge from None
    if done.returncode:
        raise damaged if done.returncode == unpacking.UNREADABLE else huge
    return json.decode(done.stdout, type=unpacking.Sheets)


def _separator(text: str) -> str:
    """The one that cuts most of the first rows into the same number of cells."""

    def evenness(separator: str) -> tuple[int, int]:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in islice(rows, PREAMBLE) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(SEPARATORS, key=evenness)


def _csv_lines(text: str, limits: FileLimits) -> list[SheetRow]:
    if text.count(separator := _separator(text)) > limits.cells:
        raise limits.passed(f"The file is over the limit of {limits.cells:,} cells, counting the empty ones.")
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    lines: list[SheetRow] = []
    number = 1
    try:
        for cells in rows:
            if not _RULED_LINE.fullmatch("|".join(cells)):
                _keep(lines, number, cells, limits)
            number = rows.line_num + 1
    except csv.Error as error:
        raise unreadable(f"Line {number} cannot be read as CSV: {error}. Look for a stray quotation mark.") from None
    return lines


def _keep(lines: list[SheetRow], number: int, cells: list[str], limits: FileLimits) -> None:
    if any(map(str.strip, cells[MAX_COLUMNS:])):
        message = f"Line {number} is over the limit of {MAX_COLUMNS} columns. Remove the columns that you do not need."
        raise TooLarge("too_large", message, "file")
    if any(map(str.strip, cells)):
        lines.append(SheetRow(number, cells[:MAX_COLUMNS]))
    if len(lines) > limits.people + SPARE_ROWS:
        raise _too_many_rows(limits)


def _too_many_rows(limits: FileLimits) -> TooLarge:
    return limits.passed(f"The sheet is over the limit of {limits.people:,} rows.")
