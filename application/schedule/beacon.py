"""A draw that waits for the beacon. It waits as long as it must, and never falls back on other dice."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Struct
from pydantic import StringConstraints

from application.application import Application
from application.stored_settings import StoredSetting
from domain.core.fields import Form
from domain.core.refusals import Refused
from ledger import beacon

LONGEST_PAUSE = 20


class Attempts(Struct, frozen=True):
    """The failed attempts to fetch one request's round."""

    action: int
    count: int
    trouble: str
    again: datetime


ATTEMPTS = StoredSetting("beacon", Attempts)


class BeaconWait(Struct, frozen=True):
    action: int
    draw: int
    round: int
    # When the beacon publishes the round.
    due: datetime
    next_attempt: datetime
    failures: int
    trouble: str | None

    def __str__(self) -> str:
        waits = f"Draw {self.draw} waits for round {self.round} of the drand beacon, due at {self.due:%H:%M:%S} UTC."
        return f"{waits} {self.trouble} Regnal keeps trying." if self.trouble else waits


class Signature(Form):
    signature: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=200)]
    """The awaited round's signature in hex, from any drand relay. It is verified like a fetched one."""


def beacon_wait(application: Application, campaign: str) -> BeaconWait | None:
    request = application.ledger.awaited(campaign)
    if request is None or request.round is None:
        return None
    due, tried = beacon.due_at(request.round), ATTEMPTS.get(application, campaign)
    awaited = (request.action, request.number, request.round, due)
    if tried and tried.action == request.action:
        # A try that is further off than any pause was set while the server's time was ahead.
        adrift = tried.again > application.ledger.clock() + timedelta(seconds=2 * LONGEST_PAUSE)
        return BeaconWait(*awaited, due if adrift else tried.again, tried.count, tried.trouble)
    return BeaconWait(*awaited, due, 0, None)


def note_failure(application: Application, campaign: str, wait: BeaconWait, trouble: str) -> None:
    pause = timedelta(seconds=min(2**wait.failures, LONGEST_PAUSE))
    ATTEMPTS.put(
        application, campaign, Attempts(wait.action, wait.failures + 1, trouble, application.ledger.clock() + pause)
    )


def hand_in(application: Application, campaign: str, given: Signature) -> int:
    """Returns the action that waited. A round has only one signature, so handing it in chooses nothing."""
    wait = beacon_wait(application, campaign)
    if wait is None:
        raise Refused("nothing_pending", "Nothing is waiting for the beacon.")
    application.conclude(campaign, {wait.round: given.signature})
    return wait.action
