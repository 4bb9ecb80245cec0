"""What the subject `outlook` adds to the application."""

from application.application import Application
from application.subjects import Subject


def forget_outlooks(application: Application, campaign: str) -> None:
    from application.outlook import outlooks  # it loads the rules of the turn, which few commands need

    outlooks.forget(application, campaign)


SUBJECT = Subject(forget_campaign=forget_outlooks)
