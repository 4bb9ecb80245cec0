"""Archiving a campaign, and reopening it."""

from contextlib import suppress

from court.archived import ARCHIVED
from court.clock import pause
from court.court import Court
from domain.core.actors import HOST
from domain.core.refusals import Missing


def set_archived(court: Court, campaign: str, archived: bool) -> None:
    """Its clock is paused, and stays so when it is reopened."""
    court.admit(campaign, HOST)
    ARCHIVED.put(court, campaign, archived or None)
    if archived:
        with suppress(Missing):
            pause(court, campaign)
