"""Couples' plans and the matchmaker, on the pages that show them."""

from typing import Any

from msgspec import structs

from api.web.page_context import PageContext
from api.web.slots import menu, panel
from api.web.standing import STANDING
from application.previews.forecasts import births_of
from domain.campaign.game import HouseRules
from domain.core.records import R
from domain.core.state import ONLY
from domain.dynasty.people import Character
from domain.lifecycle.conception import BirthRequest
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Census, Leave, room_for
from projections.dynasty.people import Person

menu("moderate", 26, "Make up houses", "/do/generate_houses", lambda context: context.may("generate_houses"))


@panel("rules", 320, "lifecycle/matchmaker_panel.html")
def matchmaker(context: PageContext, rules: HouseRules) -> dict[str, object]:
    census = context.reader.get(Census, ONLY)
    return {"rules": rules, "census": census, "room": census and room_for(rules, census)}


@panel("moderate", 26, "lifecycle/empty_world_panel.html")
def empty_world(context: PageContext, _: object) -> bool | None:
    return None if context.listed("characters", limit=1) or not context.reader.rules.names.houses else True


@panel("character", 30, "lifecycle/births_panel.html")
def births(context: PageContext, person: Person) -> dict[str, object] | None:
    words = births_of(context.reader, context.reader.one(Character, person.id)) if person.sex == "F" else ""
    return {"wife": person, "words": words} if words else None


def _hers(context: PageContext, kind: type[R], woman: object) -> R | None:
    """For the woman whom the link names, or else the only one of the player's who has any."""
    text = str(woman or "")
    if text:
        return context.reader.get(kind, int(text)) if text.isascii() and text.isdigit() and len(text) < 10 else None
    found = list(context.reader.many(kind, (person.id for person in context.own_characters)).values())
    return found[0] if len(found) == 1 else None


def _request(context: PageContext, given: dict[str, Any]) -> dict[str, Any]:
    request = _hers(context, BirthRequest, given.get("mother"))
    kept = ("standing", "father", "son_name", "daughter_name")
    return {"mother": request.id} | {name: getattr(request, name) for name in kept} if request else {}


def _plan(context: PageContext, given: dict[str, Any]) -> dict[str, Any]:
    plan = _hers(context, FamilyPlan, given.get("wife"))
    return {"wife": plan.id, "husband": plan.husband} | structs.asdict(plan.terms) if plan else {}


def _leave(context: PageContext, given: dict[str, Any]) -> dict[str, Any]:
    leave = context.reader.get(Leave, context.viewer.member)
    return {"marriages": leave.matches, "births": leave.births} if leave else {}


STANDING.update(request_birth=_request, plan_family=_plan, leave_to_matchmaker=_leave)
