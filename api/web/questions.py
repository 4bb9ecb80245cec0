"""What a page finds out before an action is taken: whether it is allowed, and whether its user is sure."""

from fastapi import Response

from api.web.page_context import PageContext
from application.hidden_text import masked, masking_refusals
from domain.core.actions import ACTIONS, Action
from domain.core.refusals import Forbidden, Refused


def require_allowed(context: PageContext, name: str, input: object) -> Action:
    """Refuse whatever taking the action would refuse, without taking it."""
    context.close()
    action = context.application.prepare(context.campaign, name, input, context.viewer)
    with (
        masking_refusals(context.application, context.campaign),
        context.application.ledger.state(context.campaign) as state,
    ):
        action.admit(state, context.viewer)
    return action


def require_allowed_for(context: PageContext, name: str, about: dict[str, int]) -> None:
    """For a page that edits one record: refuse a visitor who has no right to it before they type anything."""
    context.require_in_play(name)
    try:
        require_allowed(context, name, about)
    except Forbidden:
        raise
    except Refused:
        pass  # the rest of the input is yet to be typed


def ask_first(context: PageContext, name: str, input: object, back: str) -> Response | None:
    """The page with the action's question, whose Yes sends the same form again. None if there is nothing to ask."""
    if not ACTIONS[name].ASKS_FIRST or "_sure" in context.form:
        return None
    action = require_allowed(context, name, input)
    with context.application.ledger.state(context.campaign) as state:
        question = action.question(state)
    if question is None:
        return None
    return context.render(
        "sure.html", action=action, question=masked(context.application, context.campaign, question), back=back
    )
