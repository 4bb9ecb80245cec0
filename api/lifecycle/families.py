"""Couples' plans and the matchmaker, on the pages that show them."""

from api.web.page_context import PageContext
from application.campaign.forecasts import births_of
from domain.campaign.game import HouseRules
from domain.core.state import ONLY
from domain.dynasty.people import Character
from domain.lifecycle.unplayed import Census, room_for
from projections.dynasty.people import Person


def matchmaker(context: PageContext, rules: HouseRules) -> dict[str, object]:
    census = context.reader.get(Census, ONLY)
    return {"rules": rules, "census": census, "room": census and room_for(rules, census)}


def empty_world(context: PageContext, _: object) -> bool | None:
    return None if context.listed("characters", limit=1) or not context.reader.rules.names.houses else True


def births(context: PageContext, person: Person) -> dict[str, object] | None:
    words = births_of(context.reader, context.reader.one(Character, person.id)) if person.sex == "F" else ""
    return {"wife": person, "words": words} if words else None
