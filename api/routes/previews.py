"""Trying an action without taking it."""

from typing import Annotated

from fastapi import Depends

from api.access import Moderator, TheApplication
from api.bodies import body_as
from api.routing import CAMPAIGN, route
from application.previews import actions
from domain.core.fields import Form, Name


class RehearsalRequest(Form):
    action: Name
    input: dict[str, object] = {}


@route("POST", f"{CAMPAIGN}/rehearsal", takes=RehearsalRequest)
def rehearse(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    trial: Annotated[RehearsalRequest, Depends(body_as(RehearsalRequest))],
) -> actions.Rehearsal:
    """What a correction, a take-back or an action without dice would do. Nothing is kept."""
    return actions.rehearse(application, campaign, trial.action, trial.input, moderator)
