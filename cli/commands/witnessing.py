"""Watching a campaign that someone else hosts."""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import httpx
from typer import Argument, Option, Typer

from cli.app import AsJson
from cli.printing import print_audit, print_json
from cli.settings import Settings
from integrations.witness.copy import Copy
from integrations.witness.remote import PATIENCE, RemoteLog, Unreachable
from integrations.witness.watching import Rewritten, Witness, WitnessReport
from ledger.ledger import now

commands = Typer()

# Older requests are only counted.
MAX_LISTED = 10


@commands.command()
def witness(
    url: Annotated[str, Argument(metavar="URL", help="The address of any page of the campaign.")],
    watch: Annotated[bool, Option("--watch", help="Keep watching, until something is wrong.")] = False,
    every: Annotated[float, Option(min=0.1, max=86_400, metavar="SECONDS", help="How often --watch asks.")] = 2,
    token: Annotated[
        str | None, Option("--token", metavar="TOKEN", envvar="REGNAL_TOKEN", help="For a private campaign.")
    ] = None,
    folder: Annotated[Path | None, Option(metavar="DIR", help="Where to keep this campaign's copy.")] = None,
    accept: Annotated[bool, Option("--accept", help="Follow a history that has changed, and keep the old.")] = False,
    as_json: AsJson = False,
) -> None:
    """Keep your own copy of a campaign's public log, verify what is new, and fail if its history changes.

    Your copy is the file log.jsonl. If the history has changed or the audit fails, the command ends with the status 1,
    and keeps the server's log beside yours in a file whose name begins with "served". A restore from a backup changes
    history too, and --accept then follows the new history.

    With the beacon on, --watch notes in sightings.jsonl when it saw each request, by your own clock.

    You need a token for a private campaign, and for one in which a moderator has hidden words.
    """
    with httpx.Client(timeout=PATIENCE) as client:
        remote = RemoteLog(client, url, token)
        name = re.sub(r"[^\w.-]", "_", f"{remote.host}_{remote.campaign}")
        watcher = Witness(remote, Copy(folder or Settings.from_environment().home / "witness" / name), now)
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(watcher, every, accept, as_json)
        else:
            _tell(_look(watcher, accept), as_json, in_full=True)


def _look(watcher: Witness, accept: bool) -> WitnessReport:
    try:
        return watcher.look()
    except Rewritten:
        if not accept:
            raise
    print(f"Following the server's new history. The old one is in {watcher.start_again()}", file=sys.stderr)
    return watcher.look()


def _watch(watcher: Witness, every: float, accept: bool, as_json: bool) -> None:
    first, trouble = True, ""
    while True:
        try:
            testimony = _look(watcher, accept and first)
        except Unreachable as error:
            if trouble != str(error):
                print(error, "Still watching.", file=sys.stderr, flush=True)
            trouble = str(error)
        else:
            if first or testimony.new:
                _tell(testimony, as_json, in_full=first)
            first, trouble = False, ""
        time.sleep(every)


def _tell(testimony: WitnessReport, as_json: bool, in_full: bool) -> None:
    if as_json:
        print_json(testimony)
    else:
        new = f"{testimony.new:,} new event{'s' if testimony.new != 1 else ''}"
        if in_full:
            print(f"{testimony.campaign}: {new}. Your copy is {testimony.copy}")
        else:
            print(f"{now():%F %T} UTC: {new}, verified. Checkpoint {testimony.audit.checkpoint}")
        for sighting in testimony.sightings[-MAX_LISTED:]:
            early = (sighting.due - sighting.seen).total_seconds()
            when = f"{early:.1f} seconds before" if sighting.in_time else "too late to vouch for"
            print(f"  Draw {sighting.draw:,}: its request was seen {when} beacon round {sighting.round}.")
        if in_full:
            if testimony.requests:
                print(f"Beacon requests seen before their round: {testimony.seen_in_time:,} of {testimony.requests:,}.")
            print_audit(testimony.audit)
    sys.stdout.flush()
