"""Finding the table in a sheet, and reading its cells by what their headings mean."""

import re
import shlex
from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from formats.reports import Heading, ImportReport, Place
from formats.spreadsheets import cells
from formats.spreadsheets.decimals import StoredNumber, decimal_marks, is_doubtful, settled
from formats.spreadsheets.sheets import PREAMBLE, Sheet, SheetRow
from formats.spreadsheets.years import Years

# What a column can be mapped to, besides a field.
IGNORE, NEW_FIELD = "ignore", "new field"
# An export's links to its rolls. The rolls stay with the log, so there is nothing in them to read.
ROLL_HEADINGS = ("birth roll", "death roll")
_ROLL_LINK = re.compile(r"(\S*/c/[\w-]+/rolls/\d+)?")
# Says where the log stood when a moderator exported the row. Only an update reads it.
EXPORT_MARK = "export mark"
MARK = re.compile(r"(?P<export>at-(?P<position>\d{1,9})-[0-9a-f]{8})(?:-(?P<player>[0-9a-f]{6}))?")
# A line above the headings with more cells than this is more than a title.
MAX_TITLE_CELLS = 2
_TOTALS = ("total", "totals", "subtotal", "grand total")
# The number may be in the same cell, as in "Total: 7" or "Total 7 people".
_TOTAL = re.compile(rf"({'|'.join(_TOTALS)})[: ]*(\d.*)?")
_STRUCK_OUT = re.compile(r"~~(.+?)~~")


class Column(NamedTuple):
    read: Callable[[str], Any]
    # Other headings that people give it, separated by commas.
    headings: str = ""
    required: bool = False
    # Its line breaks are kept.
    whole_text: bool = False
    # People often mean something else by its heading.
    vague: bool = False
    # It lists several things, which may have a line each.
    several: bool = False


Layout = Mapping[str, Column]


def how_to_remap(heading: str) -> str:
    return (
        f"If the column means something else, map it to {IGNORE}, {NEW_FIELD} or another field "
        f"(--map {shlex.quote(f'{heading}={IGNORE}')}, or “What the columns mean” on the page)."
    )


@dataclass
class Row:
    sheet: str
    line: int
    headings: Mapping[str, str]
    # Only the cells that hold something and could be read.
    values: dict[str, Any] = field(default_factory=dict)
    # The fields whose cells could not be.
    spoilt: set[str] = field(default_factory=set)
    # For a person in a family tree.
    record: str = ""
    # The cells that gave a year, as they were typed. `Years.days` finds the month and day in them.
    dates: dict[str, str] = field(default_factory=dict)
    # The text between this row and the one before it in a Markdown file, by line number.
    text_above: dict[int, str] = field(default_factory=dict)

    def at(self, *fields: str) -> Place:
        """The cell of the first of these fields that the sheet has."""
        column = next((self.headings[name] for name in fields if name in self.headings), "")
        return Place(self.sheet, self.line, column, self.record)


