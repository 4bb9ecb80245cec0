"""A form for any action, made from its schema, and what was typed into it read back as the action's input.

The form puts required fields first, and takes its words from the action's and the subjects' labels. It shows players
no field that is marked `FOR_MODERATORS`. No form needs a token against cross-site posts, because every post is
checked by its `Sec-Fetch-Site` or `Origin` header.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from typing import Any

from msgspec import json

from api.web.labels import label as label_for
from api.web.labels import row_label
from domain.core.fields import MAX_YEAR, Form

Schema = dict[str, Any]
Naming = Callable[[str, int], str]
"""What a picker shows for a kind and an id."""

# Rows of a list beyond those filled in. A script adds more.
SPARE_ROWS = 1
# Text that may be longer than a reason or a link gets a box of several lines.
LONG_TEXT = 501


@dataclass
class Field:
    name: str
    label: str
    # text, long_text, number, tick, choice, pick, group or rows
    control: str
    value: str = ""
    hint: str = ""
    required: bool = False
    error: str | None = None
    placeholder: str = ""
    choices: list[tuple[str, str]] = field(default_factory=list)
    picks: str = ""
    limits: dict[str, int] = field(default_factory=dict)
    parts: list["Field"] = field(default_factory=list)
    for_moderators: bool = False
    # From `x-names`: the property of the campaign's rules that lists what may be typed here, such as "good_names".
    names: str = ""

    @property
    def is_year(self) -> bool:
        return self.limits == {"min": -MAX_YEAR, "max": MAX_YEAR}

    def flat(self) -> list["Field"]:
        return [self, *(inner for part in self.parts for inner in part.flat())]


@cache
def schema_of(form: type[Form]) -> Schema:
    """With references followed, optional values unwrapped, and each mapping turned into a list of pairs."""
    whole = form.model_json_schema()

    def simplified(schema: Schema) -> Schema:
        own = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf", "$defs")}
        if "$ref" in schema:
            shared = simplified(whole["$defs"][schema["$ref"].rpartition("/")[2]])
            return {key: value for key, value in shared.items() if key != "description"} | own
        if options := schema.get("anyOf") or schema.get("oneOf"):
            real = [simplified(option) for option in options if option.get("type") != "null"]
            choices = [choice for option in real for choice in option.get("enum", ())]
            merged = real[0] if len(real) == 1 else {"enum": choices} if all("enum" in o for o in real) else {}
            return merged | own | {"nullable": len(real) < len(options)}
        if "const" in own:
            own["enum"] = [own["const"]]
        if "properties" in own:
            own["properties"] = {name: simplified(part) for name, part in own["properties"].items()}
        elif own.get("type") == "object":
            key, value = (simplified(s) if isinstance(s := own.get(k), dict) else {} for k in _MAPPING)
            own |= {"pairs": True, "items": {"properties": {"name": key, "value": value}}, "type": "array"}
        elif own.get("type") == "array":
            own["items"] = simplified(own.get("items") or own.get("prefixItems", [{}])[0])
        return own

    return simplified(whole)


_MAPPING = ("propertyNames", "additionalProperties")


def text_of(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def fields_of(form: type[Form], values: Mapping[str, Any], errors: Mapping[str, str], naming: Naming) -> list[Field]:
    def build(schema: Schema, path: str, label: str, value: Any, required: bool) -> Field:
        made = Field(path, label, "text", text_of(value), schema.get("description", ""), required, errors.get(path))
        default, made.for_moderators = schema.get("default"), schema.get("x-for") == "moderators"
        made.names = schema.get("x-names", "")
        if "properties" in schema:
            made.control, given = "group", value if isinstance(value, dict) else {}
            # The browser must not insist on the fields of a row or group that may be left empty.
            needed = schema.get("required", ()) if required else ()
            made.parts = [
                build(part, f"{path}.{name}".lstrip("."), label_for(name, form), given.get(name), name in needed)
                for name, part in schema["properties"].items()
            ]
        elif schema.get("type") == "array":
            rows = [{"name": k, "value": v} for k, v in value.items()] if isinstance(value, dict) else list(value or ())
            made.control, each = "rows", row_label(path.rpartition(".")[2], form)
            made.parts = [
                build(schema["items"], f"{path}.{index}", f"{each} {index + 1}", row, False)
                for index, row in enumerate([*rows, *[None] * SPARE_ROWS])
            ]
            for name, row in zip(value, made.parts, strict=False) if isinstance(value, dict) else ():
                row.error = row.error or errors.get(f"{path}.{name}")  # a mapping's error is known by its key
        elif "x-ref" in schema:
            made.control, made.picks = "pick", schema["x-ref"]
            if made.value.isascii() and made.value.isdigit() and len(made.value) < 10:
                made.value = naming(made.picks, int(made.value))
        elif schema.get("type") == "boolean" and not schema.get("nullable"):
            made.control, made.value = "tick", made.value or text_of(default)
        elif "enum" in schema or schema.get("type") == "boolean":
            options = [(text_of(o), label_for(o, form)) for o in schema["enum"]] if "enum" in schema else _YES_OR_NO
            made.control, made.value = "choice", made.value or text_of(default)
            made.choices = [*([("", "Choose…" if required else "—")] if default is None else []), *options]
        elif schema.get("type") == "integer":
            made.control, made.placeholder = "number", text_of(default)
            made.limits = {key[:3]: schema[key] for key in ("minimum", "maximum") if key in schema}
        else:
            made.control = "long_text" if schema.get("maxLength", 0) >= LONG_TEXT else "text"
            made.placeholder = text_of(default)
        return made

    return sorted(build(schema_of(form), "", "", dict(values), True).parts, key=_place)


def _place(field: Field) -> tuple[bool, ...]:
    """What must be said comes first, since a schema begins with its base classes' extras. Lists keep their place."""
    essential = field.required and not field.parts
    return field.name == "luck", field.name == "reason", field.for_moderators, not essential


