"""What the fields of an action's form can hold, for checking the action before anyone has filled the form in."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from domain.core.actions import Action
from domain.core.fields import FOR_MODERATORS
from domain.core.records import RECORDS
from domain.core.rules import Rules

Input = Mapping[str, Any]


@cache
def _options(kind: type[Action]) -> dict[str, list[dict[str, Any]]]:
    """The schemas of what each of the action's own fields takes."""
    parts = kind.model_json_schema()["properties"]
    return {name: part.get("anyOf", [part]) for name, part in parts.items()}


@cache
def kinds_named_by(kind: type[Action]) -> dict[str, str]:
    """The action's own fields that name one thing, such as a character or a member, each with that thing's kind."""
    options = ((name, option) for name, options in _options(kind).items() for option in options)
    return {name: option["x-ref"] for name, option in options if "x-ref" in option and name not in Action.model_fields}


@cache
def references_of(kind: type[Action]) -> dict[str, str]:
    """The fields that name one record, each with that record's kind."""
    return {name: named for name, named in kinds_named_by(kind).items() if named in RECORDS}


@cache
def fixed_for_players(kind: type[Action]) -> Input:
    """The fields that only a moderator's form has, each with the value that a player's form sends."""
    return {
        name: field.get_default(call_default_factory=True)
        for name, field in kind.model_fields.items()
        if name not in Action.model_fields and field.json_schema_extra == FOR_MODERATORS.json_schema_extra
    }


def choices_for(kind: type[Action], field: str, rules: Rules) -> list[str]:
    """All that a field's list offers, if it has a fixed list of words or of the game's names."""
    options = _options(kind).get(field, ())
    listed = (getattr(rules, each["x-names"]) if "x-names" in each else each.get("enum", ()) for each in options)
    return [choice for choices in listed for choice in choices if isinstance(choice, str)]


@cache
def examples_for(kind: type[Action]) -> dict[str, list[object]] | None:
    """Made-up values for each field that names no record: every choice, the smallest numbers, and some text.

    It is None if the action has a field of any other sort, such as a list.
    """
    examples = {}
    for name, options in _options(kind).items():
        if name not in references_of(kind) and name not in Action.model_fields:
            values = list(map(_examples, options))
            if not all(values):
                return None
            examples[name] = [value for some in values for value in some]
    return examples


def _examples(schema: dict[str, Any]) -> list[object]:
    match schema:
        case {"enum": choices}:
            return list(choices)
        case {"const": only}:
            return [only]
        case {"type": "null"}:
            return [None]
        case {"type": "boolean"}:
            return [False, True]
        case {"type": "string"}:
            return ["An example"]
        case {"type": "integer", "minimum": least} if least >= 0:
            return [least] if least else [0, 1]
    return []
