"""An order in words, made from its action's `PHRASE`."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from domain.core.action_labels import label_of
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from domain.core.words import Words
from domain.orders.records import Terms
from projections.reading import names
from projections.reading.reader import Reader

_NOT_SHOWN = ("on_behalf_of", "post", "luck")
_PART = re.compile(r"\[[^\]]*\]|[^\[]+")


class _Field(NamedTuple):
    label: str
    default: Any
    # The kind of record, if it names any.
    kind: str | None
    # What each of its choices is called, if it has choices.
    choices: dict[str, str]


def _schemas_in(schema: dict[str, Any], whole: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "$ref" in schema:
        schema = whole["$defs"][schema["$ref"].rpartition("/")[2]]
    yield schema
    items = [schema["items"]] if "items" in schema else []
    for inner in (*schema.get("anyOf", ()), *items, *schema.get("properties", {}).values()):
        yield from _schemas_in(inner, whole)


@cache
def _fields(action: str) -> dict[str, _Field]:
    def label(name: str) -> str:
        return ACTIONS[action].LABELS.get(name, name.replace("_", " "))

    def field(name: str, schema: dict[str, Any]) -> _Field:
        inner = list(_schemas_in(schema, whole))
        kind = next((each["x-ref"] for each in inner if "x-ref" in each), None)
        choices = {str(choice): label(str(choice)) for each in inner for choice in each.get("enum", ())}
        return _Field(label(name), schema.get("default"), kind, choices)

    whole = ACTIONS[action].model_json_schema()
    return {name: field(name, schema) for name, schema in whole["properties"].items() if name not in _NOT_SHOWN}


def _entries(entries: dict[str, Any], words: Words) -> list[str]:
    """Such as goods with their amounts, or a modifier with its reason."""
    if all(isinstance(amount, int) for amount in entries.values()):
        return [words.money(n) if name == "money" else f"{n:,} {name}" for name, n in entries.items() if n]
    return [f"{name} {value}" for name, value in entries.items() if value]


def _said(value: Any, field: _Field, words: Words) -> list[str | Mention]:
    if isinstance(value, dict) and field.kind:  # such as a follower with their shares
        rest = (f" ({name}: {inner})" for name, inner in value.items() if name != field.kind)
        return [Mention(field.kind, value[field.kind]), *rest]
    if isinstance(value, dict):
        value = _entries(value, words)
    if isinstance(value, list):
        joints = ["", *[", "] * (len(value) - 2), " and "]
        joined = zip(joints, value, strict=False)
        return [word for joint, each in joined for word in (joint, *_said(each, field, words))]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if field.kind:
        return [Mention(field.kind, value)]
    return [f"{value:,}" if isinstance(value, int) else field.choices.get(value, str(value))]


def _telling(terms: Terms, words: Words) -> Iterator[str | Mention]:
    fields, phrase = _fields(terms.action), ACTIONS[terms.action].PHRASE or label_of(terms.action)
    values = {name: terms.input.get(name, field.default) for name, field in fields.items()}
    given = [name for name, value in values.items() if value not in (None, fields[name].default)]
    given = [name for name in given if _said(values[name], fields[name], words)]
    units = {"money": words.money, "year": words.year}
    for part in _PART.findall(phrase):
        pieces = list(Formatter().parse(part.strip("[]")))
        if part.startswith("[") and not all(name in given for _, name, _, _ in pieces if name):
            continue
        for text, name, unit, _ in pieces:
            yield text
            if name and not isinstance(values[name], bool):  # a tick only decides whether its part is said
                yield from [units[unit](values[name])] if unit else _said(values[name], fields[name], words)
    for name in given:
        if not re.search(rf"{{{name}[:}}]", phrase):
            label = fields[name].label
            yield from (f". {label[0].upper()}{label[1:]}: ", *_said(values[name], fields[name], words))


def described(reader: Reader, orders: Iterable[Terms]) -> list[str]:
    """Such as “March Host of West to East”."""
    tellings = [list(_telling(terms, reader.rules.words)) for terms in orders]
    titles = names.titles(reader, (word for telling in tellings for word in telling if isinstance(word, Mention)))
    return ["".join(word if isinstance(word, str) else titles[word] for word in telling) for telling in tellings]
