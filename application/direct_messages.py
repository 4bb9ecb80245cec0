"""A restored campaign sends no direct messages until a moderator says that it is the live game."""

from application.application import Application
from application.stored_settings import StoredSetting

MESSAGES_PAUSED = StoredSetting("direct_messages_paused", bool)
RESTORED = (
    "Direct messages in Discord are paused, because the campaign was restored from a backup. "
    "Resume them if this is the live game."
)


def resume_direct_messages(application: Application, campaign: str) -> None:
    MESSAGES_PAUSED.put(application, campaign, None)
    application.wake(campaign)
