"""The list of duties, and finding and doing those that are due.

An `Application` is given a function that starts them: at once in a command, in threads in a server, or through rq.
"""

import logging
import time
from collections.abc import Iterator

from prometheus_client import Histogram
from sqlalchemy.exc import SQLAlchemyError

from application.accounts import SERVER
from application.application import Application
from domain.core.refusals import Refused
from domain.subjects import parts_in
from ledger.store import StoreTrouble
from workers import backups, beacon, clock, discord, pictures, posts, turns, upkeep
from workers.duty import Duty

log = logging.getLogger(__name__)

SECONDS = Histogram(
    "regnal_duty_seconds",
    "How long turns and other duties took in this process.",
    ["duty", "outcome"],
    buckets=(0.01, 0.05, 0.25, 1, 5, 30, 300),
)
DATABASE_DOWN = (StoreTrouble, SQLAlchemyError)


_SHARED = (turns, beacon, clock, upkeep, pictures, posts, discord, backups)
# A subject declares its duties as a tuple, `SUBJECT` in `workers/NAME/subject.py`.
_GROUPS = (*(module.DUTIES for module in _SHARED), *parts_in("workers").values())
DUTIES: dict[str, Duty] = {duty.name: duty for group in _GROUPS for duty in group}


def duties_due(application: Application, campaign: str) -> Iterator[str]:
    """The duties that are due, with the `prompt` ones first.

    A duty whose check fails does not stop the others, unless the database is down.
    """
    for name in sorted(DUTIES, key=lambda name: not DUTIES[name].prompt):
        try:
            due = DUTIES[name].for_server == (campaign == SERVER) and DUTIES[name].due(application, campaign)
        except DATABASE_DOWN as error:
            log.warning("Could not tell what is due in %s: %s", campaign, error)
            return
        except Exception:
            log.exception("Could not tell whether %s is due in %s.", name, campaign)
            continue
        if due:
            yield name


def attempt(application: Application, name: str, campaign: str) -> bool:
    """Do a duty if it is still due. False if it failed, which leaves it for a later sweep."""
    start, outcome = time.perf_counter(), "failed"
    try:
        if not DUTIES[name].due(application, campaign):
            return True
        DUTIES[name].work(application, campaign)
        outcome = "done"
    except (Refused, *DATABASE_DOWN) as error:
        log.warning("The duty %s failed in %s, and will be tried again: %s", name, campaign, error)
    except Exception:
        log.exception("The duty %s failed in %s, and will be tried again.", name, campaign)
    seconds = time.perf_counter() - start
    SECONDS.labels(name, outcome).observe(seconds)
    log.info("%s in %s: %s after %.2f s.", name, campaign, outcome, seconds)
    return outcome == "done"
