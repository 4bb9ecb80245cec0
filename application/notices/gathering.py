"""One member's notices, from every source."""

from collections.abc import Iterable

from msgspec import Struct

from application.application import Application
from application.notices.news import news_of
from application.notices.notice import AWAITING, INBOX, Notice, Source, switched_on
from application.revisions import revision_of
from projections import tables
from projections.reading.reader import Reader


class Notices(Struct, frozen=True):
    awaiting: list[Notice]
    # Empty for anyone but a moderator.
    inbox: list[Notice]
    # Oldest first.
    news: list[Notice]
    # News after this position in the log is unread.
    read_to: int
    # What to mark as read, once these have been shown.
    position: int

    @property
    def unread(self) -> list[Notice]:
        return [notice for notice in self.news if (notice.event or 0) > self.read_to]

    @property
    def current(self) -> list[Notice]:
        return [*self.awaiting, *self.inbox, *self.unread]


def _gathered(sources: Iterable[Source], application: Application, reader: Reader) -> list[Notice]:
    return [notice for source in switched_on(sources, reader) for notice in source(application, reader)]


def distinct(notices: Iterable[Notice]) -> list[Notice]:
    first: dict[str, Notice] = {}
    for notice in notices:
        first.setdefault(notice.identity, notice)
    return list(first.values())


def awaiting(application: Application, reader: Reader) -> list[Notice]:
    """What waits on anyone, as far as this reader may know."""
    return _gathered(AWAITING, application, reader)


def awaiting_me(application: Application, reader: Reader) -> list[Notice]:
    me = reader.viewer.member
    return distinct(notice for notice in awaiting(application, reader) if me in notice.to) if me else []


def inbox_of(application: Application, reader: Reader) -> list[Notice]:
    return _gathered(INBOX, application, reader) if reader.viewer.moderates else []


def read_to(application: Application, reader: Reader) -> int:
    """For one who has never looked, only the present year is new."""
    mark = application.accounts.read_to(reader.campaign, reader.viewer.person or 0)
    if mark is not None:
        return mark
    lines = tables.chronicle.c
    first = reader.select(tables.chronicle, lines.position).where(lines.year == reader.present)
    found = reader.rows(first.where(lines.origin.is_(None)).order_by(lines.place).limit(1))
    return int(found[0].position) - 1 if found else reader.position


def notices_of(application: Application, reader: Reader, unread_only: bool = False) -> Notices:
    reader = reader.as_of(None)
    own, mark = awaiting_me(application, reader), read_to(application, reader)
    return Notices(
        own, inbox_of(application, reader), news_of(reader, mark if unread_only else 0), mark, reader.position
    )


def count_notices(application: Application, reader: Reader) -> int:
    """Every page shows it, so it is kept until the campaign, the accounts or the minute changes."""
    moment = (
        reader.checkpoint,
        revision_of(application.accounts.engine),
        int(application.ledger.clock().timestamp() // 60),
    )
    counts = application.projector.memos.of("notices", reader.campaign, *moment)
    if reader.viewer not in counts:
        counts[reader.viewer] = len(notices_of(application, reader, unread_only=True).current)
    return int(counts[reader.viewer])
