"""The birth roll: a walk through the campaign's birth tables, and then a d2 for the child's sex."""

from fractions import Fraction
from functools import lru_cache

from domain.core.dice import Die, Modifier, Rolled, nonzero, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import player_of_house
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, Dynasty, Sex, who
from domain.dynasty.skills import asset_bonuses, bonus_from
from domain.lifecycle.ageing import childhood_peril, face
from domain.lifecycle.conception import BirthRequest, BirthRequestEnded, Expecting, bar_to_birth, expecting
from domain.lifecycle.module import LifeRules
from domain.lifecycle.naming import Namer
from domain.lifecycle.plans import FamilyPlan, FamilyPlanEnded, PlanDropped, ProposedPlan, house_of_children
from domain.lifecycle.tables import BirthEffect, BirthRow, BirthTable

SEXES: dict[int, Sex] = {1: "M", 2: "F"}


@fact("born")
class Born(Fact, frozen=True):
    id: int
    name: str
    sex: Sex
    mother: int
    roll: int
    father: int | None = None
    dynasty: int | None = None
    player: int | None = None
    legitimate: bool = True
    defect: bool = False

    def apply(self, state: State) -> None:
        given = {field: getattr(self, field) for field in self.__struct_fields__ if field != "roll"}
        state[Character].put(Character(**given, born=state.year, birth_roll=self.roll))

    def tell(self) -> Telling:
        father: Telling = (" and ", who(self.father)) if self.father else ()
        return (
            who(self.id),
            " was born to ",
            who(self.mother),
            *father,
            ", with a defect." if self.defect else ".",
        )


@fact("left_barren")
class LeftBarren(Fact, frozen=True):
    character: int
    roll: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, barren=True, barren_roll=self.roll)

    def tell(self) -> Telling:
        return (who(self.character), " can bear no more children.")


def survival_bonus(rules: LifeRules, mother: Character) -> tuple[Modifier, ...]:
    """The mother's modifiers for a birth.

    They apply to the first die only, because higher is not better on the later tables.
    """
    skill, assets = rules.skill_for("birth"), asset_bonuses(mother, "birth")
    if not (skill and mother.skill(skill.key)):
        return assets
    if rules.birth_survival == "flat":
        return (Modifier(skill.name, 1, f"{mother.name} has {skill.name}, a flat one"), *assets)
    return nonzero(bonus_from(mother, skill, per=2 if rules.birth_survival == "per_two" else 1), *assets)


def first_table(rules: LifeRules, age: int) -> BirthTable:
    reached = (table for table in rules.tables.birth if table.from_age is not None and table.from_age <= age)
    return max(reached, key=lambda table: table.from_age or 0)


def _table(rules: LifeRules, name: str) -> BirthTable:
    return next(table for table in rules.tables.birth if table.name == name)


def birth_odds(rules: LifeRules, mother: Character, year: int) -> dict[BirthRow, Fraction]:
    """The exact chance of ending on each row."""
    first = first_table(rules, mother.age_in(year) or 0)
    return odds_from(rules.tables.birth, first, total_of(survival_bonus(rules, mother)))


@lru_cache(256)
def odds_from(tables: tuple[BirthTable, ...], table: BirthTable, bonus: int) -> dict[BirthRow, Fraction]:
    """The chance of ending on each row, starting from this table.

    It is cached, so callers must not change the result.
    """
    odds: dict[BirthRow, Fraction] = {}
    for row in sorted(table.rows, key=lambda row: row.low):
        if faces := table.faces_on(row, bonus):
            following = next((each for each in tables if each.name == row.then), None)
            for end, chance in odds_from(tables, following, 0).items() if following else [(row, Fraction(1))]:
                odds[end] = odds.get(end, 0) + chance * Fraction(faces, table.sides)
    return odds


def chance_of(effect: BirthEffect, odds: dict[BirthRow, Fraction]) -> Fraction:
    return sum((chance for row, chance in odds.items() if effect in row.effects), Fraction(0))


def _children(row: BirthRow) -> int:
    return 0 if "no_child" in row.effects else 2 if "twins" in row.effects else 1


