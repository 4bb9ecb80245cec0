"""What awaits the visitor, and what befell their house."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.notices.gathering import awaiting_me, inbox_of, mark_all_read, read_to, unread_among
from projections.dynasty.offers import offers_made
from projections.reading.own_news import news_of

router = PageRouter()


@router.page("/notices")
def notices(context: PageContext) -> Response:
    """Showing the news marks it as read."""
    if not context.viewer.member:
        context.require("moderator")
    if context.in_the_past:
        return context.redirect("/notices", year=None)
    news, mark = news_of(context.reader), context.with_reader(read_to)
    found = {"awaiting": context.with_reader(awaiting_me), "inbox": context.with_reader(inbox_of)}
    if unread_among(news, mark):
        context.with_reader(mark_all_read)
    shown = found | {"news": news, "read_to": mark}
    return context.render("notices.html", notices=shown, own_offers=offers_made(context.reader))
