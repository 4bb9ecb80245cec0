"""The game's goods and assets, each house's economy, and the statement of a good."""

from typing import Any, NamedTuple

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from domain.core.years import date_in_words
from domain.dynasty.people import Dynasty
from domain.economy.books import Books
from domain.economy.budget import next_month
from domain.economy.describing import choice_in_words, good_in_words, terms_of
from domain.economy.module import MONEY, EconomyRules
from domain.economy.naming import good_called
from domain.economy.stocks import in_words
from projections.dynasty.houses import House
from projections.dynasty.players import houses_of
from projections.economy.lists import BudgetEntry
from projections.reading.lookups import acts_for

router = PageRouter()

ROWS = 50


def _wording(context: PageContext) -> dict[str, Any]:
    """What the macros of these pages need."""
    rules = EconomyRules.of(context.reader)
    return {
        "rules": rules,
        "said": lambda amounts: in_words(rules, amounts),
        "terms_of": lambda kind: terms_of(rules, kind),
    }


def _directs(context: PageContext, dynasty: int | None) -> bool:
    head = Books(context.reader).head_of(dynasty)
    return head is not None and not context.in_the_past and acts_for(context.reader, head.id)


def _own_houses(context: PageContext) -> list[Dynasty]:
    """Those that the visitor plays, or is regent of."""
    if not context.is_member:
        return []
    own = {person.id for person in context.own_characters}
    regencies = (house for house in context.reader.all(Dynasty) if house.regent in own)
    found = {house.id: house for house in (*houses_of(context.reader, context.viewer.member or 0), *regencies)}
    return [house for house in found.values() if _directs(context, house.id)]


@router.page("/economy")
def economy(context: PageContext) -> Response:
    books = Books(context.reader)
    houses = sorted((each for each in context.reader.all(Dynasty) if each.seat != "extinct"), key=lambda h: h.name)
    start = (context.page - 1) * ROWS
    shown = houses[start : start + ROWS]
    return context.render(
        "economy/economy.html",
        words=_wording(context),
        own=_own_houses(context),
        stocks=[(house, [books.held(house.id, good.key) for good in books.rules.goods]) for house in shown],
        more=len(houses) > start + ROWS,
        good_in_words=good_in_words,
        choice_in_words=choice_in_words,
    )


class Account(NamedTuple):
    """One good's part of next month's budget."""

    good: str
    held: int
    lines: list[BudgetEntry]

    @property
    def net(self) -> tuple[int, int] | None:
        """None if a line has too many outcomes to tell."""
        if any(line.least is None for line in self.lines):
            return None
        return sum(line.least or 0 for line in self.lines), sum(line.most or 0 for line in self.lines)


def _accounts(held: dict[str, int], lines: list[BudgetEntry]) -> list[Account]:
    every = (Account(good, amount, [line for line in lines if line.good == good]) for good, amount in held.items())
    return [account for account in every if account.lines]


@router.page("/dynasties/{id:number}/economy")
def house_economy(context: PageContext, id: int) -> Response:
    reader, books = context.reader, Books(context.reader)
    house, whose = reader.one(Dynasty, id), {"dynasty": id, "limit": MAX_ID}
    stocks, lines, owned = (context.listed(name, **whose) for name in ("stocks", "budget", "assets"))
    held = {MONEY: books.held(id, MONEY)} | {stock.good: stock.amount for stock in stocks}
    month, directs = next_month(books), _directs(context, id)
    return context.render(
        "economy/house.html",
        words=_wording(context),
        house=house,
        head=books.head_of(id),
        money=held[MONEY],
        stocks=stocks,
        when=date_in_words(reader.rules, reader.year + (month == 1), month),
        accounts=_accounts(held, lines),
        at_turn=_accounts(held, context.listed("budget", at_turn=True, **whose)) if month > 1 else [],
        assets=owned,
        trades=context.listed("trades", **whose),
        choices=context.listed("standing_choices", **whose),
        lands=books.lands_of(id),
        options=context.listed("building_options", **whose) if directs else [],
        directs=directs,
        partners=[] if directs else _own_houses(context),
    )


@router.page("/dynasties/{id:number}/goods")
def goods_statement(context: PageContext, id: int) -> Response:
    """Of the good that the address names, or of them all."""
    rules, asked = EconomyRules.of(context.reader), context.query.get("good")
    good = good_called(rules, asked).name if asked else None
    entries, more = context.paged("goods_statement", ROWS, dynasty=id, good=good)
    return context.render(
        "economy/statement.html",
        house=context.reader.one(Dynasty, id),
        good=good,
        stocks=context.listed("stocks", dynasty=id),
        entries=entries,
        more=more,
    )


def of_territory(context: PageContext, id: int) -> dict[str, Any]:
    """The visitor builds for the house that holds it if they direct that house, and otherwise for their own."""
    holder = Books(context.reader).house_holding(id)
    holds = _directs(context, holder)
    builder = holder if holds else next((house.id for house in _own_houses(context)), None)
    return {
        "words": _wording(context),
        "id": id,
        "assets": context.listed("assets", territory=id, limit=MAX_ID),
        "choices": context.listed("standing_choices", territory=id),
        "holds": holds,
        "builder": builder,
        "options": context.listed("building_options", territory=id, dynasty=builder) if builder else [],
    }


def _summary(context: PageContext, id: int) -> dict[str, Any]:
    owned = Books(context.reader).assets_of(id)
    standing, building = sum(asset.level is not None for asset in owned), sum(bool(asset.works) for asset in owned)
    return {"id": id, "stocks": context.listed("stocks", dynasty=id), "standing": standing, "building": building}


def of_house(context: PageContext, house: House) -> list[dict[str, Any]]:
    return [_summary(context, house.id)]


def of_my_houses(context: PageContext, _: object) -> list[dict[str, Any]] | None:
    return [_summary(context, house.id) for house in _own_houses(context)] or None
