"""The sheets of stocks, assets, standing choices and monthly trades."""

import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action
from domain.core.fields import Name
from domain.core.refusals import Refused, require
from domain.core.sheets import Addition, Cells, Column, IdOf, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake
from domain.dynasty.people import Dynasty
from domain.dynasty.skillset import key_of
from domain.economy.assets import (
    MAX_MONTHS_TO_BUILD,
    MAX_WORKS,
    AssetUpdated,
    asset_or_new,
    quantity,
    require_fitting_site,
)
from domain.economy.books import Books
from domain.economy.building import SetAsset, require_level, site_in_words
from domain.economy.choosing import SetChoice, chosen, option_called
from domain.economy.giving import GrantGoods
from domain.economy.module import ECONOMY, MAX_COUNT, EconomyRules
from domain.economy.naming import asset_called, choice_called, good_called, require_not_extinct
from domain.economy.records import Asset, HouseChoices, Site, Status, Store, TerritoryChoices, Work
from domain.economy.stocks import house_name, in_words, lots_of, pay
from domain.economy.trades import Quantity, Trade, TradeAgreed, Wares
from domain.realm.territories import Territory

Means = tuple[type[Action], dict[str, Any]]
_HOUSE = Column("house,owner,family,clan", names=Dynasty)
_LAND = Column("land,province,place,in", names=Territory)


def _id_of(intake: Intake, kind: type[Dynasty] | type[Territory], name: str | None, field: str) -> int | None:
    return intake.named(kind, name, field).id if name else None


def _grant_the_difference(state: State, row: Cells, amount: int | None) -> Means:
    books = Books(state)
    held = books.held(row["dynasty"], books.rules.key_for(row["good"]) or "")
    return GrantGoods, {"good": row["good"], "dynasty": row["dynasty"], "amount": (amount or 0) - held}


class StockEntry(PositionRow):
    SHEET = "stocks"
    CALLED = "Stocks,Goods,Resources,Stores"
    GUIDE = "One row for each good that a house has. The goods are those of the game's file."
    MODULE = ECONOMY
    CARRIES = (Store,)
    KEY = ("dynasty", "good")

    dynasty: Annotated[Name, _HOUSE]
    good: Annotated[Name, Column("resource,goods")]
    amount: Annotated[Quantity, Column("stock,quantity,count", change=_grant_the_difference, without_a_row=0)]

    def enter(self, intake: Intake) -> None:
        house, good = (
            intake.named(Dynasty, self.dynasty, "dynasty"),
            good_called(EconomyRules.of(intake.state), self.good),
        )
        intake.once("good", Store, house.id, good.key)
        store = intake.state[Store].get(house.id)
        if store and good.key in store.goods:
            self.compare(f"The {good.name} of {house.name}", amount=self.amount == store.goods[good.key])
        else:
            pay(intake.scene, None, house.id, {good.key: self.amount}, "An opening stock")

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for store in position.all(Store):
            for good in EconomyRules.of(position).goods:
                if amount := store.goods.get(good.key):
                    yield {"dynasty": store.id, "good": good.name, "amount": amount}

    @classmethod
    def added(cls, state: State, record: Store) -> Addition:
        return Addition("stock", state[Dynasty][record.id].name, in_words(EconomyRules.of(state), record.goods))


def _set_asset(state: State, row: Cells, **changed: Any) -> Means:
    books, where = Books(state), {name: row[name] for name in AssetEntry.KEY}
    dynasty = row["dynasty"] or books.house_holding(row["territory"])
    kind = books.rules.asset_named(row["asset"])
    now = books.asset_at(kind, Site(dynasty, row["territory"], row["to"])) if kind else None
    current = {"level": now.level or 0, "halted": now.status == "halted"} if now else {}
    return SetAsset, where | current | changed


def _set_level(state: State, row: Cells, level: int | None) -> Means:
    return _set_asset(state, row, level=level or 0)


def _set_status(state: State, row: Cells, status: str | None) -> Means:
    """Only a missed upkeep makes an asset unpaid, so a moderator chooses between working and halted."""
    return _set_asset(state, row, halted=status == "halted")


def _read_works(cell: str, whole: Callable[[str], int]) -> list[tuple[int, int]]:
    found = [re.fullmatch(r"(\S+) in (\S+)(?: months?)?", part.strip()) for part in cell.split(";") if part.strip()]
    if not all(found):
        raise ValueError("Give how many are being built and the months left, such as: 2 in 3 months; 1 in 5 months")
    return [(whole(each[1]), whole(each[2])) for each in found if each]


def _write_works(works: tuple[Work, ...]) -> str:
    return "; ".join(f"{work.levels} in {work.months_left} month{'s' * (work.months_left > 1)}" for work in works)


