"""Keeping the clock. It is prompt, so that a scheduled turn never queues behind a webhook."""

from functools import lru_cache

from court.archived import ARCHIVED
from court.clock import CLOCK, Clock, recover, strike
from court.court import Court
from court.revisions import revision_of
from workers.duties import duty


def _turn_is_due(court: Court, campaign: str) -> bool:
    clock = CLOCK.get(court, campaign)
    now = court.ledger.clock()
    return clock is not None and (clock.is_due(now) or clock.is_adrift(now)) and not ARCHIVED.get(court, campaign)


@lru_cache(maxsize=1)
def _clocks(court: Court, revision: int) -> dict[str, Clock]:
    return CLOCK.everywhere(court)


def _alarms(court: Court) -> list[str]:
    now = court.ledger.clock()
    return [
        campaign for campaign, clock in _clocks(court, revision_of(court.accounts.engine)).items() if clock.is_due(now)
    ]


@duty("clock", _turn_is_due, prompt=True, alarms=_alarms)
def keep_time(court: Court, campaign: str) -> None:
    recover(court, campaign)
    strike(court, campaign)
