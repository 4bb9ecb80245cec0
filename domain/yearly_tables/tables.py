"""A table of the moderator's own, such as a plague, rolled over a group of people once or every year."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Literal

from msgspec import Struct

from domain.core.dice import Modifier, Rolled, total_of
from domain.core.facts import CalendarYear, Fact, Telling, fact
from domain.core.held_dice import kept_dice
from domain.core.records import Record, record
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, Sex
from domain.dynasty.skills import roll_bonuses
from domain.lifecycle.childbirth import LeftBarren
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.forecast import Risk
from domain.yearly_tables.spans import span_in_words

Effect = Literal["none", "dies", "barren"]


class Fate(Struct, frozen=True):
    low: int
    high: int
    outcome: str
    effect: Effect


class Group(Struct, frozen=True, omit_defaults=True):
    """With no house and no one named, it is everyone."""

    dynasties: tuple[int, ...] = ()
    characters: tuple[int, ...] = ()
    sex: Sex | None = None
    from_age: int | None = None
    to_age: int | None = None

    def covers_age(self, age: int | None) -> bool:
        if age is None:
            return self.from_age is None and self.to_age is None
        return (self.from_age or 0) <= age and (self.to_age is None or age <= self.to_age)

    def among(self, state: State, year: int) -> list[Character]:
        """The exempt are left out, unless they are named."""
        everyone = not (self.dynasties or self.characters)
        found = {p.id: p for p in exposed_to_fate(state) if everyone or p.dynasty in self.dynasties}
        found |= {id: named for id in self.characters if (named := state[Character].get(id))}
        people = (found[id] for id in sorted(found))
        return [p for p in people if p.alive and self.sex in (None, p.sex) and self.covers_age(p.age_in(year))]


class GroupTable(Struct, frozen=True):
    name: str
    sides: int
    rows: tuple[Fate, ...]
    group: Group
    survival_helps: bool

    def modifiers(self, rules: Rules, person: Character) -> tuple[Modifier, ...]:
        return roll_bonuses(rules, person, "plague", per=2) if self.survival_helps else ()

    def row(self, total: int) -> Fate:
        return next(row for row in self.rows if row.low <= min(max(total, 1), self.sides) <= row.high)

    def odds(self, rules: Rules, person: Character) -> dict[Fate, Fraction]:
        bonus = total_of(self.modifiers(rules, person))

        def faces_up_to(total: int) -> int:
            return self.sides if total == self.sides else max(total - bonus, 0)

        return {row: Fraction(faces_up_to(row.high) - faces_up_to(row.low - 1), self.sides) for row in self.rows}

    def deadliness(self, rules: Rules, person: Character) -> Fraction:
        return sum((chance for row, chance in self.odds(rules, person).items() if row.effect == "dies"), Fraction(0))


@record("yearly_table", listed_as="yearly_tables")
class YearlyTable(Record, frozen=True):
    """A table that is rolled for a group of characters in every turn."""

    table: GroupTable
    last_year: int | None

    @property
    def title(self) -> str:
        return self.table.name


@fact("table_visited")
class TableVisited(Fact, frozen=True):
    name: str
    people: int

    def tell(self) -> Telling:
        return (f"{self.people:,} {'person' if self.people == 1 else 'people'} faced {self.name}.",)


@fact("yearly_table_set")
class YearlyTableSet(Fact, frozen=True):
    id: int
    table: GroupTable
    last_year: int | None = None

    def apply(self, state: State) -> None:
        state[YearlyTable].put(YearlyTable(self.id, self.table, self.last_year))

    def tell(self) -> Telling:
        until = () if self.last_year is None else (" until ", CalendarYear(self.last_year))
        return ("Every turn", *until, f" will bring {self.table.name}.")


@fact("yearly_table_ended")
class YearlyTableEnded(Fact, frozen=True):
    id: int
    name: str

    def apply(self, state: State) -> None:
        state[YearlyTable].remove(self.id)

    def tell(self) -> Telling:
        return (f"There was an end to {self.name}.",)


def roll_on(
    scene: Scene, table: GroupTable, person: int, label: str, modifiers: tuple[Modifier, ...]
) -> tuple[Rolled, Fate]:
    """The roll, not yet recorded, and the row that it lands on."""
    thrown = scene.roll(label, table.sides)
    modifiers += scene.added(thrown)
    row = table.row(total := thrown.value + total_of(modifiers))
    said = f"On the table for {table.name}, {span_in_words(row.low, row.high)}: {row.outcome}"
    return Rolled(scene.next_roll, "table", person, (thrown,), row.outcome, (said,), modifiers, total), row


def roll_for_group(scene: Scene, table: GroupTable, label_for: Callable[[int], str]) -> None:
    people = table.group.among(scene.state, scene.state.year)
    visited = scene.record(TableVisited(table.name, len(people))) if people else None
    for person in people:
        rolled, row = roll_on(scene, table, person.id, label_for(person.id), table.modifiers(scene.state.rules, person))
        roll = scene.record(rolled, visited)
        if scene.overruled(rolled.dice[0]):
            continue
        if row.effect == "dies":
            end_life(scene, person.id, f"of {table.name}", rolled.id, roll)
        elif row.effect == "barren" and person.sex == "F" and not person.barren:
            scene.record(LeftBarren(person.id, rolled.id), roll)


def yearly_label(year: int, table: int) -> str:
    return f"{year}/table-{table}"


def _kept_by_person(scene: Scene) -> dict[int, list[str]]:
    """The dice that each person rolled on any yearly table, in runs of this year that were taken back."""
    kept: dict[int, list[str]] = {}
    for key in kept_dice(scene.state) if scene.state.engine >= 2 else ():
        if key.startswith(f"{scene.state.year}/table-"):
            kept.setdefault(int(key.rpartition("/")[2]), []).append(key)
    return kept


def _label(
    scene: Scene, yearly: YearlyTable, tables: list[YearlyTable], kept: dict[int, list[str]], person: int
) -> str:
    """Ending a table and setting another is no way to roll again: the new one takes over a die that was kept."""
    rolled = scene.dice.rolled if scene.dice else {}
    own, *taken = (f"{yearly_label(scene.state.year, table.id)}/{person}" for table in (yearly, *tables))
    if own in (theirs := kept.get(person, [own])):
        return own
    return min(theirs, key=lambda key: key in taken or key in rolled)


def yearly_tables(scene: Scene) -> None:
    year = scene.state.year
    tables, kept = list(scene.state[YearlyTable]), _kept_by_person(scene)
    for yearly in tables:
        roll_for_group(scene, yearly.table, partial(_label, scene, yearly, tables, kept))
        if yearly.last_year is not None and yearly.last_year <= year:
            scene.record(YearlyTableEnded(yearly.id, yearly.title))


def yearly_risks(state: State) -> Iterator[Risk]:
    year = state.year + 1
    for table in (yearly.table for yearly in state[YearlyTable]):
        for person in table.group.among(state, year):
            chances: dict[str, Fraction] = {}
            for row, chance in table.odds(state.rules, person).items():
                chances[row.outcome] = chances.get(row.outcome, Fraction(0)) + chance
            outcomes = {outcome: str(chance) for outcome, chance in chances.items()}
            age, death = person.age_in(year) or 0, str(table.deadliness(state.rules, person))
            yield Risk(person.id, person.name, age, "table", death, outcomes, table.modifiers(state.rules, person))
