"""A restored campaign sends no direct messages until a moderator says that it is the live game."""

from court.court import Court
from court.stored_settings import StoredSetting

MESSAGES_PAUSED = StoredSetting("direct_messages_paused", bool)
RESTORED = (
    "Direct messages in Discord are paused, because the campaign was restored from a backup. "
    "Resume them if this is the live game."
)


def resume_direct_messages(court: Court, campaign: str) -> None:
    MESSAGES_PAUSED.put(court, campaign, None)
    court.wake(campaign)
