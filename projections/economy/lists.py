"""Stocks, assets, standing choices and trades, what can be built, and what next month will bring."""

from typing import Literal

from msgspec import Struct

from domain.core.fields import DynastyId, TerritoryId
from domain.dynasty.people import Dynasty
from domain.economy.assets import price_of
from domain.economy.books import Books
from domain.economy.budget import Budgets, next_month
from domain.economy.building import hindrances
from domain.economy.module import AssetKind
from domain.economy.naming import GoodName, good_called
from domain.economy.records import Asset, Basket, Site, Status, Store, Work
from domain.economy.stocks import cap_on
from domain.economy.trades import Trade
from domain.formulas import odds
from domain.realm.territories import Territory
from projections.reading.listings import Query
from projections.reading.reader import Reader

Named = dict[str, int]
"""So much of each good, by its name, and of `money`."""


def _named(books: Books, basket: Basket) -> Named:
    return {books.rules.name_for(key): amount for key, amount in basket.items()}


def name_of(reader: Reader, kind: type[Dynasty] | type[Territory], id: int | None) -> str | None:
    found = reader.get(kind, id)
    return found.name if found else None


class HouseQuery(Query):
    dynasty: DynastyId | None = None

    def houses(self, reader: Reader) -> list[Dynasty]:
        if self.dynasty:
            return [reader.one(Dynasty, self.dynasty)]
        return [house for house in reader.all(Dynasty) if house.seat != "extinct"]


class StockQuery(HouseQuery):
    good: GoodName | None = None


class PlaceQuery(HouseQuery):
    territory: TerritoryId | None = None


class Stock(Struct, frozen=True):
    dynasty: int
    dynasty_name: str
    good: str
    amount: int
    # The most that the house can store.
    cap: int | None


def stocks(reader: Reader, query: StockQuery) -> list[Stock]:
    """How much each house has of each good. A house that has never had any goods is listed only if you name it."""
    books = Books(reader)
    goods = [good_called(books.rules, query.good)] if query.good else books.rules.goods
    ids = [query.dynasty] if query.dynasty else [store.id for store in reader.all(Store)]
    found = query.slice((id, good) for id in ids for good in goods)
    houses = reader.many(Dynasty, (id for id, _ in found))
    return [
        Stock(id, houses[id].name, good.name, books.held(id, good.key), cap_on(books, id, good))
        for id, good in found
        if id in houses
    ]


Condition = Status | Literal["being_built", "waiting"]


def _condition(asset: Asset) -> Condition:
    """It is `working` only if it yields and costs upkeep now."""
    if asset.working or asset.status != "working":
        return asset.status
    return "waiting" if asset.waiting else "being_built"


class AssetView(Struct, frozen=True):
    id: int
    asset: str
    dynasty: int | None
    dynasty_name: str | None
    territory: int | None
    territory_name: str | None
    # The other end of a route.
    to: int | None
    to_name: str | None
    # Its level or count, as `measure` says. It is null until the first is finished.
    level: int | None
    measure: str
    status: Condition
    # It came to its house unasked, and lies unused until `take_on_asset`.
    waiting: bool
    being_built: tuple[Work, ...]
    # It passes to whichever house holds its territory.
    with_land: bool
    # Until the first of what is being built is finished.
    months_left: int | None


def assets(reader: Reader, query: PlaceQuery) -> list[AssetView]:
    """Buildings, holdings, ships and whatever else the game declares, finished or being built."""
    books = Books(reader)
    if query.dynasty:
        among = books.assets_of(query.dynasty)
    else:
        among = books.assets_in(query.territory) if query.territory else books.in_play(reader.all(Asset))
    found = query.slice(asset for asset in among if query.territory in (None, asset.territory))
    reader.many(Dynasty, (asset.dynasty for asset in found))  # in one query
    reader.many(Territory, (id for asset in found for id in asset.site[1:]))

    def view(asset: Asset) -> AssetView:
        kind, owner = books.kind_of(asset), name_of(reader, Dynasty, asset.dynasty)
        here, there = (name_of(reader, Territory, id) for id in asset.site[1:])
        soonest = min((work.months_left for work in asset.works), default=None)
        where = (asset.dynasty, owner, asset.territory, here, asset.to, there)
        standing = (asset.level, kind.measure, _condition(asset), asset.waiting)
        return AssetView(asset.id, kind.name, *where, *standing, asset.works, asset.with_land, soonest)

    return list(map(view, found))


