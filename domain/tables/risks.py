"""The named tables' part of the forecast. Its work grows with the number of people, and not with the game file."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import ceil, prod

from domain.core.dice import total_of
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, Sex
from domain.formulas.odds import TooManyOutcomes, Work
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.forecast import Risk
from domain.tables.occasions import due_for
from domain.tables.odds import Deadliness, deadliness_for, is_modified, modifiers_on
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable, NamedTableRules

# In rows looked at. The first is enough for one character on the largest game that a file can hold.
WORK, WORK_FOR_EACH_PERSON = 30_000, 40
# What listing one roll, and working out one modifier, count as.
A_RISK, A_MODIFIER = 8, 4
THE_REST = "Other named tables, at most"
MILLION = 10**6


class _Listing:
    def __init__(self, state: State, work: Work) -> None:
        self.state, self.work, self.rules = state, work, NamedTableRules.of(state)
        self._outcomes: dict[tuple[str, int], dict[str, str]] = {}
        self._deaths: dict[tuple[object, ...], str] = {}

    def outcomes(self, table: NamedTable, bonus: int) -> dict[str, str]:
        if (table.key, bonus) not in self._outcomes:
            self.work.spend(A_MODIFIER * len(table.rows))
            chances: dict[str, Fraction] = {}
            for row, chance in table.odds(bonus):
                chances[row.outcome] = chances.get(row.outcome, Fraction(0)) + chance
            self._outcomes[table.key, bonus] = {outcome: str(chance) for outcome, chance in chances.items() if chance}
        return self._outcomes[table.key, bonus]

    def death(self, table: NamedTable, modified: list[NamedTable], roller: Roller, person: Character) -> str:
        """It is the same for all who add the same to each roll on the way."""
        bonuses = (total_of(modifiers_on(self.state, each, roller)) for each in modified)
        key = (table.key, roller.person(self.state, "house") == person, *bonuses)
        if key not in self._deaths:
            self._deaths[key] = str(deadliness_for(self.state, roller, person, self.work).of(table))
        return self._deaths[key]

    def risks(self, table: NamedTable) -> Iterator[Risk]:
        state, year = self.state, self.state.year + 1
        deadly = [step.table for step in self.rules.steps_from(table) if self.rules.can_kill(step.table)]
        modified, rollers = [each for each in deadly if is_modified(state, each)], due_for(state, table, year)
        for_each = A_RISK + len(table.rows) // 4 + A_MODIFIER * sum(len(each.modifiers) for each in (table, *modified))
        self.work.spend(len(rollers) * for_each + len(state[Character].where("alive", True)) // 4)
        for roller in rollers:
            if person := roller.person(state, table.rolls_for):
                modifiers, death = modifiers_on(state, table, roller), self.death(table, modified, roller, person)
                outcomes = self.outcomes(table, total_of(modifiers))
                yield Risk(person.id, person.name, person.age_in(year) or 0, table.name, death, outcomes, modifiers)


def _at_most(state: State, tables: list[NamedTable], people: list[Character]) -> Iterator[Risk]:
    """One upper limit for each person, as if every roll with a modifier gave its worst row."""
    year, heads = state.year + 1, {house.head for house in state[Dynasty]}
    worst = Deadliness(
        NamedTableRules.of(state), lambda step: None if is_modified(state, step.table) else 0, lambda *_: True
    )
    deadly = [(table, float(chance)) for table in tables if (chance := worst.of(table))]

    @cache
    def limit(sex: Sex | None, age: int | None, head: bool) -> Fraction:
        theirs = (chance for table, chance in deadly if table.suits(sex, age) and (head or table.rolls_for != "house"))
        return Fraction(ceil((1 - prod(1 - chance for chance in theirs)) * MILLION), MILLION)

    for person in people:
        death = limit(person.sex, person.age_in(year), person.id in heads)
        outcomes = {"dies": str(death), "survives": str(1 - death)}
        yield Risk(person.id, person.name, person.age_in(year) or 0, THE_REST, outcomes["dies"], outcomes, ())


def named_table_risks(state: State) -> Iterator[Risk]:
    tables = [table for table in NamedTableRules.of(state).named_tables if table.comes_with_the_turn(state.year + 1)]
    people = exposed_to_fate(state) if tables else []
    listing = _Listing(state, Work(WORK + WORK_FOR_EACH_PERSON * len(people)))
    for number, table in enumerate(tables):
        try:
            yield from list(listing.risks(table))
        except TooManyOutcomes:
            yield from _at_most(state, tables[number:], people)
            return
