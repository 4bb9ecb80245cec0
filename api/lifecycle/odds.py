"""The chances of birth, childhood and old age, for the rules page."""

from fractions import Fraction
from itertools import groupby

from api.web.page_context import PageContext
from domain.campaign.game import HouseRules
from domain.dynasty.people import Character
from domain.lifecycle.ageing import childhood_ages, childhood_peril, old_age_peril
from domain.lifecycle.forecast import birth_risk

LEVELS = (0, 2, 4, 6)
OLDEST_SHOWN = 120


def _levels(rules: HouseRules, roll: str) -> list[int]:
    skill = rules.skill_for(roll)
    return [level for level in LEVELS if not level or (skill and level <= rules.cap_of(skill))]


def _example(rules: HouseRules, level: int) -> Character:
    """A made-up character for working out odds. They are born in year 0, so that the year is also their age."""
    return Character(0, "", "F", 0, role="main", skills={skill.key: level for skill in rules.skills})


def _old_age(rules: HouseRules) -> list[tuple[int, int, list[Fraction]]]:
    """Runs of ages with the same chances, up to the first at which death is certain for all."""
    perils = {
        age: [old_age_peril(rules, _example(rules, level), age) for level in _levels(rules, "old_age")]
        for age in range(OLDEST_SHOWN)
    }
    chances = {age: [peril.chance for peril in row if peril] for age, row in perils.items() if all(row)}
    runs = [(ages[0], ages[-1], row) for row, run in groupby(chances, chances.__getitem__) if (ages := list(run))]
    return runs[: next((n + 1 for n, run in enumerate(runs) if min(run[2]) == 1), None)]


def odds_of_life(context: PageContext, rules: HouseRules) -> dict[str, object]:
    childhood = [childhood_peril(rules, _example(rules, 0), age) for age in childhood_ages(rules)]
    return {
        "levels": {roll: _levels(rules, roll) for roll in ("birth", "old_age")},
        "births": [birth_risk(rules, _example(rules, level), rules.majority) for level in _levels(rules, "birth")],
        "childhood": filter(None, childhood),
        "old_age": _old_age(rules),
    }
