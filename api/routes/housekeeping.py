"""Members' allowances, and a moderator's backup."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends
from fastapi.responses import StreamingResponse

from api.access import Moderator, TheApplication
from api.bodies import body_as
from api.routing import CAMPAIGN, Number, Router
from api.throttle import Lengthy
from application.members.allowances import Allowance, NewAllowance, allowances, set_allowance
from formats.backups.moderator_backups import backup_for

router = Router("housekeeping")


@router.json("GET", f"{CAMPAIGN}/allowances")
def list_allowances(campaign: str, application: TheApplication, _: Moderator) -> list[Allowance]:
    """How much of the log each member has filled, and may fill."""
    return allowances(application, campaign)


@router.json("PUT", f"{CAMPAIGN}/allowances/{{id}}", takes=NewAllowance)
def raise_allowance(
    campaign: str,
    id: Number,
    application: TheApplication,
    _: Moderator,
    new: Annotated[NewAllowance, Depends(body_as(NewAllowance))],
) -> list[Allowance]:
    """Set a member's allowance."""
    set_allowance(application, campaign, id, new)
    return allowances(application, campaign)


def as_backup(campaign: str, chunks: Iterator[bytes]) -> StreamingResponse:
    headers = {"Content-Disposition": f'attachment; filename="{campaign}.zip"', "Cache-Control": "no-store"}
    return StreamingResponse(chunks, headers=headers, media_type="application/zip")


@router.post(f"{CAMPAIGN}/backup", response_class=StreamingResponse)
def backup(campaign: str, application: TheApplication, moderator: Moderator, _: Lengthy) -> StreamingResponse:
    """The campaign with all its secrets, unless one is kept from the asker. The list of changes of access shows it."""
    return as_backup(campaign, backup_for(application, campaign, moderator))
