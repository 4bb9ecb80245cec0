"""A draw that waits for the drand beacon."""

from typing import Annotated

from fastapi import Depends

from api.access import Moderator, TheApplication, Viewer
from api.bodies import body_as
from api.routing import CAMPAIGN, Router
from application.schedule.beacon import BeaconWait, Signature, beacon_wait, hand_in

router = Router("beacon")


@router.json("GET", f"{CAMPAIGN}/beacon")
def show_wait(campaign: str, application: TheApplication, _: Viewer) -> BeaconWait | None:
    """The round that a draw is waiting for, if one is, and what has gone wrong in fetching it."""
    return beacon_wait(application, campaign)


@router.json("POST", f"{CAMPAIGN}/beacon", takes=Signature)
def hand_in_signature(
    campaign: str, application: TheApplication, _: Moderator, given: Annotated[Signature, Depends(body_as(Signature))]
) -> None:
    """Give the awaited round's signature, when the server cannot fetch it."""
    hand_in(application, campaign, given)
