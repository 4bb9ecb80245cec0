"""Connecting a campaign's webhook, and telling its moderators how it is doing."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from court.court import Court
from court.notices.notice import INBOX, Notice, see
from domain.core.fields import Form
from domain.core.refusals import Missing, require
from exchange.posts.bulletins import Bulletin, in_public
from exchange.posts.copies import home_of
from exchange.posts.discord import checked_address
from exchange.posts.markdown import posts
from exchange.posts.stored_webhook import WEBHOOK, Cursor, Webhook
from projections.reader import Reader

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


def is_behind(court: Court, campaign: str, hook: Webhook) -> bool:
    tip = court.ledger.store.tip(campaign)
    return bool(hook.outbox) or (tip is not None and tip.position > hook.cursor.position)


def webhook_status(court: Court, campaign: str) -> WebhookStatus | None:
    hook = WEBHOOK.get(court, campaign)
    if hook is None:
        return None
    pause = timedelta() if hook.courier or hook.stopped else hook.not_before - court.ledger.clock()
    slowed = (
        f"Discord has asked for a pause until {hook.not_before:%Y-%m-%d %H:%M} UTC." if pause > LONG_PAUSE else None
    )
    trouble = hook.trouble or slowed
    return WebhookStatus(
        urlsplit(hook.address).netloc,
        "paused" if hook.paused else "stopped" if hook.stopped else "failing" if trouble else "working",
        hook.posted,
        is_behind(court, campaign, hook),
        trouble,
        hook.refused,
        hook.not_before if trouble and not hook.stopped else None,
    )


def connect(court: Court, campaign: str, given: Connection, reached_at: str | None = None) -> None:
    """A first webhook starts from now. One that replaces another goes on where that left off."""
    address, now = checked_address(given.address, court.site.webhook_origins), court.ledger.clock()
    with in_public(court, campaign) as reader:
        lead = [f"Its public news will be posted here, from {reader.present} on."]
        greeting = posts(
            Bulletin(reader.name, "", lead, [], reader.checkpoint), "discord", home_of(court, campaign, reached_at)
        )
        pending = court.ledger.awaited(campaign)
        cursor = Cursor(min(pending.action, reader.position) if pending else reader.position, reader.position)

    def moved(old: Webhook) -> Webhook:
        outbox = old.outbox or tuple(greeting)
        return replace(_afresh(old, now), address=address, reached_at=reached_at or old.reached_at, outbox=outbox)

    if not WEBHOOK.amend(court, campaign, moved):
        WEBHOOK.put(court, campaign, Webhook(address, reached_at, cursor, tuple(greeting), now))
    court.wake(campaign)


def retry(court: Court, campaign: str, how: Retry) -> None:
    def again(hook: Webhook) -> Webhook:
        require(hook.refused or not how.skip, "not_refused", "No post has been refused.", "skip")
        return replace(_afresh(hook, court.ledger.clock()), outbox=hook.outbox[how.skip :])

    if not WEBHOOK.amend(court, campaign, again):
        raise Missing("no_webhook", "This campaign has no webhook.")
    court.wake(campaign)


def disconnect(court: Court, campaign: str) -> None:
    WEBHOOK.put(court, campaign, None)


def _afresh(hook: Webhook, now: datetime) -> Webhook:
    """Ends any pause but a courier's errand. If Discord still wants one, it will say so."""
    not_before = hook.not_before if hook.courier else now
    return replace(hook, not_before=not_before, failures=0, trouble=None, stopped=False, refused=False, paused=False)


@INBOX.at(610)
def failing_webhook(court: Court, reader: Reader) -> Iterator[Notice]:
    status = webhook_status(court, reader.campaign)
    if status and status.trouble:
        yield Notice(str(status), (see("See the webhook", "/webhook"),))
