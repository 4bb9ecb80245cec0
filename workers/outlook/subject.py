"""Outlooks, one to a job, so that a turn never waits behind a queue of them."""

from application.application import Application
from application.aside import aside
from application.outlook import outlooks
from workers.duty import Duty


@aside
def look_ahead(application: Application, campaign: str) -> None:
    for dynasty in outlooks.waiting(application, campaign)[:1]:
        outlooks.work_out(application, campaign, dynasty)


SUBJECT = (Duty("outlook", lambda application, campaign: bool(outlooks.waiting(application, campaign)), look_ahead),)
