"""Rolling skill checks, beside what the sheet adds to each."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.checks.checking import Checked
from domain.checks.effects import EFFECTS, FASTER_MARCH
from domain.checks.marching import Marched
from domain.core.dice import total_of
from domain.dynasty.people import Character
from domain.dynasty.skills import roll_bonuses, skill_level
from domain.rolls.blind import RolledBlind
from projections.reading.chronicle import in_game_order

router = PageRouter()

LATEST = 10
TOLD = (Checked.TYPE, RolledBlind.TYPE, Marched.TYPE)


@router.page("/checks")
def checks(context: PageContext) -> Response:
    reader = context.reader
    person = reader.get(Character, context.number("character")) or next(iter(context.own_characters), None)
    rules = reader.rules
    bonuses = {t: total_of(roll_bonuses(rules, person, t, e.per, e.sign)) for t, e in EFFECTS.items()} if person else {}
    recent = {"until": reader.year, "descending": True, "limit": LATEST}
    lines = [line for type in TOLD for line in context.listed("chronicle", type=type, **recent)]
    return context.render(
        "checks/checks.html",
        person=person,
        effects=EFFECTS,
        bonuses=bonuses,
        faster=FASTER_MARCH,
        marching=skill_level(rules, person, "march") if person else 0,
        latest=in_game_order(lines)[::-1][:LATEST],
    )
