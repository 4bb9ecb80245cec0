"""Waiting for a worker."""

import sys
import time
from typing import Annotated

from typer import Option

from application.application import Application, Outcome
from application.schedule.beacon import beacon_wait
from domain.core.refusals import require
from ledger.ledger import Receipt

Wait = Annotated[
    float,
    Option(min=0, metavar="SECONDS", help="How long to wait for a worker or the beacon. The request stays stored."),
]
QUIETLY = 5.0


def awaited(application: Application, campaign: str, receipt: Receipt, seconds: float) -> Outcome:
    deadline = time.monotonic() + seconds
    outcome = application.outcome(campaign, receipt, wait=min(seconds, QUIETLY))
    if outcome.status == "pending":
        unserved = "Waiting for the dice. Is `regnal worker` or `regnal serve` running?"
        print(beacon_wait(application, campaign) or unserved, file=sys.stderr)
    while outcome.status == "pending" and time.monotonic() < deadline:
        application.wake(campaign)
        outcome = application.outcome(campaign, receipt, wait=1)
    require(outcome.status != "pending", "no_worker", "The request is stored, and will be decided once a worker can.")
    require(outcome.status != "cancelled", "cancelled", "The request was cancelled before its dice were rolled.")
    return outcome
