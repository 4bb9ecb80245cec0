"""Without Redis, the same duties run in the serving or calling process."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from application.application import Application, Wake
from workers.duties import DUTIES, attempt
from workers.sweeper import sweep, sweeping


def working_at_once() -> Wake:
    """For a command: an application that does its `prompt` duties in the calling thread."""

    def wake(application: Application, campaign: str) -> None:
        for name, duty in DUTIES.items():
            if duty.prompt and (name, campaign) not in running and duty.due(application, campaign):
                running.add((name, campaign))
                try:
                    duty.work(application, campaign)
                finally:
                    running.discard((name, campaign))

    running: set[tuple[str, str]] = set()
    return wake


@contextmanager
def working_in_background(idle: Application) -> Iterator[Application]:
    """For a server: an application whose duties run on threads.

    Slow duties have threads of their own, so that they never hold up a turn.
    """
    running: set[tuple[str, str]] = set()
    lock = threading.Lock()

    def run(name: str, campaign: str) -> None:
        done = attempt(application, name, campaign)
        running.discard((name, campaign))
        # A request that arrived while this duty was finishing was ignored, so check whether the duty is due again.
        if done and DUTIES[name].prompt and DUTIES[name].due(application, campaign):
            dispatch(name, campaign)

    def dispatch(name: str, campaign: str) -> None:
        with lock:
            if (name, campaign) in running or closing.is_set():
                return
            running.add((name, campaign))
            (prompt if DUTIES[name].prompt else slow).submit(run, name, campaign)

    closing, application = (
        threading.Event(),
        idle.waking(lambda application, campaign: sweep(application, dispatch, [campaign])),
    )
    with ThreadPoolExecutor(2, "duty") as prompt, ThreadPoolExecutor(4, "slow-duty") as slow:
        try:
            with sweeping(application, dispatch):
                yield application
        finally:
            with lock:
                closing.set()
            slow.shutdown(wait=False, cancel_futures=True)
