"""A house's whole history, in chapters."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from domain.core.fields import MAX_ID
from domain.dynasty.laws import by_age
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from domain.lore.profiles import Profile
from projections.dynasty.people import Person, by_parent, children_of, described
from projections.lore.profiles import profiles_of
from projections.reading import lookups
from projections.reading.chronicle import ChronicleQuery, Line, chronicle, in_game_order, lines_about_any
from projections.reading.reader import Reader
from projections.reading.short_names import at_home
from projections.reading.subjects import combined

# These kinds of line are about running the game, and are no part of its story.
OUT_OF_CHARACTER = {"rolled", "house_handed_over", "exemption_set", "character_corrected", "merit_awarded"}


class Life(NamedTuple):
    person: Person
    profile: Profile
    parents: list[str]
    spouses: list[str]
    children: list[str]
    reigns: list[Reign]


class Chapter(NamedTuple):
    # None for the years before the first head.
    reign: Reign | None
    ruler: Life | None
    lines: list[Line]
    title: str = "The first years"


class Book(NamedTuple):
    chapters: list[Chapter]
    # The oldest first.
    lives: list[Life]


def _names_apart(reader: Reader, people: Collection[Character]) -> list[str]:
    """The names of siblings or of a house's rulers. A birth year is added where two share a name."""
    borne, year = Counter(person.name for person in people), reader.rules.words.year
    return [f"{p.name} (b. {year(p.born)})" if borne[p.name] > 1 and p.born is not None else p.name for p in people]


def _lives(reader: Reader, house: Dynasty, reigns: list[Reign]) -> dict[int, Life]:
    members = {person.id: person for person in reader.all(Character, lookups.among("dynasty", [house.id]))}
    members |= reader.many(Character, (reign.ruler for reign in reigns))
    marriages = reader.many(Marriage, (id for person in members.values() for id in person.marriages))
    spouses = {
        id: [marriages[m].other(id) for m in person.marriages if m in marriages] for id, person in members.items()
    }
    children = by_parent(children_of(reader, members))
    kin = reader.many(Character, (id for p in members.values() for id in (*p.parents, *spouses[p.id])))
    others = reader.many(Dynasty, (person.dynasty for person in kin.values() if person.dynasty != house.id))
    names = {id: f"{p.name} ({others[p.dynasty].name})" if p.dynasty in others else p.name for id, p in kin.items()}
    profiles = profiles_of(reader, Character.KIND, members)
    return {
        person.id: Life(
            person,
            profiles[person.id],
            [names[id] for id in (person.father, person.mother) if id in names],
            [names[id] for id in spouses[person.id] if id in names],
            _names_apart(reader, children[person.id]),
            [reign for reign in reigns if reign.ruler == person.id],
        )
        for person in described(reader, sorted(members.values(), key=by_age))
    }


def _widowings(reader: Reader, lives: dict[int, Life]) -> list[Line]:
    """The deaths of spouses from other houses.

    The house's own history lacks them, and a second wedding would be confusing without them.
    """
    marriages = reader.many(Marriage, (id for life in lives.values() for id in life.person.marriages)).values()
    ends = {(id, m.ended) for m in marriages if m.ended_by == "death" for id in m.partners if id not in lives}
    deaths = lines_about_any(reader, Character.KIND, {id for id, _ in ends}, "died")
    return [line for line in deaths if (line.words[0].id, line.year) in ends]


def book_of(reader: Reader, house: Dynasty) -> Book:
    """A chapter for each reign, which begins with the line that seats its head."""
    reigns = reader.owned(Reign, house.id)
    lives = _lives(reader, house, reigns)
    told = chronicle(reader, ChronicleQuery(dynasty=house.id, until=reader.year, limit=MAX_ID))
    known = {line.event for line in told}
    widowings = (line for line in _widowings(reader, lives) if line.event not in known)
    told = in_game_order((*told, *widowings))
    rulers = {reign.ruler: lives[reign.ruler].person for reign in reigns}
    titles = dict(zip(rulers, _names_apart(reader, rulers.values()), strict=True))
    chapters, coming = [Chapter(None, None, [])], list(reigns)
    for line in told:
        if line.struck or line.secret or line.type in combined().lesser or line.type in OUT_OF_CHARACTER:
            continue
        if line.type == "house_joined" and line.year == house.founded:  # the line about the founding already says this
            continue
        seats = line.type == "head_seated" and line.words[0].id
        while coming and (line.year > coming[0].began or seats == coming[0].ruler):
            reign = coming.pop(0)
            chapters.append(Chapter(reign, lives[reign.ruler], [], titles[reign.ruler]))
        chapters[-1].lines.append(line)
    chapters = [
        chapter._replace(lines=at_home(chapter.lines, house.name, reader.rules.words, alone=True))
        for chapter in chapters
    ]
    chapters += [Chapter(reign, lives[reign.ruler], [], titles[reign.ruler]) for reign in coming]
    prologue, *rest = chapters
    if rest and all(line.year == rest[0].reign.began for line in prologue.lines if rest[0].reign):
        rest[0].lines[:0] = prologue.lines
        return Book(rest, list(lives.values()))
    return Book(chapters if prologue.lines else rest, list(lives.values()))
