"""Trying an action without taking it."""

from typing import Annotated

from fastapi import Depends

from api.access import Moderator, TheApplication
from api.bodies import body_as
from api.routing import CAMPAIGN, Router
from application.previews import actions
from domain.core.fields import Form, Name

router = Router("previews")


class PreviewRequest(Form):
    action: Name
    input: dict[str, object] = {}


@router.json("POST", f"{CAMPAIGN}/rehearsal", takes=PreviewRequest)
def rehearse(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    asked: Annotated[PreviewRequest, Depends(body_as(PreviewRequest))],
) -> actions.Preview:
    """What a correction, a take-back or an action without dice would do. Nothing is kept."""
    return actions.preview_action(application, campaign, asked.action, asked.input, moderator)
