"""The shop. It is empty until a moderator stocks it, and every purchase is public."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.fields import MAX_MONEY, CharacterId, Line, Name, Ref
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority
from domain.intrigue.items import Bonus, Item, ItemGained, Use
from domain.realm.treasury import Payment, purse_of, require_funds

WareId = Annotated[int, Ref("ware")]
Price = Annotated[int, Field(ge=0, le=MAX_MONEY)]


@record("ware", listed_as="wares")
class Ware(Record, frozen=True):
    """An item that the shop sells, with its price and its bonus."""

    HISTORY_OR_RULES = True

    name: str
    use: Use
    bonus: int
    price: int
    description: str


@fact("ware_stocked")
class WareStocked(Fact, frozen=True):
    ware: Ware

    def apply(self, state: State) -> None:
        state[Ware].put(self.ware)

    def tell(self) -> Telling:
        ware = self.ware
        return (f"The shop offers {ware.name} ({ware.use} +{ware.bonus}) for ", Amount(ware.price), ".")


@fact("ware_withdrawn")
class WareWithdrawn(Fact, frozen=True):
    id: int

    def apply(self, state: State) -> None:
        state[Ware].remove(self.id)


@fact("ware_bought")
class WareBought(Payment, frozen=True):
    name: str

    def tell(self) -> Telling:
        return (purse_of(self.payer or 0), f" bought {self.name} for ", Amount(self.amount), ".")


@action("stock_shop", "moderator")
class StockShop(Action):
    """Put an item on sale, or change the one of that name. Items already bought stay as they are."""

    name: Name
    use: Use
    """Assassination aids a plot, and protection hinders one. Armour hinders plots when worn, and serves in duels."""
    bonus: Bonus
    """How much it helps in the rolls that it is used for."""
    price: Price
    description: Line | None = None

    def decide(self, scene: Scene) -> None:
        wares = scene.state[Ware]
        id = next((ware.id for ware in wares if ware.name.casefold() == self.name.casefold()), wares.next_id)
        scene.record(WareStocked(Ware(id, self.name, self.use, self.bonus, self.price, self.description or "")))


@action("withdraw_ware", "moderator")
class WithdrawWare(Action):
    """Take an item off sale."""

    ware: WareId

    def decide(self, scene: Scene) -> None:
        scene.record(WareWithdrawn(self.ware))


@action("buy_item", "player")
class BuyItem(Action):
    """Buy from the shop. Purchases are public; which items a plot uses is sealed.

    An item for assassination adds its bonus to a plot that lists it. An item for protection is taken off any plot
    against its owner. Armour is taken off a plot while it is worn, and adds to defence in a duel. A weapon adds to
    attack in a duel. A second item of the same name adds nothing.

    Items can be given away and inherited. A plot never uses one up, because that would show who plotted.
    """

    LIMITS = (yearly(100, "purchases", "buy_item"),)
    PHRASE = "Have {character} buy {ware}[ for {price:money}]"

    character: CharacterId
    """Who pays for it and gets it."""
    ware: WareId
    price: Price | None = None
    """The price that you saw. If it has changed since, nothing is bought."""

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.character, "character")
        ware = state[Ware][self.ware]
        require_funds(state, self.character, ware.price, "ware")
        message = f"{ware.name} now costs {ware.price:,}. Buy it again if you accept that price."
        require(self.price in (None, ware.price), "price_changed", message, "price")

    def decide(self, scene: Scene) -> None:
        ware, id = scene.state[Ware][self.ware], scene.state[Item].next_id
        paid = scene.record(WareBought(self.character, None, ware.price, f"Bought {ware.name}", ware.name))
        scene.record(ItemGained(id, self.character, ware.name, ware.use, ware.bonus, "bought"), paid)