_Work = tuple[Annotated[int, Field(ge=1, le=MAX_COUNT)], Annotated[int, Field(ge=1, le=MAX_MONTHS_TO_BUILD)]]


class AssetEntry(PositionRow):
    SHEET = "assets"
    CALLED = "Assets,Buildings,Works"
    GUIDE = (
        "Level is the count or level that stands. Being built reads, for example: 2 in 3 months.\n"
        "Status: working or halted. In an update, a count of 0 removes the asset."
    )
    MODULE = ECONOMY
    CARRIES = (Asset,)
    KEY = ("asset", "dynasty", "territory", "to")
    ENDED = "This {asset}"

    asset: Annotated[Name, Column("building,name,kind")]
    dynasty: Annotated[Name | None, _HOUSE] = None
    """By default, the house that holds the territory."""
    territory: Annotated[Name | None, _LAND] = None
    to: Annotated[Name | None, Column("other end", names=Territory)] = None
    level: Annotated[
        int | None, Field(ge=0, le=MAX_COUNT), Column("count,number,amount", change=_set_level, without_a_row=0)
    ] = None
    """By default 1, unless some are being built."""
    status: Annotated[Status, Column("state", change=_set_status)] = "working"
    waiting: Annotated[bool, Column("not taken on")] = False
    """It came to its house unasked, and lies unused until the house takes it on."""
    being_built: Annotated[
        list[_Work], Field(max_length=MAX_WORKS), Column("under way", read=_read_works, write=_write_works)
    ] = []

    def _site(self, intake: Intake, books: Books) -> Site:
        territory, to = (_id_of(intake, Territory, getattr(self, end), end) for end in ("territory", "to"))
        dynasty = _id_of(intake, Dynasty, self.dynasty, "dynasty") or books.house_holding(territory)
        require(dynasty or territory, "no_owner", "This row has no owner. Say who owns it.", "dynasty")
        return Site(dynasty, territory, to)

    def enter(self, intake: Intake) -> None:
        books = Books(intake.state)
        kind, site = asset_called(books.rules, self.asset), self._site(intake, books)
        require_fitting_site(kind, site)
        intake.once("asset", Asset, kind.key, site)
        works = tuple(Work(*each) for each in self.being_built)
        if known := books.asset_at(kind, site):
            same = {"level": self.level == (known.level or 0), "status": self.status == known.status}
            same["waiting"] = self.waiting == known.waiting
            self.compare(kind.name + site_in_words(books, site), **same, being_built=works == known.works)
            return
        level = (None if works else 1) if self.level is None else self.level
        if level == 0 and (works or kind.measure == "count"):
            level = None
        asset = structs.replace(asset_or_new(books, intake.state, kind, site), level=level, works=works)
        if level is not None or works:
            require_level(books, kind, site, asset.ordered)
            intake.scene.record(AssetUpdated(structs.replace(asset, status=self.status, waiting=self.waiting)))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        rules = EconomyRules.of(position)
        for asset in (each for each in position.all(Asset) if rules.places_of_assets.get(each.kind) == each.on):
            name = rules.name_for(asset.kind)
            yield cls.cells(asset, asset=name, level=asset.level or 0, being_built=asset.works or None)

    @classmethod
    def added(cls, state: State, record: Asset) -> Addition:
        books = Books(state)
        what = quantity(books.kind_of(record), record.ordered) + site_in_words(books, record.site)
        return Addition("asset", what, f"of {house_name(books, record.dynasty)}")

    @classmethod
    def keys_of(cls, record: Asset) -> list[tuple[Any, ...]]:
        return [record.identity]

    def key(self, id_of: IdOf) -> tuple[Any, ...]:
        kinds = self.kinds(id_of)
        ids = (id_of(kinds[column], name) if (name := getattr(self, column)) else None for column in self.KEY[1:])
        return (key_of(self.asset), *ids)


def _choose(state: State, row: Cells, option: str | None) -> Means:
    choice = EconomyRules.of(state).choice_named(row["choice"])
    option = option or (choice.options[0] if choice else None)
    return SetChoice, {name: row[name] for name in ChoiceEntry.KEY} | {"option": option}


