"""Reading a line of the chronicle back from the JSON in its row."""

from typing import Any

from msgspec import json

from domain.core.facts import Amount, CalendarYear, Mention, Telling, TellingPart, Term

# msgspec cannot decode a union of untagged structs, so each typed part is recognised by its one field.
_PART_WITH_FIELD: dict[str, Any] = {"amount": Amount, "year": CalendarYear, "term": Term}
_decode = json.Decoder(tuple[str | Mention | dict[str, Any], ...]).decode


def read_telling(text: str) -> Telling:
    return tuple(_typed(part) if isinstance(part, dict) else part for part in _decode(text))


def _typed(fields: dict[str, Any]) -> TellingPart:
    ((field, value),) = fields.items()
    part: TellingPart = _PART_WITH_FIELD[field](value)
    return part
