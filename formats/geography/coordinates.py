"""Fitting a table's coordinates to the atlas, whose own run from 0 to 1000."""

import re

from application.geography.shapes import USUAL_HEIGHT, USUAL_WIDTH, Frame, Point
from domain.geography.places import SPAN
from formats.reports import ImportReport, Place
from formats.spreadsheets import cells
from formats.spreadsheets.tables import Row

_DEGREES = re.compile(r"([+-]?\d{1,3}(?:[.,]\d+)?) ?°? ?([NSEW]?)", re.IGNORECASE)
_DECIMAL = re.compile(r"[+-]?\d{1,12}(\.\d+)?")


def coordinate(cell: str) -> float:
    if not _DECIMAL.fullmatch(number := cells.amount(cell)):
        raise ValueError(f"{cell} is not a number.")
    return float(number)


def degrees(most: int, cell: str) -> float:
    """No angle is in the thousands, so a comma here is always a decimal comma."""
    found = _DEGREES.fullmatch(cell.replace("−", "-"))
    if not found or abs(angle := float(found[1].replace(",", "."))) > most:
        raise ValueError(f"{cell} is not a number of degrees from -{most} to {most}, such as 51.5.")
    return -abs(angle) if found[2].upper() in ("S", "W") else angle


def _inside(points: list[Point]) -> bool:
    return all(0 <= number <= SPAN for point in points for number in point)


def _fitted(given: list[tuple[float, float]], in_degrees: bool, imported: Frame | None) -> tuple[list[Point], str]:
    """The points on the atlas, and a sentence on what was done to them, if anything was."""
    rounded = [(round(x), round(y)) for x, y in given]
    if not given or (not in_degrees and rounded == given and _inside(rounded)):
        return rounded, ""
    if imported and imported.in_degrees == in_degrees and _inside(on_map := [imported.place(*each) for each in given]):
        return on_map, "The coordinates were taken to be those of the imported map."
    if not in_degrees and _inside(rounded):
        return rounded, "The coordinates were rounded to whole numbers."
    frame = Frame.around(given, upwards=in_degrees, in_degrees=in_degrees).widened_to(USUAL_WIDTH / USUAL_HEIGHT)
    note = f"The coordinates were scaled and rounded to fit the atlas, which runs from 0 to {SPAN}."
    return [frame.place(*each) for each in given], note


def fit_rows(rows: list[Row], report: ImportReport, in_degrees: bool = False, imported: Frame | None = None) -> None:
    """Change each row's x and y into the atlas's own. `imported` is the frame of the campaign's imported map."""
    for row in (row for row in rows if len(row.values.keys() & {"x", "y"}) == 1 and not row.spoilt):
        report.note(row.at("y" if "x" in row.values else "x"), "Give both coordinates, or neither.")
        row.spoilt.update("xy")
    located = [row for row in rows if row.values.keys() >= {"x", "y"}]
    points, note = _fitted([(row.values["x"], row.values["y"]) for row in located], in_degrees, imported)
    for row, (x, y) in zip(located, points, strict=True):
        row.values |= {"x": x, "y": y}
    if note:
        report.note(Place(located[0].sheet), note, fatal=False)
