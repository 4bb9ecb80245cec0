"""The realistic campaign, ready to measure. It is played once, and kept in the temporary folder for later runs."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from application.application import Application
from benchmarks.rig import kingdoms
from benchmarks.rig.installation import ROOT, Installation
from benchmarks.rig.servers import PostgresServer
from cli.settings import Settings
from cli.wiring import build_application
from domain.core.state import ENGINE
from domain.dynasty.people import Character, Dynasty
from formats.backups.archives import back_up, restore
from ledger.snapshot_codec import shape
from projections.tables import EDITION

CAMPAIGN = "kingdoms"
API, SITE = f"/api/v1/campaigns/{CAMPAIGN}", f"/c/{CAMPAIGN}"
USUAL, TENFOLD = 1, 10
KEPT = Path(tempfile.gettempdir()) / f"regnal-benchmarks-{os.getuid()}"
# In seconds since it was last used. Each version of the rules has a copy, which is 400 MB at ten times the size.
KEPT_FOR = 3 * 3_600


class Player(NamedTuple):
    member: int
    house: int
    head: int


class Campaign(NamedTuple):
    installation: Installation
    moderator: int
    # Those whose house has a grown head.
    players: list[Player]

    @property
    def application(self) -> Application:
        return self.installation.application

    def cookie(self, member: int) -> dict[str, str]:
        """The header of a browser in which this member has signed in."""
        return {"Cookie": f"regnal-in-{CAMPAIGN}={self.application.accounts.issue(CAMPAIGN, member, 'session')}"}

    def bearer(self, member: int) -> dict[str, str]:
        """The header of a program that has this member's token."""
        return {"Authorization": f"Bearer {self.application.accounts.issue(CAMPAIGN, member, 'token')}"}


def _application_in(home: Path) -> closing[Application]:
    return closing(build_application(Settings(home=home, draw_marks=home / "draws", database_url=None, redis_url=None)))


def _kept(name: str, make: Callable[[Path], None]) -> Path:
    """A data folder that is made only once, even if several runs ask for it at the same time."""
    KEPT.mkdir(mode=0o700, exist_ok=True)
    folder, unfinished = KEPT / name, KEPT / f"{name}.part"
    with (KEPT / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.rmtree(unfinished, ignore_errors=True)
            make(unfinished)
            unfinished.rename(folder)
        folder.touch()
    for other in KEPT.glob("*/"):
        with suppress(FileNotFoundError):
            if other.stat().st_mtime < time.time() - KEPT_FOR:
                shutil.rmtree(other, ignore_errors=True)
    return folder


def _played(size: int) -> Path:
    """The log and the accounts. They are played again when the script, the game or the engine's number changes."""

    def play(home: Path) -> None:
        with _application_in(home) as application:
            kingdoms.Kingdoms(application, CAMPAIGN, size).play()

    script = Path(kingdoms.__file__).read_bytes() + (ROOT / "games/crowns.toml").read_bytes()
    return _kept(f"{size}-{ENGINE}-{sha256(script).hexdigest()[:12]}", play)


def _with_read_models(size: int) -> Path:
    """Read models and snapshots are made again after any change to the rules, so they are kept apart."""
    played = _played(size)

    def project(home: Path) -> None:
        shutil.copytree(played, home)
        with _application_in(home) as application:
            application.projector.catch_up(CAMPAIGN)

    return _kept(f"{played.name}-{shape()}-{EDITION}", project)


def _copy_into(installation: Installation, size: int) -> None:
    if installation.postgres is None:
        shutil.copytree(_with_read_models(size), installation.settings.home)
        return
    home = shutil.copytree(_played(size), installation.folder / "played")
    with _application_in(home) as application, tempfile.TemporaryFile() as backup:
        back_up(application, backup)
        backup.seek(0)
        restore(installation.application, backup, despite_differences=True)


@contextmanager
def realistic(postgres: PostgresServer | None, size: int = USUAL, **settings: str) -> Iterator[Campaign]:
    """A copy of the campaign in an installation of its own. By default it has no Redis, like a lone server."""
    with Installation(postgres, **{"redis_url": ""} | settings) as installation:
        _copy_into(installation, size)
        application = installation.application
        with application.ledger.state(CAMPAIGN) as state:
            heads = filter(None, (state[Character].get(house.head) for house in state[Dynasty]))
            grown = [head for head in heads if head.alive and (head.age_in(state.year) or 0) >= 18]
        players = [Player(head.player, head.dynasty, head.id) for head in grown if head.player and head.dynasty]
        moderator = application.accounts.named(CAMPAIGN, "Moderator")
        assert moderator
        yield Campaign(installation, moderator.id, players)


def forget() -> None:
    """Delete what earlier runs have kept."""
    shutil.rmtree(KEPT, ignore_errors=True)
