"""Beginning the next month when every player is ready."""

from application.application import Application
from application.orders.beginning import begin_when_ready, month_to_end
from workers.duty import Duty


def _all_are_ready(application: Application, campaign: str) -> bool:
    return month_to_end(application, campaign) is not None


SUBJECT = (Duty("all_ready", _all_are_ready, begin_when_ready, prompt=True),)
