"""Trades of goods and money between two houses, once or every month. Both sides are paid in full, or neither is."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import structs
from pydantic import ConfigDict, Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import MAX_MONEY, DynastyId, Form, Name, Ref
from domain.core.limits import Limit, yearly
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import HeldAction, NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_voice
from domain.dynasty.people import Dynasty, house
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.giving import require_movable
from domain.economy.module import MONEY, EconomyRules
from domain.economy.naming import good_called, house_acting, require_head, require_steward, steward_of
from domain.economy.records import Basket
from domain.economy.stocks import Lot, lacking, lots_of, pay, require_means, require_room, told

Quantity = Annotated[int, Field(ge=0, le=MAX_MONEY)]


class Wares(Form):
    """An amount of money, and of each of the game's goods by its name."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"x-names": "ware_names"})
    __pydantic_extra__: dict[Name, Quantity] = Field(init=False)

    money: Quantity = 0

    def basket(self, rules: EconomyRules, field: str) -> Basket:
        """Or a refusal."""
        basket: Basket = {}
        for name, amount in ((name, amount) for name, amount in self.model_dump().items() if amount):
            good = None if key_of(name) == MONEY else good_called(rules, name, field)
            if good:
                require_movable(good, field)
            key = good.key if good else MONEY
            message = f"{name} is given twice, under two spellings. Give it once."
            require(key not in basket, "given_twice", message, field)
            basket[key] = amount
        return dict(sorted(basket.items(), key=lambda pair: rules.places_in_order[pair[0]]))

    @property
    def lots(self) -> list[Lot]:
        amounts = sorted(self.model_dump().items(), key=lambda pair: (pair[0] != MONEY, pair[0]))
        return [Lot(name, name, amount) for name, amount in amounts if amount]


@record("trade", watched=())
class Trade(Record, frozen=True):
    """One that is made every month. `dynasty` offered it, and gives what `to` takes."""

    dynasty: int
    to: int
    gives: tuple[Lot, ...]
    takes: tuple[Lot, ...]
    # None if it goes on until one side ends it.
    months_left: int | None = None
    # It was not made last month.
    missed: bool = False

    @property
    def identity(self) -> tuple[int, int]:
        return self.dynasty, self.to

    @property
    def sides(self) -> tuple[tuple[int, int, Basket], ...]:
        """Who pays whom what."""
        given, taken = ({lot.key: lot.amount for lot in lots} for lots in (self.gives, self.takes))
        return (self.dynasty, self.to, given), (self.to, self.dynasty, taken)

    def terms(self, verb: str) -> Telling:
        return (house(self.dynasty), verb, *told(self.gives), " to ", house(self.to), " for ", *told(self.takes))


def _for_how_long(months: int | None) -> str:
    return f" every month for {months} month{'s' * (months > 1)}" if months else " every month"


@fact("trade_made")
class TradeMade(Fact, frozen=True):
    dynasty: int
    to: int
    gives: tuple[Lot, ...]
    takes: tuple[Lot, ...]

    def tell(self) -> Telling:
        return (*Trade(0, self.dynasty, self.to, self.gives, self.takes).terms(" traded "), ".")


@fact("trade_agreed")
class TradeAgreed(Fact, frozen=True):
    trade: Trade

    def apply(self, state: State) -> None:
        state[Trade].put(self.trade)

    def tell(self) -> Telling:
        return (*self.trade.terms(" will send "), f",{_for_how_long(self.trade.months_left)}.")


@fact("trade_fell_due")
class TradeFellDue(Fact, frozen=True):
    trade: Trade
    # The house that could not pay, in the first month of a run in which the trade is not made.
    failed_by: int | None = None

    def apply(self, state: State) -> None:
        state[Trade].put(self.trade)

    def tell(self) -> Telling | None:
        if self.failed_by is None:
            return None
        other = self.trade.to if self.failed_by == self.trade.dynasty else self.trade.dynasty
        until = ". Nothing changes hands until both can."
        return (house(self.failed_by), " could not keep up its monthly trade with ", house(other), until)


@fact("trade_ended")
class TradeEnded(Fact, frozen=True):
    trade: Trade
    how: Literal["was ended", "has run its course", "has lapsed"]

    def apply(self, state: State) -> None:
        state[Trade].remove(self.trade.id)

    def tell(self) -> Telling:
        return ("The monthly trade in which ", *self.trade.terms(" sent "), f" {self.how}.")


def _exchange(scene: Scene, trade: Trade, reason: str, cause: int | None = None) -> None:
    for payer, payee, basket in trade.sides:
        pay(scene, payer, payee, basket, reason, cause)


def _trades_offered_by(state: State, member: int) -> int:
    heads = (state[Dynasty][trade.dynasty].head for trade in state[Trade])
    return sum(head is not None and player_for(state, Party(head, "estate")) == member for head in heads)


MONTHLY_TRADES = Limit(100, "monthly trades that they offered", _trades_offered_by, "End some of them first.")


