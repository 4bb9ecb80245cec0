"""A house through the years, read off the years for which each row was true."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import json
from sqlalchemy import select

from domain.dynasty.people import Character
from domain.realm.treasury import Treasury
from projections import tables
from projections.reading.reader import Reader, shared
from projections.topics import no_topics


def _by_year(reader: Reader, spans: Iterable[tuple[int, int, int]]) -> list[int]:
    changes = [0] * (reader.year - reader.opened + 2)
    for since, until, amount in spans:
        if since <= reader.year:
            changes[max(since - reader.opened, 0)] += amount
            changes[min(until - reader.opened, len(changes) - 1)] -= amount
    return list(accumulate(changes))[:-1]


@shared
def members_by_year(reader: Reader, house: int) -> list[int]:
    people = tables.characters
    spans = select(people.c.since, people.c.until).where(*reader.sees(people, all_years=True))
    return _by_year(
        reader, ((since, until, 1) for since, until in reader.rows(spans.where(people.c.living_in == house)))
    )


@shared
def treasury_by_year(reader: Reader, house: int) -> list[int]:
    people, purses = tables.characters, tables.records
    overlap = (people.c.id == purses.c.id, people.c.since < purses.c.until, purses.c.since < people.c.until)
    query = select(people.c.since, people.c.until, purses.c.since, purses.c.until, purses.c.body).where(
        *reader.sees(people, all_years=True),
        *reader.sees(purses, all_years=True),
        *overlap,
        people.c.living_in == house,
        purses.c.kind == Treasury.KIND,
    )
    # Without these topics it would be read again after every payment to anyone.
    members = reader.rows(select(people.c.id).where(*reader.sees(people, all_years=True), people.c.living_in == house))
    topics = no_topics()
    topics[f"{Character.KIND}.living_in"], topics[f"{Treasury.KIND}.id"] = {house}, {id for (id,) in members}
    spans = (
        (max(joined, filled), min(left, changed), json.decode(body, type=Treasury).balance)
        for joined, left, filled, changed, body in reader.rows(query, topics)
    )
    return _by_year(reader, spans)
