"""A duty is work that can be found by looking, and done twice without harm. So no job is ever lost."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from prometheus_client import Histogram
from sqlalchemy.exc import SQLAlchemyError

from application.accounts import SERVER
from application.application import Application
from domain.core.refusals import Refused
from domain.core.registry import register
from ledger.store import StoreTrouble

log = logging.getLogger(__name__)

SECONDS = Histogram(
    "regnal_duty_seconds",
    "How long turns and other duties took in this process.",
    ["duty", "outcome"],
    buckets=(0.01, 0.05, 0.25, 1, 5, 30, 300),
)
DATABASE_DOWN = (StoreTrouble, SQLAlchemyError)

Due = Callable[[Application, str], bool]
Work = Callable[[Application, str], None]
Alarms = Callable[[Application], Iterable[str]]


@dataclass(frozen=True)
class Duty:
    due: Due
    work: Work
    # A command with no workers does these before it returns. The rest wait for a server.
    prompt: bool
    # For work that falls due at a set time, when a campaign may be idle: those in which it has, by one query.
    alarms: Alarms | None = None
    # It belongs to no campaign, and is asked about under the name SERVER.
    for_server: bool = False


DUTIES: dict[str, Duty] = {}


def duty(
    name: str, due: Due, prompt: bool = False, alarms: Alarms | None = None, for_server: bool = False
) -> Callable[[Work], Work]:
    def add(work: Work) -> Work:
        register(DUTIES, name, Duty(due, work, prompt, alarms, for_server))
        return work

    return add


def duties_due(application: Application, campaign: str) -> Iterator[str]:
    """A duty that cannot tell holds up no other, unless the database is down and so none can."""
    for name in sorted(DUTIES, key=lambda name: (not DUTIES[name].prompt, name != "turn")):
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
