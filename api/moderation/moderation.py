"""Pictures, announcements, and what moderators have taken out of sight."""

from fastapi import Response

from api.routes.pictures import picture
from api.web.routes import page
from api.web.slots import menu, panel
from api.web.visit import Visit
from court.picture_store import PictureStore
from domain.moderation.announcements import Announcement
from domain.moderation.hiding import Hiding
from projections import lookups
from projections.profiles import removed_pictures

menu("moderate", 13, "Announce", "/do/announce")
menu("moderate", 73, "Hide words or remove a picture", "/hiding")

ANNOUNCEMENTS_SHOWN = 3
PICTURES_SHOWN = 60


@page("/pictures/{digest}")
def shown_picture(visit: Visit, digest: str) -> Response:
    """The API's picture for someone with a cookie and no token."""
    return picture(visit.campaign, digest, visit.court, visit.viewer)


@panel("headline", 13, "panels/announcements.html")
def announcements(visit: Visit, _: None) -> list[Announcement] | None:
    latest = lookups.newest(visit.reader, Announcement, ANNOUNCEMENTS_SHOWN)
    return [made for made in latest if made.year >= visit.reader.year - 1] or None


@page("/hiding", role="moderator")
def hiding(visit: Visit) -> Response:
    reader, first = visit.reader.as_of(None), (visit.page - 1) * PICTURES_SHOWN
    held = sorted(PictureStore(visit.court).picture_sizes(visit.campaign).keys() - removed_pictures(reader))
    shown, more = held[first : first + PICTURES_SHOWN], len(held) > first + PICTURES_SHOWN
    return visit.render("hiding.html", hidings=reader.all(Hiding), pictures=shown, more=more)
