"""The chronicle, which is also each life story and each house's history."""

from collections import namedtuple
from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import Struct, json, structs
from sqlalchemy import and_, or_

from domain.core.actions import ACTIONS
from domain.core.dice import NO_ROLLER, Rolled
from domain.core.facts import Mention, PlainTelling, Telling, spelled_out
from domain.core.fields import MAX_ID, CharacterId, DynastyId, Name, TerritoryId, Year
from domain.core.orders import Order, RulingMade
from domain.core.undoing import StruckRoll
from domain.dynasty.death import Died
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, who
from ledger.database import batches
from projections import tables
from projections.places import action_at, place_in
from projections.reading.calendar import dating
from projections.reading.listings import Id, Query
from projections.reading.names import naming_of, standing_titles, tombstones
from projections.reading.reader import Condition, Reader
from projections.tables import EVERYONE
from projections.tellings import read_telling
from projections.topics import lines_naming, lines_of_action

lines, mentions = tables.chronicle.c, tables.mentions.c
# Its fields are read many times as fast as those of the database's own rows.
_Row: Any = namedtuple("_Row", lines.keys())  # type: ignore[misc]


class Words(Struct, frozen=True, omit_defaults=True):
    """A stretch of a line. With a kind and an id, it names a record."""

    text: str
    kind: str | None = None
    id: int | None = None


class Line(Struct, frozen=True):
    event: int
    year: int
    action: int
    type: str
    text: str
    words: list[Words]
    roll: int | None
    # Only its audience can read this line.
    secret: bool
    struck: str | None
    # In a game that has months.
    month: str | None = None
    # Sort by this for the order of the game. `event` is the order of the log, in which corrections come last.
    place: int = 0

    @property
    def played_in(self) -> int:
        """The action that it tells of. If a correction told it anew, `action` is that ruling."""
        return action_at(self.place)


class ChronicleQuery(Query):
    year: Year | None = None
    """Only this year's."""
    until: Year | None = None
    """Nothing after this year."""
    character: CharacterId | None = None
    """A life story."""
    dynasty: DynastyId | None = None
    """A house's history."""
    territory: TerritoryId | None = None
    action: Id | None = None
    type: Name | None = None
    """Such as born, died or head_seated."""
    descending: bool = False
    standing: bool = False
    """Leave out the lines that a correction has replaced."""


def chronicle(reader: Reader, query: ChronicleQuery) -> list[Line]:
    """What happened, in words and in the order of the game."""
    about = [Mention(kind, id) for kind in ("character", "dynasty", "territory") if (id := getattr(query, kind))]
    if not (query.character and not query.action and (widowings := _widowings(reader, about, query))):
        return lines_about(reader, about, query)
    up_to_here = query.model_copy(update={"offset": 0, "limit": query.offset + query.limit})
    story = in_game_order([*lines_about(reader, about, up_to_here), *widowings])
    return query.slice(reversed(story) if query.descending else story)


def _widowings(reader: Reader, about: list[Mention], query: ChronicleQuery) -> list[Line]:
    """A life story has the death of each spouse, although those lines name only the dead."""
    (own, *others), now = about, reader.as_of(None)
    person, whole = now.get(Character, own.id), query.model_copy(update={"offset": 0, "limit": MAX_ID})
    ended = [
        each for each in now.many(Marriage, person.marriages if person else ()).values() if each.ended_by == "death"
    ]
    spouses = [(now.one(Character, marriage.other(own.id)), marriage.ended) for marriage in ended]
    late = {spouse.id for spouse, year in spouses if year is not None and spouse.died == year}
    return [line for id in late for line in lines_about(reader, [who(id), *others], whole, lines.type == Died.TYPE)]


@cache
def _index_of_mentions(number: int) -> Any:
    return tables.mentions.alias(f"mentions_{number}")


def lines_about(reader: Reader, about: list[Mention], query: ChronicleQuery, *also: Condition) -> list[Line]:
    found = reader.select(tables.chronicle).where(*also)
    # What to sort by before the place.
    first: list[Any] = []
    for number, mention in enumerate(about):
        index = _index_of_mentions(number)
        same_line = and_(index.c.position == lines.position, index.c.part == lines.part)
        found = found.join(index, same_line).where(*reader.sees(index))
        found = found.where(index.c.kind == mention.kind, index.c.id == mention.id)
        first = [index.c.played_in]
    found = found.where(*(lines[f] == value for f in ("year", "type") if (value := getattr(query, f)) is not None))
    if query.standing:
        found = found.where(lines.struck.is_(None))
    if query.until is not None:
        found = found.where(lines.year + 0 <= query.until)  # adding 0 keeps the planner off the year's index
    if query.action is not None:
        last = reader.select(tables.actions, tables.actions.c.last).where(tables.actions.c.id == query.action)
        found = found.where(
            or_(lines.position.between(query.action, last.scalar_subquery()), lines.origin == query.action)
        )
        first = [lines.place < place_in(query.action)]  # a ruling comes before the earlier play that it tells anew
    order = (*first, lines.place, lines.position, lines.part)
    found = found.order_by(*(column.desc() if query.descending else column for column in order))
    topics = lines_naming(about[0].kind, [about[0].id]) if about else None
    topics = topics if query.action is None else lines_of_action(query.action)
    return written(reader, reader.rows(query.page(found), topics))


