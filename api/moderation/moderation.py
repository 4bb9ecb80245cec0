"""Pictures, announcements, and what moderators have taken out of sight."""

from fastapi import Response

from api.routes.pictures import picture
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.pictures.store import PictureStore
from domain.moderation.announcements import Announcement
from domain.moderation.hiding import Hiding
from projections.moderation.pictures import removed_pictures
from projections.reading import lookups

router = PageRouter()

ANNOUNCEMENTS_SHOWN = 3
PICTURES_SHOWN = 60


@router.page("/pictures/{digest}")
def shown_picture(context: PageContext, digest: str) -> Response:
    """The API's picture for someone with a cookie and no token."""
    return picture(context.campaign, digest, context.application, context.viewer)


def announcements(context: PageContext, _: None) -> list[Announcement] | None:
    latest = lookups.newest(context.reader, Announcement, ANNOUNCEMENTS_SHOWN)
    return [made for made in latest if made.year >= context.reader.year - 1] or None


@router.page("/hiding", role="moderator")
def hiding(context: PageContext) -> Response:
    reader, first = context.reader.as_of(None), (context.page - 1) * PICTURES_SHOWN
    held = sorted(PictureStore(context.application).viewable(context.campaign) - removed_pictures(reader))
    shown, more = held[first : first + PICTURES_SHOWN], len(held) > first + PICTURES_SHOWN
    return context.render("moderation/hiding.html", hidings=reader.all(Hiding), pictures=shown, more=more)
