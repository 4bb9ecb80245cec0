"""Leaving out of a form the choices that the rules would refuse."""

from collections.abc import Mapping
from typing import Any

from api.web.forms import Field, schema_of
from application.form_inputs import Input, choices_for, references_of
from application.obstacles import Obstacle, obstacles_to
from domain.core.actions import ACTIONS
from projections.reading.reader import Reader

LEFT_OUT = "Choices that you cannot use now are left out."


def records_named(action: str, given: Mapping[str, Any]) -> Input:
    """A link's other values only fill in its form, where they can be changed."""
    kind = ACTIONS[action]
    named: dict[str, Any] = {field: given[field] for field in references_of(kind) if type(given.get(field)) is int}
    for field in (name.removesuffix(".0") for name in given if name.endswith(".0")):
        schema = schema_of(kind)["properties"][field]
        if "x-ref" in schema["items"] and schema.get("minItems", 1) == 1:
            named[field] = [given[f"{field}.0"]]
    return named


def _is_needed(reader: Reader, action: str, named: Input, field: Field) -> bool:
    """Whether the field may be left empty by some, and not by this viewer."""
    return "" in dict(field.choices) and obstacles_to(reader, action, [{**named, field.name: None}])[0] is not None


def sift(reader: Reader, action: str, fixed: Input, filled: Input, fields: list[Field]) -> Obstacle | None:
    """Takes the refused choices out of `fields`, and gives what would refuse the form whatever is chosen in it.

    What is `filled` in stays on offer, so that a form never changes a value by itself.
    """
    kind, named, possible = ACTIONS[action], records_named(action, fixed), False
    for field in fields:
        is_record = field.name in references_of(kind)
        listed = (value for value, _ in field.choices if value)
        values = [value for value in listed if is_record or value in choices_for(kind, field.name, reader.rules)]
        if not values:
            continue
        inputs: list[Input] = [{**named, field.name: int(value) if is_record else value} for value in values]
        obstacles = obstacles_to(reader, action, inputs)
        if all(obstacles) and field.required:
            return obstacles_to(reader, action, [named])[0] or obstacles[0]
        refused = {value for value, obstacle in zip(values, obstacles, strict=True) if obstacle}
        if not (is_record or field.required or all(obstacles)) and _is_needed(reader, action, named, field):
            refused.add("")
        refused -= {field.value} if field.name in filled else set()
        field.choices = [choice for choice in field.choices if choice[0] not in refused]
        if refused and not is_record:
            field.hint = f"{field.hint} {LEFT_OUT}".strip()
        possible |= not all(obstacles)
    return None if possible else obstacles_to(reader, action, [named])[0]
