"""Things that characters own. Each remembers who held it when, so that a plot can look back."""

from typing import Annotated, Literal

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import CharacterId, Name, Ref
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority, require_living
from domain.dynasty.people import Character, Dynasty, who
from domain.dynasty.succession import HeadSeated, HouseExtinct
from domain.intrigue.moments import Moment, now
from domain.realm.inheritance import Estate
from domain.realm.tenure import liege_of

Use = Literal["assassination", "protection", "armour", "weapon"]
USES: dict[Use, str] = {
    "assassination": "Adds to the chance of a plot that uses it.",
    "protection": "Comes off the chance of any plot against its owner.",
    "armour": "Comes off the chance of a plot while it is worn, and adds to defence in a duel.",
    "weapon": "Adds to attack in a duel.",
}
Bonus = Annotated[int, Field(ge=0, le=20)]
ItemId = Annotated[int, Ref("item")]


@record("item")
class Item(Record, frozen=True):
    name: str
    use: Use
    bonus: int
    holder: int | None
    # Each holder in turn, and since when.
    holders: tuple[tuple[Moment, int | None], ...]
    # The house whose next head inherits it.
    awaits: int | None = None

    @property
    def owner(self) -> int | None:
        return self.holder

    @property
    def last_holder(self) -> int:
        return next(holder for _, holder in reversed(self.holders) if holder)

    def holder_at(self, moment: Moment) -> int | None:
        return next((holder for since, holder in reversed(self.holders) if since < moment), None)


@fact("item_gained")
class ItemGained(Fact, frozen=True):
    id: int
    holder: int
    name: str
    use: Use
    bonus: int
    how: Literal["bought", "granted", "imported"]

    def apply(self, state: State) -> None:
        state[Item].put(Item(self.id, self.name, self.use, self.bonus, self.holder, ((now(state), self.holder),)))

    def tell(self) -> Telling | None:
        return (who(self.holder), f" received {self.name}.") if self.how == "granted" else None


@fact("item_passed")
class ItemPassed(Fact, frozen=True):
    id: int
    name: str
    giver: int | None
    holder: int | None
    how: Prose
    awaits: int | None = None

    def apply(self, state: State) -> None:
        holders = (*state[Item][self.id].holders, (now(state), self.holder))
        state[Item].edit(self.id, holder=self.holder, holders=holders, awaits=self.awaits)

    def tell(self) -> Telling:
        giver: Telling = (" from ", who(self.giver)) if self.giver else ()
        return (
            f"{self.name} passed",
            *giver,
            " to ",
            who(self.holder) if self.holder else "nobody",
            f" by {self.how}.",
        )


def require_item(state: State, id: int, holders: set[int], use: Use, field: str) -> Item:
    item = state[Item][id]
    names = " or ".join(state[Character][holder].name for holder in sorted(holders))
    require(item.holder in holders, "not_held", f"{item.name} does not belong to {names}.", field)
    require(item.use == use, "wrong_item", f"{item.name} is for {item.use}, not {use}.", field)
    return item


def best(items: list[Item], use: Use) -> Item | None:
    return max((item for item in items if item.use == use), key=lambda item: item.bonus, default=None)


def _how(heir: int | None) -> str:
    return "inheritance" if heir else "want of an heir"


def belongings(estate: Estate) -> None:
    items = estate.scene.state[Item].where("holder", estate.dead.id)
    heir = estate.heir() if items else None
    awaits = estate.seat.id if estate.seat and estate.waits else None
    for item in items:
        estate.scene.record(ItemPassed(item.id, item.name, estate.dead.id, heir, _how(heir), awaits), estate.death)


def hand_over_heirlooms(scene: Scene) -> None:
    """Passes on a dead head's items once the house has a head or is extinct.

    It runs before the land passes, while grants still name the liege.
    """
    state = scene.state
    endings: dict[int, HeadSeated | HouseExtinct] = {**scene.recorded(HeadSeated), **scene.recorded(HouseExtinct)}
    for position, ending in endings.items():
        house = state[Dynasty][ending.dynasty]
        for item in state[Item].where("awaits", house.id) if house.seat != "vacant" else ():
            late = state[Character][item.last_holder]
            heir = Estate(scene, late, position, house, liege_of(state, late.id)).heir()
            scene.record(ItemPassed(item.id, item.name, None, heir, _how(heir)), position)


@action("give_item", "player")
class GiveItem(Action):
    """Give an item to another character. Everyone can see that you did."""

    AFFECTS = ("gift",)
    LIMITS = (yearly(200, "gifts of items", "give_item"),)
    PHRASE = "Give {item} to {to}"

    item: ItemId
    to: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        item = state[Item][self.item]
        require(item.holder, "not_held", f"Nobody holds {item.name}. A moderator can assign it.", "item")
        require_authority(state, actor, item.holder or 0, "item")
        taker = require_living(state, self.to, "to")
        require(taker.id != item.holder, "no_change", f"{taker.name} has it already.", "to")

    def decide(self, scene: Scene) -> None:
        item = scene.state[Item][self.item]
        scene.record(ItemPassed(item.id, item.name, item.holder, self.to, "gift"))


@action("grant_item", "moderator")
class GrantItem(Ruling):
    """Bring an item into the game without the shop: an heirloom, a prize or plunder."""

    character: CharacterId
    name: Name
    use: Use
    """Assassination aids a plot, and protection hinders one. Armour and weapons serve in duels."""
    bonus: Bonus
    """How much it helps in the rolls that it is used for."""

    def check(self, state: State, actor: Actor) -> None:
        require_living(state, self.character, "character")

    def decide(self, scene: Scene) -> None:
        scene.record(ItemGained(scene.state[Item].next_id, self.character, self.name, self.use, self.bonus, "granted"))


@action("assign_item", "moderator")
class AssignItem(Ruling):
    """Move an item that was stolen or found, or take away one that was lost or used up."""

    EDITS = edits("item", Item, "holder")

    item: ItemId
    holder: CharacterId | None = None
    """Leave empty to take it out of play."""

    def check(self, state: State, actor: Actor) -> None:
        if self.holder:
            require_living(state, self.holder, "holder")
        message = "The item is there already, so nothing would change."
        require(self.holder != state[Item][self.item].holder, "no_change", message, "holder")

    def decide(self, scene: Scene) -> None:
        item = scene.state[Item][self.item]
        scene.record(ItemPassed(item.id, item.name, item.holder, self.holder, "ruling"))
