"""An archived campaign can be read as before, and is no longer played."""

from application.application import Application
from application.stored_settings import StoredSetting
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.refusals import require

ARCHIVED = StoredSetting("archived", bool)
# Its pages are still read, so its moderators can still take words and pictures off them.
STILL_ALLOWED = ("hide_text", "remove_picture")


def require_not_archived(application: Application, campaign: str) -> None:
    message = "This campaign is archived, so it can be read and not played. The server's owner can reopen it."
    require(not ARCHIVED.get(application, campaign), "archived", message)


def refuse_if_archived(application: Application, campaign: str, action: Action, actor: Actor, key: str | None) -> None:
    if action.NAME not in STILL_ALLOWED:
        require_not_archived(application, campaign)