class ChoiceEntry(PositionRow):
    SHEET = "choices"
    CALLED = "Choices,Standing choices"
    GUIDE = "A standing choice of the game's file, with either the house or the territory that it is made for."
    MODULE = ECONOMY
    CARRIES = (HouseChoices, TerritoryChoices)
    KEY = ("choice", "dynasty", "territory")

    choice: Annotated[Name, Column("name")]
    dynasty: Annotated[Name | None, _HOUSE] = None
    territory: Annotated[Name | None, _LAND] = None
    option: Annotated[Name, Column("value,chosen", change=_choose)]

    def enter(self, intake: Intake) -> None:
        state, choice = intake.state, choice_called(EconomyRules.of(intake.state), self.choice)
        site = Site(
            _id_of(intake, Dynasty, self.dynasty, "dynasty"), _id_of(intake, Territory, self.territory, "territory")
        )
        field, subject = ("dynasty", site.dynasty) if choice.on == "house" else ("territory", site.territory)
        require(subject, "wrong_place", f"Say which {choice.on} this {choice.name} is for.", field)
        intake.once("choice", HouseChoices, choice.key, subject)
        made = state.get(HouseChoices, subject) if choice.on == "house" else state.get(TerritoryChoices, subject)
        option = option_called(choice, self.option)
        if made and choice.key in made.options:
            self.compare(choice.name, option=option == Books(state).chosen(choice, site))
        elif option != choice.options[0]:
            intake.scene.record(chosen(choice, site, option))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        """Every house and territory has a row, so that an update can change any of them."""
        for choice in EconomyRules.of(position).choices:
            houses = choice.on == "house"
            living = (each for each in position.all(Dynasty) if each.seat != "extinct")
            for id in [each.id for each in (living if houses else position.all(Territory))]:
                made = position.get(HouseChoices, id) if houses else position.get(TerritoryChoices, id)
                whose = {"dynasty": id if houses else None, "territory": None if houses else id}
                yield {"choice": choice.name, **whose, "option": choice.in_force(made.options if made else {})}

    @classmethod
    def added(cls, state: State, record: HouseChoices | TerritoryChoices) -> Addition:
        whose = state[Dynasty][record.id] if isinstance(record, HouseChoices) else state[Territory][record.id]
        choices = (choice for choice in EconomyRules.of(state).choices if choice.key in record.options)
        return Addition("choice", whose.name, ", ".join(f"{c.name} {c.in_force(record.options)}" for c in choices))


def _read_wares(cell: str, whole: Callable[[str], int]) -> dict[str, int]:
    found = [part.strip().partition(" ") for part in cell.split(";") if part.strip()]
    wares = {name.strip(): whole(amount) for amount, _, name in found if name.strip()}
    if len(wares) < len(found):
        raise ValueError("Give each amount once, before its name, such as: 200 money; 3 Timber")
    return wares


def _write_wares(wares: dict[str, int]) -> str:
    return "; ".join(f"{amount} {name}" for name, amount in wares.items())


_Wares = Annotated[dict[Name, Quantity], Field(max_length=100)]


class TradeEntry(PositionRow):
    SHEET = "trades"
    CALLED = "Trades,Monthly trades"
    GUIDE = "What the house gives and takes every month, such as: 200 money; 3 Timber. Months left may be empty."
    MODULE = ECONOMY
    CARRIES = (Trade,)
    KEY = ("dynasty", "to")
    ENDED = "The trade of {dynasty} with {to}"

    dynasty: Annotated[Name, Column("house,from", names=Dynasty)]
    to: Annotated[Name, Column("with,partner", names=Dynasty)]
    gives: Annotated[_Wares, Column("sends", read=_read_wares, write=_write_wares)] = {}
    takes: Annotated[_Wares, Column("gets,receives", read=_read_wares, write=_write_wares)] = {}
    months_left: Annotated[int | None, Field(ge=1, le=1_200), Column("months")] = None

    def enter(self, intake: Intake) -> None:
        state, rules = intake.state, EconomyRules.of(intake.state)
        one, other = (intake.named(Dynasty, getattr(self, side), side).id for side in ("dynasty", "to"))
        gives, takes = (
            lots_of(rules, Wares.parse(getattr(self, side)).basket(rules, side)) for side in ("gives", "takes")
        )
        trade = Trade(state[Trade].next_id, one, other, gives, takes, self.months_left)
        if known := [
            each for each in state[Trade].where("dynasty", one) if each.to == other and not intake.is_new(each)
        ]:
            terms = [each.sides for each in known]
            self.compare(f"The trade of {self.dynasty} with {self.to}", gives=trade.sides in terms)
            return
        for side, id in (("dynasty", one), ("to", other)):
            require_not_extinct(state, id, side)
        if one == other or not (gives or takes):
            raise Refused("nothing_traded", "A trade needs two sides, and something to give or take.", "gives")
        intake.scene.record(TradeAgreed(trade))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        rules = EconomyRules.of(position)
        for trade in position.all(Trade):
            if all(rules.key_for(lot.key) for lot in (*trade.gives, *trade.takes)):
                gives, takes = ({rules.name_for(key): n for key, n in basket.items()} for *_, basket in trade.sides)
                yield cls.cells(trade, gives=gives or None, takes=takes or None)

    @classmethod
    def added(cls, state: State, record: Trade) -> Addition:
        return Addition("trade", state[Dynasty][record.dynasty].name, f"with {state[Dynasty][record.to].name}")
