"""Couples' plans and the matchmaker, on the pages that show them."""

from typing import Any

from msgspec import structs

from api.web.slots import menu, panel
from api.web.standing import STANDING
from api.web.visit import Visit
from court.forecasts import births_of
from domain.campaign.game import HouseRules
from domain.core.records import R
from domain.core.state import ONLY
from domain.dynasty.people import Character
from domain.lifecycle.conception import BirthRequest
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Census, Leave, room_for
from projections.lists.people import Person

menu("moderate", 26, "Make up houses", "/do/generate_houses", lambda visit: visit.may("generate_houses"))


@panel("rules", 320, "panels/matchmaker.html")
def matchmaker(visit: Visit, rules: HouseRules) -> dict[str, object]:
    census = visit.reader.get(Census, ONLY)
    return {"rules": rules, "census": census, "room": census and room_for(rules, census)}


@panel("moderate", 26, "panels/empty_world.html")
def empty_world(visit: Visit, _: object) -> bool | None:
    return None if visit.listed("characters", limit=1) or not visit.reader.rules.names.houses else True


@panel("character", 30, "panels/births.html")
def births(visit: Visit, person: Person) -> dict[str, object] | None:
    words = births_of(visit.reader, visit.reader.one(Character, person.id)) if person.sex == "F" else ""
    return {"wife": person, "words": words} if words else None


def _hers(visit: Visit, kind: type[R], woman: object) -> R | None:
    """For the woman whom the link names, or else the only one of the player's who has any."""
    text = str(woman or "")
    if text:
        return visit.reader.get(kind, int(text)) if text.isascii() and text.isdigit() and len(text) < 10 else None
    found = list(visit.reader.many(kind, (person.id for person in visit.own_characters)).values())
    return found[0] if len(found) == 1 else None


def _request(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    request = _hers(visit, BirthRequest, given.get("mother"))
    kept = ("standing", "father", "son_name", "daughter_name")
    return {"mother": request.id} | {name: getattr(request, name) for name in kept} if request else {}


def _plan(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    plan = _hers(visit, FamilyPlan, given.get("wife"))
    return {"wife": plan.id, "husband": plan.husband} | structs.asdict(plan.terms) if plan else {}


def _leave(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    leave = visit.reader.get(Leave, visit.viewer.member)
    return {"marriages": leave.matches, "births": leave.births} if leave else {}


STANDING.update(request_birth=_request, plan_family=_plan, leave_to_matchmaker=_leave)
