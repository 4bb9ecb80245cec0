"""The backups that a server keeps in its own folder: on a schedule, when its owner asks, and before a deletion."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from pydantic import Field

from application.accounts import SERVER
from application.application import Application
from application.aside import aside
from application.stored_settings import StoredSetting
from domain.core.fields import Form
from domain.core.refusals import Missing, Refused
from formats.backups.archives import back_up
from formats.files import replacing

INTERVALS = {"daily": timedelta(days=1), "weekly": timedelta(weeks=1)}
# After a failure, and for as long as one process has the work to itself.
RETRY = timedelta(minutes=30)
MANUAL_KEPT = 5
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})-(scheduled|manual|deleted)[a-z0-9_-]*\.zip")


class BackupSchedule(Form):
    every: Literal["never", "daily", "weekly"]
    keep: Annotated[int, Field(ge=1, le=365)] = 7
    """How many scheduled backups to keep. Older ones are deleted."""


class Plan(Struct, frozen=True):
    every: str
    keep: int
    tried: datetime | None = None
    trouble: str | None = None


PLAN = StoredSetting("backups", Plan)


class StoredBackup(NamedTuple):
    path: Path
    made: datetime
    why: str
    bytes: int


def folder_of(application: Application) -> Path:
    return application.ledger.key.path.with_name("backups")


def stored_backups(application: Application) -> list[StoredBackup]:
    """The latest first."""
    named = ((path, _NAME.fullmatch(path.name)) for path in sorted(folder_of(application).glob("*.zip"), reverse=True))
    return [
        StoredBackup(path, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], path.stat().st_size)
        for path, name in named
        if name
    ]


def stored_backup(application: Application, name: str) -> Path:
    for backup in stored_backups(application):
        if backup.path.name == name:
            return backup.path
    raise Missing("not_found", "There is no such backup here.")


@aside
def store_backup(application: Application, why: str, keep: int | None, only: Sequence[str] = ()) -> Path:
    """Older ones of its kind go only once it is on the disk."""
    folder_of(application).mkdir(mode=0o700, exist_ok=True)
    path = (
        folder_of(application)
        / f"{'-'.join((application.ledger.clock().astimezone(UTC).strftime(_STAMP), why, *only))}.zip"
    )
    with replacing(path, private=True) as file:
        back_up(application, file, only)
    others = [backup.path for backup in stored_backups(application) if backup.why == why and backup.path != path]
    for old in others[keep - 1 :] if keep else ():
        old.unlink(missing_ok=True)
    return path


def set_schedule(application: Application, schedule: BackupSchedule) -> None:
    PLAN.put(application, SERVER, None if schedule.every == "never" else Plan(schedule.every, schedule.keep))


def _is_due(application: Application, plan: Plan) -> bool:
    """A time that lies ahead was noted while the server's clock was wrong, and counts for nothing."""
    now = application.ledger.clock()
    if plan.tried and plan.tried <= now < plan.tried + RETRY:
        return False
    made = (backup.made for backup in stored_backups(application) if backup.why == "scheduled")
    return not any(now - INTERVALS[plan.every] < when <= now for when in made)


def backup_is_due(application: Application) -> bool:
    plan = PLAN.get(application, SERVER)
    return plan is not None and _is_due(application, plan) and bool(application.campaigns())


def back_up_on_schedule(application: Application) -> None:
    def take(plan: Plan) -> Plan | None:
        return Plan(plan.every, plan.keep, application.ledger.clock()) if _is_due(application, plan) else None

    if plan := PLAN.amend(application, SERVER, take):
        try:
            store_backup(application, "scheduled", plan.keep)
        except (OSError, Refused) as error:
            trouble = error.strerror if isinstance(error, OSError) else str(error)
            PLAN.amend(application, SERVER, lambda now: Plan(now.every, now.keep, now.tried, trouble))
            raise Refused("backup_failed", f"The scheduled backup failed: {trouble}") from None
