"""What awaits the caller, and what befell their house."""

from typing import Annotated

from fastapi import Depends

from api.access import AnyMember, TheApplication
from api.bodies import body_as
from api.routing import CAMPAIGN, Router
from application.notices import Notices, notices_of
from domain.core.fields import Form
from projections.reading.listings import Id

router = Router("notices")


class Read(Form):
    position: Id
    """The `position` of the notices that were shown."""


@router.json("GET", f"{CAMPAIGN}/notices")
def notices(campaign: str, application: TheApplication, caller: AnyMember) -> Notices:
    """What awaits you, the moderators' inbox if you are one, and your house's news. This marks nothing as read."""
    with application.read(campaign, caller) as reader:
        return notices_of(application, reader)


@router.json("PUT", f"{CAMPAIGN}/notices/read", takes=Read)
def mark_read(
    campaign: str, application: TheApplication, caller: AnyMember, read: Annotated[Read, Depends(body_as(Read))]
) -> None:
    """Mark your news as read, up to a position in the log."""
    assert caller.person
    with application.read(campaign, caller) as reader:
        application.accounts.mark_read(campaign, caller.person, min(read.position, reader.position))
