"""The part of an action that the amendment page edits: its usual form, one row of an import, or its input as text."""

from typing import Annotated, Any, NamedTuple

import msgspec
from pydantic import Field, Json
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from api.web.form_edits import FormEdits
from api.web.forms import Field as FormField
from api.web.forms import fields_of, text_of
from api.web.game_fields import in_this_game
from api.web.labels import label
from api.web.page_context import PageContext
from domain.core.actions import Action
from domain.core.fields import Form
from domain.core.refusals import Missing
from domain.disputes.amending import FIXED
from domain.dynasty.skillset import key_of

Input = dict[str, Any]

MAX_ROWS_LISTED = 50
CELLS_LISTED = 4


def _default(field: FieldInfo) -> object:
    return None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))


def _levels(skills: Input | None) -> dict[str, str]:
    return {key_of(name): str(level) for name, level in (skills or {}).items() if level and level != "0"}


class WholeForm:
    def __init__(self, context: PageContext, asked: Action) -> None:
        self.context, self.asked = context, asked
        self.shape: type[Form] = type(asked)
        self.values: Input = context.reader.mask(asked.input())

    def fields(self, values: Input, errors: dict[str, str]) -> list[FormField]:
        fields = self.context.fields(self.asked.NAME, values, errors.items())
        return [field for field in fields if field.name not in FIXED and (field.name != "post" or field.value)]

    def changes(self, typed: Input) -> Input:
        """Only the fields that were edited. One that was emptied goes back to its default."""
        changed = FormEdits(self.shape, self.context.form, self.values, typed).changed
        edited = {path.partition(".")[0] for path in changed}
        # A game's own skills are not in the form's schema.
        if isinstance(self.values.get("skills") or typed.get("skills"), dict):
            edited |= {"skills"} if _levels(self.values.get("skills")) != _levels(typed.get("skills")) else set()
        fields = self.shape.model_fields
        return {name: typed.get(name, _default(field)) for name, field in fields.items() if name in edited}


class OneRow(WholeForm):
    def __init__(self, context: PageContext, asked: Action, place: str) -> None:
        """`place` is the row's path in the input, such as `people.3`."""
        super().__init__(context, asked)
        self.sheet, _, index = place.partition(".")
        rows = _sheets(asked).get(self.sheet, [])
        if index not in map(str, range(len(rows))):
            raise Missing("not_found", "That action has no such row. Go back and choose one from its list.")
        self.index = int(index)
        self.shape, self.values = type(rows[self.index]), self.values[self.sheet][self.index]

    def fields(self, values: Input, errors: dict[str, str]) -> list[FormField]:
        own = {path.removeprefix(f"{self.sheet}.{self.index}."): error for path, error in errors.items()}
        fields = fields_of(self.shape, values, own, self.context.picked)
        return in_this_game(self.shape, fields, values, own, self.context.reader.as_of(None).rules)

    def changes(self, typed: Input) -> Input:
        rows = self.asked.input()[self.sheet]
        if "_leave_out" in self.context.form:
            del rows[self.index]
        else:
            rows[self.index] |= super().changes(typed)
        return {self.sheet: rows}


class _Text(Form):
    input: Annotated[Json[dict[str, Any]], Field(json_schema_extra={"maxLength": 1_000_000})]
    """This action has no form, so it is shown as JSON. Change the values that were wrong, and leave the rest."""


class AsText(WholeForm):
    def __init__(self, context: PageContext, asked: Action) -> None:
        super().__init__(context, asked)
        self.shown = {name: value for name, value in self.values.items() if name not in FIXED}
        self.shape, self.values = _Text, {"input": msgspec.json.format(msgspec.json.encode(self.shown)).decode()}

    def fields(self, values: Input, errors: dict[str, str]) -> list[FormField]:
        return fields_of(self.shape, values, errors, self.context.picked)

    def changes(self, typed: Input) -> Input:
        return {name: value for name, value in _Text.parse(typed).input.items() if value != self.shown.get(name)}


def _sheets(asked: Action) -> dict[str, list[Form]]:
    """The lists of rows in an action that is too large for a form."""
    lists = {name: getattr(asked, name) for name in type(asked).model_fields} if asked.FORMLESS else {}
    return {name: rows for name, rows in lists.items() if isinstance(rows, list) and rows and isinstance(rows[0], Form)}


def amendable(context: PageContext, asked: Action, row: str) -> WholeForm | None:
    """The part of the action to edit, or None if a row must be chosen first."""
    if _sheets(asked):
        return OneRow(context, asked, row) if row else None
    return AsText(context, asked) if asked.FORMLESS else WholeForm(context, asked)


class ListedRow(NamedTuple):
    place: str
    heading: str
    cells: str


def rows_holding(context: PageContext, asked: Action, words: str) -> list[ListedRow]:
    input, found = context.reader.mask(asked.input()), []
    for sheet in _sheets(asked):
        for index, row in enumerate(input[sheet]):
            cells = [text_of(cell) for cell in row.values() if isinstance(cell, str | int)]
            if words.strip().casefold() in " ".join(cells).casefold():
                # An id that Regnal made up for the row only repeats its other cells.
                cells = cells[1:] if str(row.get("ref")).startswith(f"{row.get('name')}, ") else cells
                heading = f"{label(sheet, type(asked))}, row {index + 1:,}"
                found.append(ListedRow(f"{sheet}.{index}", heading, ", ".join(cells[:CELLS_LISTED])))
    return found
