"""Uploading portraits and arms."""

from typing import Annotated

from fastapi import Depends, Request

from api.access import Caller, TheApplication
from api.routes.pictures import read_picture
from api.routing import CAMPAIGN, Number, Router
from api.throttle import Lengthy
from application.application import Application, Outcome
from application.pictures.uploads import act_with_picture
from domain.core.actors import Actor
from domain.lore.profiles import SetPicture

router = Router("pictures")


async def _upload(request: Request, caller: Caller) -> bytes:
    SetPicture.authorise(caller)
    return await read_picture(request)


Upload = Annotated[bytes, Depends(_upload)]


def _set(application: Application, campaign: str, caller: Actor, upload: bytes, **of: int) -> Outcome:
    return application.outcome(
        campaign, act_with_picture(application, campaign, SetPicture.NAME, of, upload, caller), caller
    )


@router.json("PUT", router.limits_its_own_body(f"{CAMPAIGN}/characters/{{id}}/portrait"))
def set_portrait(
    campaign: str, id: Number, application: TheApplication, caller: Caller, upload: Upload, _: Lengthy
) -> Outcome:
    """The body is a JPEG, PNG, WebP or GIF of up to 8 MB."""
    return _set(application, campaign, caller, upload, character=id)


@router.json("PUT", router.limits_its_own_body(f"{CAMPAIGN}/dynasties/{{id}}/arms"))
def set_arms(
    campaign: str, id: Number, application: TheApplication, caller: Caller, upload: Upload, _: Lengthy
) -> Outcome:
    """The body is a JPEG, PNG, WebP or GIF of up to 8 MB."""
    return _set(application, campaign, caller, upload, dynasty=id)
