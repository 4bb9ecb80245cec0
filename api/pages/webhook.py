"""The moderators' page for the Discord webhook."""

from fastapi import Response

from api.web.forms import mark_of
from api.web.routes import page
from api.web.settings import require_seen
from api.web.slots import menu
from api.web.visit import Visit
from domain.core.refusals import Refused
from exchange.posts.discord import checked_address
from exchange.posts.stored_webhook import WEBHOOK
from exchange.posts.webhook import Connection, Retry, connect, disconnect, retry, webhook_status

menu("moderate", 610, "Discord webhook", "/webhook")


def _address(visit: Visit) -> str | None:
    hook = WEBHOOK.get(visit.court, visit.campaign)
    return hook.address if hook else None


def _webhook(visit: Visit, code: int = 200, refusal: str = "") -> Response:
    """A refused address is a secret too, so it is not filled in again."""
    status = webhook_status(visit.court, visit.campaign)
    return visit.render("webhook.html", code, status=status, refusal=refusal, was=mark_of(_address(visit)))


@page("/webhook", role="moderator")
def webhook(visit: Visit) -> Response:
    return _webhook(visit)


@page("/webhook", "POST", role="moderator")
def connect_webhook(visit: Visit) -> Response:
    try:
        given, stands = Connection.parse({"address": visit.form.get("address")}), _address(visit)
        address = checked_address(given.address, visit.court.site.webhook_origins)
        require_seen(visit.form, "The webhook", {"address": stands}, address=address)
        if address != stands or visit.form.get("_was.address") == mark_of(stands):  # or else it was sent twice
            connect(visit.court, visit.campaign, given, visit.site)
    except Refused as refusal:
        return _webhook(visit, 422, " ".join(what for _, what in refusal.problems) or str(refusal))
    return visit.redirect("/webhook")


@page("/webhook/retry", "POST", role="moderator")
def retry_webhook(visit: Visit) -> Response:
    retry(visit.court, visit.campaign, Retry(skip="skip" in visit.form))
    return visit.redirect("/webhook")


@page("/webhook/off", "POST", role="moderator")
def disconnect_webhook(visit: Visit) -> Response:
    disconnect(visit.court, visit.campaign)
    return visit.redirect("/webhook")
