"""Files that are no roster, named for what they are so that they are not misread as one."""

import re
from collections.abc import Collection

from domain.core.sheets import PositionRow
from domain.world_import.sheets import SHEETS
from formats.columns import layout_of
from formats.decoding import unreadable
from formats.reports import ImportReport, Place
from formats.spreadsheets.cells import key
from formats.subjects import subjects

_BEGINNINGS = {
    "a JSON file": rb'(\[\s*)*\{\s*(\}|"[^"\n]*"\s*:)|\[\s*\[\s*["\d]|\[\s*"[^"\n]*"\s*[,\]]',
    "a web page or an XML file": rb"(?i)<(\?xml|!doctype|html|table|svg)\b",
    "a PDF file": rb"%PDF-",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
}
_OF_PEOPLE = {"sex", "born", "age", "died", "father", "mother", "parents", "spouse"}


def refuse_other_formats(content: bytes) -> None:
    start = content[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    for kind, beginning in _BEGINNINGS.items():
        if re.match(beginning, start):
            raise unreadable(
                f"This is {kind}, which cannot be imported. Give a table (CSV, Markdown, xlsx or ods), a family "
                "tree (GEDCOM) or a map (GeoJSON, or Azgaar's full JSON)."
            )


def _fits(sheet: type[PositionRow], read: set[str], ignored: set[str]) -> bool:
    """The table has all that the sheet needs, and what it has beyond a roster's columns is more than chance."""
    spellings = [
        (set(map(key, (field, *column.headings.split(",")))), column.required)
        for field, column in layout_of(sheet).items()
    ]
    complete = all(names & (read | ignored) for names, required in spellings if required)
    return complete and sum(1 + required for names, required in spellings if names & ignored) > 1


def note_other_tables(report: ImportReport, mapped: Collection[str]) -> None:
    """For the sheet that was taken as the people's. The columns that a moderator has mapped are not questioned."""
    columns = [heading for heading in report.headings if heading.sheet == report.sheet]
    if any(column.field in _OF_PEOPLE for column in columns):
        return
    read = {key(column.heading) for column in columns if column.field}
    ignored = {key(column.heading) for column in columns if not column.field} - {"", *map(key, mapped)}
    fitting = [sheet for sheet in SHEETS.values() if sheet.CALLED and _fits(sheet, read, ignored)]
    look_alikes = (kind for subject in subjects() for kind in subject.look_alikes)
    if found := next((kind for kind in look_alikes if ignored & kind.headings or kind.sheet in fitting), None):
        what, advice = found.what, found.advice
    elif fitting:
        name = fitting[0].sheet_name()
        what, advice = name.lower(), f"Put it in the sheet {name} of a workbook."
    else:
        return
    report.note(
        Place(report.sheet),
        f"This looks like a table of {what}, and not of people. {advice} If it does list people, add a column for "
        "their sex or age, or map its other columns to ignore.",
    )
