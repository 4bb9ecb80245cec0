"""The effect of a change, beside the present rules. Nothing is rolled and nothing is recorded."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from domain.campaign.game import HouseRules
from domain.campaign.house_rules import SWITCHES, SetRules, amended
from domain.core.actions import Action
from domain.core.state import State
from domain.own_rules.life_tables import LifeTable
from domain.tables.groups import RollForGroup
from domain.tables.occasions import due_for
from domain.tables.odds import dangers
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable
from domain.yearly_tables.ending import EndYearlyTable
from domain.yearly_tables.tables import Group, GroupTable, YearlyTable

PREVIEWED = (SetRules, RollForGroup, EndYearlyTable)
# A longer fraction tells a reader nothing that its decimal does not.
MAX_DENOMINATOR = 10**12
# The expected deaths are left out of a preview that would have to look at more rows than this, or at more tables.
MAX_ROWS_WEIGHED, MAX_TOLLS = 100_000, 3
_ROLLERS = {"character": "People who", "house": "Houses that", "territory": "Territories that"}

Unit = Literal["years", "chance", "number"]


class Amount(Struct, frozen=True):
    value: float
    exactly: str | None

    @classmethod
    def of(cls, amount: Fraction) -> "Amount":
        return cls(float(amount), str(amount) if amount.denominator <= MAX_DENOMINATOR else None)

    def in_words(self, unit: Unit) -> str:
        if unit == "number":
            return f"{self.value:,.3f}".rstrip("0").rstrip(".")
        return f"{self.value:.2%}" if unit == "chance" else f"{self.value:,.2f} years"


class Figure(Struct, frozen=True):
    name: str
    unit: Unit
    before: Amount
    after: Amount


class RuleChange(Struct, frozen=True):
    rule: str
    before: Any
    after: Any


def rules_changed_by(state: State, action: Action) -> list[RuleChange]:
    """A preset changes house rules that its form never names."""
    old = HouseRules.of(state)
    new = amended(old, action.preset, action.rules) if isinstance(action, SetRules) else old
    changes = (RuleChange(rule, getattr(old, rule), getattr(new, rule)) for rule in SWITCHES)
    return [change for change in changes if change.before != change.after]


def _mothers_ages(*lives: LifeTable) -> list[int]:
    """One age for each table that a birth can start on, under either set of rules."""
    youngest = max(life.rules.majority for life in lives)
    return sorted(
        {max(t.from_age, youngest) for life in lives for t in life.rules.tables.birth if t.from_age is not None}
    )


def compare(before: LifeTable, after: LifeTable) -> Iterator[Figure]:
    def figure(name: str, unit: Unit, measure: Callable[..., Fraction], *asked: object) -> Figure:
        return Figure(name, unit, Amount.of(measure(before, *asked)), Amount.of(measure(after, *asked)))

    yield figure("Life expectancy at birth", "years", LifeTable.age_at_death)
    yield figure(
        "Life expectancy of those who come of age", "years", lambda life: life.age_at_death(life.rules.majority)
    )
    yield figure("A child born alive comes of age", "chance", lambda life: life.reaches(life.rules.majority))
    yield figure("A child born alive outlives 60", "chance", LifeTable.reaches, 60)
    ages = _mothers_ages(before, after)
    for age in ages:
        when = f", from age {age}" if len(ages) > 1 else ""
        yield figure(f"A birth roll kills the mother{when}", "chance", LifeTable.in_birth, "mother_dies", age)
        yield figure(f"Living children per birth roll{when}", "number", LifeTable.children_per_birth_roll, age)


def _toll(state: State, table: NamedTable, group: list[Roller], year: int) -> Iterator[Figure]:
    nothing, who = Amount.of(Fraction(0)), _ROLLERS[table.rolls_for]
    when = state.rules.words.year(year)
    yield Figure(f"{who} roll on {table.name} in {when}", "number", nothing, Amount.of(Fraction(len(group))))
    if HouseRules.of(state).can_kill(table) and len(group) * _rows_from(state, table) <= MAX_ROWS_WEIGHED:
        deaths = sum((chance for roller in group for chance in dangers(state, table, roller).values()), Fraction(0))
        yield Figure(f"Deaths to expect from {table.name}", "number", nothing, Amount.of(deaths))


def _rows_from(state: State, table: NamedTable) -> int:
    return sum(len(step.table.rows) for step in HouseRules.of(state).steps_from(table))


def tolls_of_new_tables(state: State, old: HouseRules) -> Iterator[Figure]:
    """For a state that has the new rules: the first few tables that the next turn would bring for the first time."""
    year, tables = state.year + 1, HouseRules.of(state).named_tables
    for table in [t for t in tables if t.comes_with_the_turn(year) and t not in old.named_tables][:MAX_TOLLS]:
        yield from _toll(state, table, due_for(state, table, year), year)


def _everyone(group: Group) -> bool:
    return not (group.dynasties or group.characters or group.sex)


def general_tables(state: State) -> dict[int, GroupTable]:
    return {yearly.id: yearly.table for yearly in state[YearlyTable] if _everyone(yearly.table.group)}


def effect_of(state: State, action: Action) -> list[Figure]:
    """For an action that has been admitted. A yearly table that is ended is measured on someone in its group."""
    general = general_tables(state)
    rules, yearly = HouseRules.of(state), list(general.values())
    now = LifeTable(rules, yearly)
    match action:
        case SetRules() if not rules.lifecycle:
            return []
        case SetRules():
            return list(compare(now, LifeTable(amended(rules, action.preset, action.rules), yearly)))
        case RollForGroup():
            return list(_toll(state, action.named_table(state), action.group(state), state.year))
        case EndYearlyTable():
            others = [table for id, table in general.items() if id != action.table]
            ending = state[YearlyTable][action.table].table
            return list(compare(LifeTable(rules, [*others, ending]), LifeTable(rules, others)))
    raise AssertionError(f"{action.NAME} has no preview")
