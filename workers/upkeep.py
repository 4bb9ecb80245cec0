"""Keeping the read models and snapshots current and sound."""

from application.application import Application
from workers.duty import Duty

PROOFREAD_EVERY = 7 * 24 * 3_600


def catch_up(application: Application, campaign: str) -> None:
    application.projector.catch_up(campaign)


def keep_snapshot(application: Application, campaign: str) -> None:
    application.ledger.stream(campaign).keep_snapshot()


def proofread(application: Application, campaign: str) -> None:
    """Check the read models against the log. Nothing else would notice a row that is wrong but still readable."""
    application.projector.proofread(campaign)


DUTIES = (
    Duty(
        "read_models",
        lambda application, campaign: not application.projector.is_current(campaign),
        catch_up,
        prompt=True,
    ),
    Duty(
        "snapshot",
        lambda application, campaign: application.ledger.stream(campaign).needs_snapshot(),
        keep_snapshot,
        prompt=True,
    ),
    Duty("proofread", lambda application, campaign: application.projector.age(campaign) > PROOFREAD_EVERY, proofread),
)
