"""An order in words, for any action."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from domain.core.action_labels import label_of
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from domain.orders.records import Terms
from projections.reading import names
from projections.reading.reader import Reader

_NOT_SHOWN = ("on_behalf_of", "post", "luck")


class _Field(NamedTuple):
    label: str
    default: Any
    # The kind of record, if it names any.
    kind: str | None


def _kind_in(schema: dict[str, Any]) -> str | None:
    inner = (*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else ()))
    return schema.get("x-ref") or next(filter(None, map(_kind_in, inner)), None)


@cache
def _fields(action: str) -> dict[str, _Field]:
    kind = ACTIONS[action]
    return {
        name: _Field(kind.LABELS.get(name, name.replace("_", " ")).lower(), schema.get("default"), _kind_in(schema))
        for name, schema in kind.model_json_schema()["properties"].items()
        if name not in _NOT_SHOWN
    }


def _said(value: Any, kind: str | None) -> list[str | Mention]:
    if isinstance(value, dict):
        value = [f"{name} {inner}" for name, inner in value.items() if inner]
    if isinstance(value, list):
        return [word for each in value for word in (", ", *_said(each, kind))][1:]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return [Mention(kind, value) if kind else f"{value:,}" if isinstance(value, int) else str(value)]


def _telling(terms: Terms) -> list[str | Mention]:
    told: list[str | Mention] = []
    for name, field in _fields(terms.action).items():
        if (value := terms.input.get(name)) not in (None, [], {}, field.default):
            told += ["; " if told else " (", f"{field.label}: ", *_said(value, field.kind)]
    return [label_of(terms.action), *told, ")" if told else ""]


def described(reader: Reader, orders: Iterable[Terms]) -> list[str]:
    """Such as “March an army (army: Host of West; to: East)”."""
    tellings = list(map(_telling, orders))
    titles = names.titles(reader, (word for telling in tellings for word in telling if isinstance(word, Mention)))
    return ["".join(word if isinstance(word, str) else titles[word] for word in telling) for telling in tellings]
