"""Connecting, retrying and disconnecting a campaign's webhook."""

from datetime import datetime
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from application.application import Application
from application.stored_webhook import WEBHOOK, Cursor, Webhook
from domain.core.fields import Form
from domain.core.refusals import Missing, require
from integrations.posts.bulletins import Bulletin, in_public
from integrations.posts.copies import home_of
from integrations.posts.discord import checked_address
from integrations.posts.markdown import posts


class Connection(Form):
    address: Annotated[str, Field(max_length=500, repr=False)]
    """From the channel's settings: Integrations, Webhooks, Copy Webhook URL. It is never shown again."""


class Retry(Form):
    skip: bool = False
    """Leave out the post that was refused."""


class ReportLength(Form):
    full: bool
    """Post all of a year's news, which can take many posts. Otherwise a year's post is its headlines and a link."""


def connect(application: Application, campaign: str, given: Connection, reached_at: str | None = None) -> None:
    """A first webhook starts from now. One that replaces another goes on where that left off."""
    address, now = checked_address(given.address, application.site.webhook_origins), application.ledger.clock()
    with in_public(application, campaign) as reader:
        lead = [f"Its public news will be posted here, from {reader.rules.words.year(reader.present)} on."]
        greeting = posts(
            Bulletin(reader.name, "", lead, [], reader.checkpoint),
            "discord",
            home_of(application, campaign, reached_at),
        )
        cursor = Cursor(reader.position)

    def moved(old: Webhook) -> Webhook:
        outbox = old.outbox or tuple(greeting)
        return replace(_unpaused(old, now), address=address, reached_at=reached_at or old.reached_at, outbox=outbox)

    if not WEBHOOK.amend(application, campaign, moved):
        WEBHOOK.put(application, campaign, Webhook(address, reached_at, cursor, tuple(greeting), now))
    application.wake(campaign)


def retry(application: Application, campaign: str, how: Retry) -> None:
    def again(hook: Webhook) -> Webhook:
        require(hook.refused or not how.skip, "not_refused", "No post has been refused.", "skip")
        return replace(_unpaused(hook, application.ledger.clock()), outbox=hook.outbox[how.skip :])

    if not WEBHOOK.amend(application, campaign, again):
        raise Missing("no_webhook", "This campaign has no webhook.")
    application.wake(campaign)


def set_report_length(application: Application, campaign: str, length: ReportLength) -> None:
    if not WEBHOOK.amend(application, campaign, lambda hook: replace(hook, full_reports=length.full)):
        raise Missing("no_webhook", "This campaign has no webhook.")


def disconnect(application: Application, campaign: str) -> None:
    WEBHOOK.put(application, campaign, None)


def _unpaused(hook: Webhook, now: datetime) -> Webhook:
    """Ends any pause, unless a worker is posting right now. If Discord still wants a pause, it will ask again."""
    not_before = hook.not_before if hook.sender else now
    return replace(hook, not_before=not_before, failures=0, trouble=None, stopped=False, refused=False, paused=False)
