"""Sealing an action from its usual form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from api.web.page_context import PageContext
from api.web.subjects import Diversion
from application.orders.sealing import as_meant
from domain.core.actions import ACTIONS
from domain.core.fields import MAX_ID
from domain.core.stages import STAGES
from domain.orders.phases import can_be_sealed, must_be_sealed
from projections.orders.dates import in_words, is_locked, next_date
from projections.orders.lists import OwnOrder


class Sealing(NamedTuple):
    due: str
    # The form offers no other way to give the action.
    only: bool
    locked: bool
    # For an order with a secret goal: the field that names what is ordered, and the visitor's orders by that.
    about: str | None
    goals: dict[int, OwnOrder]
    # What the form opens with, when it changes an order.
    replaces: str
    repeat: bool


def sealing(context: PageContext, name: str) -> Sealing | None:
    reader, kind = context.reader, ACTIONS[name]
    if not can_be_sealed(reader.rules, kind):
        return None
    # A link to the action's own page can ask for a sealed order, and a form that was refused keeps what it asked for.
    sent: Mapping[str, object] = (context.form or context.query) if context.path == f"/do/{name}" else {}
    replaces = str(sent.get("_replaces", ""))
    only = bool(replaces) or "_seal" in sent or (must_be_sealed(reader.rules, kind) and not context.moderates)
    stages, due = STAGES.get(name), in_words(reader, next_date(reader))
    own = context.listed("orders", limit=MAX_ID) if stages else []
    goals = {order.input[stages.about]: order for order in own if stages and order.action == name}
    return Sealing(due, only, is_locked(reader), stages.about if stages else None, goals, replaces, "_repeat" in sent)


def sealed_instead(context: PageContext, name: str, input: dict[str, Any]) -> Diversion | None:
    form = context.form
    asked = ("_seal" in form, "_repeat" in form, form.get("_replaces") or None)
    meant, input = as_meant(context.reader.rules, context.viewer, name, input, *asked)
    return Diversion(meant, input, f"{context.root}/orders") if meant != name else None
