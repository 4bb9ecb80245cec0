"""The picture under the atlas, and the atlas as a picture."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response

from api.access import Caller, TheApplication, Viewer
from api.routes.pictures import read_picture
from api.routing import CAMPAIGN, Router
from api.throttle import Brief, Lengthy
from application.application import Application, Outcome
from application.geography.map_picture import set_map_picture
from application.geography.saving import Theme, map_as_picture
from domain.core.fields import MAX_YEAR
from domain.geography.places import SetMapPicture
from projections.geography.holdings import Level
from projections.reading.reader import Reader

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


def picture_reply(application: Application, reader: Reader, by: Level | None, theme: Theme) -> Response:
    headers = {
        "Content-Disposition": f'inline; filename="{reader.campaign}-{reader.year}-map.png"',
        "Cache-Control": "no-store",
    }
    return Response(map_as_picture(application, reader, by, theme), headers=headers, media_type="image/png")


@router.get(f"{CAMPAIGN}/atlas.png", response_class=Response)
def atlas_as_picture(
    campaign: str,
    application: TheApplication,
    viewer: Viewer,
    _: Brief,
    year: Annotated[int | None, Query(ge=-MAX_YEAR, le=MAX_YEAR)] = None,
    by: Level | None = None,
    theme: Theme = "light",
) -> Response:
    """The map as a PNG with a legend, coloured by realm, by great vassal or by holder."""
    with application.read(campaign, viewer, year) as reader:
        return picture_reply(application, reader, by, theme)
