"""Posts to paste, the feed, and the webhook that posts by itself."""

from typing import Annotated

from fastapi import Depends, Request, Response

from api.access import Moderator, TheApplication, Viewer
from api.bodies import body_as
from api.routing import CAMPAIGN, InYear, Number, Router
from api.throttle import Brief
from application.webhook_status import WebhookStatus, webhook_status
from integrations.posts import webhook
from integrations.posts.copies import copy_for
from integrations.posts.feed import MEDIA_TYPE, atom_feed
from integrations.posts.markdown import Destination
from integrations.posts.webhook import Connection, ReportLength, Retry

router = Router("posts")


async def _reached_at(request: Request) -> str:
    return str(request.base_url)


ReachedAt = Annotated[str, Depends(_reached_at)]


@router.json("GET", f"{CAMPAIGN}/reports/{{year}}/posts")
def report_posts(
    campaign: str,
    year: InYear,
    application: TheApplication,
    viewer: Viewer,
    site: ReachedAt,
    to: Destination = "discord",
    full: bool = False,
) -> list[str]:
    """A year's headlines as Markdown, with a link to the rest. With `full`, all of its news, in posts that fit."""
    return copy_for(application, campaign, viewer, "reports", year, to, site, full)


@router.json("GET", f"{CAMPAIGN}/rolls/{{id}}/posts")
def roll_posts(
    campaign: str, id: Number, application: TheApplication, viewer: Viewer, site: ReachedAt, to: Destination = "discord"
) -> list[str]:
    """A roll as Markdown, showing only what is public."""
    return copy_for(application, campaign, viewer, "rolls", id, to, site)


@router.json("GET", f"{CAMPAIGN}/actions/{{id}}/posts")
def action_posts(
    campaign: str, id: Number, application: TheApplication, viewer: Viewer, site: ReachedAt, to: Destination = "discord"
) -> list[str]:
    """The public outcome of any action, such as a duel round or a plot, as Markdown."""
    return copy_for(application, campaign, viewer, "actions", id, to, site)


class Atom(Response):
    media_type = MEDIA_TYPE


@router.get(f"{CAMPAIGN}/feed", response_class=Atom)
def feed(campaign: str, application: TheApplication, viewer: Viewer, site: ReachedAt, _: Brief) -> Atom:
    """The chronicle as an Atom feed."""
    return Atom(atom_feed(application, campaign, viewer, site))


@router.json("GET", f"{CAMPAIGN}/webhook")
def show_webhook(campaign: str, application: TheApplication, _: Moderator) -> WebhookStatus | None:
    """How the webhook is doing, if there is one. Its address is never shown."""
    return webhook_status(application, campaign)


@router.json("PUT", f"{CAMPAIGN}/webhook", takes=Connection)
def connect_webhook(
    campaign: str,
    application: TheApplication,
    _: Moderator,
    given: Annotated[Connection, Depends(body_as(Connection))],
    site: ReachedAt,
) -> WebhookStatus | None:
    """Post public news to a Discord webhook from now on."""
    webhook.connect(application, campaign, given, site)
    return webhook_status(application, campaign)


@router.json("POST", f"{CAMPAIGN}/webhook/retry", takes=Retry)
def retry_webhook(
    campaign: str, application: TheApplication, _: Moderator, how: Annotated[Retry, Depends(body_as(Retry))]
) -> WebhookStatus | None:
    """Try a failing or stopped webhook again now, or resume one that a restore paused."""
    webhook.retry(application, campaign, how)
    return webhook_status(application, campaign)


@router.json("PUT", f"{CAMPAIGN}/webhook/reports", takes=ReportLength)
def set_webhook_reports(
    campaign: str,
    application: TheApplication,
    _: Moderator,
    length: Annotated[ReportLength, Depends(body_as(ReportLength))],
) -> WebhookStatus | None:
    """Choose whether the webhook posts a year's headlines or all of its news."""
    webhook.set_report_length(application, campaign, length)
    return webhook_status(application, campaign)


@router.json("DELETE", f"{CAMPAIGN}/webhook")
def disconnect_webhook(campaign: str, application: TheApplication, _: Moderator) -> None:
    """Stop posting, and forget the address."""
    webhook.disconnect(application, campaign)
