"""What awaits the visitor, and what befell their house."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.notices import notices_of
from projections.dynasty.offers import offers_made

router = PageRouter()


@router.page("/notices")
def notices(context: PageContext) -> Response:
    """Showing the news marks it as read."""
    if not context.viewer.member:
        context.require("moderator")
    if context.in_the_past:
        return context.redirect("/notices", year=None)
    found = notices_of(context.application, context.reader)
    if context.viewer.person and found.unread:
        context.application.accounts.mark_read(context.campaign, context.viewer.person, found.position)
    return context.render("notices.html", notices=found, own_offers=offers_made(context.reader))
