"""Each player's private report of what their orders did in a month."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Struct
from pydantic import Field
from sqlalchemy import and_, or_

from domain.core.facts import Mention
from domain.core.fields import MAX_ID, Year
from domain.core.rules import MAX_MONTHS
from domain.core.stages import STAGES
from domain.core.years import Date, MonthBegan
from domain.orders.records import Envelope, OrderEnded, OrderResult, OrderRun, OrdersDone, SealedOrder
from projections import tables
from projections.orders.dates import in_words
from projections.orders.lists import OwnOrder, own_orders
from projections.reading.chronicle import ChronicleQuery, Line, lines_about, written
from projections.reading.listings import Query
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader
from projections.reading.subjects import Watch

lines, mentions = tables.chronicle.c, tables.mentions.c
# The notices of earlier months than these orders' are left out. Their reports can still be read.
MAX_ORDERS_IN_NEWS = 200


class ReportedOrder(Struct, frozen=True):
    order: OwnOrder
    outcome: str
    # What it did when it was opened.
    did: list[Line]
    # What then befell the thing that it ordered, such as an army, in the same month.
    afterwards: list[Line]


class OrderReport(Struct, frozen=True):
    year: int
    month: int
    due: str
    # The month or the turn that ran these orders.
    action: int
    orders: list[ReportedOrder]


class ReportQuery(Query):
    year: Year | None = None
    """Only this year's."""
    month: Annotated[int, Field(ge=1, le=MAX_MONTHS)] | None = None
    limit: Annotated[int, Field(ge=1, le=MAX_ID)] = 12

    def dated(self, reader: Reader) -> Reader:
        """Its year and its month only choose among the reports."""
        return reader


def _own_results(reader: Reader) -> dict[Date, list[OrderResult]]:
    member = reader.viewer.member
    results, by_date = reader.owned(OrderResult, member) if member else [], defaultdict[Date, list[OrderResult]](list)
    envelopes = reader.many(Envelope, (result.id for result in results))
    for result in results:
        by_date[envelopes[result.id].due].append(result)
    return by_date


def _order_in(line: Line) -> int:
    return next(word.id or 0 for word in line.words if word.kind == Envelope.KIND)


def _rows_of(reader: Reader, action: int, *conditions: Any) -> list[Any]:
    own = (lines.position >= action, or_(lines.action == action, lines.origin == action), lines.struck.is_(None))
    return reader.rows(reader.select(tables.chronicle).where(*own, *conditions).order_by(lines.place))


def _names_a(kind: str, line: Line) -> bool:
    return any(word.kind == kind for word in line.words)


def _afterwards(reader: Reader, order: OwnOrder, action: int, span: range) -> list[Line]:
    if not (stages := STAGES.get(order.action)):
        return []

    def naming(about: list[Mention]) -> list[Line]:
        found = lines_about(reader, about, ChronicleQuery(action=action, standing=True))
        return [line for line in found if line.place in span]

    if not (own := naming([Mention(stages.about, order.input[stages.about])])):
        return []
    # A battle's line names no army. It names the lord and the place, as the army's last line does.
    named = (Mention(word.kind, word.id) for word in own[-1].words if word.kind and word.id)
    others = [each for each in named if each.kind != stages.about]
    sequel = naming(others) if len(others) > 1 else []
    return own + [line for line in sequel if line.place > own[-1].place and not _names_a(stages.about, line)]


def _report(reader: Reader, date: Date, results: list[OrderResult]) -> OrderReport:
    """The lines between one order's own line and the next order's are what it did."""
    action, outcomes = results[0].action, {result.id: result.outcome for result in results}
    marks = written(reader, _rows_of(reader, action, lines.type.in_((OrderRun.TYPE, OrdersDone.TYPE, MonthBegan.TYPE))))
    places = [*(mark.place for mark in marks), 2**62]
    own = {
        at: id for at, mark in enumerate(marks) if mark.type == OrderRun.TYPE and (id := _order_in(mark)) in outcomes
    }
    did = defaultdict[int, list[Line]](list)
    between = _rows_of(reader, action, lines.place > places[min(own)], lines.place < places[max(own) + 1])
    for line in written(reader, [row for row in between if bisect_right(places, row.place) - 1 in own]):
        if line.type != OrderRun.TYPE:
            did[own[bisect_right(places, line.place) - 1]].append(line)
    done = next(at for at in range(max(own), len(marks)) if marks[at].type == OrdersDone.TYPE)
    rest = range(places[done], places[done + 1])
    sealed = reader.many(SealedOrder, outcomes)
    return OrderReport(
        *date,
        in_words(reader, date),
        action,
        [
            ReportedOrder(order, outcomes[order.id], did[order.id], _afterwards(reader, order, action, rest))
            for order in own_orders(reader, [sealed[id] for id in own.values()])
        ],
    )


def order_reports(reader: Reader, query: ReportQuery) -> list[OrderReport]:
    """Your private reports of what your sealed orders did, one for each month and the latest first."""
    now = reader.as_of(None)
    by_date = _own_results(now)
    dates = (date for date in by_date if query.year in (None, date.year) and query.month in (None, date.month))
    return [_report(now, date, by_date[date]) for date in query.slice(sorted(dates, reverse=True))]


def _summary(results: list[OrderResult]) -> str:
    counts = Counter[str](result.outcome for result in results)
    words = {"carried_out": "carried out", "already_so": "not needed", "failed": "failed"}
    summary = ", ".join(f"{counts[outcome]:,} {word}" for outcome, word in words.items() if outcome in counts)
    failure = next((f" Order {each.id} failed: {each.why}" for each in results if each.outcome == "failed"), "")
    return f"{summary}.{failure}"


def own_orders_that_end(reader: Reader) -> Iterator[Watch]:
    """An order can end without being opened, as when it repeats and the army that it names is gone."""
    for order in reader.owned(SealedOrder, reader.viewer.member or 0):
        if order.withdrawn or order.standing == order.id:
            yield Watch(Mention(Envelope.KIND, order.id), (OrderEnded.TYPE,))


def reports_as_news(reader: Reader, after: int) -> Iterator[Notice]:
    """One for each month. It is news again if a correction changes how one of its orders went."""
    same_line = and_(mentions.position == lines.position, mentions.part == lines.part)
    found = reader.select(tables.chronicle).join(tables.mentions, same_line).where(*reader.sees(tables.mentions))
    found = found.where(mentions.kind == "member", mentions.id == reader.viewer.member, mentions.position > after)
    found = found.where(lines.type == OrderRun.TYPE, lines.struck.is_(None)).order_by(mentions.position.desc())
    if not (rows := reader.rows(found.limit(MAX_ORDERS_IN_NEWS))):
        return
    told_at = {_order_in(line): line.event for line in written(reader, rows[::-1])}
    for date, results in _own_results(reader).items():
        if event := max(told_at.get(result.id, 0) for result in results):
            text = f"The sealed orders for {in_words(reader, date)} have run: {_summary(results)}"
            read = see("Read the report", f"/orders/report?of={date.year}&of_month={date.month}")
            yield Notice(text, (read,), secret=True, event=event, year=date.year)
