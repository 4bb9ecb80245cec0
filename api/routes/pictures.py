"""Portraits and arms, in and out."""

from typing import Annotated

from fastapi import Depends, Request, Response

from api.access import Caller, TheApplication, Viewer
from api.bodies import read_body
from api.limits import limits_its_own_body
from api.routing import CAMPAIGN, Number, route, router
from api.throttle import Lengthy
from application.application import Application, Outcome
from application.pictures.decoding import MAX_FILE, file_too_large
from application.pictures.uploads import act_with_picture, picture_for
from domain.core.actors import Actor
from domain.core.refusals import TooLarge
from domain.lore.profiles import SetPicture

# An address names one picture for ever. No shared cache may keep it, since it can be removed.
HEADERS = {
    "Cache-Control": "private, max-age=86400",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'",
}


@router.get(f"{CAMPAIGN}/pictures/{{digest}}", tags=["pictures"], response_class=Response)
def picture(campaign: str, digest: str, application: TheApplication, viewer: Viewer) -> Response:
    """A JPEG or PNG, by the digest that a profile gives."""
    found = picture_for(application, campaign, digest, viewer)
    return Response(found.content, headers=HEADERS, media_type=found.media_type)


async def read_picture(request: Request) -> bytes:
    try:
        return await read_body(request, MAX_FILE)
    except TooLarge:
        raise file_too_large() from None


async def _upload(request: Request, caller: Caller) -> bytes:
    SetPicture.authorise(caller)
    return await read_picture(request)


Upload = Annotated[bytes, Depends(_upload)]


def _set(application: Application, campaign: str, caller: Actor, upload: bytes, **of: int) -> Outcome:
    return application.outcome(
        campaign, act_with_picture(application, campaign, SetPicture.NAME, of, upload, caller), caller
    )


@route("PUT", limits_its_own_body(f"{CAMPAIGN}/characters/{{id}}/portrait"))
def set_portrait(
    campaign: str, id: Number, application: TheApplication, caller: Caller, upload: Upload, _: Lengthy
) -> Outcome:
    """The body is a JPEG, PNG, WebP or GIF of up to 8 MB."""
    return _set(application, campaign, caller, upload, character=id)


@route("PUT", limits_its_own_body(f"{CAMPAIGN}/dynasties/{{id}}/arms"))
def set_arms(
    campaign: str, id: Number, application: TheApplication, caller: Caller, upload: Upload, _: Lengthy
) -> Outcome:
    """The body is a JPEG, PNG, WebP or GIF of up to 8 MB."""
    return _set(application, campaign, caller, upload, dynasty=id)
