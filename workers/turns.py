"""Running a turn that has been asked for."""

from application.application import Application
from workers.duty import Duty


def _turn_awaits(application: Application, campaign: str) -> bool:
    request = application.ledger.awaited(campaign)
    return request is not None and request.round is None


def run_the_turn(application: Application, campaign: str) -> None:
    if application.ledger.conclude(campaign):
        application.publish(campaign)
        # Save the snapshot before waking other workers, or one would replay the turn only to make the same snapshot.
        application.ledger.stream(campaign).keep_snapshot()
        application.wake(campaign)


DUTIES = (Duty("turn", _turn_awaits, run_the_turn, prompt=True),)
