"""Serving a stored picture, and reading an uploaded one."""

from fastapi import Request, Response

from api.access import TheApplication, Viewer
from api.bodies import read_body
from api.routing import CAMPAIGN, Router
from application.pictures.decoding import MAX_FILE, file_too_large
from application.pictures.uploads import picture_for
from domain.core.refusals import TooLarge

router = Router("pictures")

# An address names one picture for ever. No shared cache may keep it, since it can be removed.
HEADERS = {
    "Cache-Control": "private, max-age=86400",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'",
}


@router.get(f"{CAMPAIGN}/pictures/{{digest}}", response_class=Response)
def picture(campaign: str, digest: str, application: TheApplication, viewer: Viewer) -> Response:
    """A JPEG or PNG, by the digest that a profile gives."""
    found = picture_for(application, campaign, digest, viewer)
    return Response(found.content, headers=HEADERS, media_type=found.media_type)


async def read_picture(request: Request) -> bytes:
    try:
        return await read_body(request, MAX_FILE)
    except TooLarge:
        raise file_too_large() from None
