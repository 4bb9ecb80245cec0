"""The reference of the sheets and columns that an import accepts."""

from collections.abc import Iterator

from api.help.references.imported_files import CELLS, FAMILY_TREES, LIMITS
from api.help.references.schemas import Schema, Shapes, sentence
from api.help.references.writing import Reference, code, entry, heading, page, series, text
from domain.core.sheets import PositionRow
from formats.columns import TypedColumn, columns_of
from formats.layouts import PEOPLE_SHEETS, person_columns, sheets_in_play
from formats.person_columns import PersonColumn
from formats.subjects import subjects

INTRODUCTION = """# Sheets and columns

A workbook has one sheet for each kind of thing that it brings into a campaign. This page lists the sheets and their
columns, and then says how family trees and maps are read. [Moving a game in](moving-in.md) explains how to import them.

Capital letters make no difference in the name of a sheet or a column, and neither does the order of the columns. You
can leave out any sheet, and any column that is not required. Hidden sheets are not read. A text file must be UTF-8,
unless you choose its encoding. A row for something that has ended, such as a war, is skipped with a warning."""

PEOPLE = """All the people must be in one sheet. If you keep a tab for each house, give each tab a House column. Then
import the file once for each tab, choosing it under **Sheet with the people**.

Give skills in one column `skills`, as in `Melee 3, Spy 2`, or give each skill a column of its own. Each of your own
fields can have a column too. If Regnal has a column of that name, head yours `field: NAME`."""


def _also(introduction: str, names: list[str]) -> str:
    return f"{introduction} {series(map(code, names))}." if any(names) else ""


def _other_headings(headings: str) -> str:
    return _also("It can also be headed", headings.split(","))


def _person_column(name: str, column: PersonColumn) -> str:
    required = "Required." if column.reading.required else ""
    several = "It can list several." if column.reading.several else ""
    fixed = f"An update cannot change it. {text(column.instead)}" if column.instead else ""
    headings = _other_headings(column.reading.headings)
    return entry(name.replace("_", " "), required, text(column.about), several, headings, fixed)


def _holds(column: TypedColumn, shapes: Shapes, schema: Schema) -> str:
    """A cell is not JSON, so some types are written in another way than the schema says."""
    declared = column.declared
    if declared.read:
        return ""
    if column.choices:
        return f"{'Any' if column.is_list else 'One'} of {series(map(code, column.choices))}."
    if declared.names or column.is_player:
        kind = declared.names.KIND.replace("_", " ") if declared.names else "player"
        called = "id in the People sheet" if kind == "character" else "name"
        return f"{'Each' if column.is_list else 'The'} {kind}'s {called}."
    if column.is_year:
        return "A year."
    if column.is_list:
        return "A list of names."
    shape = shapes.options(schema)[0]
    unit = " It is a percentage." if declared.written_as == "percent" else ""
    return "Yes or no." if shape.get("type") == "boolean" else sentence(shapes.takes(shape)) + unit


def _columns(sheet: type[PositionRow]) -> Iterator[str]:
    shapes = Shapes(sheet.model_json_schema())
    for name, column in columns_of(sheet).items():
        schema = shapes.whole["properties"][name]
        yield entry(
            name.replace("_", " "),
            "Required." if column.for_reading.required else "",
            text(schema.get("description", "")),
            _holds(column, shapes, schema),
            _other_headings(column.declared.headings),
            "An update can change it." if column.declared.change else "",
        )


def _blocks() -> Iterator[str]:
    own_name, *other_names = PEOPLE_SHEETS.split(",")
    yield INTRODUCTION
    yield heading(2, own_name, "people")
    yield f"One row for each character. {_also('The sheet can also be called', other_names)}"
    yield PEOPLE
    yield "\n".join(_person_column(name, column) for name, column in person_columns().items())
    yield CELLS
    for key, sheet in sheets_in_play().items():
        own_name, *other_names = sheet.CALLED.split(",")
        module = f"It needs the module {sheet.MODULE.title}." if sheet.MODULE else ""
        yield heading(2, text(own_name), key)
        yield f"{text(sheet.GUIDE)} {module} {_also('The sheet can also be called', other_names)}"
        yield "\n".join(_columns(sheet))
    yield from (subject.guide for subject in subjects())
    yield from (FAMILY_TREES, LIMITS)


REFERENCE = Reference("sheets", lambda: page(_blocks()))
