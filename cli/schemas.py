"""An action's schema, in words."""

from typing import Any


def print_fields(schema: dict[str, Any], definitions: dict[str, Any], indent: str = "  ") -> None:
    """An input's fields, the required ones first, each with what it takes."""
    required = schema.get("required", ())
    for name in sorted(schema["properties"], key=lambda name: (name not in required, name in ("on_behalf_of", "post"))):
        field = schema["properties"][name]
        shape = _shape(field, definitions)
        inner = _shape(shape["items"], definitions) if "items" in shape else shape
        takes = (
            f"{'a list, each ' if inner is not shape else ''}{_takes(inner)}{', required' if name in required else ''}"
        )
        print(f"{indent}{name} ({takes}) {field.get('description', '')}".rstrip())
        if "properties" in inner:
            print_fields(inner, definitions, f"{indent}  ")


def _shape(field: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    shape: dict[str, Any] = field.get("anyOf", [field])[0]
    return definitions[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape


def _takes(shape: dict[str, Any]) -> str:
    if "x-ref" in shape:
        return f"{shape['x-ref'].replace('_', ' ')}, by name or id"
    if "enum" in shape:
        return " | ".join(map(str, shape["enum"]))
    if {"minimum", "maximum"} <= shape.keys():
        return f"{shape['minimum']:,} to {shape['maximum']:,}"
    return str(shape.get("type", "any"))
