"""What can be wrong with a game whose every value has the right shape. Each flaw is named by its key."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from graphlib import CycleError, TopologicalSorter

from domain.campaign.game import HouseRules
from domain.campaign.house_rules import rule_flaws
from domain.core.fields import MAX_NAME
from domain.core.lookups import declared
from domain.core.refusals import Problem
from domain.core.rules import MAX_MONTHS
from domain.dynasty.skillset import MAX_SKILLS, key_of
from domain.tables.tables import MAX_DICE, MAX_PIPS, MAX_TABLES, NamedTable, Row
from domain.yearly_tables.spans import die_flaws, flaws


def _names(where: str, names: Iterable[str], most: int, part: str = "", distinct: bool = True) -> Iterator[Problem]:
    seen = set[str]()
    for index, name in enumerate(names):
        if index == most:
            yield Problem(where, f"There may be at most {most}.")
        if not key_of(name) or len(name) > MAX_NAME:
            yield Problem(f"{where}.{index}{part}", f"A name has a letter or digit, and at most {MAX_NAME} characters.")
        elif distinct and key_of(name) in seen:
            yield Problem(f"{where}.{index}{part}", f"Two are called {name}.")
        seen.add(key_of(name))


def _skill(rules: HouseRules, where: str, name: str) -> Iterator[Problem]:
    if name and not rules.skill_named(name):
        known = ", ".join(skill.name for skill in rules.skills) or "none"
        yield Problem(where, f"This game has no skill called {name}. It has: {known}.")


def _skill_flaws(rules: HouseRules) -> Iterator[Problem]:
    yield from _names("skills", (skill.name for skill in rules.skills), MAX_SKILLS, ".name")
    for index, skill in enumerate(rules.skills):
        others = (other for other in rules.skills if other is not skill)
        if skill.first_called and (not skill.key or any(skill.key in (o.key, key_of(o.name)) for o in others)):
            yield Problem(f"skills.{index}.first_called", f"{skill.first_called} is no name, or is another skill's.")
    room = sum(map(rules.cap_of, rules.skills))
    for index, row in enumerate(rules.skill_points):
        if row.from_age in (earlier.from_age for earlier in rules.skill_points[:index]):
            yield Problem(f"skill_points.{index}.from_age", f"Two rows start at age {row.from_age}.")
        if rules.skills and row.points > room:
            yield Problem(f"skill_points.{index}.points", f"The skills' caps leave room for only {room} points.")
    for roll in fields(rules.roll_skills):
        yield from _skill(rules, f"roll_skills.{roll.name}", getattr(rules.roll_skills, roll.name))


def _row_flaws(rules: HouseRules, row: Row, where: str) -> Iterator[Problem]:
    if int(bool(row.field)) != bool(row.set_to) + bool(row.add):
        yield Problem(f"{where}.field", "To change a field, give its name and one of set_to and add.")
    if bool(row.skill) != bool(row.levels):
        yield Problem(f"{where}.levels", "To change a skill, give both the skill and the levels.")
    yield from _skill(rules, f"{where}.skill", row.skill)
    if row.then and not rules.table_named(row.then):
        yield Problem(f"{where}.then", f"No table is called {row.then}.")
    if row.then and row.effect == "dies":
        yield Problem(f"{where}.then", "A row that kills leads nowhere.")


def _table_flaws(rules: HouseRules, table: NamedTable, where: str) -> Iterator[Problem]:
    count, sides = table.pool
    if not (1 <= count <= MAX_DICE and sides >= 2 and count * sides <= MAX_PIPS):
        yield Problem(
            f"{where}.dice", f"Roll 1 to {MAX_DICE} dice of 2 sides or more, for at most {MAX_PIPS:,} in all."
        )
    else:
        spans = [(row.low, row.high) for row in table.rows]
        yield from flaws(spans, (min(count, min(spans)[0]), count * sides), table.name, f"{where}.rows")
    if table.rolls_for == "house" and table.when in ("birth", "majority"):
        yield Problem(f"{where}.when", f"A house has no {table.when}. Roll it yearly or on request.")
    if table.rolls_for == "house" and (table.sex, table.from_age, table.to_age) != (None, None, None):
        yield Problem(f"{where}.rolls_for", "A house has no sex or age. Leave those out.")
    if table.to_age is not None and table.to_age < (table.from_age or 0):
        yield Problem(f"{where}.to_age", "The ages end before they begin.")
    for index, by in enumerate(table.modifiers):
        if bool(by.skill) == bool(by.field):
            yield Problem(f"{where}.modifiers.{index}", "A modifier is either a skill or a field.")
        yield from _skill(rules, f"{where}.modifiers.{index}.skill", by.skill)
    for index, row in enumerate(table.rows):
        yield from _row_flaws(rules, row, f"{where}.rows.{index}")


def _named_table_flaws(rules: HouseRules) -> Iterator[Problem]:
    yield from _names("named_tables", (table.name for table in rules.named_tables), MAX_TABLES, ".name")
    for index, table in enumerate(rules.named_tables):
        yield from _table_flaws(rules, table, f"named_tables.{index}")
    onward = {table.key: {key_of(row.then) for row in table.rows if row.then} for table in rules.named_tables}
    try:
        TopologicalSorter(onward).prepare()
    except CycleError as loop:
        index = [table.key for table in rules.named_tables].index(loop.args[1][0])
        yield Problem(f"named_tables.{index}.rows", "This table leads back to itself, and might never end.")


def game_flaws(rules: HouseRules) -> Iterator[Problem]:
    yield from (Problem(problem.where.removeprefix("rules."), problem.what) for _, problem in rule_flaws(rules))
    yield from _names("months", rules.months, MAX_MONTHS)
    yield from _names("ranks", rules.ranks, 50)
    if not rules.ranks:
        yield Problem("ranks", "Give at least one rank.")
    for part in fields(rules.names):
        yield from _names(f"names.{part.name}", getattr(rules.names, part.name), 2_000, distinct=False)
    yield from _skill_flaws(rules)
    yield from _named_table_flaws(rules)
    spans = [(row.low, row.high) for row in rules.plot_tables.questioning]
    yield from die_flaws(spans, 20, "the questioning table", "plot_tables.questioning")
    if not spans:
        yield Problem("plot_tables.questioning", "Its rows must cover a d20.")
    for flaws_in in declared("game_flaws"):
        yield from flaws_in(rules)
    for part in fields(rules):
        own = getattr(getattr(rules, part.name), "flaws", tuple)
        yield from (Problem(f"{part.name}.{where}", what) for where, what in own())
