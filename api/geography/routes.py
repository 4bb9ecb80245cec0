"""The picture under the atlas."""

from typing import Annotated

from fastapi import Depends, Request

from api.access import Caller, TheApplication
from api.routes.pictures import read_picture
from api.routing import CAMPAIGN, Router
from api.throttle import Lengthy
from application.application import Outcome
from application.geography.map_picture import set_map_picture
from domain.geography.places import SetMapPicture

router = Router("atlas")


async def _upload(request: Request, caller: Caller) -> bytes:
    SetMapPicture.authorise(caller)
    return await read_picture(request)


@router.json("PUT", router.limits_its_own_body(f"{CAMPAIGN}/atlas/picture"))
def set_atlas_picture(
    campaign: str, application: TheApplication, caller: Caller, upload: Annotated[bytes, Depends(_upload)], _: Lengthy
) -> Outcome:
    """The body is a JPEG, PNG, WebP or GIF of up to 8 MB."""
    return set_map_picture(application, campaign, upload, caller)
