"""Outlooks as jobs. They are no part of the log: each house's latest is kept beside the read models."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal
from weakref import WeakSet

from msgspec import Struct, json
from sqlalchemy import Engine, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from application.application import Application
from application.outlook_table import TABLES, jobs
from domain.core.actors import HOST, PUBLIC, Actor
from domain.core.refusals import Busy, Forbidden, Missing, require
from domain.dynasty.people import Dynasty
from domain.outlook.chances import Outlook, summed_up
from domain.outlook.futures import BEARING, Future, Futures
from ledger.database import create_missing, read_once

RUNS = 400
# A large house gets fewer runs and wider error bars, and not more of the server. A count, so that results repeat.
MAX_EVENTS = 140_000
MAX_QUEUED = 10
# A member may ask for this many in this many seconds, and for each house once.
ALLOWANCE, WINDOW = 4, 120
# A job that has not reported for this long lost its worker.
SILENCE = 60

_prepared: WeakSet[Engine] = WeakSet()


class Job(Struct, frozen=True):
    dynasty: int
    status: Literal["waiting", "running", "done", "failed"]
    percent: int
    # False once the campaign has moved on from the moment that it looks ahead from.
    current: bool
    outlook: Outlook | None

    @property
    def pending(self) -> bool:
        return self.status in ("waiting", "running")


def _engine(application: Application) -> Engine:
    engine = application.projector.engine
    if engine not in _prepared:
        create_missing(engine, TABLES)
        _prepared.add(engine)
    return engine


def _rows(application: Application, campaign: str, *where: Any) -> list[Any]:
    return read_once(
        _engine(application), select(jobs).filter_by(campaign=campaign).where(*where).order_by(jobs.c.asked)
    )


def _note(application: Application, campaign: str, dynasty: int, *where: Any, **values: object) -> bool:
    this = update(jobs).filter_by(campaign=campaign, dynasty=dynasty).where(*where)
    with _engine(application).begin() as connection:
        return bool(connection.execute(this.values(heard=int(time.time()), **values)).rowcount)


def _unclaimed() -> Any:
    return (jobs.c.status == "waiting") | ((jobs.c.status == "running") & (jobs.c.heard < time.time() - SILENCE))


def outlook_of(application: Application, campaign: str, dynasty: int, viewer: Actor = HOST) -> Job:
    """The latest that anyone asked for. Reading it costs one row, so strangers may."""
    with application.read(campaign, viewer) as reader:
        house, checkpoint, mask = reader.one(Dynasty, dynasty), reader.checkpoint, reader.mask
    for row in _rows(application, campaign, jobs.c.dynasty == dynasty):
        outlook = mask(json.decode(row.result, type=Outlook)) if row.result else None
        return Job(dynasty, row.status, row.percent, row.checkpoint == checkpoint, outlook)
    raise Missing("no_outlook", f"No one has asked for the outlook of House {house.name}.")


def _require_allowance(rows: list[Any], dynasty: int, asker: Actor) -> None:
    if sum(row.status in ("waiting", "running") for row in rows) >= MAX_QUEUED:
        raise Busy("queue_full", f"{MAX_QUEUED} outlooks are already waiting. Try again in a minute.")
    recent = [] if asker.moderates else [row for row in rows if row.asked > time.time() - WINDOW]
    if any(row.dynasty == dynasty for row in recent) or sum(row.member == asker.member for row in recent) >= ALLOWANCE:
        message = (
            f"In {WINDOW // 60} minutes you may ask for {ALLOWANCE} outlooks, and for each house once. Try again later."
        )
        raise Busy("too_soon", message)


def ask(application: Application, campaign: str, dynasty: int, asker: Actor = HOST) -> Job:
    """Queue an outlook, unless there is already one for this moment or on its way."""
    with application.read(campaign, asker) as reader:
        if asker.member is None and not asker.moderates:
            raise Forbidden("role", "Only a member of the campaign may ask for an outlook. Sign in first.")
        house, checkpoint = reader.one(Dynasty, dynasty), reader.checkpoint
    require(house.seat != "extinct", "extinct", f"House {house.name} is extinct.")
    # Another process may have queued the same house meanwhile, which serves as well.
    with suppress(IntegrityError), _engine(application).begin() as connection:
        rows = list(connection.execute(select(jobs).filter_by(campaign=campaign)))
        last = next((row for row in rows if row.dynasty == dynasty), None)
        if last is None or last.status == "failed" or (last.status == "done" and last.checkpoint != checkpoint):
            _require_allowance(rows, dynasty, asker)
            this, now = {"campaign": campaign, "dynasty": dynasty}, int(time.time())
            new = {"checkpoint": checkpoint, "member": asker.member, "status": "waiting", "percent": 0}
            connection.execute(delete(jobs).filter_by(**this))
            connection.execute(insert(jobs).values(**this, **new, asked=now, heard=now))
    application.wake(campaign)
    return outlook_of(application, campaign, dynasty, asker)


def forget(application: Application, campaign: str) -> None:
    with _engine(application).begin() as connection:
        connection.execute(delete(jobs).filter_by(campaign=campaign))


def waiting(application: Application, campaign: str) -> list[int]:
    return [row.dynasty for row in _rows(application, campaign, _unclaimed())]


def work_out(
    application: Application, campaign: str, dynasty: int, progress: Callable[[int], object] = lambda _: None
) -> None:
    """Do a job, unless someone else already is."""
    if not _note(application, campaign, dynasty, _unclaimed(), status="running"):
        return

    def report(percent: int) -> None:
        _note(application, campaign, dynasty, percent=percent)
        progress(percent)

    try:
        checkpoint, outlook = _simulate(application, campaign, dynasty, report)
    except Exception:
        _note(application, campaign, dynasty, status="failed")
        raise
    result = json.encode(outlook).decode()
    _note(application, campaign, dynasty, status="done", percent=100, checkpoint=checkpoint, result=result)


def _simulate(
    application: Application, campaign: str, dynasty: int, report: Callable[[int], None]
) -> tuple[str, Outlook]:
    # Read as a stranger would, so that one result is fit for every asker.
    with application.readers.open(campaign, PUBLIC, dict) as reader:
        futures = Futures((record for kind in BEARING for record in reader.all(kind)), dynasty)
        checkpoint = reader.checkpoint
    # Throwaway dice, which have nothing to do with the campaign's secrets.
    dice = random.Random(f"{futures.year}/{dynasty}")
    played: list[Future] = []
    events = reported = 0
    while len(played) < RUNS and events < MAX_EVENTS:
        played.append(futures.play(lambda _, sides: dice.randint(1, sides)))
        events += played[-1].events
        percent = min(max(100 * len(played) // RUNS, 100 * events // MAX_EVENTS), 99)
        if percent >= reported + 5:
            report(reported := percent)
    return checkpoint, summed_up(futures, played)
