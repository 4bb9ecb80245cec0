"""What is added to a roll on a named table, and the exact chance that it kills, there or further on."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import prod

from domain.core.dice import Modifier, nonzero, total_of
from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses, bonus_from
from domain.economy.module import EconomyRules
from domain.formulas.odds import Work
from domain.tables.fields import field_of, kept_on, value_of
from domain.tables.names import worked_out
from domain.tables.rollers import Roller
from domain.tables.tables import Influence, NamedTable, NamedTableRules, Step

# A field can hold more than a roll's page or the read models could.
MOST_ADDED = 1_000_000


def _influence(state: State, table: NamedTable, roller: Roller, by: Influence) -> Modifier:
    kind, sign = table.rolls_for, -1 if by.against else 1
    person = roller.person(state, kind)
    if by.skill:
        skill = FamilyRules.of(state).skill_named(by.skill)
        return bonus_from(person, skill, by.per, sign) if person and skill else Modifier(by.skill, 0, "")
    if by.field:
        field, subject = field_of(state, table, by.field), roller.subject(kind)
        if field and field.on != kept_on(table):
            others = {"dynasty": roller.dynasty, "character": person.id if person else None, "territory": roller.place}
            subject = others[field.on]
        value = (field and subject and value_of(state, field, subject)) or "0"
        name, source = by.field, f"{by.field} {value}, one for every {by.per}"
    else:
        value = str(worked_out(state, by.formula, table, roller))
        name = by.name
        source = f"{by.formula}, which came to {value}" if isinstance(by.formula, str) else "the table's rules"
    return Modifier(name, sign * max(-MOST_ADDED, min(int(Decimal(value) / by.per), MOST_ADDED)), source)


def modifiers_on(state: State, table: NamedTable, roller: Roller) -> tuple[Modifier, ...]:
    person = roller.person(state, table.rolls_for)
    of_assets = asset_bonuses(person, table.key) if person else ()
    return nonzero(*(_influence(state, table, roller, by) for by in table.modifiers), *of_assets)


def is_modified(state: State, table: NamedTable) -> bool:
    """Whether anything could be added to its roll, for anyone."""
    return bool(table.modifiers) or any(table.key in kind.additions for kind in EconomyRules.of(state).assets)


class Deadliness:
    """The chance of death from each table on. Each is worked out once, however many ways lead to it.

    `bonus` is what is added to a step's roll. With None, the roll is taken to give its worst row.
    `theirs` says whether a row of that step, for the target or not, falls on the person in question.
    """

    def __init__(
        self,
        rules: NamedTableRules,
        bonus: Callable[[Step], int | None],
        theirs: Callable[[Step, bool], bool],
        work: Work | None = None,
    ) -> None:
        self._rules, self._bonus, self._theirs, self._work = rules, bonus, theirs, work
        # No way passes a table twice, so every chance is a whole number of these. Fractions would be much slower.
        self._whole = prod(table.outcomes for table in rules.named_tables)
        self._known: dict[tuple[str, bool], int] = {}

    def _of(self, step: Step) -> int:
        table, key = step.table, (step.table.key, step.for_target)
        if key not in self._known:
            if self._work:
                self._work.spend(len(table.rows))
            bonus = self._bonus(step)
            by_row = [self._of_row(step, number) for number in range(len(table.rows))]
            if bonus is None:
                self._known[key] = max(by_row)
            else:
                self._known[key] = sum(map(int.__mul__, table.ways(bonus), by_row)) // table.outcomes
        return self._known[key]

    def _of_row(self, step: Step, number: int) -> int:
        row, onward = step.table.rows[number], self._rules.onward(step, number)
        if row.effect == "dies":
            return self._whole if self._theirs(step, row.on_target) else 0
        return self._of(onward) if onward and self._rules.can_kill(onward.table) else 0

    def of(self, table: NamedTable) -> Fraction:
        return Fraction(self._of(Step(table)), self._whole) if self._rules.can_kill(table) else Fraction(0)


def deadliness_for(state: State, roller: Roller, person: Character, work: Work | None = None) -> Deadliness:
    return Deadliness(
        NamedTableRules.of(state),
        lambda step: total_of(modifiers_on(state, step.table, roller.side(step.for_target))),
        lambda step, on_target: affected(state, roller, step, on_target) == person,
        work,
    )


def affected(state: State, roller: Roller, step: Step, on_target: bool) -> Character | None:
    return roller.side(step.for_target).side(on_target).person(state, step.table.kind_for(on_target))


def dangers(state: State, table: NamedTable, roller: Roller) -> dict[int, Fraction]:
    """Each character whom a roll could kill, with the chance."""
    steps = NamedTableRules.of(state).steps_from(table)
    killing = {(step, row.on_target) for step in steps for row in step.table.rows if row.effect == "dies"}
    people = {person.id: person for each in killing if (person := affected(state, roller, *each))}
    chances = {id: deadliness_for(state, roller, people[id]).of(table) for id in sorted(people)}
    return {id: chance for id, chance in chances.items() if chance}
