"""Backups on the owner's schedule."""

from application.application import Application
from formats.backups.folder import back_up_on_schedule, backup_is_due
from workers.duties import duty


@duty("backup", lambda application, _: backup_is_due(application), for_server=True)
def back_up(application: Application, _: str) -> None:
    back_up_on_schedule(application)
