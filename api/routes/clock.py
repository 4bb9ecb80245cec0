"""Turns on a schedule."""

from typing import Annotated

from fastapi import Depends

from api.access import Moderator, TheApplication, Viewer
from api.bodies import body_as
from api.routing import CAMPAIGN, Router
from application.schedule import clock
from application.schedule.clock import ClockStatus, Extension, Schedule, clock_status

router = Router("clock")


@router.json("GET", f"{CAMPAIGN}/clock")
def show_clock(campaign: str, application: TheApplication, viewer: Viewer) -> ClockStatus | None:
    """The schedule and the time to the next turn, if there is a schedule."""
    return clock_status(application, campaign, viewer)


@router.json("PUT", f"{CAMPAIGN}/clock", takes=Schedule)
def set_clock(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    schedule: Annotated[Schedule, Depends(body_as(Schedule))],
) -> ClockStatus | None:
    """Put turns on a schedule, or change it."""
    clock.set_clock(application, campaign, schedule)
    return clock_status(application, campaign, moderator)


@router.json("POST", f"{CAMPAIGN}/clock/pause")
def pause_clock(campaign: str, application: TheApplication, moderator: Moderator) -> ClockStatus | None:
    """Run no turns until the clock is resumed."""
    clock.pause(application, campaign)
    return clock_status(application, campaign, moderator)


@router.json("POST", f"{CAMPAIGN}/clock/resume")
def resume_clock(campaign: str, application: TheApplication, moderator: Moderator) -> ClockStatus | None:
    """Go on from the next scheduled time."""
    clock.resume(application, campaign)
    return clock_status(application, campaign, moderator)


@router.json("POST", f"{CAMPAIGN}/clock/extend", takes=Extension)
def extend_deadline(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    extension: Annotated[Extension, Depends(body_as(Extension))],
) -> ClockStatus | None:
    """Put off the next turn by some hours. Later turns keep to the schedule."""
    clock.extend(application, campaign, extension)
    return clock_status(application, campaign, moderator)


@router.json("DELETE", f"{CAMPAIGN}/clock/notice")
def dismiss_notice(campaign: str, application: TheApplication, _: Moderator) -> None:
    """Dismiss the notice of a late turn."""
    clock.dismiss_notice(application, campaign)


@router.json("DELETE", f"{CAMPAIGN}/clock")
def remove_clock(campaign: str, application: TheApplication, _: Moderator) -> None:
    """Go back to advancing by hand."""
    clock.remove_clock(application, campaign)
