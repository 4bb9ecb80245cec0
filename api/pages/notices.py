"""What awaits the visitor, and what befell their house."""

from fastapi import Response

from api.web.routes import page
from api.web.visit import Visit
from court.notices import notices_of
from projections.lists.offers import offers_made


@page("/notices")
def notices(visit: Visit) -> Response:
    """Showing the news marks it as read."""
    if not visit.viewer.member:
        visit.require("moderator")
    if visit.in_the_past:
        return visit.redirect("/notices", year=None)
    found = notices_of(visit.court, visit.reader)
    if visit.viewer.person and found.unread:
        visit.court.accounts.mark_read(visit.campaign, visit.viewer.person, found.position)
    return visit.render("notices.html", notices=found, own_offers=offers_made(visit.reader))
