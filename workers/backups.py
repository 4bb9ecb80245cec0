"""Backups on the owner's schedule."""

from application.application import Application
from formats.backups.folder import back_up_on_schedule, backup_is_due
from workers.duty import Duty


def back_up(application: Application, _: str) -> None:
    back_up_on_schedule(application)


DUTIES = (Duty("backup", lambda application, _: backup_is_due(application), back_up, for_server=True),)
