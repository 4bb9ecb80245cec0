"""Checking the record."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from application.audits import audit_campaign, audit_one_roll
from cli.app import AsJson, Campaign
from cli.printing import print_audit, print_json
from cli.wiring import hosting
from domain.core.fields import MAX_ID
from domain.core.refusals import Refused, require
from ledger.audit import verify as verify_log
from ledger.findings import Audit, Note
from ledger.lines import MAX_LINE

commands = Typer()


def _fail_on(failure: Note | None) -> None:
    if failure:
        raise Refused("audit_failed", f"The audit failed at event {failure.event}. {failure.text}")


def _conclude(found: Audit, as_json: bool) -> None:
    print_json(found) if as_json else print_audit(found)
    _fail_on(found.failure)


@commands.command()
def audit(
    campaign: Campaign,
    roll: Annotated[int | None, Option(metavar="ID", min=0, max=MAX_ID, help="Explain this roll alone.")] = None,
    as_json: AsJson = False,
) -> None:
    """Replay a campaign, or one roll, and compare it with the record."""
    with hosting(None if roll is None else campaign) as application:
        if roll is None:
            _conclude(audit_campaign(application, campaign), as_json)
        else:
            found = audit_one_roll(application, campaign, roll)
            print_json(found) if as_json else print(*found.explanation, sep="\n")
            _fail_on(found.failure)


@commands.command()
def verify(
    file: Annotated[Path, Argument(help="A log from `regnal export`.")],
    checkpoint: Annotated[str | None, Option(metavar="HASH", help="A checkpoint that the log must contain.")] = None,
    quick: Annotated[bool, Option("--quick", help="Check chain and dice, without deciding actions again.")] = False,
    whole: Annotated[bool, Option("--whole", help="Demand every sealed part, and take nothing on trust.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check an exported log. This needs no database."""
    kept = None if checkpoint is None else checkpoint.strip().lower()
    require(not (whole and quick), "whole_or_quick", "--quick takes every decision on trust, so it cannot be --whole.")
    legible = kept is None or re.fullmatch("[0-9a-f]{64}", kept)
    require(legible, "bad_checkpoint", "A checkpoint is 64 hexadecimal digits, as a year's report shows it.")
    with file.open("rb") as log:
        lines = (line for line in iter(partial(log.readline, MAX_LINE), b"") if not line.isspace())
        _conclude(verify_log(lines, kept, quick, whole=whole), as_json)
