"""How a campaign's webhook is doing."""

from datetime import datetime, timedelta
from typing import Literal
from urllib.parse import urlsplit

from msgspec import Struct

from application.application import Application
from application.stored_webhook import WEBHOOK, Webhook, posted_through

# A wait longer than this is shown as trouble.
LONG_PAUSE = timedelta(minutes=2)


class WebhookStatus(Struct, frozen=True):
    host: str
    state: Literal["working", "failing", "stopped", "paused"]
    posted: int
    # Whether there is news that it has yet to post.
    behind: bool
    trouble: str | None
    may_skip: bool
    next_attempt: datetime | None
    # Whether a year is posted with all of its news, or with its headlines alone.
    full_reports: bool

    def __str__(self) -> str:
        if self.state == "working":
            more = ", and more are on their way" if self.behind else ""
            return f"The webhook at {self.host} has made {self.posted:,} post{'s' if self.posted != 1 else ''}{more}."
        if self.state == "paused":
            return f"{self.trouble} Resume it if this is the live game."
        sequel = "Posting has stopped, and the news is kept." if self.state == "stopped" else "Regnal keeps trying."
        return f"{self.trouble} {sequel}"


def is_behind(application: Application, campaign: str, hook: Webhook) -> bool:
    tip = application.ledger.store.tip(campaign)
    if hook.outbox or (tip is not None and tip.position > posted_through(application, campaign, hook)):
        return True
    # Since `hook` was read, a sender may have moved the position on and filled the outbox.
    latest = WEBHOOK.get(application, campaign)
    return bool(latest and latest.outbox)


def webhook_status(application: Application, campaign: str) -> WebhookStatus | None:
    hook = WEBHOOK.get(application, campaign)
    if hook is None:
        return None
    pause = timedelta() if hook.sender or hook.stopped else hook.not_before - application.ledger.clock()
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
        hook.full_reports,
    )