def roll_for_birth(scene: Scene, mother: Character, modifiers: tuple[Modifier, ...]) -> tuple[Rolled, BirthRow]:
    """The roll, not yet recorded, and the row that it ends on. Its last dice are the children's sexes."""
    rules, year = LifeRules.of(scene.state), scene.state.year
    dice: list[Die] = []
    rows: list[str] = []
    table = first_table(rules, mother.age_in(year) or 0)
    while True:
        dice.append(scene.roll(f"{year}/birth/{mother.id}/{len(dice)}", table.sides))
        if len(dice) == 1:
            modifiers += scene.added(dice[0])
        row = table.row(dice[-1].value + (total_of(modifiers) if len(dice) == 1 else 0))
        rows.append(f"On the {table.name} table, {row.low}–{row.high}: {row.outcome.replace('_', ' ')}")
        if row.then is None:
            break
        table = _table(rules, row.then)

    # Labelled apart from the tables, so that a redone birth keeps the child's sex whichever way it goes.
    sexes = [scene.roll(f"{year}/birth/{mother.id}/sex{child}", 2) for child in range(_children(row))]
    rows += [f"The child's sex, 1 a boy and 2 a girl: {'a boy' if sex.value == 1 else 'a girl'}" for sex in sexes]
    id, total = scene.next_roll, dice[0].value + total_of(modifiers)
    return Rolled(id, "birth", mother.id, (*dice, *sexes), row.outcome, tuple(rows), modifiers, total), row


def give_birth(scene: Scene, due: Expecting, namer: Namer | None = None) -> None:
    rules, year, mother = LifeRules.of(scene.state), scene.state.year, due.mother
    rolled, row = roll_for_birth(scene, mother, survival_bonus(rules, mother))
    id, roll = rolled.id, scene.record(rolled)
    harm = () if scene.overruled(rolled.dice[0]) else row.effects
    for index, sex in enumerate(rolled.dice[len(rolled.dice) - _children(row) :]):
        child = _newborn(scene.state, due, SEXES[sex.value], id, "defect" in harm, namer or Namer(scene.state))
        born = scene.record(child, roll)
        if "child_dies" in harm:
            end_life(scene, child.id, "at birth", id, roll)
        elif peril := childhood_peril(rules, infant := scene.state[Character][child.id], year):
            face(scene, infant, peril, f"{year}/childhood/of-{mother.id}/{index}", born)
    if "barren" in harm:
        scene.record(LeftBarren(mother.id, id), roll)
    if "mother_dies" in harm:
        end_life(scene, mother.id, "in childbirth", id, roll)


def _player_of_newborn(state: State, dynasty: int | None, parents: list[Character]) -> int | None:
    """The house's player. In a house that has none, it is the player of a parent who belongs to it."""
    if state.engine >= 3 and dynasty:
        own = (parent.player for parent in parents if parent.dynasty == dynasty and parent.player)
        return player_of_house(state, state[Dynasty][dynasty]) or next(own, None)
    return next((parent.player for parent in parents if parent.player), None)


def _newborn(state: State, due: Expecting, sex: Sex, roll: int, defect: bool, namer: Namer) -> Born:
    mother, father = due.mother, due.father
    dynasty = house_of_children(due.marriage, father, mother) if due.marriage and father else mother.dynasty
    parents = [father, mother] if father and due.marriage and father.dynasty == dynasty else [mother, father]
    return Born(
        state[Character].next_id,
        namer.for_child(due, sex, state[Dynasty].get(dynasty)),
        sex,
        mother.id,
        roll,
        father=father.id if father else None,
        dynasty=dynasty,
        player=_player_of_newborn(state, dynasty, [parent for parent in parents if parent]),
        legitimate=due.marriage is not None,
        defect=defect,
    )


def births(scene: Scene) -> None:
    state, namer = scene.state, Namer(scene.state)
    for due in expecting(state, state.year):
        give_birth(scene, due, namer)
    for request in state[BirthRequest]:
        if not request.standing or bar_to_birth(LifeRules.of(state), state[Character][request.id], state.year + 1):
            scene.record(BirthRequestEnded(request.id))
    for plan in (*state[FamilyPlan], *state[ProposedPlan]):
        if bar_to_birth(LifeRules.of(state), state[Character][plan.id], state.year + 1):
            scene.record(
                FamilyPlanEnded(plan.id) if isinstance(plan, FamilyPlan) else PlanDropped(plan.id, plan.husband)
            )
