"""What can be wrong with a game whose every value has the right shape. Each flaw is named by its key."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

from domain.campaign.game import HouseRules
from domain.campaign.house_rules import rule_flaws
from domain.core.fields import MAX_NAME
from domain.core.lookups import declared
from domain.core.refusals import Problem
from domain.core.rules import MAX_MONTHS
from domain.dynasty.skillset import MAX_SKILLS, key_of
from domain.tables.flaws import skill_flaws, table_flaws
from domain.tables.tables import MAX_TABLES
from domain.yearly_tables.spans import die_flaws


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
        yield from skill_flaws(rules, f"roll_skills.{roll.name}", getattr(rules.roll_skills, roll.name))


def game_flaws(rules: HouseRules) -> Iterator[Problem]:
    yield from (Problem(problem.where.removeprefix("rules."), problem.what) for _, problem in rule_flaws(rules))
    yield from _names("months", rules.months, MAX_MONTHS)
    yield from _names("ranks", rules.ranks, 50)
    if not rules.ranks:
        yield Problem("ranks", "Give at least one rank.")
    for part in fields(rules.names):
        yield from _names(f"names.{part.name}", getattr(rules.names, part.name), 2_000, distinct=False)
    yield from _skill_flaws(rules)
    yield from _names("named_tables", (table.name for table in rules.named_tables), MAX_TABLES, ".name")
    yield from table_flaws(rules)
    spans = [(row.low, row.high) for row in rules.plot_tables.questioning]
    yield from die_flaws(spans, 20, "the questioning table", "plot_tables.questioning")
    if not spans:
        yield Problem("plot_tables.questioning", "Its rows must cover a d20.")
    for flaws_in in declared("game_flaws"):
        yield from flaws_in(rules)
    for part in fields(rules):
        own = getattr(getattr(rules, part.name), "flaws", tuple)
        yield from (Problem(f"{part.name}.{where}", what) for where, what in own())
