"""Putting an action right from its own page: disputing it, reversing it, or amending it in its usual form."""

from contextlib import suppress
from typing import Any

from fastapi import Response

from api.disputes.amendable import MAX_ROWS_LISTED, Input, OneRow, WholeForm, amendable, rows_holding
from api.problems import status_for
from api.web.forms import fingerprint, input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.disputes.completing import action_to_amend, is_beyond_revision
from application.previews.actions import preview_action
from domain.core.actions import ACTIONS, Action
from domain.core.refusals import Refused
from domain.core.revising import ActionAmended, Amendment, SecretAmended
from domain.disputes.amending import AmendAction
from domain.disputes.filing import NO_ROLL, SETTLED, Dispute
from domain.disputes.revisable import why_final
from projections.reading.rolls import ActionView, action_numbered

router = PageRouter()

# The amendment's own reason. The action that is amended may have a field called `reason` too.
WHY = "_reason"


def _is_final(context: PageContext, taken: ActionView) -> bool:
    """Whether the rules are sure to refuse a correction of this action, so that the page need not offer one."""
    kind = ACTIONS.get(taken.name)
    with suppress(Refused):  # the read models do not keep a very long input
        if kind and why_final(kind.parse(taken.input)):
            return True
    # The read models do not say which secret actions are final, as a sealed order is.
    return (kind is None or kind.may_be_secret(taken.input)) and context.outside(is_beyond_revision, taken.id)


def _to_amend(context: PageContext, id: int) -> Action:
    return action_to_amend(context.application, context.campaign, id, context.viewer)


def _can_be_amended(context: PageContext, taken: ActionView) -> bool:
    try:
        _to_amend(context, taken.id)
    except Refused:
        return False
    return True


def _told_of(context: PageContext, amendment: Amendment) -> list[Any]:
    """The sealed line if the viewer may read one, or else the public line."""
    sealed = context.listed("chronicle", action=amendment.id, type=SecretAmended.TYPE)
    return sealed or context.listed("chronicle", action=amendment.id, type=ActionAmended.TYPE)


def revisions_of(context: PageContext, taken: ActionView) -> dict[str, Any]:
    now = context.reader.as_of(None)
    raised = [dispute for dispute in now.owned(Dispute, NO_ROLL) if dispute.action == taken.id]
    is_open = taken.status == "done" and taken.year == now.year and not taken.struck
    is_open = is_open and context.may("dispute_action") and not _is_final(context, taken)
    may_reverse = is_open and taken.name != "sealed" and context.may("reverse_action")
    return {
        "action": taken.id,
        "amendments": [line for each in now.owned(Amendment, taken.id) for line in _told_of(context, each)],
        "raised": raised,
        "settled": SETTLED,
        "may_dispute": is_open and all(dispute.remedy for dispute in raised),
        "may_reverse": may_reverse,
        "may_amend": may_reverse and _can_be_amended(context, taken),
    }


def _form(
    context: PageContext, id: int, part: WholeForm, values: Input, refusal: Refused | None = None, **more: object
) -> Response:
    fields = part.fields(values, context.bind(refusal).errors)
    row = f"{part.sheet}.{part.index}" if isinstance(part, OneRow) else None
    taken = action_numbered(context.reader, id)
    return context.render("disputes/amend.html", status_for(refusal), taken=taken, fields=fields, row=row, **more)


def _rows(context: PageContext, id: int, asked: Action) -> Response:
    find = context.request.query_params.get("find", "")
    rows, taken = rows_holding(context, asked, find), action_numbered(context.reader, id)
    return context.render("disputes/amend_rows.html", taken=taken, rows=rows, find=find, most=MAX_ROWS_LISTED)


@router.page("/actions/{id:number}/amend", role="moderator")
def amendment_form(context: PageContext, id: int) -> Response:
    context.require_in_play(AmendAction.NAME)
    asked = _to_amend(context, id)
    part = amendable(context, asked, context.request.query_params.get("row", ""))
    return _form(context, id, part, part.values) if part else _rows(context, id, asked)


@router.page("/actions/{id:number}/amend", "POST", role="moderator")
def amend(context: PageContext, id: int) -> Response:
    asked, why, row = _to_amend(context, id), str(context.form.get(WHY, "")), str(context.form.get("_row", ""))
    back, sent = context.url(f"/actions/{id}"), [id, row, why, {k: v for k, v in context.form.items() if k[:1] != "_"}]
    if earlier := context.sent_before(AmendAction.NAME, sent):
        return context.after(earlier, back)
    if (part := amendable(context, asked, row)) is None:
        return _rows(context, id, asked)
    typed = input_from(part.shape, context.form)
    try:
        input = {"action": id, "changes": part.changes(typed), "reason": why}
        context.close()
        if not why.strip():
            raise Refused("no_reason", "Say why the action is amended, in the last field.")
        preview = preview_action(context.application, context.campaign, AmendAction.NAME, input, context.viewer)
        if context.form.get("_confirm") != (previewed := fingerprint([input, preview])):
            return _form(context, id, part, typed, preview=preview, previewed=previewed)
        return context.after(context.submit(AmendAction.NAME, input, sent, checked=True), back)
    except Refused as refusal:
        return _form(context, id, part, typed, refusal)
