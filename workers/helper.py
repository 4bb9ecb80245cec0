"""The second process in which a server does its long work. `application/aside.py` says which work that is."""

import logging
import mmap
import multiprocessing
import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from application.application import Application
from domain.core.refusals import Busy

log = logging.getLogger(__name__)

# In megabytes. A helper that holds more after its work is ended, and the next call starts another.
MOST_KEPT = 250
STOPPED = "The server had to stop this work before it was finished. Nothing was changed. Try again in a moment."


class HelperProcess:
    """It starts on first use, and again after it has died. Calls run side by side, so a short one need not wait."""

    def __init__(self, open_application: Callable[[], Application]) -> None:
        """The helper calls `open_application`, which must therefore be a function that can be pickled."""
        self._open_application, self._lock = open_application, threading.Lock()
        self._running: _Running | None = None

    def __call__(self, work: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]) -> Any:
        request = pickle.dumps((work, arguments, named))
        with self._lock:
            if self._running is None or self._running.ended:
                self._running = _Running(self._open_application)
            reply = self._running.send(request)
        result, error = pickle.loads(reply.result())
        with self._lock:
            if self._running.is_spent:
                self._running.stop()
        if error:
            raise error
        return result

    def close(self) -> None:
        with self._lock:
            if self._running:
                self._running.stop()


class _Running:
    def __init__(self, open_application: Callable[[], Application]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, open_application), name="regnal-helper")
        self._process.start()
        theirs.close()
        self._numbers, self._awaited, self.ended = count(), dict[int, Future[bytes]](), False
        self._megabytes = 0.0
        self._listener = threading.Thread(target=self._listen, name="helper", daemon=True)
        self._listener.start()

    @property
    def is_spent(self) -> bool:
        """It is idle, and holds much memory that only ending it would give back."""
        return self._megabytes > MOST_KEPT and not self._awaited

    def send(self, request: bytes) -> Future[bytes]:
        reply = self._awaited[number := next(self._numbers)] = Future()
        with suppress(OSError):  # it has died, and the listener will say so
            self._pipe.send((number, request))
        if self.ended:
            self._give_up()
        return reply

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, reply, self._megabytes = self._pipe.recv()
                self._awaited.pop(number).set_result(reply)
        self.ended = True
        self._give_up()
        self._process.join()

    def _give_up(self) -> None:
        with suppress(KeyError):
            while True:
                self._awaited.popitem()[1].set_exception(Busy("stopped", STOPPED))
                log.warning("The helper process ended in the middle of its work. It may have run out of memory.")

    def stop(self) -> None:
        self._process.kill()
        self._listener.join()


def _serve(pipe: Any, open_application: Callable[[], Application]) -> None:
    """Until the server stops it or dies. It ignores Ctrl+C, because the server still has requests to finish then."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    application, sending = open_application(), threading.Lock()

    def answer(number: int, request: bytes) -> None:
        reply = _outcome(application, request)
        with sending, suppress(OSError):
            pipe.send((number, reply, _megabytes_held()))

    with suppress(EOFError, OSError):
        while True:
            threading.Thread(target=answer, args=pipe.recv(), daemon=True).start()
    os._exit(0)


def _megabytes_held() -> float:
    """Only Linux says. Elsewhere a helper is kept for as long as the server runs."""
    with suppress(OSError):
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6
    return 0


def _outcome(application: Application, request: bytes) -> bytes:
    """A result and an error, of which one is None."""
    try:
        work, arguments, named = pickle.loads(request)
        return pickle.dumps((work(application, *arguments, **named), None))
    except Exception as error:
        trace = traceback.format_exc()
        error.add_note(f"In the helper process:\n{trace}")
        try:
            return pickle.dumps((None, error))
        except Exception:  # the caller must get an answer all the same
            return pickle.dumps((None, RuntimeError(trace)))
