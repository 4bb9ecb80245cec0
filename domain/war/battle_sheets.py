"""The waiting battles of a position, with their modifiers, and those who were wounded in earlier ones."""

from typing import Annotated, Literal

from msgspec import structs
from pydantic import Field

from domain.core.dice import Modifier
from domain.core.facts import Fact, fact
from domain.core.fields import Line, Name, NamedModifier, Year
from domain.core.held_dice import id_for
from domain.core.refusals import require
from domain.core.state import State
from domain.dynasty.intake import Differs, Intake, PositionRow
from domain.realm.territories import Territory
from domain.rolls.chance import at_discretion
from domain.war.battles import SIDES, Battle, Side, Terms
from domain.war.leaders import Wound
from domain.war.meeting import draw_up, ground_of
from domain.war.module import WAR
from domain.war.sheets import Names
from domain.war.wars import War, side_in

Ambusher = Literal["defenders", "attackers", "nobody"]


@fact("wound_imported")
class WoundImported(Fact, frozen=True):
    wound: Wound

    def apply(self, state: State) -> None:
        state[Wound].put(self.wound)


@fact("battle_imported")
class BattleImported(Fact, frozen=True):
    """It is recorded again with each modifier that is added."""

    battle: Battle

    def apply(self, state: State) -> None:
        state[Battle].put(self.battle)


class WoundEntry(PositionRow):
    character: Name
    until: Year
    """The year in which they can ride again."""

    def enter(self, intake: Intake) -> None:
        intake.require_module(WAR, "character")
        person, state = intake.person(self.character, "character"), intake.state
        intake.once("character", Wound, person.id)
        if self.until <= state.year or not person.alive:
            raise Differs("healed", f"{person.name} has died or is healed by now, so this is skipped.", "until")
        if (known := state[Wound].get(person.id)) and known.healed > state.year:
            self.compare(f"The wound of {person.name}", until=self.until == known.healed)
        else:
            intake.scene.record(WoundImported(Wound(person.id, self.until)))


class BattleEntry(PositionRow):
    """One that waits to be fought. Enemies who stand in one territory are drawn up without it."""

    name: Name
    place: Name
    war: Name
    attacker: Name
    """Any lord of the side that attacks."""
    began: Year | None = None
    ambush: Ambusher = "defenders"
    ready: Side | None = None
    """The side that has agreed to fight."""
    held: bool = False
    murdered: Names | None = None
    """Those whose murder on the field has already been counted."""

    def enter(self, intake: Intake) -> None:
        state = intake.state
        intake.require_module(WAR, "name")
        land = intake.named(Territory, self.place, "place")
        intake.once("name", Battle, self.name.casefold())
        intake.once("place", Battle, land.id)
        if known := intake.find(Battle, self.name) or next(iter(state[Battle].where("waits_at", land.id)), None):
            if known.status != "waiting":
                raise Differs("over", f"The {known.name} is over, so it is skipped and not brought back.", "name")
            same = {"name": self.name.casefold() == known.name.casefold(), "place": land.id == known.place}
            self.compare(f"The {known.name}", held=self.held == known.held, **same)
            return
        war, lord = intake.named(War, self.war, "war"), intake.living(self.attacker, "attacker")
        side = side_in(state, war, lord.id)
        require(side is not None, "not_at_war", f"{lord.name} has no side in {war.name}.", "attacker")
        forces = draw_up(state, war, land.id, side or 0)
        require(forces, "no_army", f"A battle needs an army of each side in {land.name}.", "place")
        assert forces
        began = state.year if self.began is None else self.began
        require(began <= state.year, "year", f"That is after {state.year}.", "began")
        murdered = tuple(intake.person(ref, "murdered").id for ref in self.murdered or ())
        terms = Terms(ambusher=None if self.ambush == "nobody" else SIDES.index(self.ambush), murdered=murdered)
        where = (war.id, land.id, began, side or 0, forces, ground_of(state, land.id)[1].ambush)
        ready = SIDES.index(self.ready) if self.ready else None
        fight = Battle(id_for(state, Battle, land.id), self.name, *where, terms, ready=ready, held=self.held)
        intake.battles.add(fight.id)
        intake.scene.record(BattleImported(fight))


class BattleModifierEntry(PositionRow):
    battle: Name
    side: Side
    name: Name
    value: Annotated[int, Field(ge=-100, le=100)]
    reason: Line
    murder: bool = False
    """It comes from a murder on the field, so it stays when a moderator sets new terms."""

    def enter(self, intake: Intake) -> None:
        intake.require_module(WAR, "battle")
        fight, side = intake.named(Battle, self.battle, "battle"), SIDES.index(self.side)
        ruled = NamedModifier(name=self.name, value=self.value, reason=self.reason)
        added = (Modifier(self.name, self.value, self.reason),) if self.murder else at_discretion([ruled])
        if fight.id not in intake.battles:
            self.compare(f"The {fight.name}", value=added[0] in fight.modifiers(side))
            return
        kind = "shaken" if self.murder else "ruled"
        both = tuple(old + added * (index == side) for index, old in enumerate(getattr(fight.terms, kind)))
        intake.scene.record(BattleImported(structs.replace(fight, terms=structs.replace(fight.terms, **{kind: both}))))
