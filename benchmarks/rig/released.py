"""The released code, from git's history, and one campaign served by both it and today's code."""

import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

from benchmarks.rig.bench import CAMPAIGN, Bench
from benchmarks.rig.installation import ROOT, Installation

RELEASE = "741f3d3"
# It runs on the released code, so it has that code's names.
PLAY = """
import json, sys
from benchmarks.rig.population import Population
from cli.wiring import hosting
from application.accounts import NewMember

campaign, (living, years, players) = sys.argv[1], map(int, sys.argv[2:])
with hosting() as court:
    people = Population(court, campaign, living)
    for _ in range(years):
        people.replenish()
        people.request_turn()
    ids = [court.accounts.add(campaign, NewMember(name=f"Player {n}")).id for n in range(players)]
    for id, person in zip(ids, people.the_living()):
        people.act("assign_character", character=person.id, player=id)
    moderator = court.accounts.add(campaign, NewMember(name="Moderator", role="moderator")).id
    sessions = [court.accounts.issue(campaign, id, "session") for id in ids]
    token = court.accounts.issue(campaign, moderator, "token")
print(json.dumps({"year": people.year, "houses": people.houses, "sessions": sessions, "token": token}))
"""


class Played(Struct):
    year: int
    houses: int
    # One for each player.
    sessions: list[str]
    # A moderator's.
    token: str


class Pair(NamedTuple):
    then: Installation
    now: Installation
    played: Played


@contextmanager
def released_code() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise SystemExit(f"This part needs a git checkout whose history has {RELEASE}.")
    with tempfile.TemporaryDirectory(prefix="regnal-released-") as folder:
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(folder)
        # As an installation would be. Python may have been told to keep no bytecode by itself.
        packages = [file.parent for root in (Path(folder), ROOT) for file in root.glob("*/__init__.py")]
        subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)
        yield Path(folder)


@contextmanager
def then_and_now(bench: Bench, living: int, years: int, players: int) -> Iterator[Pair]:
    """The release plays the campaign, and its backup brings that to today's code. Neither has Redis."""
    with (
        released_code() as root,
        Installation(bench.postgres, root, redis_url="") as then,
        Installation(bench.postgres, redis_url="") as now,
    ):
        played = json.decode(then.python("-c", PLAY, CAMPAIGN, living, years, players), type=Played)
        then.python("-m", "cli", "backup", "-o", backup := then.folder / "backup.zip")
        now.python("-m", "cli", "restore", backup)
        yield Pair(then, now, played)