def lines_of_types(reader: Reader, types: Iterable[str]) -> list[Line]:
    """The lines of the reader's year that have one of these types, in the order of the game."""
    found = reader.select(tables.chronicle).where(lines.year == reader.year, lines.type.in_(sorted(types)))
    return written(reader, reader.rows(found.order_by(lines.place, lines.position, lines.part)))


def in_game_order(told: Iterable[Line]) -> list[Line]:
    return sorted(told, key=lambda line: (line.place, line.event))


def latest_year_first(told: Iterable[Line]) -> list[Line]:
    """The years run backwards, and each reads forwards."""
    return sorted(in_game_order(told), key=lambda line: -line.year)


def lines_about_any(reader: Reader, kind: str, ids: Iterable[int], type: str) -> list[Line]:
    """The lines of one type that name any of these, in no order."""
    same_line = and_(mentions.position == lines.position, mentions.part == lines.part)
    found = reader.select(tables.chronicle).join(tables.mentions, same_line).where(*reader.sees(tables.mentions))
    found = found.where(mentions.kind == kind, lines.type == type)
    rows = [
        row
        for batch in batches(list(ids))
        for row in reader.rows(found.where(mentions.id.in_(batch)), lines_naming(kind, batch))
    ]
    return written(reader, rows)


def _names_in(reader: Reader, tellings: list[PlainTelling]) -> dict[Mention, Words]:
    mentioned = {word for telling in tellings for word in telling if isinstance(word, Mention)}
    names = {named: Words(title, named.kind, named.id) for named, title in standing_titles(reader, mentioned).items()}
    return names | {gone: Words(title) for gone, title in tombstones(reader, mentioned - names.keys()).items()}


def in_words(reader: Reader, tellings: list[Telling]) -> list[list[Words]]:
    """Sentences that are no line of the chronicle, such as the terms of an offer."""
    plain = [spelled_out(telling, reader.rules.words) for telling in tellings]
    names = _names_in(reader, plain)
    return [[Words(reader.mask(w)) if isinstance(w, str) else names[w] for w in telling if w] for telling in plain]


def retold(reader: Reader, line: Line, telling: Telling) -> Line:
    (words,) = in_words(reader, [telling])
    return structs.replace(line, text="".join(stretch.text for stretch in words), words=words)


def _with_rollers(reader: Reader, rows: list[Any], tellings: list[PlainTelling]) -> list[PlainTelling]:
    """A free roll that is no character's names the member who asked for it. Only its action says who that was."""
    asked = {
        at: row.origin or row.action
        for at, row in enumerate(rows)
        if row.type == Rolled.TYPE and tellings[at][0] == NO_ROLLER
    }
    c, authors = tables.actions.c, dict[int, int | None]()
    for batch in batches(sorted(set(asked.values()))):
        found = reader.rows(reader.select(tables.actions, c.id, c.name, c.body).where(c.id.in_(batch)))
        own = ((id, body) for id, name, body in found if name in ACTIONS and ACTIONS[name].NAMES_ITS_ROLLER)
        authors |= {id: json.decode(body, type=Order).author for id, body in own}
    named = {at: Mention("member", author) for at, action in asked.items() if (author := authors.get(action))}
    return [(named[at], " rolled", *each[1:]) if at in named else each for at, each in enumerate(tellings)]


def written(reader: Reader, rows: list[Any]) -> list[Line]:
    """The rows must have all of the chronicle's columns."""
    if not rows:
        return []
    rows = list(map(_Row._make, rows))
    tellings = [spelled_out(read_telling(row.telling), reader.rules.words) for row in rows]
    tellings = _with_rollers(reader, rows, tellings)
    kinds = {word.kind for telling in tellings for word in telling if isinstance(word, Mention)}
    for naming in filter(None, map(naming_of, kinds)):
        tellings = naming.dated(reader, tellings, [row.year for row in rows])
    month = dating(reader, (row.year for row in rows))
    names, now = _names_in(reader, tellings), reader.as_of(None)
    struck = reader.struck(row.origin or row.action for row in rows)
    rulings, rolls = (
        now.many(RulingMade, (row.struck for row in rows)),
        now.many(StruckRoll, (row.roll for row in rows)),
    )

    def line(row: Any, telling: PlainTelling) -> Line:
        words = [Words(w) if isinstance(w, str) else names[w] for w in telling]
        where = (row.position, row.year, row.action, row.type)
        text = "".join(stretch.text for stretch in words)
        # A child stays on record, whatever becomes of the roll.
        roll = None if row.type == "born" else rolls.get(row.roll)
        ruling = rulings.get(row.struck) or (roll if roll and not roll.replayed else None)
        # Why an action fell has a line of its own, so its other lines give only the reason for the ruling.
        why = ruling.reason if ruling else struck.get(row.origin or row.action)
        when = month(row.year, row.origin or row.action, row.place)
        return Line(*where, text, words, row.roll, row.audience != EVERYONE, why, when, row.place)

    return list(map(line, rows, tellings))
