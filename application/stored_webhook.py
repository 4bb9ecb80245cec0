"""A campaign's webhook, and how far through the log it has posted. All of it stays outside the log."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from application.stored_settings import StoredSetting

RESTORED = "The webhook is paused, because the campaign was restored from a backup."


class Cursor(Struct, frozen=True):
    """A request and its result are one action, so the action alone would not say which was posted."""

    action: int
    position: int


class Webhook(Struct, frozen=True):
    address: str
    reached_at: str | None
    # Everything up to here is posted, or in the outbox.
    cursor: Cursor
    outbox: tuple[str, ...]
    # Nobody posts before this: a courier is at work, or Discord asked for a pause, or the last try failed.
    not_before: datetime
    courier: str | None = None
    posted: int = 0
    failures: int = 0
    trouble: str | None = None
    stopped: bool = False
    # It stopped for the sake of one post, which may be skipped.
    refused: bool = False
    # It was stopped by a restore, and not by Discord.
    paused: bool = False

    def restored(self) -> "Webhook":
        return replace(self, stopped=True, paused=True, refused=False, courier=None, trouble=RESTORED)

    def __repr__(self) -> str:
        return "Webhook(...)"


WEBHOOK = StoredSetting("webhook", Webhook)