class BuildingOption(Struct, frozen=True):
    asset: str
    dynasty: int
    territory: int | None
    # For one more, or for the next level. A route's are null, because they depend on its other end.
    cost: Named | None
    months: int | None
    # Empty if it can be built now.
    why_not: list[str]


def _option(books: Books, kind: AssetKind, site: Site) -> BuildingOption:
    assert site.dynasty
    why_not = [] if kind.players_build else ["Only a moderator or a table can give it."]
    if kind.on == "route":
        return BuildingOption(kind.name, site.dynasty, site.territory, None, None, why_not)
    cost, months = price_of(books, kind, site, 1)
    why_not += (books.rules.words.reword_house_names(str(each)) for each in hindrances(books, kind, site))
    return BuildingOption(kind.name, site.dynasty, site.territory, _named(books, cost), months, why_not)


def building_options(reader: Reader, query: PlaceQuery) -> list[BuildingOption]:
    """What a house could build in a territory, or in none, with its cost and the reasons against it.

    By default the house is the one that holds the territory.
    """
    books = Books(reader)
    site = Site(query.dynasty or books.house_holding(query.territory), query.territory)
    fitting = (
        kind for kind in books.rules.assets if not kind.automatic and (kind.on == "house") != bool(site.territory)
    )
    return [_option(books, kind, site) for kind in query.slice(fitting)] if books.head_of(site.dynasty) else []


class BudgetEntry(Struct, frozen=True):
    dynasty: int
    dynasty_name: str
    what: str
    # A good's name, or `money`.
    good: str
    # What is paid is negative. The two differ if dice decide it, and are null if there are too many ways to tell.
    least: int | None
    most: int | None
    territory: int | None


class BudgetQuery(HouseQuery):
    at_turn: bool = False
    """For the first month of the next year, when all that is yearly falls due too."""


def budget(reader: Reader, query: BudgetQuery) -> list[BudgetEntry]:
    """What each house will gain and pay as the next month begins, line by line, if nothing changes.

    It includes tax, dues and the pay of the head's armies. It leaves out tribute, dowries and the results of tables.
    """
    books = Books(reader)
    budgets = Budgets(books, 1 if query.at_turn else next_month(books), odds.Work())
    lines = ((each, line) for each in query.houses(reader) for line in budgets.of(each.id))
    return [
        BudgetEntry(
            house.id, house.name, line.what, books.rules.name_for(line.key), line.least, line.most, line.territory
        )
        for house, line in query.slice(lines)
    ]


class TradeView(Struct, frozen=True):
    id: int
    dynasty: int
    dynasty_name: str | None
    to: int
    to_name: str | None
    gives: Named
    takes: Named
    # Null if it goes on until one side ends it.
    months_left: int | None
    # It was not made last month, because one side could not pay.
    missed: bool


def trades(reader: Reader, query: HouseQuery) -> list[TradeView]:
    """The trades that are made every month."""
    books = Books(reader)

    def view(trade: Trade) -> TradeView:
        one, other = (name_of(reader, Dynasty, id) for id in (trade.dynasty, trade.to))
        gives, takes = (_named(books, basket) for *_, basket in trade.sides)
        return TradeView(trade.id, trade.dynasty, one, trade.to, other, gives, takes, trade.months_left, trade.missed)

    return list(map(view, query.slice(t for t in reader.all(Trade) if query.dynasty in (None, t.dynasty, t.to))))


class ChoiceView(Struct, frozen=True):
    choice: str
    option: str
    # It has one of these two.
    dynasty: int | None
    territory: int | None
    made_for: str | None


def standing_choices(reader: Reader, query: PlaceQuery) -> list[ChoiceView]:
    """The option in force of each standing choice, for each house and territory."""
    books = Books(reader)
    houses = [] if query.territory else [each.id for each in query.houses(reader)]
    if query.territory:
        lands = [reader.one(Territory, query.territory).id]
    else:
        lands = books.lands_of(query.dynasty) if query.dynasty else [each.id for each in reader.all(Territory)]
    sites = {"house": [Site(id) for id in houses], "territory": [Site(None, id) for id in lands]}
    return [
        ChoiceView(
            *(choice.name, books.chosen(choice, site), site.dynasty, site.territory),
            name_of(reader, Dynasty, site.dynasty) or name_of(reader, Territory, site.territory),
        )
        for choice, site in query.slice((choice, site) for choice in books.rules.choices for site in sites[choice.on])
    ]
