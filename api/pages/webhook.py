"""The moderators' page for the Discord webhook."""

from fastapi import Response

from api.web.form_edits import FormEdits, shown_field
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.stored_webhook import WEBHOOK
from application.webhook_status import webhook_status
from domain.core.refusals import Refused
from integrations.posts.discord import checked_address
from integrations.posts.webhook import Connection, ReportLength, Retry, connect, disconnect, retry, set_report_length

router = PageRouter()


def _address(context: PageContext) -> str | None:
    hook = WEBHOOK.get(context.application, context.campaign)
    return hook.address if hook else None


def _webhook(context: PageContext, code: int = 200, refusal: str = "") -> Response:
    """A refused address is a secret too, so it is not filled in again."""
    status = webhook_status(context.application, context.campaign)
    shown = shown_field(Connection, {"address": _address(context)})
    return context.render("webhook.html", code, status=status, refusal=refusal, shown=shown)


@router.page("/webhook", role="moderator")
def webhook(context: PageContext) -> Response:
    return _webhook(context)


@router.page("/webhook", "POST", role="moderator")
def connect_webhook(context: PageContext) -> Response:
    try:
        given, current = Connection.parse({"address": context.form.get("address")}), _address(context)
        address = checked_address(given.address, context.application.site.webhook_origins)
        edits = FormEdits(Connection, context.form, {"address": current}, {"address": address})
        edits.require_fresh("The webhook", ["address"])
        if address != current or edits.shown == edits.now:  # or else it was sent twice
            connect(context.application, context.campaign, given, context.site)
    except Refused as refusal:
        return _webhook(context, 422, " ".join(what for _, what in refusal.problems) or str(refusal))
    return context.redirect("/webhook")


@router.page("/webhook/retry", "POST", role="moderator")
def retry_webhook(context: PageContext) -> Response:
    retry(context.application, context.campaign, Retry(skip="skip" in context.form))
    return context.redirect("/webhook")


@router.page("/webhook/reports", "POST", role="moderator")
def set_webhook_reports(context: PageContext) -> Response:
    set_report_length(context.application, context.campaign, ReportLength(full="full" in context.form))
    return context.redirect("/webhook")


@router.page("/webhook/off", "POST", role="moderator")
def disconnect_webhook(context: PageContext) -> Response:
    disconnect(context.application, context.campaign)
    return context.redirect("/webhook")
