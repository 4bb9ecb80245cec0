"""Every command on the realistic campaign, in processor time with its start-up."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import json
from typer.main import get_command

from benchmarks.examples import RULINGS, correction_in
from benchmarks.rig.bench import Bench, Figure
from benchmarks.rig.processor import spent
from benchmarks.rig.realistic import CAMPAIGN, TENFOLD, USUAL, Campaign, realistic
from benchmarks.sweep import worst
from cli.app import app_for

# These run until they are stopped, call another service, or need a campaign of another game.
LEFT_OUT = ("serve", "demo", "worker", "discord", "archive", "encounter")


def _examples(campaign: Campaign) -> dict[str, tuple[object, ...]]:
    """The arguments of the commands that need more than a campaign. Later ones read the files of earlier ones."""
    folder, here = campaign.installation.folder, CAMPAIGN
    log, backup, workbook = (Path(folder, name) for name in ("log.jsonl", "backup.zip", "position.xlsx"))
    return {
        "list": (here, "characters"),
        "rehearse": (here, "correct_roll", json.encode(correction_in(campaign)).decode()),
        "preview": (here, "set_rules", json.encode(RULINGS["set_rules"]).decode()),
        "outlook": (here, campaign.players[0].house),
        "act": (here, "announce", '{"text": "The turn is on Sunday."}'),
        "roll": (here, "3d20"),
        "export": (here, "-o", log),
        "verify": (log, "--quick"),
        "export workbook": (here, "--format", "workbook", "-o", workbook),
        "import": (here, workbook, "--dry-run"),
        "backup": ("-o", backup),
        "restore": (backup, "--as", "copy"),
        "delete": ("copy", "--confirm", "copy"),
        "invite": (here, "Newcomer"),
        "token": (here, "Player 1"),
        "member": (here, "Onlooker"),
        "revoke": (here, "Onlooker"),
        "advance": (here, "--carry-over"),
    }


def _needs(command: Any) -> list[str]:
    return [parameter.name for parameter in command.params if parameter.required]


def _seconds(bench: Bench, size: int) -> dict[str, float]:
    known: dict[str, Any] = get_command(app_for()).commands  # type: ignore[attr-defined]
    seconds = {}
    with realistic(bench.postgres, size) as campaign:
        simple = {name: (CAMPAIGN,) * len(_needs(c)) for name, c in known.items() if _needs(c) in ([], ["campaign"])}
        given = _examples(campaign)
        chosen = {name: words for name, words in simple.items() if name not in (*LEFT_OUT, *given)} | given
        for name in filter(bench.wants, chosen):
            run = partial(campaign.installation.python, "-m", "cli", name.split()[0], *chosen[name])
            seconds[f"`regnal {name}`"] = spent(run, os.getpid())
    if size == USUAL and not bench.only:
        print("Not timed, for want of an example:", ", ".join(sorted(known.keys() - chosen)), file=sys.stderr)
    return seconds


def commands(bench: Bench) -> Iterator[Figure]:
    usual = _seconds(bench, USUAL)
    quickest = min(usual.values(), default=0)
    yield from worst("Over the quickest command", {name: (usual[name], quickest) for name in usual}, None, bench)
    if TENFOLD in bench.sizes:
        great = _seconds(bench, TENFOLD)
        yield from worst("At ten times the size", {name: (great[name], usual[name]) for name in usual}, 12, bench)
