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
from domain.own_rules.replacing import SetTables
from domain.yearly_tables.calling import EndYearlyTable, RollTable, SetYearlyTable
from domain.yearly_tables.tables import Group, GroupTable, YearlyTable

PREVIEWED = (SetTables, SetRules, RollTable, SetYearlyTable, EndYearlyTable)
# A longer fraction tells a reader nothing that its decimal does not.
MAX_DENOMINATOR = 10**12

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
    """A preset or a table changes house rules that its form never names."""
    old = new = HouseRules.of(state)
    if isinstance(action, SetTables):
        new = action.laid_over(old)
    elif isinstance(action, SetRules):
        new = amended(old, action.preset, action.rules)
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


def _toll(state: State, table: GroupTable, year: int) -> Iterator[Figure]:
    people, nothing = table.group.among(state, year), Amount.of(Fraction(0))
    deaths = sum((table.deadliness(state.rules, person) for person in people), Fraction(0))
    yield Figure(f"People who roll in {year}", "number", nothing, Amount.of(Fraction(len(people))))
    yield Figure("Deaths to expect among them", "number", nothing, Amount.of(deaths))


def _everyone(group: Group) -> bool:
    return not (group.dynasties or group.characters or group.sex)


def general_tables(state: State) -> dict[int, GroupTable]:
    return {yearly.id: yearly.table for yearly in state[YearlyTable] if _everyone(yearly.table.group)}


def effect_of(state: State, action: Action) -> list[Figure]:
    """For an action that has been admitted. A yearly table that is set or ended is measured on someone in its group."""
    general = general_tables(state)
    rules, yearly = HouseRules.of(state), list(general.values())
    now = LifeTable(rules, yearly)
    match action:
        case SetTables():
            return list(compare(now, LifeTable(action.laid_over(rules), yearly)))
        case SetRules() if not rules.lifecycle:
            return []
        case SetRules():
            return list(compare(now, LifeTable(amended(rules, action.preset, action.rules), yearly)))
        case RollTable():
            return list(_toll(state, action.group_table(), state.year))
        case SetYearlyTable():
            table = action.group_table()
            return [*_toll(state, table, state.year + 1), *compare(now, LifeTable(rules, [*yearly, table]))]
        case EndYearlyTable():
            others = [table for id, table in general.items() if id != action.table]
            ending = state[YearlyTable][action.table].table
            return list(compare(LifeTable(rules, [*others, ending]), LifeTable(rules, others)))
    raise AssertionError(f"{action.NAME} has no preview")
