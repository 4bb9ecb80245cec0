"""One member's notices, from every source.

Each source's notices are kept, and are worked out again only after a change to something that the source read.

Notices have no table. A table would slow every action, and would miss those that depend on the clock or the accounts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from msgspec import Struct

from application.application import Application
from application.members.membership import signed_in_members
from application.notices import joining, server
from application.outside import outside
from domain.subjects import parts_in
from projections import tables
from projections.reading.notice import Notice, on_behalf
from projections.reading.own_news import count_news, news_of
from projections.reading.reader import Reader, shared
from projections.reading.subjects import Source, switched_on

OutsideSource = Callable[[Application, Reader], Iterable[Notice]]

# The sources of the notices that come from outside the log. The others are declared by their subjects.
AWAITING: tuple[OutsideSource, ...] = (server.coming_turn,)
INBOX: tuple[OutsideSource, ...] = (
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
        return unread_among(self.news, self.read_to)

    @property
    def current(self) -> list[Notice]:
        return [*self.awaiting, *self.inbox, *self.unread]


def unread_among(news: list[Notice], read_to: int) -> list[Notice]:
    return [notice for notice in news if (notice.event or 0) > read_to]


def distinct(notices: Iterable[Notice]) -> list[Notice]:
    first: dict[str, Notice] = {}
    for notice in notices:
        first.setdefault(notice.identity, notice)
    return list(first.values())


def _from_log(reader: Reader, sources: Iterable[Source]) -> list[Notice]:
    def kept(source: Source) -> list[Notice]:
        return reader.share(source, lambda reader: list(source(reader)))

    return [notice for source in sources for notice in kept(source)]


def _from_outside(application: Application, reader: Reader, sources: Iterable[OutsideSource]) -> list[Notice]:
    def kept(source: OutsideSource) -> list[Notice]:
        def work(reader: Reader) -> list[Notice]:
            reader.reads_outside()
            return list(source(application, reader))

        return reader.share(source, work)

    return [notice for source in sources for notice in kept(source)]


def _for_players(application: Application, reader: Reader) -> list[Notice]:
    subjects = switched_on(reader)
    from_log = _from_log(reader, (*subjects.questions, *subjects.awaiting))
    return from_log + _from_outside(application, reader, AWAITING)


def awaiting(application: Application, reader: Reader) -> list[Notice]:
    """What waits on anyone, as far as this reader may know."""
    return _for_players(application, reader) + joining.own_applications(application, reader)


def _by_player(application: Application, reader: Reader) -> dict[int | None, list[Notice]]:
    def work(reader: Reader) -> dict[int | None, list[Notice]]:
        found = defaultdict(list)
        for notice in _for_players(application, reader):
            for player in notice.to:
                found[player].append(notice)
        return dict(found)

    return reader.share(_by_player, work)


def awaiting_me(application: Application, reader: Reader) -> list[Notice]:
    if not (me := reader.viewer.member):
        return []
    mine = reader.ask(awaiting_me, lambda reader: _by_player(application, reader).get(me, []))
    playing = (subject for name, subject in parts_in("application").items() if name not in reader.rules.subjects_off)
    mine = mine + [notice for subject in playing for own in subject.awaiting for notice in own(application, reader, me)]
    return distinct(mine + [notice for notice in joining.own_applications(application, reader) if me in notice.to])


def _unanswered(application: Application, reader: Reader) -> list[Notice]:
    """The questions that no player will answer, because nobody plays that side or its player has not signed in."""
    asked = [notice for notice in _from_log(reader, switched_on(reader).questions) if notice.to]
    signed_in = outside(application, reader, signed_in_members) if asked else set()
    return [on_behalf(reader, notice) for notice in asked if signed_in.isdisjoint(notice.to)]


def inbox_of(application: Application, reader: Reader) -> list[Notice]:
    if not reader.viewer.moderates:
        return []
    from_outside = _from_outside(application, reader, INBOX)
    return from_outside + _unanswered(application, reader) + _from_log(reader, switched_on(reader).inbox)


def _read_marks(application: Application, reader: Reader) -> dict[int, int]:
    def read(reader: Reader) -> dict[int, int]:
        reader.reads_outside("read_marks")
        return application.accounts.read_marks(reader.campaign)

    return reader.share(_read_marks, read)


@shared
def _before_this_year(reader: Reader) -> int:
    lines = tables.chronicle.c
    first = reader.select(tables.chronicle, lines.position).where(lines.year == reader.present)
    found = reader.rows(first.where(lines.origin.is_(None)).order_by(lines.place).limit(1))
    return int(found[0].position) - 1 if found else reader.position


def read_to(application: Application, reader: Reader) -> int:
    """For one who has never looked, only the present year is new."""
    me = reader.viewer.person or 0
    mark = reader.ask(read_to, lambda reader: _read_marks(application, reader).get(me))
    return _before_this_year(reader) if mark is None else mark


def mark_all_read(application: Application, reader: Reader) -> None:
    if me := reader.viewer.person:
        application.accounts.mark_read(reader.campaign, me, reader.position)


def notices_of(application: Application, reader: Reader, unread_only: bool = False) -> Notices:
    reader = reader.as_of(None)
    own, mark = awaiting_me(application, reader), read_to(application, reader)
    return Notices(
        own, inbox_of(application, reader), news_of(reader, mark if unread_only else 0), mark, reader.position
    )


def count_notices(application: Application, reader: Reader) -> int:
    """Every page shows it."""

    def count(reader: Reader) -> int:
        unread = count_news(reader, read_to(application, reader))
        return len(awaiting_me(application, reader)) + len(inbox_of(application, reader)) + unread

    return reader.as_of(None).share(count_notices, count)
