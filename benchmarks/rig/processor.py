"""Processor time, which other work on the machine changes far less than it changes the time on the clock."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.rig.servers import PostgresServer


def family_of(pid: int) -> Iterator[int]:
    """A process, and all that it has started and that are still running."""
    yield pid
    with suppress(FileNotFoundError, ProcessLookupError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                yield from family_of(int(child))


def _seconds_of(pid: int) -> float:
    """Its own time, and that of its children who have ended."""
    with suppress(OSError):
        own = time.clock_gettime(~pid << 3 | 2)  # how Linux numbers the processor clock of a process
        user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
        return own + (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return 0


def processor_seconds(pid: int, postgres: PostgresServer | None = None) -> float:
    """So far, for a process, all that it has started, and the database server if there is one."""
    pids = {*family_of(pid), *(family_of(postgres.process.pid) if postgres else ())}
    return sum(map(_seconds_of, pids))


def spent(work: Callable[[], object], pid: int, postgres: PostgresServer | None = None) -> float:
    """The processor seconds that those processes use while `work` runs."""
    before = processor_seconds(pid, postgres)
    work()
    return processor_seconds(pid, postgres) - before
