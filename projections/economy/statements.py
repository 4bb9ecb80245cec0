"""Statements that explain every unit of a good that a house has."""

from msgspec import Struct
from sqlalchemy import func, tuple_

from domain.dynasty.people import Dynasty
from domain.economy.module import EconomyRules
from domain.economy.naming import good_called
from projections import tables
from projections.economy.lists import StockQuery, name_of
from projections.reading.calendar import dating
from projections.reading.reader import Reader

moved = tables.deliveries.c


class GoodsLine(Struct, frozen=True):
    year: int
    month: str | None
    action: int
    dynasty: int
    dynasty_name: str | None
    good: str
    other: int | None
    other_name: str | None
    reason: str
    amount: int
    # What the house had of the good afterwards.
    balance: int


def goods_statement(reader: Reader, query: StockQuery) -> list[GoodsLine]:
    """Every payment of goods in or out of a house's stocks, newest first, with its month and its reason."""
    rules = EconomyRules.of(reader)
    wanted = [
        *([moved.holder == query.dynasty] if query.dynasty else []),
        *([moved.good == good_called(rules, query.good).key] if query.good else []),
        moved.year <= reader.year,
        moved.struck.is_(None),
        reader.still_stands(func.coalesce(moved.origin, moved.action)),
    ]
    newest_first = reader.select(tables.deliveries).where(*wanted).order_by(moved.place.desc(), moved.amount.desc())
    if not (rows := reader.rows(query.page(newest_first))):
        return []
    so_far = (*wanted, tuple_(moved.place, moved.amount) <= (rows[0].place, rows[0].amount))
    sums = reader.select(tables.deliveries, moved.holder, moved.good, func.sum(moved.amount)).where(*so_far)
    balances = {
        (holder, good): int(held) for holder, good, held in reader.rows(sums.group_by(moved.holder, moved.good))
    }
    reader.many(Dynasty, (id for row in rows for id in (row.holder, row.other)))  # in one query
    month_of, lines = dating(reader, {row.year for row in rows}), []
    for row in rows:
        action, (own, other) = (
            row.origin or row.action,
            (name_of(reader, Dynasty, id) for id in (row.holder, row.other)),
        )
        when = (row.year, month_of(row.year, action, row.place), action)
        what = (row.holder, own, rules.name_for(row.good), row.other, other, row.reason)
        lines.append(GoodsLine(*when, *what, row.amount, balances[row.holder, row.good]))
        balances[row.holder, row.good] -= row.amount
    return lines
