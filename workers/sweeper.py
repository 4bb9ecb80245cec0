"""Looking for due work: every few seconds, and at once when woken."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from application.accounts import SERVER
from application.application import Application
from ledger.store import Mark
from workers.duties import DUTIES, duties_due

log = logging.getLogger(__name__)

EVERY = 2.0
# A campaign counts as busy for this many seconds after its log grew or a duty was due. That is longer than any pause
# between retries.
BUSY_FOR = 1_200
# Each sweep also checks this many idle campaigns, in rotation, in case a wake-up was lost.
IDLE_PER_SWEEP = 2

Dispatch = Callable[[str, str], None]
"""Has a duty done for a campaign, now or soon."""


def sweep(application: Application, dispatch: Dispatch, campaigns: Iterable[str]) -> None:
    for campaign in campaigns:
        for name in duties_due(application, campaign):
            dispatch(name, campaign)


class Sweeper:
    """Finds due work. The first sweep checks every campaign. Later ones cost a few queries, however many are idle."""

    def __init__(self, application: Application, dispatch: Dispatch) -> None:
        self._application, self._dispatch = application, dispatch
        self._marks: dict[str, Mark] | None = None
        self._busy_until: dict[str, float] = {}
        self._rotation: deque[str] = deque()

    def sweep(self) -> None:
        marks, now = self._application.ledger.store.marks(), time.monotonic()
        for campaign, mark in marks.items():
            if mark.awaits_dice or (self._marks is not None and self._marks.get(campaign) != mark):
                self._busy_until[campaign] = now + BUSY_FOR
        self._busy_until = {campaign: until for campaign, until in self._busy_until.items() if until > now}
        alarmed = [campaign for duty in DUTIES.values() if duty.alarms for campaign in duty.alarms(self._application)]
        idle = marks if self._marks is None else self._next_in_rotation(marks)
        chosen = dict.fromkeys((*alarmed, *self._busy_until, *idle))
        sweep(self._application, self._found, [*(campaign for campaign in chosen if campaign in marks), SERVER])
        self._marks = marks

    def _next_in_rotation(self, campaigns: Iterable[str]) -> list[str]:
        self._rotation = self._rotation or deque(campaigns)
        return [self._rotation.popleft() for _ in range(min(IDLE_PER_SWEEP, len(self._rotation)))]

    def _found(self, name: str, campaign: str) -> None:
        self._busy_until[campaign] = time.monotonic() + BUSY_FOR
        self._dispatch(name, campaign)


def sweeping(application: Application, dispatch: Dispatch) -> AbstractContextManager[None]:
    return repeating("sweep", Sweeper(application, dispatch).sweep)


def keeping_up(application: Application) -> AbstractContextManager[None]:
    """Keep cached states up to date in the background, so that an action here never waits to replay a turn."""
    seen: dict[str, Mark] = {}

    def keep_up() -> None:
        for campaign, mark in application.ledger.store.marks().items():
            if seen.setdefault(campaign, mark) != mark:
                application.ledger.stream(campaign).keep_up()
                seen[campaign] = mark

    return repeating("catch-up", keep_up)


@contextmanager
def repeating(name: str, work: Callable[[], None]) -> Iterator[None]:
    """At once and then every few seconds, on a thread of its own."""
    stop = threading.Event()

    def repeat() -> None:
        while True:
            try:
                work()
            except Exception as error:  # the database or Redis is down, and will be back
                log.warning("The %s failed: %s: %s", name, type(error).__name__, error)
            if stop.wait(EVERY):
                return

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=10)
