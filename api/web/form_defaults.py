"""The form of an action that edits: the current values that it opens with, and the input that saving it comes to."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from api.web.form_edits import FormEdits, laid_over, marks, marks_sent, nested, shown_field
from api.web.forms import named_in, schema_of
from application.staleness import Stale
from domain.core.actions import Action
from domain.core.editing import Input
from domain.core.refusals import Refused
from projections.reading import names
from projections.reading.reader import Reader

# These fields say why or for whom, and edit nothing.
ASIDES = ("reason", "post", "luck", "on_behalf_of")


def with_ids(reader: Reader, action: type[Action], given: Input) -> Input:
    by_id = dict(given)
    for name, text in named_in(action, given).items():
        if isinstance(text, str):
            with suppress(Refused):
                by_id[name] = names.lookup(reader, schema_of(action)["properties"][name]["x-ref"], text)
    return by_id


def current_values(reader: Reader, action: type[Action], given: Input) -> Input:
    return action.EDITS.current(reader, with_ids(reader, action, given)) if action.EDITS else {}


def form_defaults(reader: Reader, action: type[Action], given: Input) -> tuple[Input, str | None]:
    """What a form that is opened for `given` is filled in with and, if it edits, its `_shown` field."""
    if action.EDITS is None:
        return given, None
    current, required = current_values(reader, action, given), schema_of(action).get("required", ())
    # Where there is nothing to edit yet, the form remembers only whom it was opened for.
    whom = {name: value for name, value in named_in(action, given).items() if name in required}
    return laid_over(action, current, given), shown_field(action, current or whom)


def input_to_save(reader: Reader, action: type[Action], form: Mapping[str, Any], typed: Input) -> Input | None:
    """The input for the action, or None if the form would change nothing."""
    if action.EDITS is None or marks_sent(form) is None:
        return typed
    meant, required = with_ids(reader, action, typed), schema_of(action).get("required", ())
    current = current_values(reader, action, meant)
    edits = FormEdits(action, form, current, typed, meant)
    if not current:
        _require_not_removed(action, edits, typed)
        return typed

    def names_the_record(field: str) -> bool:
        return current_values(reader, action, meant | {field: None}) != current

    if not any(map(names_the_record, edits.changed.keys() & typed.keys())):
        every_field = edits.shown.keys() | edits.now.keys()
        edits.require_fresh("What you are editing", None if action.EDITS.partial else every_field)
    elif not action.EDITS.partial:
        _require_values_shown(edits)
    if edits.now == {path: mark for path, mark in marks(action, edits.merged).items() if path not in ASIDES}:
        return None
    if not action.EDITS.partial:
        return edits.merged if edits.changed.keys() - ASIDES else None
    changed = {path: value for path, value in edits.changed.items() if value is not None}
    changed |= {path: [] for path in edits.emptied_lists}
    naming = {name: typed[name] for name in typed if name in required or names_the_record(name)}
    return naming | nested(changed) if changed.keys() - ASIDES else None


def _require_not_removed(action: type[Action], edits: FormEdits, typed: Input) -> None:
    """An old form must not bring back what has been removed. If it now names something else, it may be sent."""
    schema = schema_of(action)
    naming = {name for name, part in schema["properties"].items() if "x-ref" in part} | {*schema.get("required", ())}
    if edits.shown.keys() - naming and all(edits.sent.get(name) == edits.shown.get(name) for name in naming):
        raise Stale("What you are editing has been removed", typed)


def _require_values_shown(edits: FormEdits) -> None:
    """A form that was turned to another record would erase the values of that record which it did not show."""
    if any(edits.now.get(path) != edits.sent.get(path) for path in edits.offered if path not in edits.changed):
        what = "Nothing was changed. What you chose has values already, which are filled in now and were not shown"
        raise Stale(what, edits.merged, "when")
