"""A turn: beside the floor and the textbook, with ten times the people, and shared between workers."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.floor import Floor
from benchmarks.rig.bench import Bench, Figure, World, by_turns, peak_megabytes, ratio, shown, timed
from benchmarks.rig.installation import Installation
from benchmarks.rig.population import Population
from benchmarks.rig.servers import eventually
from benchmarks.textbook import UNCHECKED_CACHE, Steppe


def turn(bench: Bench) -> Iterator[Figure]:
    living = bench.scaled(10_000)
    with bench.world(living, years=2) as world:
        yield _beside_the_floor(
            bench, world, f"A turn of {living:,} living, over a bare `executemany`", 6 if bench.postgres else 3.5
        )
        textbook, regnal, events = _beside_the_textbook(world, {})
        unchecked, again, _ = _beside_the_textbook(world, UNCHECKED_CACHE)
    detail = (
        f"{shown(textbook)} for {events:,} events / {shown(regnal)}; "
        f"{unchecked / again:.1f}× with its cache neither checked nor copied"
    )
    yield Figure("The textbook version's turn, over Regnal's", textbook / regnal, detail, at_least=2)
    with bench.world(living, years=2, matchmaking="on") as world:
        yield _beside_the_floor(bench, world, "The first of these, with the unplayed marrying in the turn", 6)


def _beside_the_floor(bench: Bench, world: World, work: str, target: float) -> Figure:
    floor, turns, inserts, copies = Floor(world.installation), [], [], []
    for _ in range(11):
        turns.append(world.people.live_a_year())
        rows = floor.rows(turns[-1].positions)
        inserts.append(floor.executemany(rows))
        copies += [floor.copy(rows)] if bench.postgres else []
    seconds = median(turn.seconds for turn in turns)
    note = f", {median(len(turn.positions) for turn in turns):,} events"
    note += f"; {seconds / median(copies):.1f}× a bare COPY" if copies else ""
    return ratio(work, seconds, median(inserts), target, note)


def _beside_the_textbook(world: World, cache: dict[str, str]) -> tuple[float, float, int]:
    people, stored = world.people, []
    with Steppe(world.installation.settings.database, people.the_living(), people.year, cache) as steppe:
        steppe.turn()  # to fill its cache
        theirs, ours = by_turns(
            3, lambda: timed(lambda: stored.append(steppe.turn())), lambda: people.live_a_year().seconds
        )
    return median(theirs), median(ours), int(median(stored))


def crowd(bench: Bench) -> Iterator[Figure]:
    many, few = bench.scaled(100_000), bench.scaled(10_000)
    with bench.world(many, years=1) as great, bench.world(few, years=1) as usual:
        slow, quick = by_turns(
            3, lambda: great.people.live_a_year().seconds, lambda: usual.people.live_a_year().seconds
        )
        yield ratio(f"A turn of {many:,} living, over one of {few:,}", median(slow), median(quick), 12)
        peak, usual_peak = peak_megabytes(great.worker), peak_megabytes(usual.worker)
    yield Figure(f"The worker's peak memory at {many:,}", peak, f"{usual_peak:.0f} MB at {few:,}", 1000, unit=" MB")


def workers(bench: Bench) -> Iterator[Figure]:
    if not bench.postgres:
        return
    with Installation(bench.postgres) as installation:
        installation.worker()
        campaigns = [Population(installation.application, f"steppe-{n}", bench.scaled(10_000)) for n in range(4)]
        alone, _ = _rounds(campaigns)
        installation.worker()
        together, busy = _rounds(campaigns)
    detail = f"{shown(alone)} / {shown(together)}; with two, {busy:.1f} of {os.cpu_count()} cores were busy"
    yield Figure("Four campaigns' turns on one worker, over two", alone / together, detail)


def _rounds(campaigns: list[Population]) -> tuple[float, float]:
    """The median of five, after two in which the workers load the campaigns."""
    rounds = [_round(campaigns) for _ in range(7)][2:]
    return median(seconds for seconds, _ in rounds), median(busy for _, busy in rounds)


def _round(campaigns: list[Population]) -> tuple[float, float]:
    for people in campaigns:
        people.replenish()
    start, worked = time.perf_counter(), _seconds_worked()
    for people in campaigns:
        people.request_turn()
    for people in campaigns:
        eventually(people.turn_is_shown, every=0.02)
    seconds = time.perf_counter() - start
    busy = (_seconds_worked() - worked) / seconds
    for people in campaigns:
        eventually(people.turn_is_kept)
    return seconds, busy


def _seconds_worked() -> float:
    """By all the machine's cores."""
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")
