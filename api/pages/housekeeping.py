"""The moderators' pages for allowances and for a backup, and the notice on an archived campaign."""

from fastapi import Response

from api.routes.housekeeping import as_backup
from api.web.form_edits import FormEdits, shown_field
from api.web.forms import input_from
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.members.allowances import DEFAULT_MEGABYTES, NewAllowance, allowances, megabytes_of, set_allowance
from domain.core.refusals import Forbidden
from formats.backups.moderator_backups import backup_for

router = PageRouter()


def archived(context: PageContext, _: object) -> bool | None:
    return context.archived or None


@router.page("/allowances", role="moderator")
def show_allowances(context: PageContext) -> Response:
    listed = sorted(allowances(context.application, context.campaign), key=lambda each: -each.used_megabytes)
    shown = {each.member: shown_field(NewAllowance, {"megabytes": each.megabytes}) for each in listed}
    return context.render("allowances.html", allowances=listed, shown=shown, least=DEFAULT_MEGABYTES)


@router.page("/allowances/{id:number}", "POST", role="moderator", on="/allowances")
def raise_allowance(context: PageContext, id: int) -> Response:
    application, campaign = context.application, context.campaign
    current = {"megabytes": megabytes_of(application, campaign, application.accounts.member(campaign, id).id)}
    edits = FormEdits(NewAllowance, context.form, current, input_from(NewAllowance, context.form))
    new = NewAllowance.parse(edits.merged)
    edits.require_fresh("The allowance")
    set_allowance(application, campaign, id, new)
    return context.redirect("/allowances", saved=id)


@router.page("/backup", role="moderator")
def offer_backup(context: PageContext) -> Response:
    return context.render("backup.html", refusal=None)


@router.page("/backup", "POST", role="moderator", work="lengthy")
def take_backup(context: PageContext) -> Response:
    try:
        return as_backup(context.campaign, backup_for(context.application, context.campaign, context.viewer))
    except Forbidden as refusal:
        return context.render("backup.html", 403, refusal=refusal)
