"""Telling which fields of an edit form its user changed, so that saving it undoes nobody else's change.

The form carries a *mark*, which is a short hash, of each value that it opened with. They are in its field `_shown`.

An action's form also sends the log's position in `_seen`. A setting outside the log has no position, so its form
relies on `_shown` alone. For such a form, give `shown_field(...)` to `m.form`. When it is sent, make a `FormEdits`,
call its `require_fresh`, and save what is `merged`. To refuse, raise a refusal. The route's `on` names the page where
the form comes back. `api/pages/housekeeping.py` is a good file to copy.
"""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from api.web.forms import Schema, fingerprint, schema_of, text_of
from application.staleness import Stale, require_fresh
from domain.core.editing import Input
from domain.core.fields import Form

Marks = dict[str, str]


def _leaves(schema: Schema, value: Any, path: str = "") -> dict[str, tuple[Schema, Any]]:
    """Every field by its dotted path, through groups. A list is one field."""
    if "properties" not in schema:
        return {path: (schema, value)}
    parts = (_leaves(part, (value or {}).get(n), f"{path}.{n}".lstrip(".")) for n, part in schema["properties"].items())
    return {path: leaf for part in parts for path, leaf in part.items()}


def _is_list(schema: Schema) -> bool:
    return schema.get("type") == "array" and "pairs" not in schema


def _mark(schema: Schema, value: Any) -> str:
    """A short hash that is equal for a stored value and for the text that a browser sends back. A default has none."""
    if _is_list(schema):
        return " ".join(_row_mark(schema, row) for row in value or ())
    if "pairs" in schema:
        meaning: list[Any] = sorted((str(name), text_of(each)) for name, each in (value or {}).items())
    else:
        text = text_of(value).strip()
        text = text.rpartition("#")[2] if "x-ref" in schema else text
        meaning = [] if text == text_of(schema.get("default")) else text.splitlines()
    return fingerprint(meaning)[:10] if meaning else ""


def _row_mark(schema: Schema, row: Any) -> str:
    return fingerprint([_mark(*leaf) for leaf in _leaves(schema["items"], row).values()])[:10]


def marks(shape: type[Form], input: Input) -> Marks:
    return {path: mark for path, leaf in _leaves(schema_of(shape), input).items() if (mark := _mark(*leaf))}


def shown_field(shape: type[Form], input: Input) -> str:
    """What a form that opens with these values carries in `_shown`."""
    return msgspec.json.encode(marks(shape, input)).decode()


def marks_sent(form: Mapping[str, Any]) -> Marks | None:
    try:
        return msgspec.json.decode(str(form.get("_shown")), type=Marks)
    except msgspec.DecodeError:
        return None


def _by_path(shape: type[Form], input: Input) -> Input:
    return {path: value for path, (_, value) in _leaves(schema_of(shape), input).items()}


def nested(values: Input) -> Input:
    """Input from values by their dotted paths, without the empty ones."""
    input: Input = {}
    for path, value in values.items():
        if value is not None:
            *groups, name = path.split(".")
            inner = input
            for group in groups:
                inner = inner.setdefault(group, {})
            inner[name] = value
    return input


def laid_over(shape: type[Form], under: Input, over: Input) -> Input:
    given = {path: value for path, value in _by_path(shape, over).items() if value is not None}
    return nested(_by_path(shape, under) | given) if under else over


def _merged_rows(schema: Schema, shown: str, typed: list[Any], current: list[Any]) -> list[Any]:
    """The current rows of a list, without those that the user removed and with those that they added."""
    before, after = shown.split(), _mark(schema, typed).split()
    removed = set(before) - set(after)
    rows = [row for row in current if _row_mark(schema, row) not in removed]
    known = {*before, *_mark(schema, rows).split()}
    for place, (row, mark) in enumerate(zip(typed, after, strict=True)):
        if mark not in known:
            rows.insert(place, row)
    return rows


class FormEdits:
    """A sent form, compared with what it opened with and with the current values.

    `meant` is what was `typed` as it would be stored, such as with ids for names, where that differs.
    A form that carries no marks is taken to have opened just now.
    """

    def __init__(
        self, shape: type[Form], form: Mapping[str, Any], current: Input, typed: Input, meant: Input | None = None
    ) -> None:
        self._shape, self._current = shape, current
        self.now, self.sent, shown = marks(shape, current), marks(shape, meant or typed), marks_sent(form)
        self.shown = self.now if shown is None else shown
        values = _by_path(shape, typed)
        self.offered = [path for path in values if any(f"{name}.".startswith(f"{path}.") for name in form)]
        # By dotted path. A field that was emptied is None.
        self.changed = {path: values[path] for path in self.offered if self.sent.get(path) != self.shown.get(path)}

    @property
    def emptied_lists(self) -> list[str]:
        leaves = _leaves(schema_of(self._shape), {})
        return [path for path, value in self.changed.items() if value is None and _is_list(leaves[path][0])]

    @property
    def merged(self) -> Input:
        """The current values, with the user's changes."""
        values = {}
        for path, (schema, current) in _leaves(schema_of(self._shape), self._current).items():
            values[path] = self.changed.get(path, current)
            if path in self.changed and _is_list(schema) and self.now.get(path) != self.shown.get(path):
                values[path] = _merged_rows(schema, self.shown.get(path, ""), values[path] or [], current or [])
        return nested(values)

    def require_fresh(self, what: str, written: Collection[str] | None = None, stored: Input | None = None) -> None:
        """Refuse to overwrite a value that the form did not show. By default it writes only the changed fields.

        A field that already has the wanted value is no conflict, so a form that is sent twice passes.
        `stored` is the input as it will be stored, if saving tidies it.
        """
        wanted = self.sent if stored is None else marks(self._shape, stored)
        paths = self.changed if written is None else written
        try:
            require_fresh(what, self.shown, self.now, {(p,) for p in paths if wanted.get(p) != self.now.get(p)})
        except Stale as refusal:
            refusal.merged = self.merged
            raise
