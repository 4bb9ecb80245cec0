"""Putting an action right from its own page: disputing it, reversing it, or amending it in its usual form."""

from contextlib import suppress
from typing import Any

from fastapi import Response
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from api.problems import status_for
from api.web.form_edits import FormEdits
from api.web.forms import fingerprint, input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.disputes.completing import action_to_amend
from application.previews.actions import preview_action
from domain.core.actions import ACTIONS, Action
from domain.core.refusals import Refused, require
from domain.core.revising import ActionAmended, Amendment
from domain.disputes.amending import FIXED, AmendAction
from domain.disputes.filing import NO_ROLL, SETTLED, Dispute
from domain.disputes.revisable import why_final
from projections.reading.rolls import ActionView, action_numbered

router = PageRouter()

Input = dict[str, Any]

# The amendment's own reason. The action that is amended may have a field called `reason` too.
WHY = "_reason"


def _is_final(taken: ActionView) -> bool:
    """The rules have the last word. This only keeps the page from offering what they are sure to refuse."""
    with suppress(Refused):  # a long input is not kept for readers
        return taken.name in ACTIONS and why_final(ACTIONS[taken.name].parse(taken.input)) is not None
    return False


def _to_amend(context: PageContext, id: int) -> Action:
    asked = action_to_amend(context.application, context.campaign, id)
    message = "That action has no form. Reverse it and give it again, or amend it by the API or the command line."
    require(not asked.FORMLESS, "no_form", message)
    return asked


def _has_a_form(context: PageContext, taken: ActionView) -> bool:
    try:
        _to_amend(context, taken.id)
    except Refused:
        return False
    return True


def revisions_of(context: PageContext, taken: ActionView) -> dict[str, Any]:
    now = context.reader.as_of(None)
    raised = [dispute for dispute in now.owned(Dispute, NO_ROLL) if dispute.action == taken.id]
    is_open = taken.status == "done" and taken.year == now.year and not taken.struck and not _is_final(taken)
    may_reverse = is_open and taken.name != "sealed" and context.may("reverse_action")
    return {
        "action": taken.id,
        "amendments": [
            line
            for amendment in now.owned(Amendment, taken.id)
            for line in context.listed("chronicle", action=amendment.id, type=ActionAmended.TYPE)
        ],
        "raised": raised,
        "settled": SETTLED,
        "may_dispute": is_open and context.may("dispute_action") and all(dispute.remedy for dispute in raised),
        "may_reverse": may_reverse,
        "may_amend": may_reverse and _has_a_form(context, taken),
    }


def _default(field: FieldInfo) -> object:
    return None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))


def _changes(context: PageContext, asked: Action, typed: Input) -> Input:
    """Only the fields that were edited. One that was emptied goes back to its default."""
    changed = FormEdits(type(asked), context.form, context.reader.mask(asked.input()), typed).changed
    edited = {path.partition(".")[0] for path in changed}
    fields = type(asked).model_fields
    return {name: typed.get(name, _default(field)) for name, field in fields.items() if name in edited}


def _form(
    context: PageContext, id: int, name: str, values: Input, refusal: Refused | None = None, **more: object
) -> Response:
    form = context.bind(refusal)
    fields = [field for field in context.fields(name, values, form.errors.items()) if field.name not in FIXED]
    return context.render(
        "disputes/amend.html", status_for(refusal), taken=action_numbered(context.reader, id), fields=fields, **more
    )


@router.page("/actions/{id:number}/amend", role="moderator")
def amendment_form(context: PageContext, id: int) -> Response:
    context.require_in_play(AmendAction.NAME)
    asked = _to_amend(context, id)
    return _form(context, id, asked.NAME, context.reader.mask(asked.input()))


@router.page("/actions/{id:number}/amend", "POST", role="moderator")
def amend(context: PageContext, id: int) -> Response:
    asked = _to_amend(context, id)
    typed, why, back = (
        input_from(type(asked), context.form),
        str(context.form.get(WHY, "")),
        context.url(f"/actions/{id}"),
    )
    if earlier := context.sent_before(AmendAction.NAME, [id, typed, why]):
        return context.after(earlier, back)
    input = {"action": id, "changes": _changes(context, asked, typed), "reason": why}
    context.close()
    try:
        if not why.strip():
            raise Refused("no_reason", "Say why the action is amended, in the last field.")
        preview = preview_action(context.application, context.campaign, AmendAction.NAME, input, context.viewer)
        if context.form.get("_confirm") != (previewed := fingerprint([input, preview])):
            return _form(context, id, asked.NAME, typed, preview=preview, previewed=previewed)
        return context.after(context.submit(AmendAction.NAME, input, [id, typed, why], checked=True), back)
    except Refused as refusal:
        return _form(context, id, asked.NAME, typed, refusal)
