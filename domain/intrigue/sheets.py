"""The sheets of items and captives."""

from collections.abc import Iterator
from typing import Annotated, Any

from domain.core.fields import Money, Name
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character, Dynasty
from domain.intrigue.captivity import Captive, Captured, RansomDemanded
from domain.intrigue.items import Bonus, Item, ItemGained, ItemPassed, Use


class ItemEntry(PositionRow):
    SHEET = "items"
    CALLED = "Items,Inventory"
    GUIDE = "Use: assassination, protection, armour or weapon. Bonus: 0 to 20."
    CARRIES = (Item,)
    KEY = ("name",)
    ENDED = "The item {name}"

    name: Annotated[Name, Column("item")]
    holder: Annotated[Name, Column("owner,character,held by", names=Character)]
    use: Annotated[Use, Column("kind,type")]
    bonus: Bonus

    def enter(self, intake: Intake) -> None:
        state, holder = intake.state, intake.person(self.holder, "holder")
        older = (item for item in state[Item].where("name", self.name) if not intake.is_new(item))
        if held := [item for item in older if any(holder.id == past for _, past in item.holders)]:
            known = next((item for item in held if (item.use, item.bonus) == (self.use, self.bonus)), held[0])
            kept = any(item.last_holder == holder.id for item in held)
            self.compare(known.name, holder=kept, use=self.use == known.use, bonus=self.bonus == known.bonus)
            return
        house = state[Dynasty].get(holder.dynasty)
        require(holder.alive or (house and house.seat == "vacant"), "dead", f"{holder.name} is dead.", "holder")
        id = state[Item].next_id
        intake.scene.record(ItemGained(id, holder.id, self.name, self.use, self.bonus, "imported"))
        if not holder.alive:
            intake.scene.record(ItemPassed(id, self.name, holder.id, None, "want of an heir", holder.dynasty))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(item, holder=item.last_holder) for item in position.all(Item) if item.holder or item.awaits)

    @classmethod
    def added(cls, state: State, record: Item) -> Addition:
        return Addition("item", record.name, f"{record.use} +{record.bonus}, held by {name_of(state, record.holder)}")


class CaptiveEntry(PositionRow):
    SHEET = "captives"
    CALLED = "Captives,Prisoners"
    GUIDE = "The ransom may be empty."
    CARRIES = (Captive,)
    KEY = ("captive", "captor")
    ENDED = "The captivity of {captive}"

    captive: Annotated[Name, Column("prisoner,name,character", names=Character)]
    captor: Annotated[Name, Column("held by", names=Character)]
    ransom: Money | None = None

    def enter(self, intake: Intake) -> None:
        captive, captor = intake.living(self.captive, "captive"), intake.person(self.captor, "captor")
        intake.once("captive", Captive, captive.id)
        require(captive is not captor, "own_captor", "No one is their own captor.", "captor")
        if known := intake.state[Captive].get(captive.id):
            subject = f"{captive.name}'s captivity"
            self.compare(subject, captor=captor.id == known.captor, ransom=self.ransom == known.ransom)
        else:
            intake.scene.record(Captured(captive.id, captor.id))
            if self.ransom:
                intake.scene.record(RansomDemanded(captive.id, captor.id, self.ransom))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(held, captive=held.id) for held in position.all(Captive))

    @classmethod
    def added(cls, state: State, record: Captive) -> Addition:
        return Addition("captive", name_of(state, record.id), f"held by {name_of(state, record.captor)}")

    @classmethod
    def keys_of(cls, record: Captive) -> list[tuple[Any, ...]]:
        return [(record.id, record.captor)]
