"""Correcting one roll of a turn or a plague in place, so that the thousands of other rolls are left alone."""

from msgspec import structs

from domain.character_rulings.corrections import CharacterCorrected
from domain.character_rulings.engine_1.own_tables import made_barren, table_behind
from domain.character_rulings.overruling import BirthRestated, killed_by
from domain.character_rulings.restoring import restore
from domain.core.dice import Modifier, Rolled, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, who
from domain.lifecycle.childbirth import LeftBarren, roll_for_birth
from domain.lifecycle.module import LifeRules
from domain.lifecycle.tables import BirthEffect
from domain.yearly_tables.tables import roll_on

PERILS = {"childhood": "in childhood", "old_age": "of old age"}
# Rolls that are one among many in their action. A ruling strikes such a roll alone.
ONE_OF_MANY = (*PERILS, "birth", "table")


@fact("death_stands")
class DeathStands(Fact, frozen=True):
    character: int
    roll: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, death_roll=self.roll)

    def tell(self) -> Telling:
        return ("The death of ", who(self.character), " stands.")


def _left_barren(state: State, roll: Rolled) -> bool:
    """Whether this roll made her barren. If a ruling or another roll did, correcting this one must not undo that."""
    if roll.purpose == "table":
        return made_barren(state, roll)
    rows = (row for table in LifeRules.of(state).tables.birth for row in table.rows if roll.purpose == "birth")
    return any(row.outcome == roll.outcome and "barren" in row.effects for row in rows)


def _lift_barrenness(scene: Scene, old: Rolled, cause: int) -> None:
    woman = scene.state[Character].get(old.character)
    if woman and woman.barren and _left_barren(scene.state, old):
        scene.record(CharacterCorrected(woman.id, barren=False), cause)


def _settle_life(scene: Scene, id: int, dies: bool, how: str, old: int, new: int, cause: int) -> None:
    person = scene.state[Character][id]
    if person.alive and dies:
        end_life(scene, id, how, new, cause)
    elif person.death_roll == old and dies:
        scene.record(DeathStands(id, new), cause)
    elif person.death_roll == old:
        restore(scene, id, cause)


def mend(scene: Scene, old: Rolled, added: tuple[Modifier, ...]) -> None:
    """Roll again. Dice that the scene has kept come up as they did."""
    mender = {"birth": _mend_birth, "table": _mend_group_table}.get(old.purpose, _mend_peril)
    mender(scene, old, (*old.modifiers, *added))


def _mend_peril(scene: Scene, old: Rolled, modifiers: tuple[Modifier, ...]) -> None:
    assert old.character
    thrown, id = scene.roll(old.dice[0].label, old.dice[0].sides), scene.next_roll
    total = thrown.value + total_of(modifiers)
    dies = total <= (old.threshold or 0)
    outcome = "dies" if dies else "survives"
    roll = scene.record(structs.replace(old, id=id, dice=(thrown,), modifiers=modifiers, total=total, outcome=outcome))
    _settle_life(scene, old.character, dies, PERILS[old.purpose], old.id, id, roll)


def _mend_birth(scene: Scene, old: Rolled, modifiers: tuple[Modifier, ...]) -> None:
    """Corrects a birth roll. Children who were already born are kept, with their names and sexes."""
    people, id = scene.state[Character], scene.next_roll
    mother = people[old.character or 0]
    assert scene.dice
    scene.dice.kept = {**scene.dice.kept} | {thrown.label: thrown for thrown in old.dice if "/sex" in thrown.label}
    rolled, row = roll_for_birth(scene, mother, modifiers)
    roll = scene.record(rolled)
    effects: set[BirthEffect] = set(row.effects)
    for child in [child for child in people.where("mother", mother.id) if child.birth_roll == old.id]:
        scene.record(BirthRestated(child.id, id, "defect" in effects), roll)
        _settle_life(scene, child.id, bool(effects & {"child_dies", "no_child"}), "at birth", old.id, id, roll)
    _settle_life(scene, mother.id, "mother_dies" in effects, "in childbirth", old.id, id, roll)
    if "barren" in effects:
        scene.record(LeftBarren(mother.id, id), roll)
    else:
        _lift_barrenness(scene, old, roll)


def _mend_group_table(scene: Scene, old: Rolled, modifiers: tuple[Modifier, ...]) -> None:
    table = table_behind(scene.state, old)
    assert table and old.character
    rolled, row = roll_on(scene, table, old.character, old.dice[0].label, modifiers)
    roll = scene.record(rolled)
    _settle_life(scene, old.character, row.effect == "dies", f"of {table.name}", old.id, rolled.id, roll)
    person = scene.state[Character][old.character]
    if row.effect != "barren":
        _lift_barrenness(scene, old, roll)
    elif person.alive and person.sex == "F" and not person.barren:
        scene.record(LeftBarren(person.id, rolled.id), roll)


def lift_harm(scene: Scene, roll: int, made: Rolled | None, cause: int) -> None:
    """Whoever the roll killed lives, and if it was rolled this year, any barrenness or defect goes too."""
    people = scene.state[Character]
    for person in killed_by(scene.state, roll):
        restore(scene, person.id, cause)
    if made and made.character:
        _lift_barrenness(scene, made, cause)
        for child in people.where("mother", made.character):
            if child.birth_roll == roll and child.defect:
                scene.record(BirthRestated(child.id, roll, False), cause)
