"""Paying in goods and money. Like money, a good moves only by a payment that says why, and never falls below zero."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from domain.core.facts import Amount, Telling, fact
from domain.core.money import GoodsMoved
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Dynasty
from domain.economy.books import Books
from domain.economy.module import MONEY, EconomyRules, Good
from domain.economy.records import Basket, Site, Store
from domain.economy.scope import SiteScope
from domain.formulas.values import within_limits
from domain.realm.treasury import Payment


class Delivery(GoodsMoved, frozen=True):
    """Every fact that moves goods extends this."""

    def apply(self, state: State) -> None:
        state.cost[self.good] += self.amount if self.payee is None else 0
        stores = state[Store]
        for holder, change in ((self.payer, -self.amount), (self.payee, self.amount)):
            if holder is not None:
                goods = stores[holder].goods if holder in stores else {}
                stores.put(Store(holder, goods | {self.good: goods.get(self.good, 0) + change}))


@fact("goods_paid")
class GoodsPaid(Delivery, frozen=True):
    pass


@fact("house_money_paid")
class HouseMoneyPaid(Payment, frozen=True):
    pass


class Lot(Struct, frozen=True, array_like=True):
    """So much of one good or of money, with the name that it had at the time."""

    key: str
    name: str
    amount: int


def lots_of(rules: EconomyRules, basket: Basket) -> tuple[Lot, ...]:
    return tuple(Lot(key, rules.name_for(key), amount) for key, amount in basket.items())


def told(lots: Sequence[Lot]) -> Telling:
    """Such as “2,000 marks, 2 Timber and 1 Stone”."""
    parts: Telling = ()
    for place, lot in enumerate(lots):
        joint = (" and " if place == len(lots) - 1 else ", ",) if place else ()
        key, name, number = structs.astuple(lot)
        parts += (*joint, Amount(number) if key == MONEY else f"{number:,} {name}")
    return parts or ("nothing",)


def amount_in_words(rules: EconomyRules, key: str, amount: int) -> str:
    if key == MONEY:
        return rules.words.money(amount) if rules.words.currency else f"{amount:,} in money"
    return f"{amount:,} {rules.name_for(key)}"


def joined(phrases: Iterable[str]) -> str:
    *most, last = list(phrases) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def in_words(rules: EconomyRules, basket: Basket) -> str:
    return joined(amount_in_words(rules, key, amount) for key, amount in basket.items())


def house_name(books: Books, dynasty: int | None) -> str:
    house = books.records.get(Dynasty, dynasty)
    return f"House {house.name}" if house else "Nobody"


def cap_on(books: Books, dynasty: int, good: Good) -> int | None:
    return None if good.cap is None else max(0, SiteScope(books, Site(dynasty)).number(good.cap))


def lacking(books: Books, dynasty: int | None, basket: Basket) -> Basket:
    """How much more of each thing the house would need to pay this."""
    return {key: short for key, amount in basket.items() if (short := amount - books.held(dynasty, key)) > 0}


def require_means(books: Books, dynasty: int, basket: Basket, field: str) -> None:
    if short := lacking(books, dynasty, basket):
        has = in_words(books.rules, {key: books.held(dynasty, key) for key in short})
        message = f"That takes {in_words(books.rules, basket)}, and {house_name(books, dynasty)} has {has}."
        require(False, "insufficient_funds" if MONEY in short else "insufficient_goods", message, field)


def require_room(books: Books, dynasty: int, basket: Basket, field: str) -> None:
    """So that nothing which is handed over is lost."""
    for key, amount in basket.items():
        good = books.rules.goods_by_name.get(key)
        if good and (cap := cap_on(books, dynasty, good)) is not None:
            room = max(0, cap - books.held(dynasty, key))
            message = f"{house_name(books, dynasty)} can store {cap:,} {good.name}, and has room for {room:,} more."
            require(amount <= room, "no_room", message, field)


def pay(
    scene: Scene, payer: int | None, payee: int | None, basket: Basket, reason: str, cause: int | None = None
) -> None:
    """Between two houses, or into or out of the game. The payer must have it all, and money needs a head's purse."""
    for key, amount in basket.items():
        if amount and key == MONEY:
            paying, paid = (scene.state[Dynasty][id].head if id else None for id in (payer, payee))
            scene.record(HouseMoneyPaid(paying, paid, within_limits(amount), reason), cause)
        elif amount:
            scene.record(GoodsPaid(payer, payee, key, within_limits(amount), reason), cause)


def lose_the_excess(scene: Scene, dynasty: int, good: Good, cap: int | None, cause: int | None = None) -> None:
    if cap is not None and (excess := Books(scene.state).held(dynasty, good.key) - cap) > 0:
        pay(scene, dynasty, None, {good.key: excess}, f"No room to store more than {cap:,}", cause)


def adjust(scene: Scene, dynasty: int, changes: Basket, reason: str, cause: int | None = None) -> Basket:
    """Add each amount, or take it if it is negative. It stops at a cap and at zero, and returns what was not taken.

    A house with no head has no purse, so its money does not change.
    """
    books = Books(scene.state)
    unpaid = lacking(books, dynasty, {key: -change for key, change in changes.items()})
    for key, change in changes.items():
        if change < 0:
            pay(scene, dynasty, None, {key: -change - unpaid.get(key, 0)}, reason, cause)
        elif good := books.rules.goods_by_name.get(key):
            cap = cap_on(books, dynasty, good)
            pay(scene, None, dynasty, {key: change}, reason, cause)
            lose_the_excess(scene, dynasty, good, cap, cause)
        elif books.head_of(dynasty):
            pay(scene, None, dynasty, {key: change}, reason, cause)
    return unpaid
