"""Gifts of goods, and a moderator's grants."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Telling, fact
from domain.core.fields import MAX_MONEY, DynastyId, Line, Money
from domain.core.limits import yearly
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import house
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.module import MONEY, EconomyRules, Good
from domain.economy.naming import (
    GoodName,
    WareName,
    good_called,
    has_any,
    house_acting,
    require_not_extinct,
    require_steward,
)
from domain.economy.stocks import Delivery, Lot, require_means, require_room, told


@fact("goods_given")
class GoodsGiven(Delivery, frozen=True):
    called: str

    def tell(self) -> Telling:
        goods = told([Lot(self.good, self.called, self.amount)])
        if self.payer and self.payee:
            return (house(self.payer), " gave ", *goods, " to ", house(self.payee), f": {self.reason}")
        verb = " lost " if self.payer else " received "
        return (house(self.payer or self.payee or 0), verb, *goods, f": {self.reason}")


def require_movable(good: Good, field: str) -> None:
    require(good.kind != "meter", "meter", f"{good.name} is a meter, so it cannot be given or traded.", field)


@action("give_goods", "player")
class GiveGoods(Action):
    """Give some of your house's goods to another house."""

    AFFECTS = ("gift",)
    LIMITS = (yearly(1_000, "gifts of goods", "give_goods"),)
    SLASH_COMMAND = "give-goods"
    LABELS = {"dynasty": "From"}
    PHRASE = "Give {amount} {good}[ from {dynasty}] to {to}"

    good: WareName
    """Its name, as the Economy page lists it."""
    amount: Money
    to: DynastyId
    dynasty: DynastyId | None = None
    """The house that gives. Leave it empty if you have only one."""
    reason: Line = "A gift"

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return has_any(cls, rules, "goods")

    def check(self, state: State, actor: Actor) -> None:
        books, giver = Books(state), house_acting(state, actor, self.dynasty)
        require_steward(state, actor, giver)
        require_not_extinct(state, self.to, "to")
        require(self.to != giver, "same_house", "The goods are there already. Name someone else.", "to")
        message = "Money is not one of the goods. Send it with the action transfer, or offer a trade."
        require(key_of(self.good) != MONEY, "unknown_good", message, "good")
        require_movable(good := good_called(books.rules, self.good), "good")
        require_means(books, giver, {good.key: self.amount}, "amount")
        require_room(books, self.to, {good.key: self.amount}, "amount")

    def decide(self, scene: Scene) -> None:
        good = good_called(EconomyRules.of(scene.state), self.good)
        giver = house_acting(scene.state, self.acting(scene.actor), self.dynasty)
        scene.record(GoodsGiven(giver, self.to, good.key, self.amount, self.reason, good.name))


@action("grant_goods", "moderator")
class GrantGoods(Ruling):
    """Bring goods into the game for a house, or take some away."""

    SLASH_COMMAND = "grant-goods"

    good: GoodName
    dynasty: DynastyId
    amount: Annotated[int, Field(ge=-MAX_MONEY, le=MAX_MONEY)]
    """A negative amount takes goods away."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return has_any(cls, rules, "goods")

    def check(self, state: State, actor: Actor) -> None:
        books = Books(state)
        key = good_called(books.rules, self.good).key
        require(self.amount, "no_change", "Give an amount other than 0.", "amount")
        if self.amount < 0:
            require_means(books, self.dynasty, {key: -self.amount}, "amount")
        else:
            require_not_extinct(state, self.dynasty, "dynasty")
            require_room(books, self.dynasty, {key: self.amount}, "amount")

    def decide(self, scene: Scene) -> None:
        scene.record(
            granted(good_called(EconomyRules.of(scene.state), self.good), self.dynasty, self.amount, self.reason)
        )


def granted(good: Good, dynasty: int, change: int, reason: str) -> GoodsGiven:
    payer, payee = (None, dynasty) if change > 0 else (dynasty, None)
    return GoodsGiven(payer, payee, good.key, abs(change), reason, good.name)
