"""Adding, changing and removing one named entry of a list in the game file, such as a table or an asset."""

from dataclasses import asdict, dataclass, field
from typing import Any

from fastapi import Response
from pydantic import TypeAdapter, ValidationError

from api.pages.game import current_rules, edit_part
from api.web.game_parts import typed_into
from api.web.page_context import PageContext
from domain.core.refusals import Missing
from domain.dynasty.skillset import key_of
from domain.game_file.reading import parts_of


@dataclass(frozen=True, kw_only=True)
class Entries:
    # The list's key in the game file, and the dataclass of its entries.
    key: str
    shape: Any
    # What one is called, such as "table".
    noun: str
    about: str
    # The words beside the box that removes one.
    removal: str
    # What the form for a new one opens with.
    blank: dict[str, Any] = field(default_factory=dict)
    # Fields that few games need.
    folded: tuple[str, ...] = ()


def _is_there(entries: Entries, listed: tuple[Any, ...], typed: dict[str, Any]) -> bool:
    try:
        return TypeAdapter(entries.shape).validate_python(typed) in listed
    except ValidationError:
        return False


def _keeping_its_records(old: Any, typed: dict[str, Any]) -> dict[str, Any]:
    """An entry that is renamed stays the same thing, if its kind has a way to say so."""
    renamed = hasattr(old, "first_called") and key_of(str(typed.get("name", ""))) != old.key
    return typed | {"first_called": typed.get("first_called") or old.name} if renamed else typed


def edit_entry(context: PageContext, entries: Entries) -> Response:
    """Adds one, or with `?name=` changes or removes it."""
    rules, wanted = current_rules(context), key_of(context.query.get("name", ""))
    listed = getattr(rules, entries.key)
    old = next((each for each in listed if key_of(each.name) == wanted), None)
    if old is None and "name" in context.query and "_confirm" not in context.form:
        raise Missing("not_found", f"This game has no such {entries.noun}.")
    about = (old.name if old else f"A new {entries.noun}", entries.about)
    form = (context, entries.shape, entries.noun, about, asdict(old) if old else entries.blank)
    more: dict[str, Any] = {"folded": entries.folded, "removal": entries.removal if old else ""}
    if context.request.method == "GET":
        return edit_part(*form, **more)
    typed, written = typed_into(entries.shape, entries.noun, context.form), list(parts_of(rules)[entries.key])
    if "_confirm" in context.form and not old and ("name" in context.query or _is_there(entries, listed, typed)):
        return context.redirect("/game")  # the confirmation was sent twice
    place = listed.index(old) if old else len(written)
    written[place : place + 1] = [] if "_remove" in context.form else [_keeping_its_records(old, typed)]
    return edit_part(*form, {entries.key: written}, f"{entries.key}.{place}.", **more)
