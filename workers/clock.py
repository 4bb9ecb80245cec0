"""Keeping the clock. It is prompt, so that a scheduled turn never queues behind a webhook."""

from functools import lru_cache

from application.application import Application
from application.archived import ARCHIVED
from application.revisions import revisions_of
from application.schedule.clock import CLOCK, Clock, recover, run_due_turn
from workers.duty import Duty


def _turn_is_due(application: Application, campaign: str) -> bool:
    clock = CLOCK.get(application, campaign)
    now = application.ledger.clock()
    return (
        clock is not None
        and (clock.is_due(now) or clock.is_too_far_ahead(now))
        and not ARCHIVED.get(application, campaign)
    )


@lru_cache(maxsize=1)
def _clocks(application: Application, revision: int) -> dict[str, Clock]:
    return CLOCK.everywhere(application)


def _alarms(application: Application) -> list[str]:
    now = application.ledger.clock()
    return [
        campaign
        for campaign, clock in _clocks(application, revisions_of(application.accounts.engine).accounts).items()
        if clock.is_due(now)
    ]


def keep_time(application: Application, campaign: str) -> None:
    recover(application, campaign)
    run_due_turn(application, campaign)


DUTIES = (Duty("clock", _turn_is_due, keep_time, prompt=True, alarms=_alarms),)
