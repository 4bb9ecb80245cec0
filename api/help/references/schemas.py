"""What a field takes, in words, from its JSON Schema."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from api.help.references.writing import code, entry, series, text
from domain.core.fields import MAX_ID

Schema = dict[str, Any]

_TYPES = {"string": "text", "integer": "a whole number", "number": "a number", "boolean": "`true` or `false`"}
_COUNTED = {"Length": "characters", "Items": "entries", "Properties": "entries"}


def literal(value: object) -> str:
    return code(json.dumps(value, ensure_ascii=False))


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _default(value: object) -> str:
    """An object's own fields give their defaults."""
    return "" if value in (None, "", []) or isinstance(value, dict) else f"The default is {literal(value)}."


def range_in_words(schema: Schema) -> str:
    low, high = schema.get("minimum"), schema.get("maximum")
    if low is not None and high not in (None, MAX_ID):
        return f" from {low:,} to {high:,}"
    return f" of at least {low:,}" if low is not None else f" of at most {high:,}" if high is not None else ""


def _size(schema: Schema) -> str:
    for measure, things in _COUNTED.items():
        if high := schema.get(f"max{measure}"):
            low = schema.get(f"min{measure}", 0)
            count = f"{high:,}" if low == high else f"{low:,} to {high:,}" if low > 1 else f"up to {high:,}"
            return f" of {count} {things}"
    return ""


class Shapes:
    """One whole schema. `group` is what its format calls a value with named fields: JSON has objects, TOML tables."""

    def __init__(self, whole: Schema, group: str = "an object") -> None:
        self.whole, self._group = whole, group

    def options(self, schema: Schema) -> list[Schema]:
        """The shapes that a value may have, apart from null, with references followed."""
        if "$ref" in schema:
            return self.options(self.whole["$defs"][schema["$ref"].rpartition("/")[2]])
        if ("anyOf" in schema or "oneOf" in schema) and "x-formula" not in schema:
            return [shape for option in schema.get("anyOf") or schema["oneOf"] for shape in self.options(option)]
        return [] if schema.get("type") == "null" else [schema]

    def group_in(self, schema: Schema) -> Schema | None:
        """The shape with named fields that a value is, or is a list or a mapping of."""
        for shape in self.options(schema):
            inner = shape.get("items") or shape.get("additionalProperties")
            found = shape if shape.get("properties") else self.group_in(inner) if isinstance(inner, dict) else None
            if found:
                return found
        return None

    def takes(self, schema: Schema) -> str:
        return series(dict.fromkeys(map(self._one, self.options(schema))))

    def _one(self, shape: Schema) -> str:
        if "x-ref" in shape:
            return f"the name or id of the {shape['x-ref'].replace('_', ' ')}"
        if "x-formula" in shape:
            return "a whole number or a formula"
        if "x-skill" in shape:
            return "the name of a skill"
        if "enum" in shape or "const" in shape:
            return series(map(literal, shape.get("enum") or [shape["const"]]))
        if shape.get("type") == "array":
            each = shape.get("items") or shape.get("prefixItems", [{}])[0]
            return f"a list{_size(shape)}, in which each entry is {self.takes(each)}"
        if shape.get("type") == "object":
            return self._group if shape.get("properties") else self._mapping(shape)
        return _TYPES.get(str(shape.get("type")), "any value") + range_in_words(shape) + _size(shape)

    def _mapping(self, shape: Schema) -> str:
        keys, values = shape.get("propertyNames", {}), shape.get("additionalProperties")
        names = f"the keys {series(map(code, keys['enum']), 'and')}" if "enum" in keys else "names as its keys"
        each = f", in which each value is {self.takes(values)}" if isinstance(values, dict) else ""
        return f"{self._group}{_size(shape)} with {names}{each}"

    def fields(self, group: Schema, without: Iterable[str] = (), depth: int = 0) -> Iterator[str]:
        """The lines of a list of fields, with the required ones first. A field's own fields are indented below it."""
        required = group.get("required", ())
        for name in sorted(group["properties"], key=lambda name: name not in required):
            if name in without:
                continue
            field = group["properties"][name]
            yield entry(
                name,
                "Required." if name in required else "",
                text(field.get("description", "")),
                sentence(self.takes(field)),
                _default(field.get("default")),
                "Only a moderator may fill it in." if field.get("x-for") == "moderators" else "",
                depth=depth,
            )
            if inner := self.group_in(field):
                yield from self.fields(inner, depth=depth + 1)
