"""Who may download the log."""

from application.application import Application
from domain.core.actors import Actor
from domain.core.refusals import Forbidden


def require_log_access(application: Application, campaign: str, viewer: Actor) -> None:
    """The log cannot change, so it still holds whatever words are hidden."""
    with application.read(campaign, viewer) as reader:
        if reader.mask and not viewer.ranks_as("player"):
            message = (
                "A moderator has hidden some words, which the log still holds. "
                "So only players and moderators may download it."
            )
            raise Forbidden("text_hidden", message)
