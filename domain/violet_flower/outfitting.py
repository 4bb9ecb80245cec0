"""Buying, readying, dropping and giving."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import structs
from pydantic import Field, create_model

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Input, edits
from domain.core.fields import Form, Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.bearing import load_of
from domain.violet_flower.control import (
    has_set_out,
    player_behind,
    require_at_peace,
    require_command,
    require_hero,
    require_in_play,
    require_remaining,
)
from domain.violet_flower.encounter.field import require_unengaged
from domain.violet_flower.engine_1 import WARES
from domain.violet_flower.fighters import Fighter, FighterId, Hero, HeroId, called
from domain.violet_flower.gear import GearBought, GearDropped, GearGiven, GearReadied, GiftReceived, Goods, LootFound
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.wares import SHIELD, TUMPLINE, Armour, Weapon, key_of, name_of

MAX_COUNT, MAX_JADE, MAX_KINDS = 1_000, 1_000_000, 200

if TYPE_CHECKING:
    Basket = Form
else:
    Basket = create_model(
        "Basket",
        __base__=Form,
        **{key: (int, Field(0, ge=0, le=MAX_COUNT, title=ware.name)) for key, ware in WARES.items()},
    )


def price_of(state: State, goods: Goods) -> int:
    return sum(ExpeditionRules.of(state).ware(key).price * count for key, count in goods.items())


def _ready_the_best(scene: Scene, id: int, goods: Goods) -> None:
    """Equips the most expensive weapon and armour among these goods, if the hero has none equipped."""
    rules = ExpeditionRules.of(scene.state)
    hero, dearest = scene.state[Fighter][id], sorted(goods, key=lambda key: -rules.wares[key].price)
    weapons = (key for key in dearest if rules.wares[key].heft and not (hero.shield and rules.two_handed(key)))
    weapon = hero.weapon or next(weapons, None)
    armour = hero.armour or next((key for key in dearest if rules.wares[key].armour_class), None)
    shield = hero.shield or (SHIELD in goods and not rules.two_handed(weapon))
    if (weapon, armour, shield) != (hero.weapon, hero.armour, hero.shield):
        scene.record(GearReadied(id, weapon, armour, shield, hero.tumpline))


@action("buy_gear", "player")
class BuyGear(Action):
    """Spend a hero's jade. A weapon, armour or shield is readied at once if they had none ready.

    A light weapon does d6-1 damage, a medium one d6, and a heavy one d6+1. A heavy weapon allows no shield. Regnal adds
    that bare hands count as a light weapon. Armour class is 5 with no armour, 7 in padded cloth, 9 in leather furs and
    11 in spondylus mail. A shield adds 1.

    A bundle is one item of your load, and so is each full 250 jade. Worn armour, a canoe, a sled and animals do not
    count. With more than you can carry, you move at half speed. With twice as much, any march exhausts you. The
    moderator applies both, and no roll changes.
    """

    hero: HeroId
    wares: Basket
    """How many of each, such as {"spear": 1, "torches": 2}."""

    @property
    def goods(self) -> Goods:
        return self.wares.model_dump(exclude_defaults=True)

    def check(self, state: State, actor: Actor) -> None:
        require_hero(state, actor, self.hero, "hero", "outfitting", "questing")
        buyer, price = state[Fighter][self.hero], price_of(state, self.goods)
        require_at_peace(buyer, "hero")
        require(self.goods, "nothing", "Choose something to buy.", "wares")
        message = f"That costs {price:,} jade, and {buyer.name} has {buyer.jade:,}. Buy less."
        require(price <= buyer.jade, "too_dear", message)

    def decide(self, scene: Scene) -> None:
        scene.record(GearBought(self.hero, self.goods, price_of(scene.state, self.goods)))
        _ready_the_best(scene, self.hero, self.goods)


def _readied(fighter: Fighter) -> Input:
    return {"weapon": fighter.weapon or "none", "armour": fighter.armour or "none"}


@action("ready_gear", "player")
class ReadyGear(Action):
    """Choose what a hero or follower wields and wears. Whatever you leave out stays as it is.

    In a fight, you can change gear until your band attacks or is attacked in that turn.
    """

    EDITS = edits("fighter", Fighter, "shield", "tumpline", values=_readied, partial=True)

    fighter: FighterId
    weapon: Literal[Weapon, "none"] | None = None  # type: ignore[valid-type]
    armour: Literal[Armour, "none"] | None = None  # type: ignore[valid-type]
    shield: bool | None = None
    """Whether they hold their shield ready."""
    tumpline: bool | None = None
    """Doubles what they can carry, at -2 to attacks, saves, skills and initiative."""

    def readied(self, state: State) -> GearReadied:
        was = state[Fighter][self.fighter]
        weapon, armour = (
            None if key == "none" else key for key in (self.weapon or was.weapon, self.armour or was.armour)
        )
        shield = was.shield if self.shield is None else self.shield
        return GearReadied(was.id, weapon, armour, shield, was.tumpline if self.tumpline is None else self.tumpline)

    def check(self, state: State, actor: Actor) -> None:
        require_command(state, actor, self.fighter, "fighter")
        fighter, new = require_remaining(state, self.fighter, "fighter"), self.readied(state)
        require_unengaged(state, fighter)
        wanted = {"weapon": new.weapon, "armour": new.armour}
        wanted |= {key: key for key, worn in ((SHIELD, new.shield), (TUMPLINE, new.tumpline)) if worn}
        for field, key in wanted.items():
            if key:
                require(key in fighter.gear, "not_held", f"{fighter.name} has no {name_of(key).lower()}.", field)
        message = "A heavy weapon takes both hands, so it cannot be used with a shield."
        require(not (new.shield and ExpeditionRules.of(state).two_handed(new.weapon)), "two_handed", message, "shield")
        if new.armour != fighter.armour:
            require_at_peace(fighter, "armour")

    def decide(self, scene: Scene) -> None:
        scene.record(self.readied(scene.state))


class _Parcel(Action):
    fighter: FighterId
    item: Name | None = None
    """Leave it empty if this is only about jade."""
    count: Annotated[int, Field(ge=1, le=MAX_COUNT)] = 1
    """How many of the item."""
    jade: Annotated[int, Field(ge=0, le=MAX_JADE)] = 0

    def goods(self, state: State) -> Goods:
        return {key_of(self.item, *state[Fighter][self.fighter].gear): self.count} if self.item else {}

    def require_something(self) -> None:
        require(self.item or self.jade, "nothing", "Name an item, or some jade.", "item")

    def require_held(self, state: State, actor: Actor) -> Fighter:
        """Refuses unless the fighter has these goods.

        Gear can be taken from the dead, but not from those who have left.
        """
        holder = require_command(state, actor, self.fighter, "fighter")
        require(holder.condition != "departed", "gone", f"{holder.name} is gone.", "fighter")
        require_unengaged(state, holder)
        require(holder.gear or holder.jade, "not_held", f"{holder.name} carries nothing.", "fighter")
        self.require_something()
        message = f"{holder.name} has {holder.jade:,} jade. Give that amount or less."
        require(self.jade <= holder.jade, "not_held", message, "jade")
        for key in self.goods(state):
            held = holder.gear.get(key, 0)
            message = f"{holder.name} has {held} of {name_of(key)}. Give that number or a lower one."
            require(held >= self.count, "not_held", message, "item")
        return holder


def _outfitting(state: State, id: int) -> bool:
    hero = state[Hero].get(id)
    return hero is not None and hero.stage in ("skills", "outfitting")


def _require_room(taker: Fighter, goods: Goods) -> None:
    room = len(taker.gear | goods) <= MAX_KINDS
    require(room, "too_many", f"Nobody keeps more than {MAX_KINDS} kinds of thing. Drop something first.", "item")


def _require_no_burden(state: State, taker: Fighter, goods: Goods, jade: int) -> None:
    """Refuses a gift that would encumber the taker.

    The encumbered are left behind in a rout, so only their own player may risk it.
    """
    rules = ExpeditionRules.of(state)
    laden = structs.replace(taker, gear=dict(Counter(taker.gear) + Counter(goods)), jade=taker.jade + jade)
    was, now = load_of(rules, taker), load_of(rules, laden)
    message = (
        f"That would weigh down {taker.name}, who carries {was.items} of {was.capacity} items. "
        "Give less, or give it to one of that entourage who has room."
    )
    require(now.items <= max(was.items, now.capacity), "too_heavy", message, "to")


@action("drop_gear", "player")
class DropGear(_Parcel):
    """Drop, spend or use up gear or jade. Before a hero sets out, this returns an item for its price."""

    def check(self, state: State, actor: Actor) -> None:
        self.require_held(state, actor)

    def decide(self, scene: Scene) -> None:
        state, goods = scene.state, self.goods(scene.state)
        was, returned = state[Fighter][self.fighter], _outfitting(state, self.fighter)
        scene.record(GearDropped(was.id, goods, self.jade, price_of(state, goods) if returned else 0))
        now = state[Fighter][was.id]
        if returned and state.engine >= 2 and (was.weapon, was.armour) != (now.weapon, now.armour):
            _ready_the_best(scene, now.id, now.gear)


@action("give_gear", "player")
class GiveGear(_Parcel):
    """Hand gear or jade to a hero or follower, such as a hauler.

    A gift to another player must fit their load, and cannot be made while they fight.
    """

    AFFECTS = ("gift",)

    to: FighterId

    def check(self, state: State, actor: Actor) -> None:
        giver, taker = self.require_held(state, actor), require_in_play(state, self.to, "to")
        require(taker.id != giver.id, "no_change", f"{giver.name} has it already.", "to")
        require(taker.role != "foe", "foe", f"{taker.name} is a foe. Drop it instead.", "to")
        left_home = giver.role != "hero" or has_set_out(state, giver.id)
        require(left_home, "wrong_stage", f"{giver.name} has nothing to give before setting out.", "fighter")
        if taker.hero != giver.hero and not actor.moderates:
            require_at_peace(taker, "to")  # otherwise a stranger could weigh them down during a fight
            if state.engine >= 3 and player_behind(state, taker.hero) != actor.member:
                _require_no_burden(state, taker, self.goods(state), self.jade)
        _require_room(taker, self.goods(state))

    def decide(self, scene: Scene) -> None:
        state, goods = scene.state, self.goods(scene.state)
        giver, taker = state[Fighter][self.fighter], state[Fighter][self.to]
        given = scene.record(GearGiven(giver.id, taker.id, goods, self.jade))
        if state.engine >= 2 and taker.hero and taker.hero != giver.hero:
            scene.record(GiftReceived(called(giver), taker.hero, goods, self.jade), given)


@action("award_loot", "moderator")
class AwardLoot(_Parcel, Ruling):
    """Give a hero or follower jade, or an item, which need not be one that the shops sell."""

    def check(self, state: State, actor: Actor) -> None:
        finder = require_in_play(state, self.fighter, "fighter")
        self.require_something()
        _require_room(finder, self.goods(state))

    def decide(self, scene: Scene) -> None:
        finder = scene.state[Fighter][self.fighter]
        scene.record(LootFound(finder.id, called(finder), self.goods(scene.state), self.jade))
