"""The lands, purses, items and captives of a position."""

from typing import Annotated

from pydantic import Field

from domain.core.fields import Money, Name, Year
from domain.core.refusals import require
from domain.core.state import ONLY, Calendar
from domain.dynasty.intake import Intake, PositionRow
from domain.dynasty.people import Character, Dynasty
from domain.intrigue.captivity import Captive, Captured, RansomDemanded
from domain.intrigue.items import Bonus, Item, ItemGained, ItemPassed, Use
from domain.realm.abeyance import Abeyance, free_balance
from domain.realm.tax import Realm, StateDeclared
from domain.realm.tenure import LandGranted, grant_to, lords_of, powers_over, would_loop
from domain.realm.territories import POWERS, Grant, Power, Source, Territory, TerritoryPassed, Yield, create_territory
from domain.realm.treasury import UNCLAIMED, MoneyGranted, Treasury, balance
from domain.world_import.houses import OPENING, Balance


def _lord(intake: Intake, ref: str, field: str) -> Character:
    """Someone living, or a dead head whose estate waits."""
    person = intake.person(ref, field)
    return person if person.id in intake.state[Abeyance] else intake.living(ref, field)


class GameEntry(PositionRow):
    year: Year | None = None
    state: Name | None = None
    """The name of the state, if one has been declared."""
    unclaimed: Balance = 0

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.once("year", GameEntry)
        if self.state and ONLY not in state[Realm]:
            intake.scene.record(StateDeclared(self.state))
        if self.unclaimed and UNCLAIMED not in state[Treasury]:
            intake.scene.record(MoneyGranted(None, UNCLAIMED, self.unclaimed, OPENING))
        message = f"This is the position in {self.year}, and the campaign is in {state.year}. Ages would be wrong."
        require(self.year is None or state[Calendar][ONLY].opened <= self.year <= state.year, "year", message, "year")
        self.compare(
            "The game",
            state=any(realm.name == self.state for realm in state[Realm]),
            unclaimed=self.unclaimed == free_balance(state, UNCLAIMED),
        )


class TerritoryEntry(PositionRow):
    name: Name
    source: Source = "land"
    yearly_yield: Yield | None = None
    overlord: Name | None = None
    """Who holds it of no one. Its grants lead down from them."""

    def enter(self, intake: Intake) -> None:
        state, scene = intake.state, intake.scene
        intake.once("name", Territory, self.name.casefold())
        if known := intake.find(Territory, self.name):
            overlord = next(iter(lords_of(state, known.id)), None)
            self.compare(
                known.name,
                source=self.source == known.source,
                yearly_yield=self.yearly_yield == known.yearly_yield,
                overlord=intake.means(self.overlord, overlord),
            )
            return
        lord = _lord(intake, self.overlord, "overlord") if self.overlord else None
        holder = lord.id if lord and lord.alive else None
        id = create_territory(scene, self.name, self.source, self.yearly_yield, holder)
        intake.remember(Territory, id, self.name)
        if lord and not lord.alive:
            scene.record(TerritoryPassed(id, None, lord.id, "standing"))


class GrantEntry(PositionRow):
    territory: Name
    liege: Name
    vassal: Name
    share: Annotated[int, Field(ge=0, le=100)]
    """The liege's part of the tax, in percent."""
    powers: Annotated[list[Power], Field(max_length=len(POWERS))] = ["tax"]

    def enter(self, intake: Intake) -> None:
        state, territory = intake.state, intake.named(Territory, self.territory, "territory")
        known = grant_to(state, territory.id, intake.person(self.vassal, "vassal").id)
        if known and not intake.is_new(known):
            self.compare(
                f"This grant of {territory.name}",
                liege=intake.means(self.liege, known.liege),
                share=self.share == known.share,
                powers=set(self.powers) == set(known.powers),
            )
            return
        liege, vassal = _lord(intake, self.liege, "liege"), _lord(intake, self.vassal, "vassal")
        message = "Land is granted only once a state is declared. Add a Game sheet, with its name in a State column."
        require(state[Realm], "no_state", message, "territory")
        message = f"{liege.name} is neither the overlord of {territory.name} nor the vassal of its last grant."
        require(territory.possessor == liege.id, "not_holder", message, "liege")
        message = f"{liege.name} needs the power to grant, and can pass on only powers of their own."
        require(
            {"grant", *self.powers} <= set(powers_over(state, territory.id, liege.id)), "no_power", message, "powers"
        )
        message = f"{vassal.name} would be their own liege, directly or through others."
        link = (liege.id, vassal.id)
        require(link in intake.links or not would_loop(state, *link), "loop", message, "vassal")
        intake.links.add(link)
        powers = tuple(power for power in POWERS if power in self.powers)
        intake.scene.record(LandGranted(state[Grant].next_id, territory.id, liege.id, vassal.id, self.share, powers))


class BalanceEntry(PositionRow):
    character: Name
    balance: Balance

    def enter(self, intake: Intake) -> None:
        person = intake.person(self.character, "character")
        intake.once("character", Treasury, person.id)
        if person.id in intake.state[Treasury]:
            self.compare(f"{person.name}'s purse", balance=self.balance == balance(intake.state, person.id))
        elif self.balance:
            intake.scene.record(
                MoneyGranted(None, intake.living(self.character, "character").id, self.balance, OPENING)
            )


class ItemEntry(PositionRow):
    name: Name
    holder: Name
    use: Use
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


class CaptiveEntry(PositionRow):
    captive: Name
    captor: Name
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
