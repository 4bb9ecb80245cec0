"""One member's notices, from every source."""

from collections.abc import Iterable

from msgspec import Struct

from application.application import Application
from application.members.membership import signed_in_members
from application.notices import joining, server
from application.revisions import revision_of
from projections import tables
from projections.reading.notice import Notice, on_behalf
from projections.reading.own_news import news_of
from projections.reading.reader import Reader
from projections.reading.subjects import switched_on

# The sources of the notices that come from outside the log. The others are declared by their subjects.
AWAITING = (joining.would_be_co_players, joining.settled_applications, server.coming_turn)
INBOX = (
    joining.applications,
    joining.co_players_with_people_of_their_own,
    joining.players_without_access,
    server.late_turns,
    server.failing_webhook,
    server.paused_direct_messages,
    server.unreachable_beacon,
)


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


def distinct(notices: Iterable[Notice]) -> list[Notice]:
    first: dict[str, Notice] = {}
    for notice in notices:
        first.setdefault(notice.identity, notice)
    return list(first.values())


def awaiting(application: Application, reader: Reader) -> list[Notice]:
    """What waits on anyone, as far as this reader may know."""
    subjects = switched_on(reader)
    from_log = [notice for source in (*subjects.questions, *subjects.awaiting) for notice in source(reader)]
    return from_log + [notice for source in AWAITING for notice in source(application, reader)]


def awaiting_me(application: Application, reader: Reader) -> list[Notice]:
    me = reader.viewer.member
    return distinct(notice for notice in awaiting(application, reader) if me in notice.to) if me else []


def _unanswered(application: Application, reader: Reader) -> list[Notice]:
    """The questions that no player will answer, because nobody plays that side or its player has not signed in."""
    asked = [notice for source in switched_on(reader).questions for notice in source(reader) if notice.to]
    signed_in = signed_in_members(application, reader.campaign) if asked else set()
    return [on_behalf(reader, notice) for notice in asked if signed_in.isdisjoint(notice.to)]


def inbox_of(application: Application, reader: Reader) -> list[Notice]:
    if not reader.viewer.moderates:
        return []
    outside = [notice for source in INBOX for notice in source(application, reader)]
    from_log = [notice for source in switched_on(reader).inbox for notice in source(reader)]
    return outside + _unanswered(application, reader) + from_log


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
    counts = application.readers.memos.of("notices", reader.campaign, *moment)
    if reader.viewer not in counts:
        counts[reader.viewer] = len(notices_of(application, reader, unread_only=True).current)
    return int(counts[reader.viewer])
