"""A player's houses and people, and what the moderators must settle about them."""

from collections.abc import Iterator

from sqlalchemy import or_

from domain.core.facts import Mention
from domain.dynasty.people import Character, Dynasty, house, who
from projections import tables
from projections.dynasty.players import houses_of
from projections.reading import lookups
from projections.reading.chronicle import Line
from projections.reading.namesakes import called
from projections.reading.notice import Answer, Notice, see, take
from projections.reading.reader import Reader

people = tables.characters.c
UNDATED_SHOWN = 10


def own_people(reader: Reader) -> Iterator[Mention]:
    """Makes lines about the reader's houses news to them.

    That covers the members too, since their lines also name the house.
    """
    me = reader.viewer.member or 0
    houses = [each.id for each in houses_of(reader, me)]
    elsewhere = or_(people.dynasty.is_(None), people.dynasty.not_in(houses))
    others = reader.select_kind(Character, people.id).where(people.player == me, elsewhere).order_by(people.id)
    yield from (*map(house, houses), *(who(id) for (id,) in reader.rows(others)))


def name_the_child(reader: Reader, line: Line) -> Iterator[Answer]:
    for person in reader.many(Character, (word.id for word in line.words if word.kind == Character.KIND)).values():
        newborn = person.alive and person.born == line.year and not person.former_names
        if newborn and person.player == reader.viewer.member:
            yield take("Name the child", "rename", character=person.id)


def vacant_seats(reader: Reader) -> Iterator[Notice]:
    for each in reader.all(Dynasty):
        if each.seat == "vacant":
            appoint = take("Appoint", "appoint_head", dynasty=each.id)
            yield Notice(f"The seat of House {each.name} is vacant.", (appoint,))


def unapproved_auxiliaries(reader: Reader) -> Iterator[Notice]:
    for person in lookups.unapproved(reader):
        text = f"{called(reader, person.id)}, whom a player made up, cannot inherit or fight until approved."
        yield Notice(text, (take("Approve", "approve_auxiliary", character=person.id),), key=f"approve {person.id}")


def undated(reader: Reader) -> Iterator[Notice]:
    query = reader.select_kind(Character).where(people.alive == 1, people.born.is_(None)).order_by(people.id)
    for person in reader.records(Character, query.limit(UNDATED_SHOWN)):
        text = f"{called(reader, person.id)} has no birth year, and takes no rolls until it is set."
        yield Notice(text, (see("Set it", f"/do/correct_character?character={person.id}"),))
