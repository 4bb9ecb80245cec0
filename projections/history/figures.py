"""A house's people, money and land through the years, read off the time for which each row was true."""

from collections.abc import Iterable
from itertools import accumulate

from msgspec import Struct, json
from sqlalchemy import select

from domain.core.fields import DynastyId
from domain.core.records import R
from domain.dynasty.people import Character, Dynasty
from domain.realm.territories import Territory
from domain.realm.treasury import Treasury
from projections import tables
from projections.reading.listings import Query
from projections.reading.reader import Reader, shared
from projections.topics import no_topics

people, records = tables.characters, tables.records


class Figures(Struct, frozen=True):
    """As they stood at the end of a year. The last year's are of the date that was asked for."""

    year: int
    living: int
    # In its members' purses.
    money: int
    # Those in its members' own hands, and what they yield in a year.
    territories: int
    yearly_yield: int


def _by_year(reader: Reader, spans: Iterable[tuple[int, int, int]]) -> list[int]:
    """Each span has the moments between which an amount counted."""
    changes = [0] * (reader.year - reader.opened + 2)
    now = tables.moment(reader.year, reader.month)
    for since, until, amount in spans:
        if since <= now:
            changes[tables.year_of(since) - reader.opened] += amount
            changes[-1 if until > now else tables.year_of(until) - reader.opened] -= amount
    return list(accumulate(changes))[:-1]


def _held(reader: Reader, house: int, kind: type[R], by: str, members: set[int]) -> list[tuple[int, int, R]]:
    """The records that belonged to a member, each with the moments between which it did."""
    overlap = (people.c.id == records.c[by], people.c.since < records.c.until, records.c.since < people.c.until)
    query = select(people.c.since, people.c.until, records.c.since, records.c.until, records.c.body).where(
        *reader.sees(people, all_years=True),
        *reader.sees(records, all_years=True),
        *overlap,
        people.c.dynasty == house,
        records.c.kind == kind.KIND,
    )
    # Without these topics it would be read again after every payment to anyone.
    topics, decode = no_topics(), json.Decoder(kind).decode
    topics[f"{Character.KIND}.dynasty"], topics[f"{kind.KIND}.{by}"] = {house}, set(members)
    rows = reader.rows(query, topics)
    return [(max(joined, since), min(left, until), decode(body)) for joined, left, since, until, body in rows]


@shared
def figures_of(reader: Reader, house: int) -> list[Figures]:
    """From the year in which the house entered the chronicle."""
    first = max(reader.one(Dynasty, house).founded - reader.opened, 0)
    versions = select(people.c.id, people.c.since, people.c.until, people.c.living_in)
    lives = reader.rows(versions.where(*reader.sees(people, all_years=True), people.c.dynasty == house))
    members = {row.id for row in lives}
    purses, lands = _held(reader, house, Treasury, "id", members), _held(reader, house, Territory, "owner", members)
    columns = (
        _by_year(reader, ((row.since, row.until, 1) for row in lives if row.living_in)),
        _by_year(reader, ((since, until, purse.balance) for since, until, purse in purses)),
        _by_year(reader, ((since, until, 1) for since, until, _ in lands)),
        _by_year(reader, ((since, until, land.yearly_yield) for since, until, land in lands)),
    )
    return [Figures(*row) for row in zip(range(reader.opened, reader.year + 1), *columns, strict=True)][first:]


class FiguresQuery(Query):
    dynasty: DynastyId


def house_figures(reader: Reader, query: FiguresQuery) -> list[Figures]:
    """A house's living members, money and land at the end of each year."""
    return query.slice(figures_of(reader, query.dynasty))
