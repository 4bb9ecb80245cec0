"""An update of the almanac on its ruling's page: each edited cell, as it was and as it was asked to be."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from api.web.page_context import PageContext
from domain.custom_fields.own_fields import OwnField
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from domain.world_import.sheets import SHEETS
from domain.world_import.updating import UpdateAlmanac
from formats.columns import Names, columns_of
from formats.reports import Change
from projections.reading.reader import Reader
from projections.reading.rolls import ActionView

MAX_SHOWN = 500


def _shown(reader: Reader, cell: str, value: Any) -> str:
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    if isinstance(value, list):
        return "; ".join(_shown(reader, cell, each) for each in value)
    if cell in (*LINKS, "spouses", "character", "dynasty"):
        found = reader.get(Dynasty, value) if cell == "dynasty" else reader.get(Character, value)
        return found.name if found else "someone"
    if cell in ("born", "died"):
        return reader.rules.words.year(value)
    return reader.members.get(value, "") if cell == "player" else str(value)


def _cells(reader: Reader, given: dict[str, Any]) -> dict[str, str]:
    plain = {cell: value for cell, value in given.items() if cell not in ("skills", "fields")}
    cells = {cell.replace("_", " "): _shown(reader, cell, value) for cell, value in plain.items()}
    cells |= {reader.rules.skill_name(skill): str(level) for skill, level in given.get("skills", {}).items()}
    for id, value in given.get("fields", {}).items():
        field = reader.get(OwnField, int(id))
        cells[field.name if field else f"field {id}"] = value or ""
    return cells


def _changes(reader: Reader, edits: list[dict[str, Any]]) -> Iterator[Change]:
    for edit in edits:
        name, was, to = (
            _shown(reader, "character", edit["character"]),
            _cells(reader, edit["was"]),
            _cells(reader, edit["to"]),
        )
        for cell in (cell for cell in was | to if was.get(cell) != to.get(cell)):
            yield Change(name, cell, was.get(cell, ""), to.get(cell, ""))


def _changes_to_rows(reader: Reader, rows: list[dict[str, Any]]) -> Iterator[Change]:
    names = Names(reader, reader.members)
    for row in rows:
        sheet = SHEETS[row["sheet"]]
        columns = columns_of(sheet)
        name = ", ".join(columns[cell].shown(value, names) for cell, value in zip(sheet.KEY, row["key"], strict=True))
        for cell in row["to"]:
            was, to = (columns[cell].shown(row[when][cell], names) for when in ("was", "to"))
            yield Change(name, cell.replace("_", " "), was, to)


def edited_cells(context: PageContext, taken: ActionView) -> dict[str, Any] | None:
    if taken.name != UpdateAlmanac.NAME:
        return None
    reader, input = context.reader, taken.input
    every = chain(_changes(reader, input.get("edits", [])), _changes_to_rows(reader, input.get("rows", [])))
    changes = list(islice(every, MAX_SHOWN + 1))
    return {"changes": changes[:MAX_SHOWN], "more": len(changes) > MAX_SHOWN}