class SheetTable:
    def __init__(self, sheet: Sheet, layout: Layout, mapping: Mapping[str, str]) -> None:
        self.sheet, self._layout = sheet, layout
        fields = {cells.key(name): name for name in layout} | {IGNORE: IGNORE}
        wanted = ((cells.key(heading) or heading, cells.key(name)) for heading, name in mapping.items())
        self._mapping = {heading: fields[name] for heading, name in wanted if name in fields}
        self._usual = {
            cells.key(heading) or heading: name
            for name, column in layout.items()
            for heading in filter(None, column.headings.split(","))
        } | {cells.key(name): name for name in layout}
        self._known = self._mapping.keys() | self._usual.keys()
        self._header = max(sheet.lines[:PREAMBLE], key=self._likeness, default=SheetRow(1, []))
        self._body = [line for line in sheet.lines if line.number > self._header.number]
        self._spelt = {cell.strip().casefold() for cell in self._header.cells}
        self._decimal_marks: dict[int, set[str]] = {}
        self.recognised = self._likeness(self._header)[0]

    @property
    def headings(self) -> Row:
        """The row that they are in, with each as it is spelt there, by its key."""
        spelt = {cells.key(heading) or heading: heading for heading in map(cells.tidy, self._header.cells)}
        return Row(self.sheet.name, self._header.number, spelt)

    def has(self, *fields: str) -> bool:
        return set(fields) <= set(map(self._meaning, self._header.cells))

    def _meaning(self, heading: str) -> str | None:
        heading = heading if (cells.key(heading) or heading.strip()) in self._known else cells.plain(heading)
        key = cells.key(heading) or heading.strip()
        if key in self._mapping:
            return self._mapping[key] if self._mapping[key] in self._layout else None
        return self._usual.get(key) or self._usual.get(cells.key(re.sub(r"\(.*\)", "", heading)))

    def _likeness(self, line: SheetRow) -> tuple[int, int]:
        """The most known headings wins, and failing any, the most cells."""
        known = len(set(map(self._meaning, line.cells)) - {None})
        filled = sum(bool(cell.strip()) for cell in line.cells)
        return (known, 0) if known > 1 else (known, filled) if filled == known else (0, filled)

    def rows(self, report: ImportReport, years: Years) -> list[Row]:
        columns = self._columns(report)
        headings = {name: cells.tidy(self._header.cells[index]) for name, index in columns.items()}
        if missing := [name for name, column in self._layout.items() if column.required and name not in columns]:
            advice = "Add that heading, or say which of your columns means it."
            message = f"No column is headed {' or '.join(missing)}. {advice}"
            report.note(Place(self.sheet.name, self._header.number), message)
            return []
        self._note_what_lies_outside(report)
        read = (self._row(line, columns, headings, report, years) for line in self._body)
        rows = [row for row in read if row]
        lines = [row.line for row in rows]
        for number, text in self.sheet.other_text.items():
            if (below := bisect(lines, number)) < len(rows):
                rows[below].text_above[number] = text
        return rows

    def _note_what_lies_outside(self, report: ImportReport) -> None:
        if between := [number for number in self.sheet.other_text if number > self._header.number]:
            message = f"Text outside the tables is not imported ({len(between):,} lines)."
            report.note(Place(line=between[0]), message, fatal=False)
        above = self.sheet.lines[: len(self.sheet.lines) - len(self._body) - 1]
        if other := next((line for line in above[:-1] if self._likeness(line)[0] > 1), None):
            self._note_second_table(other, report)
        elif wide := [line for line in above if sum(bool(cell.strip()) for cell in line.cells) > MAX_TITLE_CELLS]:
            message = f"This is above the headings on line {self._header.number}, and is not imported."
            report.note(Place(self.sheet.name, wide[0].number), message, fatal=False)

    def _note_second_table(self, line: SheetRow, report: ImportReport) -> None:
        message = (
            f"This begins a table whose headings differ from those on line {self._header.number}. Give both the same "
            "columns in the same order, or import them one at a time."
        )
        report.note(Place(self.sheet.name, line.number), message)

    def _columns(self, report: ImportReport) -> dict[str, int]:
        columns: dict[str, int] = {}
        for index, heading in enumerate(map(cells.tidy, self._header.cells)):
            below = (cells.tidy(line.cells[index]) for line in self._body if index < len(line.cells))
            name, example = self._meaning(heading), next(filter(None, below), "")
            if heading in ROLL_HEADINGS and heading not in self._mapping and _ROLL_LINK.fullmatch(example):
                continue
            if not name and MARK.fullmatch(example):
                continue
            place = Place(self.sheet.name, self._header.number, heading or f"number {index + 1}")
            if name in columns:
                other = self._header.cells[columns[name]].strip()
                report.note(place, f"This and {other} both mean {name}. Map one to {IGNORE}, or remove it.")
            elif name:
                columns[name] = index
            if heading:
                report.headings.append(Heading(self.sheet.name, heading, name, example[:60]))
            elif example:
                report.note(place, "It has no heading, and is ignored.", fatal=False)
        return columns

    def _row(
        self, line: SheetRow, columns: dict[str, int], headings: dict[str, str], report: ImportReport, years: Years
    ) -> Row | None:
        row = Row(self.sheet.name, line.number, headings)
        if self._has_only_headings(line):
            if self._same_headings(line):
                report.note(row.at(), "This repeats the headings, and is skipped.", fatal=False)
            else:
                self._note_second_table(line, report)
            return None
        typed = {name: self._cell(line, name, index) for name, index in columns.items() if index < len(line.cells)}
        if why := self._not_a_row(line, typed):
            report.note(row.at(), f"{why}, and is skipped.", fatal=False)
            return None
        if not self.sheet.name and any(map(str.strip, line.cells[len(self._header.cells) :])):
            mend = "Put a \\ before a bar in a cell." if self.sheet.markdown else "Put quotes around text with a comma."
            report.note(row.at(), f"It has more cells than there are headings. {mend}")
        for name in columns:
            column = self._layout[name]
            try:
                if (cell := typed.get(name)) and (value := column.read(cell)) is not None:
                    if type(value) is cells.Dated:
                        row.dates[name], value = value, years.read(value, row.at(name))
                    row.values[name] = value
                elif column.required:
                    raise ValueError("This cannot be empty.")
            except ValueError as error:
                guessed = column.vague and cells.key(headings[name]) not in self._mapping
                report.note(row.at(name), f"{error} {how_to_remap(headings[name])}" if guessed else str(error))
                row.spoilt.add(name)
        return row

    def _cell(self, line: SheetRow, name: str, index: int) -> str:
        cell = as_saved = line.cells[index]
        if self._layout[name].whole_text:
            cell = cell.strip()
        else:
            lines = cells.plain(cell).splitlines() if self._layout[name].several else [cell]
            cell = "\n".join(tidied for each in lines if (tidied := cells.tidy(cells.plain(each))))
            # A line through a name marks a death, and through anything else says nothing more.
            struck = "~~" in cell and name != "name" and (self.sheet.markdown or "~~" not in as_saved)
            cell = _STRUCK_OUT.sub(r"\1", cell) if struck else cell
        if not is_doubtful(cell):
            return cell
        if index not in self._decimal_marks:
            self._decimal_marks[index] = decimal_marks(row.cells[index] for row in self._body if index < len(row.cells))
        return settled(cell, {"."} if isinstance(as_saved, StoredNumber) else self._decimal_marks[index])

    def _has_only_headings(self, line: SheetRow) -> bool:
        filled = {cell.strip().casefold() for cell in line.cells} - {""}
        if line.cells == self._header.cells or (len(filled) > 1 and filled <= self._spelt):
            return True
        return len(filled & self._spelt) > 1 and all(map(self._meaning, filled))

    def _same_headings(self, line: SheetRow) -> bool:
        pairs = zip(line.cells, self._header.cells, strict=False)
        return all(self._meaning(own) == self._meaning(first) for own, first in pairs if own.strip())

    def _not_a_row(self, line: SheetRow, typed: dict[str, str]) -> str | None:
        first = next(filter(None, map(str.strip, line.cells)))
        if line is self._body[-1] and (cells.key(first) in (*_TOTALS, "sum") or first == "```"):
            return "This is the table's foot"
        if _TOTAL.fullmatch(first.casefold()) and not typed.get("sex"):
            return "This is a total"
        return None if any(typed.values()) else "This has nothing in any column that is read"
