"""All that changed for a house between two dates, the most important first."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from msgspec import structs
from sqlalchemy import and_, not_

from domain.core.fields import DynastyId, Name, Year
from domain.core.refusals import Invalid, Problem, Refused, require
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from domain.realm.territories import Territory
from domain.realm.treasury import Treasury
from projections import tables
from projections.reading.chronicle import Line, written
from projections.reading.listings import Query
from projections.reading.reader import Reader, shared
from projections.reading.subjects import combined
from projections.topics import lines_naming

lines, mentions = tables.chronicle.c, tables.mentions.c
Band = Literal["great", "family", "other", "book_keeping"]

# Importance runs from 0 to 100, as that of the reports' headlines does. These kinds of line have none there.
OF_THE_FAMILY = {"died": 39, "married": 35, "born": 30, "marriage_ended": 30, "adopted": 30, "legitimised": 30}
OF_LAND = {"territory_passed": 45, "lordship_passed": 45}
RULERS_DEATH, MAINS_DEATH, GREAT, FOLLOW_UP, OTHER = 90, 60, 40, 20, 10


class Period(NamedTuple):
    """From the start of one month or year to the end of another. Each is a reader that stands at that time."""

    # The end of the month before. It is None if the period starts with the chronicle.
    before: Reader | None
    end: Reader
    from_year: int
    from_month: int | None
    start_in_words: str


def period_until(end: Reader, from_year: int | None, from_month: str | None) -> Period:
    """With no year to start from, it starts with the year in which it ends."""
    year = end.year if from_year is None else from_year
    try:
        start = end.as_of(year, from_month)
    except Refused as refusal:
        field = "from_year" if refusal.code == "year_out_of_range" else "from_month"
        raise Invalid([Problem(field, str(refusal))]) from None
    month = (start.month or len(start.months)) if from_month else None
    in_order = tables.moment(year, month or 1) <= tables.moment(end.year, end.month)
    require(in_order, "dates_reversed", "The first date is after the second. Swap them.", "from_year")
    before = end.as_of(year - 1) if year > end.opened else None
    named = " ".join((*(start.months[month - 1 : month] if month else ()), end.rules.words.year(year)))
    return Period(end.as_of(year, month - 1) if month and month > 1 else before, end, year, month, named)


class Standing(NamedTuple):
    """A house at one date."""

    head: Character | None = None
    living: int = 0
    money: int = 0
    lands: tuple[Territory, ...] = ()


def standing_of(reader: Reader | None, id: int) -> Standing:
    if not (reader and (house := reader.get(Dynasty, id))):
        return Standing()
    members = {person.id: person for person in reader.having(Character, "dynasty", [id])}
    return Standing(
        reader.get(Character, house.head),
        sum(person.living_in == id for person in members.values()),
        sum(purse.balance for purse in reader.many(Treasury, members).values()),
        tuple(reader.owned(Territory, *members)),
    )


class HouseChange(Line, frozen=True):
    importance: int = 0
    band: Band = "other"


def _lines_naming(period: Period, kind: str, ids: list[int]) -> list[object]:
    end, before = period.end, period.before
    same_line = and_(mentions.position == lines.position, mentions.part == lines.part)
    found = end.select(tables.chronicle).join(tables.mentions, same_line).where(*end.sees(tables.mentions))
    found = found.where(mentions.kind == kind, mentions.id.in_(ids), lines.struck.is_(None))
    found = found.where(end.so_far(tables.chronicle), *([not_(before.so_far(tables.chronicle))] if before else []))
    return end.rows(found, lines_naming(kind, ids)) if ids else []


def _importance(line: Line, rulers: set[int], people: dict[int, Character]) -> int:
    subjects, first = combined(), next((word.id for word in line.words if word.kind == Character.KIND), None)
    if line.type == "died" and first in rulers:
        return RULERS_DEATH
    if line.type == "died" and first in people and people[first].role == "main":
        return MAINS_DEATH
    if known := OF_THE_FAMILY.get(line.type) or OF_LAND.get(line.type) or subjects.headlines.get(line.type):
        return known
    return 0 if line.type in subjects.lesser else FOLLOW_UP if line.type in subjects.follow_ups else OTHER


def _band(line: Line, importance: int) -> Band:
    if importance >= GREAT:
        return "great"
    return "family" if line.type in OF_THE_FAMILY else "other" if importance else "book_keeping"


def _weighed(reader: Reader, house: int, told: Iterable[Line]) -> Iterable[HouseChange]:
    rulers = {reign.ruler for reign in reader.owned(Reign, house)}
    people = {person.id: person for person in reader.having(Character, "dynasty", [house])}
    for line in told:
        importance = _importance(line, rulers, people)
        yield HouseChange(**structs.asdict(line), importance=importance, band=_band(line, importance))


@shared
def changes_to(reader: Reader, house: int, from_year: int | None, from_month: str | None) -> list[HouseChange]:
    """The lines that name the house, a member of the time, or land that it held at either date."""
    period = period_until(reader, from_year, from_month)
    reader.one(Dynasty, house)
    lands = sorted({land.id for then in (period.before, reader) for land in standing_of(then, house).lands})
    rows = {*_lines_naming(period, Dynasty.KIND, [house]), *_lines_naming(period, Territory.KIND, lands)}
    told = (line for line in written(reader, list(rows)) if not line.struck)
    bands = get_args(Band)
    return sorted(
        _weighed(reader, house, told),
        key=lambda line: (bands.index(line.band), -line.importance, line.place, line.event, line.text),
    )


class ChangesQuery(Query):
    dynasty: DynastyId
    from_year: Year | None = None
    """From the start of this year. The period runs to the end of `year` and `month`, or to today."""
    from_month: Name | None = None
    """From the start of this month of that year. Give its name or its number."""


def house_changes(reader: Reader, query: ChangesQuery) -> list[HouseChange]:
    """All that happened to a house between two dates, the most important first.

    Each item has an `importance` from 0 to 100, and a `band`: great, family, other or book_keeping.
    """
    return query.slice(changes_to(reader, query.dynasty, query.from_year, query.from_month))