_YES_OR_NO = [("true", "Yes"), ("false", "No")]


def input_from(form: type[Form], typed: Mapping[str, Any]) -> dict[str, Any]:
    """Empty fields and empty rows are left out. What cannot be read is passed on, for the action to refuse."""

    def read(schema: Schema, path: str) -> Any:
        if "properties" in schema:
            parts = {name: read(part, f"{path}.{name}".lstrip(".")) for name, part in schema["properties"].items()}
            if schema.get("additionalProperties"):  # names that the campaign chooses
                parts |= {name[len(path) + 1 :]: read({}, name) for name in typed if name.startswith(f"{path}.")}
            given = {name: value for name, value in parts.items() if value is not None}
            untouched = all(value == schema["properties"].get(name, {}).get("default") for name, value in given.items())
            return None if path and untouched else given
        if schema.get("type") == "array":
            numbers = {name[len(path) + 1 :].partition(".")[0] for name in typed if name.startswith(f"{path}.")}
            ordered = sorted(numbers, key=lambda number: (len(number), number))
            rows = [row for number in ordered if (row := read(schema["items"], f"{path}.{number}")) is not None]
            return ({str(r.get("name", "")): r.get("value") for r in rows} if "pairs" in schema else rows) or None
        text = typed.get(path)
        if not isinstance(text, str) or not text.strip():
            return None
        if schema.get("type") == "boolean":
            return text == "true"
        return next(
            (choice for choice in schema.get("enum", ()) if text_of(choice) == text), text.replace("\r\n", "\n")
        )

    input: dict[str, Any] = read(schema_of(form), "")
    return input


def named_in(form: type[Form], input: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that say whom or what the input is about."""
    return {name: value for name, value in input.items() if "x-ref" in schema_of(form)["properties"].get(name, ())}


def field_label(path: str) -> str:
    """Such as “Modifier 2, reason” for `modifiers.1.reason`."""
    words: list[str] = []
    parts = path.split(".")
    for before, part in zip(["", *parts], parts, strict=False):
        if part.isdecimal() and words:
            words[-1] = f"{row_label(before)} {int(part) + 1}"
        else:
            words.append(label_for(part).lower() if words else label_for(part))
    return ", ".join(words)


def flattened(values: Mapping[str, Any], path: str = "") -> dict[str, str]:
    """Input as a form would send it, for hidden fields and for links that fill a form in."""
    flat: dict[str, str] = {}
    for name, value in values.items():
        inner = {str(index): row for index, row in enumerate(value)} if isinstance(value, list | tuple) else value
        if isinstance(inner, dict):
            flat |= flattened(inner, f"{path}{name}.")
        elif value is not None:
            flat[f"{path}{name}"] = text_of(value)
    return flat


def fingerprint(input: object) -> str:
    return sha256(json.encode(input)).hexdigest()[:32]
