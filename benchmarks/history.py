"""A campaign that has run for a century, beside young and small ones."""

import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from application.audits import audit_one_roll
from benchmarks.floor import Floor
from benchmarks.requests import Visitor, compared
from benchmarks.rig.bench import CAMPAIGN, Bench, Figure, World, by_turns, p95, peak_megabytes, ratio, shown, timed
from benchmarks.rig.installation import Process
from benchmarks.rig.population import OPENED
from ledger.audit import PASSED

READS = {
    "A character page": Visitor.character_page,
    "A dynasty's history": Visitor.history,
    "The living as of a year": Visitor.the_living_in_a_year,
}


def history(bench: Bench) -> Iterator[Figure]:
    with bench.world(bench.scaled(10_000)) as old:
        _grow(old, bench.scaled(1_000_000))
        visitor = Visitor(old)
        yield from _reads(bench, old, visitor)
        yield _verifying(old)
        yield _rebuilding(bench, old, visitor)
        visitor.leave()
        while old.people.year < OPENED + 96:
            old.people.live_a_year()
        with bench.world(old.people.living, years=1) as young:
            yield _late_turns(old, young, 100)
            yield _late_audits(old, young, 100)


def centuries(bench: Bench) -> Iterator[Figure]:
    late = bench.scaled(500)
    with bench.world(1_000, years=late - 4) as old, bench.world(1_000, years=1) as young:
        yield _late_turns(old, young, late)
        yield _late_audits(old, young, late)


def _grow(world: World, events: int) -> None:
    while world.people.events < events:
        world.people.live_a_year()


def _reads(bench: Bench, old: World, visitor: Visitor) -> Iterator[Figure]:
    with bench.world(100) as small:
        _grow(small, 10_000)
        other, sizes = Visitor(small), f"{old.people.events:,} events over {small.people.events:,}"
        for name, request in READS.items():
            yield compared(f"{name}, p95, at {sizes}", partial(Visitor.afresh, read=request), visitor, other)


def _finished(process: Process) -> float:
    """Wait for a command, and return its peak memory."""
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, peak_megabytes(process))
        time.sleep(0.02)
    assert process.returncode == 0, f"{process.args!r} failed"
    return peak


def _verifying(old: World) -> Figure:
    start, log, peaks = old.installation.start, old.installation.folder / "log.jsonl", []
    export = timed(lambda: _finished(start("export", CAMPAIGN, "--format", "log", "-o", log)))
    verify = timed(lambda: peaks.append(_finished(start("verify", log, "--quick"))))
    note = f"; {peaks[0]:.0f} MB of memory for a file of {log.stat().st_size / 1e6:.0f} MB"
    log.unlink()
    return ratio("`verify --quick`, over the export", verify, export, 3, note)


def _rebuilding(bench: Bench, old: World, visitor: Visitor) -> Figure:
    floor = Floor(old.installation)
    rows = floor.rows(range(1, old.people.events + 1))
    inserting, copying = floor.executemany(rows), floor.copy(rows) if bench.postgres else None
    del rows
    start, rebuild, reads = time.perf_counter(), old.installation.start("rebuild"), []
    while rebuild.poll() is None:
        reads.append(visitor.character_page())
        time.sleep(0.1)
    seconds = time.perf_counter() - start
    _finished(rebuild)
    note = f"; {seconds / copying:.1f}× a bare COPY" if copying else ""
    note += f"; {len(reads)} pages read meanwhile, p95 {shown(p95(reads))}"
    return ratio("Rebuilding the read models, over the bare insert", seconds, inserting, 6, note)


def _late_turns(old: World, young: World, year: int) -> Figure:
    """Seven turns of each: those around that year, and 2 to 8."""
    late, early = zip(*((old.people.live_a_year(), young.people.live_a_year()) for _ in range(7)), strict=True)
    kept = median(turn.with_snapshot for turn in late) / median(turn.with_snapshot for turn in early)
    seconds = (median(turn.seconds for turn in turns) for turns in (late, early))
    return ratio(
        f"Turn {year}, over turn 5, with {old.people.living:,} living",
        next(seconds),
        next(seconds),
        1.3,
        f"; {kept:.2f}× with their snapshots",
    )


def _late_audits(old: World, young: World, year: int) -> Figure:
    def audit(world: World, turn: int) -> float:
        application = world.installation.application
        roll = application.listed(CAMPAIGN, "rolls", {"year": OPENED + turn, "purpose": "old_age", "limit": 1})[0]
        PASSED.clear()  # or only the first audit would replay anything
        start, verdict = time.perf_counter(), audit_one_roll(application, CAMPAIGN, roll.id).verdict
        assert verdict == "verified"
        return time.perf_counter() - start

    late, early = by_turns(7, partial(audit, old, year), partial(audit, young, 5))
    return ratio(
        f"Auditing a roll in year {year}, over year 5, with {old.people.living:,} living",
        median(late),
        median(early),
        1.5,
        f"; the first, which unpacks the dead, {late[0] / early[0]:.2f}×",
    )
