"""The rules in force, with the odds that they give."""

from dataclasses import asdict
from fractions import Fraction
from itertools import groupby

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.campaign.house_rules import group_of, meaning_of, rules_in_play
from domain.dynasty.laws import LAWS
from domain.dynasty.people import Character
from domain.lifecycle.ageing import childhood_ages, childhood_peril, old_age_peril
from domain.lifecycle.forecast import birth_risk

router = PageRouter()

LEVELS = (0, 2, 4, 6)
OLDEST_SHOWN = 120


def _levels(rules: HouseRules, roll: str) -> list[int]:
    skill = rules.skill_for(roll)
    return [level for level in LEVELS if not level or (skill and level <= rules.cap_of(skill))]


def _example(rules: HouseRules, level: int) -> Character:
    """Born in year 0, so that the year is also the age."""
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


@router.page("/rules")
def rules(context: PageContext) -> Response:
    rules = context.reader.rules
    switches = [(group_of(name), name, getattr(rules, name), meaning_of(name)) for name in rules_in_play(rules)]
    childhood = [childhood_peril(rules, _example(rules, 0), age) for age in childhood_ages(rules)]
    return context.render(
        "rules.html",
        switches=switches,
        defaults=HouseRules(),
        levels={roll: _levels(rules, roll) for roll in ("birth", "old_age")},
        uses={
            skill: [roll for roll in asdict(rules.roll_skills) if rules.skill_for(roll) == skill]
            for skill in rules.skills
        },
        old_age=_old_age(rules),
        childhood=filter(None, childhood),
        births=[birth_risk(rules, _example(rules, level), rules.majority) for level in _levels(rules, "birth")],
        laws=LAWS,
    )


@router.page("/modules", role="moderator")
def modules(context: PageContext) -> Response:
    rules = context.reader.as_of(None).rules
    on = [module for module in rules.MODULES if rules.plays(module)]
    in_the_way = {module.name: [other.title for other in on if module in other.needs] for module in on}
    in_the_way |= {
        off.name: [needed.title for needed in off.needs if needed not in on] for off in rules.MODULES if off not in on
    }
    return context.render(
        "modules.html",
        in_the_way=in_the_way,
        modules=[(each, rules.plays(each), meaning_of(each.name)) for each in rules.MODULES],
    )
