"""A form that edits opens with what stands, and saves only what its user has seen."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import msgspec

from api.web.forms import Schema, fingerprint, named_in, schema_of, text_of
from application.staleness import Stale
from domain.core.actions import ACTIONS
from domain.core.records import R
from domain.core.refusals import Refused
from projections.reading import names

if TYPE_CHECKING:
    from api.web.page_context import PageContext

Input = dict[str, Any]

STANDING: dict[str, Callable[["PageContext", Input], Input]] = {}
"""By action. Given input that names what is edited, each returns the input that would leave things as they are."""
PATCHES: set[str] = set()
"""The actions that leave alone whatever they are not given, and so are sent only what was edited."""

# These say why or for whom, and edit nothing.
_ASIDES = ("reason", "post", "luck", "on_behalf_of")


class Unseen(Stale):
    """The form did not show what stands now. `input` is that, with the user's edits."""

    input: Input


def record_in(context: "PageContext", kind: type[R], id: object) -> R | None:
    text = str(id)
    return context.reader.get(kind, int(text)) if text.isascii() and text.isdigit() and len(text) < 10 else None


def edits(action: str, subject: str, kind: type[R], stands: Callable[[R], Input], patch: bool = False) -> None:
    """Declare an action that edits the record of a kind whose id is in its field `subject`."""

    def standing(context: "PageContext", given: Input) -> Input:
        found = record_in(context, kind, given.get(subject))
        return {subject: found.id} | stands(found) if found else {}

    STANDING[action] = standing
    PATCHES.update([action] if patch else [])


def same(*fields: str) -> Callable[[object], Input]:
    """For fields that the action and the record call by one name."""
    return lambda record: {field: getattr(record, field) for field in fields}


def _with_ids(context: "PageContext", action: str, given: Input) -> Input:
    by_id = dict(given)
    for name, part in schema_of(ACTIONS[action])["properties"].items():
        if "x-ref" in part and isinstance(given.get(name), str):
            with suppress(Refused):
                by_id[name] = names.lookup(context.reader, part["x-ref"], given[name])
    return by_id


def standing(context: "PageContext", action: str, given: Input) -> Input:
    return STANDING[action](context, _with_ids(context, action, given)) if action in STANDING else {}


def _leaves(schema: Schema, value: Any, path: str = "") -> dict[str, tuple[Schema, Any]]:
    """Every field, through groups. A list is one field."""
    if "properties" not in schema:
        return {path: (schema, value)}
    parts = (_leaves(part, (value or {}).get(n), f"{path}.{n}".lstrip(".")) for n, part in schema["properties"].items())
    return {path: leaf for part in parts for path, leaf in part.items()}


def _meaning(schema: Schema, value: Any) -> object:
    """The same for a stored value and for the text that a browser sends back for it. The default is None."""
    if "pairs" in schema:
        return sorted((str(name), text_of(each)) for name, each in (value or {}).items()) or None
    if schema.get("type") == "array":
        return [[_meaning(*leaf) for leaf in _leaves(schema["items"], row).values()] for row in value or ()] or None
    text = text_of(value).strip()
    text = text.rpartition("#")[2] if "x-ref" in schema else text
    return None if text in ("", text_of(schema.get("default"))) else text.splitlines()


def marks(action: str, input: Input) -> dict[str, str]:
    """Stands for what each field of a form held. Those at their defaults are left out."""
    meanings = {path: _meaning(*leaf) for path, leaf in _leaves(schema_of(ACTIONS[action]), input).items()}
    return {path: fingerprint(meaning)[:10] for path, meaning in meanings.items() if meaning is not None}


def stood(action: str, stands: Input, given: Input) -> str:
    """What a form carries of what it showed. Where nothing stands yet, that is whom it was opened for."""
    required = schema_of(ACTIONS[action]).get("required", ())
    whom = {name: value for name, value in named_in(ACTIONS[action], given).items() if name in required}
    return msgspec.json.encode(marks(action, stands or whom)).decode()


def _values(action: str, input: Input) -> Input:
    return {path: value for path, (_, value) in _leaves(schema_of(ACTIONS[action]), input).items()}


def _nested(values: Mapping[str, Any]) -> Input:
    input: Input = {}
    for path, value in values.items():
        if value is not None:
            *groups, name = path.split(".")
            inner = input
            for group in groups:
                inner = inner.setdefault(group, {})
            inner[name] = value
    return input


def laid_over(action: str, under: Input, over: Input) -> Input:
    given = {path: value for path, value in _values(action, over).items() if value is not None}
    return _nested(_values(action, under) | given) if under else over


def _require_nothing_stood(context: "PageContext", action: str, typed: Input, shown: dict[str, str]) -> None:
    """An old form must not bring back what has since been struck. One that now names something else may be sent."""
    schema, sent = schema_of(ACTIONS[action]), marks(action, _with_ids(context, action, typed))
    naming = {name for name, part in schema["properties"].items() if "x-ref" in part} | {*schema.get("required", ())}
    if shown.keys() - naming and all(sent.get(name) == shown.get(name) for name in naming):
        refusal = Unseen("What stood has been removed")
        refusal.input = typed
        raise refusal


def saved(context: "PageContext", action: str, typed: Input) -> Input | None:
    """The input that a form's edits come to, or None if it has none."""
    try:
        shown = msgspec.json.decode(str(context.form.get("_stood")), type=dict[str, str])
    except msgspec.DecodeError:
        return typed
    if not (stands := standing(context, action, typed)):
        _require_nothing_stood(context, action, typed, shown)
        return typed
    now, sent, values = marks(action, stands), marks(action, _with_ids(context, action, typed)), _values(action, typed)
    offered = [path for path in values if any(f"{name}.".startswith(f"{path}.") for name in context.form)]
    edited = {path: values[path] for path in offered if sent.get(path) != shown.get(path)}
    required = schema_of(ACTIONS[action]).get("required", ())

    def decides(name: str) -> bool:
        """Whether the field says what is edited."""
        return standing(context, action, typed | {name: None}) != stands

    another = any(map(decides, edited.keys() & typed.keys()))
    whole = _nested(_values(action, stands) | edited)
    if another:
        unseen = action not in PATCHES and any(now.get(p) != sent.get(p) for p in offered if p not in edited)
    else:
        unseen = now != shown
    if unseen:
        refusal = Unseen("What stands has changed")
        if another:
            refusal.args = ("The form did not show what stands, and now does, with your changes. Send it again.",)
        refusal.input = whole
        raise refusal
    if now == {path: mark for path, mark in marks(action, whole).items() if path not in _ASIDES}:
        return None
    if action in PATCHES:
        edited = {path: value for path, value in edited.items() if value is not None}
        whole = {name: typed[name] for name in typed if name in required or decides(name)} | _nested(edited)
    return whole if edited.keys() - _ASIDES else None
