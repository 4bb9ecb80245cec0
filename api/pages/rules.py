"""The rules in force, with the odds that they give."""

from dataclasses import asdict

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.campaign.house_rules import group_of, meaning_of, rules_in_play
from domain.dynasty.laws import LAWS

router = PageRouter()


@router.page("/rules")
def rules(context: PageContext) -> Response:
    rules = context.reader.rules
    switches = [(group_of(name), name, getattr(rules, name), meaning_of(name)) for name in rules_in_play(rules)]
    return context.render(
        "rules.html",
        switches=switches,
        defaults=HouseRules(),
        uses={
            skill: [roll for roll in asdict(rules.roll_skills) if rules.skill_for(roll) == skill]
            for skill in rules.skills
        },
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
