"""Growing older, and the rolls that come with it: three in childhood, and one a year in old age."""

from fractions import Fraction
from typing import Literal, NamedTuple

from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.facts import Fact, fact
from domain.core.scene import Scene
from domain.dynasty.death import end_life
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses, skill_bonus
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.module import LifeRules


@fact("aged")
class Aged(Fact, frozen=True):
    character: int
    age: int | None


class Peril(NamedTuple):
    """A death roll that is due. Death comes when the die and its modifiers total the threshold or less."""

    purpose: Literal["childhood", "old_age"]
    age: int
    sides: int
    threshold: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def chance(self) -> Fraction:
        return Fraction(min(max(self.threshold - total_of(self.modifiers), 0), self.sides), self.sides)


def childhood_ages(rules: LifeRules) -> tuple[int, ...]:
    return tuple(map(int, rules.childhood_ages.split("/")))


def childhood_peril(rules: LifeRules, person: Character, year: int) -> Peril | None:
    age = person.age_in(year)
    # No childhood roll comes after the age of 15. Checking that first avoids parsing the rule for every adult.
    if age is None or age > 15 or age not in childhood_ages(rules) or person.spared_childhood:
        return None
    table = rules.tables.childhood
    return Peril("childhood", age, table.sides, table.threshold(age), asset_bonuses(person, "childhood"))


def old_age_peril(rules: LifeRules, person: Character, year: int) -> Peril | None:
    age = person.age_in(year)
    if age is None or age < rules.old_age_from or (age - rules.old_age_from) % rules.old_age_every:
        return None
    if rules.old_age_for == "mains" and person.role != "main":
        return None
    table = rules.tables.old_age
    threshold = table.threshold(age)
    modifiers = nonzero(skill_bonus(rules, person, "old_age", per=2)) if person.skills else ()
    modifiers += asset_bonuses(person, "old_age")
    shortfall = rules.old_age_floor - (threshold - total_of(modifiers))
    if rules.old_age_floor and shortfall > 0:
        modifiers += (Modifier("Floor", -shortfall, f"house rule: {rules.old_age_floor} or less always kills"),)
    return Peril("old_age", age, table.sides, threshold, modifiers)


def face(scene: Scene, person: Character, peril: Peril, label: str, cause: int | None = None) -> None:
    thrown = scene.roll(label, peril.sides)
    modifiers = peril.modifiers + scene.added(thrown)
    total = thrown.value + total_of(modifiers)
    dies, id = total <= peril.threshold, scene.next_roll
    row = f"At age {peril.age}, death comes on {peril.threshold} or less"
    outcome = "dies" if dies else "survives"
    roll = Rolled(id, peril.purpose, person.id, (thrown,), outcome, (row,), modifiers, total, peril.threshold)
    position = scene.record(roll, cause)
    if dies and not scene.overruled(thrown):
        end_life(scene, person.id, "in childhood" if peril.purpose == "childhood" else "of old age", id, position)


def everyone_ages(scene: Scene) -> None:
    year = scene.state.year
    for person in scene.state[Character].where("alive", True):
        scene.record(Aged(person.id, person.age_in(year)))


def childhood(scene: Scene) -> None:
    year, rules = scene.state.year, LifeRules.of(scene.state)
    cohorts = {year - age for age in childhood_ages(rules)}
    for person in exposed_to_fate(scene.state):
        if person.born in cohorts and (peril := childhood_peril(rules, person, year)):
            face(scene, person, peril, f"{year}/childhood/{person.id}/0")


def old_age(scene: Scene) -> None:
    year, rules = scene.state.year, LifeRules.of(scene.state)
    born_by = year - rules.old_age_from
    for person in exposed_to_fate(scene.state):
        if person.born is not None and person.born <= born_by and (peril := old_age_peril(rules, person, year)):
            face(scene, person, peril, f"{year}/old_age/{person.id}/0")