@action("offer_trade", "player", label="Offer a trade")
class OfferTrade(NeedsConsent):
    """Offer another house a trade of goods and money, once or every month.

    A monthly trade in which you take nothing is a tribute. A single trade is refused if the goods would not fit in the
    receiver's stores.

    Both sides are paid in full, or neither is. A monthly trade skips any month in which one side cannot pay.
    """

    LIMITS = (yearly(1_000, "offers of trade", "offer_trade"),)
    SLASH_COMMAND = "offer-trade"
    LABELS = {"dynasty": "From", "gives": "You give", "takes": "You get"}
    PHRASE = "Offer {to} a[ monthly{monthly}] trade[ from {dynasty}][ of {gives}][ for {takes}][, for {months} months]"

    to: DynastyId
    gives: Wares = Wares.blank()
    """What your house gives."""
    takes: Wares = Wares.blank()
    """What your house gets in return."""
    monthly: bool = False
    """Trade as each month begins, until either side ends it. Otherwise it is made once, when it is accepted."""
    months: Annotated[int, Field(ge=1, le=1_200)] | None = None
    """For a monthly trade that should end by itself: after how many months."""
    dynasty: DynastyId | None = None
    """The house that offers. Leave it empty if you have only one."""

    def _trade(self, state: State, actor: Actor) -> Trade:
        rules = EconomyRules.of(state)
        gives, takes = (lots_of(rules, getattr(self, side).basket(rules, side)) for side in ("gives", "takes"))
        return Trade(0, house_acting(state, actor, self.dynasty), self.to, gives, takes, self.months)

    def check(self, state: State, actor: Actor) -> None:
        require_steward(state, actor, own := house_acting(state, actor, self.dynasty))
        require_head(state, self.to, "to")
        require(self.to != own, "same_house", "A trade needs two sides. Name someone else.", "to")
        books, trade = Books(state), self._trade(state, actor)
        require(trade.gives or trade.takes, "nothing_traded", "Say what is given, or what is taken.", "gives")
        both = {lot.name for lot in trade.gives} & {lot.name for lot in trade.takes}
        require(not both, "both_ways", f"{min(both, default='')} is on both sides. Give only the difference.", "takes")
        message = "Only a monthly trade lasts for months. Leave the months empty, or make the trade monthly."
        require(self.monthly or not self.months, "not_monthly", message, "months")
        if self.monthly:
            MONTHLY_TRADES.require_room(state, actor)
            return
        for (payer, payee, basket), field in zip(trade.sides, ("gives", "takes"), strict=True):
            require_means(books, payer, basket, field)
            require_room(books, payee, basket, field)

    def maker(self, state: State, actor: Actor) -> Party:
        return steward_of(state, house_acting(state, actor, self.dynasty))

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        yield steward_of(state, self.to)

    def held(self, state: State, actor: Actor) -> HeldAction:
        """The offer names the house outright, and the goods as the game spells them."""
        trade = self._trade(state, actor)
        gives, takes = (Wares.parse({lot.name: lot.amount for lot in lots}) for lots in (trade.gives, trade.takes))
        spelled = self.model_copy(update={"dynasty": trade.dynasty, "gives": gives, "takes": takes})
        return NeedsConsent.held(spelled, state, actor)

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        trade = Trade(0, self.dynasty or 0, self.to, tuple(self.gives.lots), tuple(self.takes.lots))
        when = f",{_for_how_long(self.months)}. Either side could end it at any time." if self.monthly else ", once."
        return (*trade.terms(" offers "), when)

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        trade = self._trade(scene.state, actor)
        if self.monthly:
            scene.record(TradeAgreed(structs.replace(trade, id=scene.state[Trade].next_id)))
        else:
            made = scene.record(TradeMade(trade.dynasty, trade.to, trade.gives, trade.takes))
            _exchange(scene, trade, "A trade", made)


@action("end_trade", "player", label="End a monthly trade")
class EndTrade(Action):
    """End a monthly trade. Either side may, at any time."""

    AFFECTS = ("right",)
    SLASH_COMMAND = "end-trade"
    PHRASE = "End {trade}"

    trade: Annotated[int, Ref("trade")]
    """Its number, from your house's economy or the list of trades."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return OfferTrade.offered(rules)

    def check(self, state: State, actor: Actor) -> None:
        trade = state[Trade][self.trade]
        sides = (state[Dynasty][id] for id in (trade.dynasty, trade.to))
        parties = (Party(side.head, "estate") if side.head else Party(side.id, "house") for side in sides)
        require_voice(state, actor, "trade", *parties)

    def decide(self, scene: Scene) -> None:
        scene.record(TradeEnded(scene.state[Trade][self.trade], "was ended"))


def can_go_on(books: Books, trade: Trade) -> bool:
    """Both houses are still there, and the game still lets its goods be traded."""
    goods = (books.rules.goods_by_name.get(lot.key) for lot in (*trade.gives, *trade.takes) if lot.key != MONEY)
    extinct = books.is_extinct(trade.dynasty) or books.is_extinct(trade.to)
    return not extinct and all(good and good.kind != "meter" for good in goods)


def make_monthly_trades(scene: Scene) -> None:
    """The oldest come first. A month in which a trade is not made still counts towards its end."""
    books = Books(scene.state)
    for trade in scene.state[Trade]:
        if not can_go_on(books, trade):
            scene.record(TradeEnded(trade, "has lapsed"))
            continue
        unable = (
            payer for payer, _, basket in trade.sides if not books.head_of(payer) or lacking(books, payer, basket)
        )
        if (failed_by := next(unable, None)) is None:
            _exchange(scene, trade, "A monthly trade")
        after = structs.replace(trade, missed=bool(failed_by), months_left=trade.months_left and trade.months_left - 1)
        if after != trade:
            scene.record(TradeFellDue(after, None if trade.missed else failed_by))
        if after.months_left == 0:
            scene.record(TradeEnded(after, "has run its course"))


def names_own_trade(state: State, action: Action, member: int) -> bool:
    trades = (state[Trade].get(named.id) for named in action.named if named.kind == Trade.KIND)
    sides = (id for trade in trades if trade for id in (trade.dynasty, trade.to))
    return any(player_for(state, Party(id, "house")) == member for id in sides)
