"""What happens to gear and jade."""

from collections import Counter

from domain.core.facts import Fact, Telling, fact
from domain.core.state import State
from domain.violet_flower.base import listed
from domain.violet_flower.fighters import Called, Fighter, the_hero
from domain.violet_flower.wares import SHIELD, TUMPLINE, name_of

Goods = dict[str, int]


def hand_over(state: State, giver: int | None, taker: int | None, goods: Goods, jade: int = 0) -> None:
    """Moves goods and jade.

    A giver or taker of None is the outside world. Gear that the giver no longer has is unequipped.
    """
    fighters = state[Fighter]
    if was := fighters.get(giver):
        left = dict(Counter(was.gear) - Counter(goods))
        fighters.edit(
            was.id,
            gear=left,
            jade=was.jade - jade,
            weapon=was.weapon if was.weapon in left else None,
            armour=was.armour if was.armour in left else None,
            shield=was.shield and SHIELD in left,
            tumpline=was.tumpline and TUMPLINE in left,
        )
    if was := fighters.get(taker):
        fighters.edit(was.id, gear=dict(Counter(was.gear) + Counter(goods)), jade=was.jade + jade)


def inventory(goods: Goods, jade: int = 0) -> str:
    things = [f"{name_of(key)}{f' × {count}' if count > 1 else ''}" for key, count in goods.items()]
    return listed(things + ([f"{jade:,} jade"] if jade else []))


@fact("gear_bought")
class GearBought(Fact, frozen=True):
    hero: int
    goods: Goods
    price: int

    def apply(self, state: State) -> None:
        hand_over(state, None, self.hero, self.goods, -self.price)


@fact("gear_dropped")
class GearDropped(Fact, frozen=True):
    fighter: int
    goods: Goods = {}
    jade: int = 0
    refund: int = 0

    def apply(self, state: State) -> None:
        hand_over(state, self.fighter, None, self.goods, self.jade - self.refund)


@fact("gear_given")
class GearGiven(Fact, frozen=True):
    giver: int
    taker: int
    goods: Goods = {}
    jade: int = 0

    def apply(self, state: State) -> None:
        hand_over(state, self.giver, self.taker, self.goods, self.jade)


@fact("gift_received")
class GiftReceived(Fact, frozen=True):
    """A gift from another entourage. Only these get a line in the chronicle, and not moves within one entourage."""

    giver: Called
    hero: int
    goods: Goods = {}
    jade: int = 0

    def tell(self) -> Telling:
        return (self.giver, f" gave {inventory(self.goods, self.jade)} to ", the_hero(self.hero), "'s entourage.")


@fact("loot_found")
class LootFound(Fact, frozen=True):
    fighter: int
    who: Called
    goods: Goods = {}
    jade: int = 0

    def apply(self, state: State) -> None:
        hand_over(state, None, self.fighter, self.goods, self.jade)

    def tell(self) -> Telling:
        return (self.who, f" came by {inventory(self.goods, self.jade)}.")


@fact("gear_readied")
class GearReadied(Fact, frozen=True):
    fighter: int
    weapon: str | None
    armour: str | None
    shield: bool
    tumpline: bool

    def apply(self, state: State) -> None:
        readied = {slot: getattr(self, slot) for slot in ("weapon", "armour", "shield", "tumpline")}
        state[Fighter].edit(self.fighter, **readied)
