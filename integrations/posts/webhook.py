"""Connecting a campaign's webhook, and telling its moderators how it is doing."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from application.application import Application
from application.notices.notice import INBOX, Notice, see
from application.stored_webhook import WEBHOOK, Cursor, Webhook, posted_through
from domain.core.fields import Form
from domain.core.refusals import Missing, require
from integrations.posts.bulletins import Bulletin, in_public
from integrations.posts.copies import home_of
from integrations.posts.discord import checked_address
from integrations.posts.markdown import posts
from projections.reading.reader import Reader

# A wait longer than this is shown as trouble.
LONG_PAUSE = timedelta(minutes=2)


class Connection(Form):
    address: Annotated[str, Field(max_length=500, repr=False)]
    """From the channel's settings: Integrations, Webhooks, Copy Webhook URL. It is never shown again."""


class Retry(Form):
    skip: bool = False
    """Leave out the post that was refused."""


class WebhookStatus(Struct, frozen=True):
    host: str
    state: Literal["working", "failing", "stopped", "paused"]
    posted: int
    # Whether there is news that it has yet to post.
    behind: bool
    trouble: str | None
    may_skip: bool
    next_attempt: datetime | None

    def __str__(self) -> str:
        if self.state == "working":
            more = ", and more are on their way" if self.behind else ""
            return f"The webhook at {self.host} has made {self.posted:,} post{'s' * (self.posted != 1)}{more}."
        if self.state == "paused":
            return f"{self.trouble} Resume it if this is the live game."
        sequel = "Posting has stopped, and the news is kept." if self.state == "stopped" else "Regnal keeps trying."
        return f"{self.trouble} {sequel}"


def is_behind(application: Application, campaign: str, hook: Webhook) -> bool:
    tip = application.ledger.store.tip(campaign)
    return bool(hook.outbox) or (tip is not None and tip.position > posted_through(application, campaign, hook))


def webhook_status(application: Application, campaign: str) -> WebhookStatus | None:
    hook = WEBHOOK.get(application, campaign)
    if hook is None:
        return None
    pause = timedelta() if hook.courier or hook.stopped else hook.not_before - application.ledger.clock()
    slowed = (
        f"Discord has asked for a pause until {hook.not_before:%Y-%m-%d %H:%M} UTC." if pause > LONG_PAUSE else None
    )
    trouble = hook.trouble or slowed
    return WebhookStatus(
        urlsplit(hook.address).netloc,
        "paused" if hook.paused else "stopped" if hook.stopped else "failing" if trouble else "working",
        hook.posted,
        is_behind(application, campaign, hook),
        trouble,
        hook.refused,
        hook.not_before if trouble and not hook.stopped else None,
    )


def connect(application: Application, campaign: str, given: Connection, reached_at: str | None = None) -> None:
    """A first webhook starts from now. One that replaces another goes on where that left off."""
    address, now = checked_address(given.address, application.site.webhook_origins), application.ledger.clock()
    with in_public(application, campaign) as reader:
        lead = [f"Its public news will be posted here, from {reader.present} on."]
        greeting = posts(
            Bulletin(reader.name, "", lead, [], reader.checkpoint),
            "discord",
            home_of(application, campaign, reached_at),
        )
        cursor = Cursor(reader.position)

    def moved(old: Webhook) -> Webhook:
        outbox = old.outbox or tuple(greeting)
        return replace(_afresh(old, now), address=address, reached_at=reached_at or old.reached_at, outbox=outbox)

    if not WEBHOOK.amend(application, campaign, moved):
        WEBHOOK.put(application, campaign, Webhook(address, reached_at, cursor, tuple(greeting), now))
    application.wake(campaign)


def retry(application: Application, campaign: str, how: Retry) -> None:
    def again(hook: Webhook) -> Webhook:
        require(hook.refused or not how.skip, "not_refused", "No post has been refused.", "skip")
        return replace(_afresh(hook, application.ledger.clock()), outbox=hook.outbox[how.skip :])

    if not WEBHOOK.amend(application, campaign, again):
        raise Missing("no_webhook", "This campaign has no webhook.")
    application.wake(campaign)


def disconnect(application: Application, campaign: str) -> None:
    WEBHOOK.put(application, campaign, None)


def _afresh(hook: Webhook, now: datetime) -> Webhook:
    """Ends any pause but a courier's errand. If Discord still wants one, it will say so."""
    not_before = hook.not_before if hook.courier else now
    return replace(hook, not_before=not_before, failures=0, trouble=None, stopped=False, refused=False, paused=False)


@INBOX.at(610)
def failing_webhook(application: Application, reader: Reader) -> Iterator[Notice]:
    status = webhook_status(application, reader.campaign)
    if status and status.trouble:
        yield Notice(str(status), (see("See the webhook", "/webhook"),))
