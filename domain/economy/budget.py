"""What a house will gain and pay in a month, line by line. It reads the same formulas as the month itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from domain.core.lookups import all_subjects
from domain.core.state import ONLY
from domain.dynasty.people import house, who
from domain.economy.assets import quantity
from domain.economy.books import Books
from domain.economy.building import site_in_words
from domain.economy.module import MONEY
from domain.economy.month import Source, falls_due, sources_of
from domain.economy.records import Asset, Basket
from domain.economy.scope import SiteScope
from domain.economy.stocks import house_name
from domain.economy.trades import Trade, can_go_on
from domain.formulas.odds import TooManyOutcomes, Work, spread_of
from domain.realm.dues import Due
from domain.realm.tax import Realm, takings
from domain.realm.territories import Grant, Territory


class BudgetLine(NamedTuple):
    what: str
    # The key of a good, or `money`.
    key: str
    # What is paid is negative. The two differ if dice decide it, and are None if there are too many ways to tell.
    least: int | None
    most: int | None
    territory: int | None = None


def next_month(books: Books) -> int:
    return books.month % (len(books.rules.months) or 1) + 1


class _HasDice(Exception):
    pass


def _refuse_to_roll(sides: int) -> int:
    raise _HasDice


def _range_of(formula: int | str, scope: SiteScope, work: Work) -> tuple[int, int] | None:
    try:
        return (exact := scope.number(formula, _refuse_to_roll)), exact
    except _HasDice:
        try:
            results = spread_of(formula, scope.books.formulas, scope, work).ways
        except TooManyOutcomes:
            return None
        return min(results), max(results)


def lines_of(books: Books, source: Source, part: str, work: Work) -> Iterator[BudgetLine]:
    """For a source's `yields`, `yields_there` or `upkeep`."""
    name = quantity(source.kind, source.level) if source.asset else source.kind.name
    what = ("Upkeep of " if part == "upkeep" and source.asset else "") + name + site_in_words(books, source.site)
    for key, formula in books.rules.keyed(getattr(source.kind, part)):
        found = _range_of(formula, source.scope(books), work)
        ends = sorted(max(0, end) * source.times * (-1 if part == "upkeep" else 1) for end in found or ())
        if not ends or any(ends):
            least, most = ends or (None, None)
            yield BudgetLine(what, key, least, most, source.site.territory)


def _routes_into(books: Books, dynasty: int) -> Iterator[Source]:
    if any(kind.yields_there for kind in books.rules.assets):
        routes = books.in_play(asset for asset in books.all(Asset) if asset.to and asset.working)
        for route in (each for each in routes if books.house_holding(each.to) == dynasty):
            if books.head_of(route.dynasty):
                yield Source(books.kind_of(route), route.site, route)


def _tax_and_dues(books: Books, dynasty: int, head: int) -> Iterator[BudgetLine]:
    """What the year's turn pays into the head's purse, and takes from it."""
    granted = {grant.territory for grant in books.all(Grant) if grant.liege == head}
    for id in sorted(granted.union(books.lands_of(dynasty))) if books.records.get(Realm, ONLY) else ():
        land = books.records.get(Territory, id)
        for taking in takings(land, books.owned(Grant, id)) if land else ():
            if land and taking.lord == head and taking.kept:
                yield BudgetLine(f"Tax from {land.name}", MONEY, taking.kept, taking.kept, id)
    for due in (due for due in books.all(Due) if due.party in (house(dynasty), who(head))):
        amount = (due.yearly + due.arrears) * (1 if due.direction == "credit" else -1)
        yield BudgetLine(due.reason, MONEY, amount, amount)


class Budgets:
    """As one month of a year begins, if everything stays as it is now and all upkeep is paid."""

    def __init__(self, books: Books, month: int, work: Work) -> None:
        self._books, self._month, self._work = books, month, work
        self._before_trades = cache(self._income)

    def _due(self, dynasty: int) -> list[Source]:
        return [source for source in sources_of(self._books, dynasty) if falls_due(source.kind.every, self._month)]

    def _income(self, dynasty: int, head: int) -> list[BudgetLine]:
        books, month, work = self._books, self._month, self._work
        lapsing = (good.key for good in books.rules.goods if good.kind == "lapses" and falls_due(good.every, month))
        lines = [BudgetLine("Lapses unused", key, -n, -n) for key in lapsing if (n := books.held(dynasty, key))]
        lines += _tax_and_dues(books, dynasty, head) if month == 1 else ()
        working = (source for source in self._due(dynasty) if source.working)
        lines += (line for source in working for line in lines_of(books, source, "yields", work))
        routes = (route for route in _routes_into(books, dynasty) if falls_due(route.kind.every, month))
        return lines + [line for route in routes for line in lines_of(books, route, "yields_there", work)]

    def _may_pay(self, payer: int, basket: Basket, traded: Counter[str]) -> bool:
        """With the best dice, after what its earlier trades have brought and taken."""
        if not (head := self._books.head_of(payer)):
            return False
        for key, amount in basket.items():
            best = [line.most for line in self._before_trades(payer, head.id) if line.key == key]
            if None not in best and self._books.held(payer, key) + traded[key] + sum(filter(None, best)) < amount:
                return False
        return True

    def _trades_bearing_on(self, dynasty: int) -> list[Trade]:
        """Its own, and the earlier ones that decide whether its partners can pay."""
        houses, found = {dynasty}, list[Trade]()
        for trade in sorted(self._books.all(Trade), key=lambda trade: -trade.id):
            if houses & {trade.dynasty, trade.to} and can_go_on(self._books, trade):
                houses |= {trade.dynasty, trade.to}
                found.append(trade)
        return found[::-1]

    def _trade_lines(self, dynasty: int) -> Iterator[BudgetLine]:
        books, traded = self._books, defaultdict[int, Counter[str]](Counter)
        for trade in self._trades_bearing_on(dynasty):
            short = [payer for payer, _, basket in trade.sides if not self._may_pay(payer, basket, traded[payer])]
            for payer, payee, basket in () if short else trade.sides:
                traded[payer].subtract(basket)
                traded[payee].update(basket)
            if dynasty not in (trade.dynasty, trade.to):
                continue
            what = f"Trade with {house_name(books, trade.to if dynasty == trade.dynasty else trade.dynasty)}"
            what += f", skipped because {house_name(books, short[0])} cannot pay" if short else ""
            what = books.rules.words.reword_house_names(what)
            for payer, _, basket in trade.sides:
                sign = 0 if short else -1 if payer == dynasty else 1
                yield from (BudgetLine(what, key, sign * amount, sign * amount) for key, amount in basket.items())

    def of(self, dynasty: int) -> list[BudgetLine]:
        books = self._books
        if not (books.rules.economy and (head := books.head_of(dynasty))):
            return []
        lines = [*self._before_trades(dynasty, head.id), *self._trade_lines(dynasty)]
        lines += (line for source in self._due(dynasty) for line in lines_of(books, source, "upkeep", self._work))
        playing = (subject for name, subject in all_subjects().items() if name not in books.rules.subjects_off)
        return lines + [
            line for subject in playing for more in subject.budget_lines for line in more(books, dynasty, self._month)
        ]


def budget_of(books: Books, dynasty: int, month: int, work: Work) -> list[BudgetLine]:
    return Budgets(books, month, work).of(dynasty)
