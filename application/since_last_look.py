"""What a player has missed, for the top of their own page."""

from typing import NamedTuple

from application.application import Application
from application.notices.gathering import mark_all_read, read_to
from projections.reading.notice import Notice
from projections.reading.own_news import news_of
from projections.reading.reader import Reader

MAX_SHOWN = 25


class Missed(NamedTuple):
    # Oldest first.
    news: list[Notice]
    # How many came before those. The notices have them.
    earlier: int


def since_last_look(application: Application, reader: Reader) -> Missed:
    """Showing it marks it as read, unless some had to be left out."""
    unread = news_of(reader, read_to(application, reader))
    if 0 < len(unread) <= MAX_SHOWN:
        mark_all_read(application, reader)
    return Missed(unread[-MAX_SHOWN:], len(unread[:-MAX_SHOWN]))
