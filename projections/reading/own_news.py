"""A member's own news: the chronicle's lines about what is theirs or close to them, from other people's actions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import and_, or_

from domain.campaign.turn import Advance
from domain.core.facts import Mention
from domain.core.orders import Ruled, RulingMade
from domain.dynasty.death import Died
from domain.dynasty.people import Character
from projections import tables
from projections.places import action_at
from projections.reading import lookups
from projections.reading.chronicle import written
from projections.reading.notice import Notice
from projections.reading.reader import Reader, shared
from projections.reading.subjects import Watch, combined, switched_on
from projections.tellings import read_telling
from projections.topics import lines_naming

MAX_NEWS = 100
MAX_CONCERNS = 2_000
lines, mentions, actions = tables.chronicle.c, tables.mentions.c, tables.actions.c

# Ids, by their kind of record and by the kinds of line that are news of them. With no kinds of line, all are.
Concerns = dict[tuple[str, tuple[str, ...]], list[int]]


@shared
def _concerns(reader: Reader) -> Concerns:
    own: Concerns = defaultdict(list)
    own["member", ()] = [id for id in (reader.viewer.member, reader.viewer.by) if id]
    for concern in (concern for source in switched_on(reader).concerns for concern in source(reader)):
        about, types = concern if isinstance(concern, Watch) else (concern, ())
        own[about.kind, types].append(about.id)
    return dict(own)


@shared
def _naming(reader: Reader, kind: str, ids: list[int], types: tuple[str, ...], struck: bool) -> list[Any]:
    """The latest lines that name these records: those that a ruling has struck, or else those that stand."""
    # Nobody needs telling of what they did themselves, but a turn's dice are news to whoever asked for it.
    by_another = or_(actions.member.is_(None), actions.member != reader.viewer.person, actions.name == Advance.NAME)
    same_line = and_(mentions.position == lines.position, mentions.part == lines.part)
    found = (
        reader.select(tables.chronicle)
        .join(tables.mentions, same_line)
        .join(tables.actions, actions.id == lines.action)
        .where(*reader.sees(tables.mentions), *reader.sees(tables.actions))
        .where(*[lines.struck.is_not(None)] if struck else [lines.struck.is_(None), by_another])
        .where(lines.type.in_(types) if types else lines.type.not_in(combined().not_news))
        .where(mentions.kind == kind, mentions.id.in_(ids))
        .order_by(mentions.position.desc(), mentions.part.desc())
        .limit(MAX_NEWS)
    )
    return reader.rows(found, lines_naming(kind, ids))


def _about(reader: Reader, concerns: Concerns, struck: bool = False) -> list[Any]:
    """Each kind's lines are kept apart, so news of a house does not have its wars and titles read again."""
    return _in_order(
        row
        for (kind, types), ids in concerns.items()
        for row in _naming(reader, kind, ids[-MAX_CONCERNS:], types, struck)
    )


def _deaths_behind(reader: Reader, rows: list[Any]) -> list[Any]:
    """A line such as “Batu became Khan after Jochi” comes with the line of Jochi's death, if one action told both."""
    words = (word for row in rows if row.type != Died.TYPE for word in read_telling(row.telling))
    named = (word.id for word in words if isinstance(word, Mention) and word.kind == Character.KIND)
    dead = [person.id for person in reader.many(Character, named).values() if not person.alive]
    deaths = _naming(reader, Character.KIND, dead[-MAX_CONCERNS:], (Died.TYPE,), False) if dead else []
    told_of = {action_at(row.place) for row in rows}
    return [death for death in deaths if action_at(death.place) in told_of]


def _in_order(rows: Iterable[Any]) -> list[Any]:
    by_place = {(row.position, row.part): row for row in rows}
    return [by_place[place] for place in sorted(by_place)[-MAX_NEWS:]]


def _standing_rows(reader: Reader, concerns: Concerns) -> list[Any]:
    rows = _about(reader, concerns)
    rows = _in_order(rows + _deaths_behind(reader, rows))
    if rows and lookups.newest(reader, RulingMade, 1):
        span = lines.position.between(min(row.action for row in rows), rows[-1].position)
        rulings = reader.select(tables.chronicle).where(span, lines.type == Ruled.TYPE)
        rows += reader.rows(rulings.where(lines.action.in_({row.action for row in rows})))
    return _in_order(rows)


def _struck_rows(reader: Reader, concerns: Concerns) -> list[Any]:
    return _about(reader, concerns, struck=True) if lookups.newest(reader, RulingMade, 1) else []


def _from_subjects(reader: Reader) -> list[Notice]:
    return [notice for source in switched_on(reader).news for notice in source(reader, 0)]


def _told(reader: Reader, concerns: Concerns) -> Iterator[Notice]:
    for line in written(reader, _standing_rows(reader, concerns)):
        offer = combined().news_answers.get(line.type)
        answers = tuple(offer(reader, line)) if offer and not line.struck else ()
        text = f"{line.text} (Since struck: {line.struck})" if line.struck else line.text
        yield Notice(text, answers, secret=line.secret, event=line.event, year=line.year, line=line)


def _corrected(reader: Reader, concerns: Concerns) -> Iterator[Notice]:
    """A line that a correction strikes is news again, at the place of the ruling."""
    rows = _struck_rows(reader, concerns)
    for row, line in zip(rows, written(reader, rows), strict=True):
        yield Notice(f"No longer so, by a ruling: {line.text}", secret=line.secret, event=row.struck, year=line.year)


@shared
def _latest(reader: Reader) -> list[Notice]:
    concerns = _concerns(reader)
    told = [*_told(reader, concerns), *_corrected(reader, concerns), *_from_subjects(reader)]
    return sorted(told, key=lambda notice: notice.event or 0)[-MAX_NEWS:]


def news_of(reader: Reader, after: int = 0) -> list[Notice]:
    """The latest hundred after a position in the log, oldest first. One kept list serves every position."""
    return [notice for notice in _latest(reader) if (notice.event or 0) > after] if count_news(reader, after) else []


@shared
def _latest_events(reader: Reader) -> list[int]:
    concerns = _concerns(reader)
    events = [row.position for row in _standing_rows(reader, concerns)]
    events += [row.struck for row in _struck_rows(reader, concerns)]
    return sorted(events + [notice.event or 0 for notice in _from_subjects(reader)])[-MAX_NEWS:]


def count_news(reader: Reader, after: int) -> int:
    """How many `news_of` would give. Every page needs this, so it puts no line into words."""
    return sum(event > after for event in _latest_events(reader)) if reader.viewer.member else 0
