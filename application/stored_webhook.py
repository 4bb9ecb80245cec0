"""A campaign's webhook, and how far through the log it has posted. All of it stays outside the log."""

from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import replace

from application.application import Application
from application.followers import Follower
from application.stored_settings import StoredSetting

RESTORED = "The webhook is paused, because the campaign was restored from a backup."


class Cursor(Struct, frozen=True):
    position: int


class Webhook(Struct, frozen=True):
    address: str
    reached_at: str | None
    # It posts only what comes after this. A release that had no table of positions moved it on with each post.
    cursor: Cursor
    outbox: tuple[str, ...]
    # Nobody posts before this: a sender is at work, or Discord asked for a pause, or the last try failed.
    not_before: datetime
    # The `WebhookSender` that is posting now. Stored settings have it under its old name.
    sender: str | None = field(default=None, name="courier")
    posted: int = 0
    failures: int = 0
    trouble: str | None = None
    stopped: bool = False
    # It stopped for the sake of one post, which may be skipped.
    refused: bool = False
    # It was stopped by a restore, and not by Discord.
    paused: bool = False
    # The outbox ends with the report of this year, and its last post takes the year's picture.
    report_of: int | None = None
    # A year is posted with all of its news, and not with its headlines alone.
    full_reports: bool = False

    def restored(self) -> "Webhook":
        return replace(self, stopped=True, paused=True, refused=False, sender=None, trouble=RESTORED)

    def __repr__(self) -> str:
        return "Webhook(...)"


WEBHOOK = StoredSetting("webhook", Webhook)
POSTS = Follower("webhook")


def posted_through(application: Application, campaign: str, hook: Webhook) -> int:
    """Everything up to this position is posted, or in the outbox."""
    return max(hook.cursor.position, POSTS.position(application, campaign))
