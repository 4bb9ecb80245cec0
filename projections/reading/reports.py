"""The report of a year's turn."""

from collections import Counter
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import func, or_

from domain.core.fields import MAX_ID
from domain.core.orders import RulingMade
from domain.core.refusals import Missing
from domain.core.undoing import Struck, StruckRoll
from domain.core.years import Turn
from domain.dynasty.people import Character
from projections import tables
from projections.reading.digest import NewsItem, digest_of
from projections.reading.reader import Condition, Reader, shared
from projections.reading.rolls import action_numbered
from projections.reading.subjects import combined


class Report(Struct, frozen=True):
    campaign: str
    year: int
    action: int
    # Keep it: it shows whether the history up to here is ever rewritten.
    checkpoint: str
    # As the turn ended. Like the births and deaths, it leaves out whatever has happened since.
    living: int
    births: int
    deaths: int
    tax: int
    # Such as "1,200 marks".
    tax_in_words: str
    rolls: dict[str, int]
    # The headlines, and then the rest by house.
    news: list[NewsItem]
    # Lines of news beyond those given.
    more: int
    notes: list[str]

    @property
    def headline(self) -> str:
        counts = [_counted(self.births, "birth"), _counted(self.deaths, "death"), f"{self.living:,} living"]
        return ", ".join(counts + ([f"{self.tax_in_words} in tax"] if self.tax else []))


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _of(columns: Any, turn: Turn) -> Condition:
    """The turn's own rows, and those that corrections have added to it."""
    return or_(columns.action == turn.id, columns.origin == turn.id)


def turn_of(reader: Reader, year: int) -> Turn | None:
    return next(iter(reader.as_of(None).owned(Turn, year)), None)


class TakingBack(Struct, frozen=True):
    turn: int
    ruling: int
    moderator: int | None
    reason: str


def taking_back(reader: Reader, year: int) -> TakingBack | None:
    """The latest ruling that undid a turn which had led to this year."""
    c, now = tables.actions.c, reader.as_of(None)
    turns = now.rows(now.select(tables.actions, c.id).where(c.name == "advance", c.year == year))
    for undone in reversed(now.many(Struck, (turn.id for turn in turns)).values()):
        return TakingBack(undone.id, undone.ruling, now.one(RulingMade, undone.ruling).moderator, undone.reason)
    return None


def _living(reader: Reader) -> int:
    query = reader.select(tables.characters, func.count()).where(tables.characters.c.alive == 1)
    return int(reader.rows(query)[0][0])


def _lines_by_type(reader: Reader, *conditions: Condition) -> Counter[str]:
    told = tables.chronicle.c
    standing = (told.year == reader.year, told.struck.is_(None), *conditions)
    query = reader.select(tables.chronicle, told.type, func.count()).where(*standing)
    return Counter(dict(reader.rows(query.group_by(told.type))))


@shared
def _newcomers(reader: Reader) -> int:
    """How many spouses the matchmaker brought in during the reader's year. No line tells of their arrival."""
    c = tables.characters.c
    earlier = reader.as_of(reader.year - 1)
    last = earlier.rows(earlier.select(tables.characters, c.id).order_by(c.id.desc()).limit(1))
    query = reader.select_kind(Character).where(c.id > (last[0].id if last else 0), c.mother.is_(None))
    return sum(person.origin == "wed" for person in reader.records(Character, query))


@shared
def report(reader: Reader, year: int, lines: int = MAX_ID) -> Report:
    turn = turn_of(reader, year)
    if turn is None and (ruling := taking_back(reader, year)):
        message = (
            f"The year {reader.rules.words.year(year)} was taken back: “{ruling.reason}” "
            "It will have a report when it is played again."
        )
        raise Missing("not_found", message)
    if turn is None:
        raise Missing("not_found", f"No turn has led to {reader.rules.words.year(year)}.")
    reader = reader.as_of(year)
    told, rolled, paid = tables.chronicle.c, tables.rolls.c, tables.payments.c
    kinds = _lines_by_type(reader, _of(told, turn))
    purposes = reader.select(tables.rolls, rolled.purpose, func.count()).where(
        _of(rolled, turn), rolled.id.not_in(reader.as_of(None).select_kind(StruckRoll, tables.records.c.id))
    )
    taxes = reader.select(tables.payments, func.sum(paid.amount)).where(_of(paid, turn), paid.struck.is_(None))
    tax = int(reader.rows(taxes.where(paid.type == "tax_collected"))[0][0] or 0)
    arrivals = kinds["born"] + kinds["character_created"] + _newcomers(reader)
    # It also has the lines of the old year's last months, if they passed in this turn.
    digest = digest_of(reader, year, turn.id) if lines else None
    news = list(digest.cut_to(lines)) if digest else []
    return Report(
        reader.campaign,
        year,
        turn.id,
        action_numbered(reader, turn.id).checkpoint,
        living=_living(reader.as_of(year - 1)) + arrivals - kinds["died"],
        births=kinds["born"],
        deaths=kinds["died"],
        tax=tax,
        tax_in_words=reader.rules.words.money(tax),
        rolls=dict(sorted(reader.rows(purposes.group_by(rolled.purpose)))),
        news=news,
        more=len(digest) - len(news) if digest else sum(kinds.values()),
        notes=[note for notes in combined().report_notes for note in notes(reader, turn)],
    )


def of_whole_year(reader: Reader, year: int) -> Report:
    """The figures for the report's page, which also tells of what has happened since the turn, and so counts it."""
    turn, reader = report(reader, year, lines=0), reader.as_of(year)
    kinds = _lines_by_type(reader, tables.chronicle.c.type.in_(("born", "died")))
    return structs.replace(turn, living=_living(reader), births=kinds["born"], deaths=kinds["died"])
