"""Archiving a campaign, and reopening it."""

from contextlib import suppress

from application.application import Application
from application.archived import ARCHIVED
from application.schedule.clock import pause
from domain.core.actors import HOST
from domain.core.refusals import Missing


def set_archived(application: Application, campaign: str, archived: bool) -> None:
    """Its clock is paused, and stays so when it is reopened."""
    application.admit(campaign, HOST)
    ARCHIVED.put(application, campaign, archived or None)
    if archived:
        with suppress(Missing):
            pause(application, campaign)
