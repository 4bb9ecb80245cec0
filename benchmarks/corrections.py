"""Correcting a roll of the turn, with a busy year behind it."""

import os
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from application.previews.actions import preview_action
from benchmarks.examples import correction_in
from benchmarks.rig.bench import CAMPAIGN, Bench, Figure, by_turns, ratio, timed
from benchmarks.rig.processor import spent
from benchmarks.rig.realistic import CAMPAIGN as KINGDOMS
from benchmarks.rig.realistic import TENFOLD, USUAL, realistic
from ledger.audit import verify


def correction(bench: Bench) -> Iterator[Figure]:
    yield from _beside_an_audit(bench)
    if TENFOLD in bench.sizes:
        great, usual = (_in_the_realistic_campaign(bench, size) for size in (TENFOLD, USUAL))
        yield ratio("Correcting a roll of the turn at ten times the size, in processor time", great, usual, 12)


def _in_the_realistic_campaign(bench: Bench, size: int) -> float:
    with realistic(bench.postgres, size) as campaign:
        application, ruling = campaign.application, correction_in(campaign)
        preview_action(application, KINGDOMS, "correct_roll", ruling)  # as a moderator would, and it loads the rules
        return spent(lambda: application.act(KINGDOMS, "correct_roll", ruling), os.getpid(), bench.postgres)


def _beside_an_audit(bench: Bench) -> Iterator[Figure]:
    with bench.world(bench.scaled(1_000), years=1) as world:
        application, later = world.installation.application, bench.scaled(2_000)
        deaths = [roll for roll in application.listed(CAMPAIGN, "rolls", {"limit": 10**6}) if roll.outcome == "dies"]
        living = [person.id for person in application.listed(CAMPAIGN, "characters", {"limit": 10**6}) if person.alive]
        for number, (one, other) in enumerate(islice(zip(cycle(living), cycle(living[1:] + living[:1])), later // 4)):
            application.act(CAMPAIGN, "grant_money", {"character": one, "amount": 10, "reason": "Herds"})
            application.act(CAMPAIGN, "transfer", {"payer": one, "payee": other, "amount": 5})
            application.act(CAMPAIGN, "rename", {"character": one, "name": f"Renamed {number}"})
            application.act(CAMPAIGN, "roll", {"expression": "d20", "character": one})
        turn, stream = deaths[0].action, application.ledger.stream(CAMPAIGN)
        year = list(application.ledger.store.lines(CAMPAIGN, turn - 1))

        def correct() -> float:
            raised = application.act(CAMPAIGN, "dispute_roll", {"roll": deaths.pop().id, "reason": "A healer came"})
            ruling = {
                "dispute": application.outcome(CAMPAIGN, raised).created["dispute"][0],
                "modifier": {"name": "Healer", "value": 20, "reason": "As posted"},
                "reason": "It was posted in time",
            }
            return timed(lambda: application.act(CAMPAIGN, "correct_roll", ruling))

        def audit() -> float:
            head, audits = stream.head_before(turn), []
            seconds = timed(lambda: audits.append(verify(year, start=head, whole=True)))
            assert audits[0].ok
            return seconds

        corrected, audited = by_turns(min(len(deaths), 5), correct, audit)
        work = f"Correcting a roll with {later:,} actions behind it, read models included, over auditing that year"
        yield ratio(work, median(corrected), median(audited), 3)
