"""A CSV file of places, or of routes."""

from contextlib import suppress
from functools import partial

from application.geography.shapes import Frame
from domain.core.refusals import Refused
from formats.drafts import Upload
from formats.file_limits import ON_A_SERVER
from formats.geography.contents import FilePlace, FileRoute, MapContents, require_few_enough
from formats.geography.coordinates import coordinate, degrees, fit_rows
from formats.reports import ImportReport, Place
from formats.spreadsheets import cells
from formats.spreadsheets.sheets import COMPOUND, ZIP, Sheet, read_sheets, text_in
from formats.spreadsheets.tables import Column, Layout, Row, SheetTable
from formats.spreadsheets.years import Years

# The headings are looked for in this many of a file's first characters.
GLANCE = 20_000
_words, _whole = cells.optional(cells.text), cells.optional(cells.whole)

# A place is named by the first of these that the table has.
NAMES = ("territory", "name", "town", "province")
PLACES: Layout = {
    "territory": Column(_words),
    "name": Column(_words, "place"),
    "town": Column(_words, "burg,city,settlement"),
    "province": Column(_words, "land"),
    "state": Column(_words, "country"),
    "x": Column(cells.optional(coordinate)),
    "y": Column(cells.optional(coordinate)),
    "longitude": Column(cells.optional(partial(degrees, 360)), "lon,lng,long"),
    "latitude": Column(cells.optional(partial(degrees, 90)), "lat"),
    "ground": Column(_words, "terrain"),
    # Azgaar's towns have the word "walls" here, which gives no number.
    "walls": Column(lambda cell: None if cell == "walls" else _whole(cell)),
}
ROUTES: Layout = {
    "from": Column(_words, "territory,origin,start", required=True),
    "to": Column(_words, "destination,end", required=True),
    "days": Column(_whole, "travel time,travel days"),
}
# A table that has one of these lists people, wherever they live.
PEOPLE: Layout = {"people": Column(_words, "sex,gender,born,birth year,age,died,father,mother,parents,spouse")}
# With one of these and no days, from and to mean something else, such as the years of a reign.
NOT_ROUTES: Layout = {"other": Column(_words, "name,title,holder,character,liege,vassal,amount,house,dynasty")}


def _layout_of(sheet: Sheet, upload: Upload) -> Layout | None:
    def has(layout: Layout, *fields: str) -> bool:
        return SheetTable(sheet, layout, upload.mapping).has(*fields)

    if has({**PLACES, **PEOPLE}, "people"):
        return None
    if any(has(PLACES, name, *pair) for name in NAMES for pair in (("x", "y"), ("longitude", "latitude"))):
        return PLACES
    if has(ROUTES, "from", "to") and (has(ROUTES, "days") or not has({**ROUTES, **NOT_ROUTES}, "other")):
        return ROUTES
    return None


def _sheet(text: str) -> Sheet:
    return read_sheets(text.encode(errors="replace"), ON_A_SERVER)[0]


def is_map_table(upload: Upload) -> bool:
    """Whatever cannot be read here is left for the import of rosters to refuse."""
    with suppress(Refused):
        if not upload.content.startswith((ZIP, COMPOUND)):
            text = text_in(upload.content, upload.encoding or "utf-8")
            start = text if len(text) <= GLANCE else text[:GLANCE].rpartition("\n")[0]
            return _layout_of(_sheet(start), upload) is not None
    return False


def read_table(upload: Upload, years: Years, imported: Frame | None, report: ImportReport) -> MapContents:
    sheet = _sheet(text_in(upload.content, upload.encoding or "utf-8"))
    layout = _layout_of(sheet, upload) or PLACES
    table = SheetTable(sheet, layout, upload.mapping)
    if layout is ROUTES:
        rows = [row for row in table.rows(report, years) if not row.spoilt]
        routes = [FileRoute(r.values["from"], r.values["to"], r.values.get("days"), r.at()) for r in rows]
        contents = MapContents(routes=routes)
    else:
        contents = MapContents(_places(table, upload, years, imported, report))
    if unread := [heading.heading for heading in report.headings if not heading.field]:
        report.note(Place(), f"Ignored columns: {', '.join(unread)}.", fatal=False)
    report.headings = []
    return contents


def _places(
    table: SheetTable, upload: Upload, years: Years, imported: Frame | None, report: ImportReport
) -> list[FilePlace]:
    name, in_degrees = next(name for name in NAMES if table.has(name)), not table.has("x", "y")
    axes = {"longitude": "x", "latitude": "y"} if in_degrees else {"x": "x", "y": "y"}
    layout = {field: PLACES[field] for field in (*axes, "state", "ground", "walls")}
    table = SheetTable(table.sheet, {name: PLACES[name]._replace(required=True), **layout}, upload.mapping)
    require_few_enough(len(table.sheet.lines) - 1, "rows")
    rows = table.rows(report, years)
    for row in rows:
        row.values = {axes.get(field, field): value for field, value in row.values.items()}
    fit_rows(rows, report, in_degrees, imported)
    return [_place(row, name) for row in rows if not row.spoilt]


def _place(row: Row, name: str) -> FilePlace:
    values = row.values
    point = (values["x"], values["y"]) if "x" in values else None
    return FilePlace(
        values[name], row.at(), point, values.get("ground"), values.get("walls"), within=values.get("state", "")
    )
