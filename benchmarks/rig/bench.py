"""What every measurement starts from, and the figure that it ends in."""

import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig.installation import Installation, Process
from benchmarks.rig.population import Population
from benchmarks.rig.realistic import TENFOLD, USUAL
from benchmarks.rig.servers import PostgresServer

CAMPAIGN = "steppe"
DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}


class Figure(NamedTuple):
    work: str
    value: float
    # What the ratio was made from.
    detail: str
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "×"

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)


class World(NamedTuple):
    installation: Installation
    people: Population
    worker: Process


@dataclass(frozen=True)
class Bench:
    postgres: PostgresServer | None
    scale: float = 1
    # A sweep times only what has one of these words in its name. With none, it times everything.
    only: Sequence[str] = ()
    # The sizes of the realistic campaign to measure.
    sizes: Sequence[int] = (USUAL, TENFOLD)

    def wants(self, name: str) -> bool:
        return not self.only or any(word in name for word in self.only)

    def scaled(self, number: int) -> int:
        return max(round(number * self.scale), 100)

    @contextmanager
    def world(self, living: int, years: int = 0, matchmaking: str = "off") -> Iterator[World]:
        """A campaign in an installation of its own, with a real rq worker."""
        with Installation(self.postgres) as installation:
            worker = installation.worker()
            people = Population(installation.application, CAMPAIGN, living, matchmaking)
            for _ in range(years):
                people.live_a_year()
            yield World(installation, people, worker)


@contextmanager
def server_for(database: str) -> Iterator[PostgresServer | None]:
    """With PostgreSQL's own defaults, so every commit reaches the disk."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that a run that is stopped leaves no server behind
    postgres = PostgresServer(durable=True) if database == "postgresql" else None
    try:
        yield postgres
    finally:
        if postgres:
            postgres.remove()


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def by_turns(times: int, one: Callable[[], float], other: Callable[[], float]) -> tuple[list[float], list[float]]:
    """Alternating, so that whatever else the machine is doing slows both alike."""
    pairs = [(one(), other()) for _ in range(times)]
    return [first for first, _ in pairs], [second for _, second in pairs]


def p95(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=20)[-1]


def shown(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.02 else 1}f} ms"


def ratio(work: str, one: float, other: float, at_most: float | None, note: str = "") -> Figure:
    return Figure(work, one / other, f"{shown(one)} / {shown(other)}{note}", at_most)


def peak_megabytes(process: Process) -> float:
    """The most that it has held at once, as Linux counts it. 0 once it has ended."""
    status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) * 1024 / 1e6 for line in status if line.startswith("VmHWM")), 0)
