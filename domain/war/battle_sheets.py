"""The sheets of waiting battles, their modifiers, and those who were wounded in earlier ones."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import structs
from pydantic import Field

from domain.core.dice import Modifier
from domain.core.facts import Fact, fact
from domain.core.fields import Line, Name, NamedModifier, Year
from domain.core.held_dice import id_for
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Differs, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.rolls.chance import as_given, at_discretion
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


def _waiting(position: Position) -> list[Battle]:
    return [fight for fight in position.all(Battle) if fight.status == "waiting"]


class WoundEntry(PositionRow):
    SHEET = "wounds"
    CALLED = "Wounds,Wounded"
    GUIDE = "Until: the year in which they can ride again."
    MODULE = WAR
    CARRIES = (Wound,)

    character: Annotated[Name, Column("name", names=Character)]
    until: Annotated[Year, Column("healed")]
    """The year in which they can ride again."""

    def enter(self, intake: Intake) -> None:
        person, state = intake.person(self.character, "character"), intake.state
        intake.once("character", Wound, person.id)
        if self.until <= state.year or not person.alive:
            raise Differs("healed", f"{person.name} has died or is healed by now, so this is skipped.", "until")
        if (known := state[Wound].get(person.id)) and known.healed > state.year:
            self.compare(f"The wound of {person.name}", until=self.until == known.healed)
        else:
            intake.scene.record(WoundImported(Wound(person.id, self.until)))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for wound in position.all(Wound):
            if wound.healed > position.year and position.one(Character, wound.id).alive:
                yield {"character": wound.id, "until": wound.healed}

    @classmethod
    def added(cls, state: State, record: Wound) -> Addition:
        return Addition("wound", name_of(state, record.id), f"until {record.healed}")


class BattleEntry(PositionRow):
    """A battle that waits to be fought.

    No row is needed for enemy armies in one territory, since those get a battle anyway.
    """

    SHEET = "battles"
    CALLED = "Battles"
    GUIDE = (
        "Only those that wait. Ambush: defenders, attackers or nobody. Ready: the side that has agreed.\n"
        "Murdered: the leaders whose murder has already been counted.\n"
        "Without this sheet, battles begin where enemies stand together, and the strangers to the land attack."
    )
    MODULE = WAR
    CARRIES = (Battle,)

    name: Annotated[Name, Column("battle")]
    place: Annotated[Name, Column("territory,location", names=Territory)]
    war: Name
    attacker: Annotated[Name, Column(names=Character)]
    """Any lord of the side that attacks."""
    began: Annotated[Year | None, Column("since,year")] = None
    ambush: Ambusher = "defenders"
    ready: Side | None = None
    """The side that has agreed to fight."""
    held: bool = False
    murdered: Annotated[Names | None, Column(names=Character)] = None
    """Those whose murder on the field has already been counted."""

    def enter(self, intake: Intake) -> None:
        state = intake.state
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
        intake.require_past(began, "began")
        murdered = tuple(intake.person(ref, "murdered").id for ref in self.murdered or ())
        terms = Terms(ambusher=None if self.ambush == "nobody" else SIDES.index(self.ambush), murdered=murdered)
        where = (war.id, land.id, began, side or 0, forces, ground_of(state, land.id)[1].ambush)
        ready = SIDES.index(self.ready) if self.ready else None
        fight = Battle(id_for(state, Battle, land.id), self.name, *where, terms, ready=ready, held=self.held)
        intake.scene.record(BattleImported(fight))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for fight in _waiting(position):
            yield cls.cells(
                fight,
                war=position.one(War, fight.war).name,
                attacker=fight.forces[0].lords[0],
                began=fight.year,
                ambush="nobody" if fight.terms.ambusher is None else SIDES[fight.terms.ambusher],
                ready=None if fight.ready is None else SIDES[fight.ready],
                murdered=fight.terms.murdered,
            )

    @classmethod
    def added(cls, state: State, record: Battle) -> Addition:
        return Addition("battle", record.name, "held" if record.held else "waiting")


class BattleModifierEntry(PositionRow):
    SHEET = "battle_modifiers"
    CALLED = "Battle modifiers"
    GUIDE = "Side: attackers or defenders. Murder: yes if it comes from a murder on the field."
    MODULE = WAR

    battle: Name
    side: Side
    name: Annotated[Name, Column("modifier")]
    value: Annotated[int, Field(ge=-100, le=100), Column("bonus")]
    reason: Line
    murder: bool = False
    """It comes from a murder on the field, so it stays when a moderator sets new terms."""

    def enter(self, intake: Intake) -> None:
        fight, side = intake.named(Battle, self.battle, "battle"), SIDES.index(self.side)
        ruled = NamedModifier(name=self.name, value=self.value, reason=self.reason)
        added = (Modifier(self.name, self.value, self.reason),) if self.murder else at_discretion([ruled])
        if not intake.is_new(fight):
            self.compare(f"The {fight.name}", value=added[0] in fight.modifiers(side))
            return
        kind = "shaken" if self.murder else "ruled"
        both = tuple(old + added * (index == side) for index, old in enumerate(getattr(fight.terms, kind)))
        intake.scene.record(BattleImported(structs.replace(fight, terms=structs.replace(fight.terms, **{kind: both}))))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for fight in _waiting(position):
            for side, ruled, shaken in zip(SIDES, fight.terms.ruled, fight.terms.shaken, strict=True):
                murders = [{"name": m.name, "value": m.value, "reason": m.source, "murder": True} for m in shaken]
                yield from ({"battle": fight.name, "side": side, **each} for each in (*as_given(ruled), *murders))
