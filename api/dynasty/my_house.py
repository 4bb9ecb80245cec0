"""A player's own page: their people, what waits on them, and the forms that they use most."""

from typing import Any, NamedTuple

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu
from api.web.standing import STANDING
from api.web.visit import Visit
from court.forecasts import births_of
from court.notices.gathering import awaiting_me
from domain.core.fields import MAX_ID
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.conception import BirthRequest, bar_to_birth
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Leave
from domain.realm.treasury import Treasury
from projections.lists.offers import offers_made
from projections.lists.people import described
from projections.lists.players import houses_of
from projections.lists.successors import bereavement_of

menu("main", 40, "My house", "/my-house", lambda visit: visit.plays and visit.viewer.member)

PEOPLE_SHOWN = 100


@page("/my-house", role="player")
def my_house(visit: Visit) -> Response:
    if visit.in_the_past:
        return visit.redirect("/my-house", year=None)
    reader, me = visit.reader, visit.viewer.member or 0
    mine = described(reader, visit.own_characters)
    mine.sort(key=lambda person: (person.role != "main", -(person.age or 0), person.id))
    ids, first = {person.id for person in mine}, (visit.page - 1) * PEOPLE_SHOWN
    return visit.render(
        "my_house.html",
        mine=mine,
        ids=ids,
        shown={person.id: person for person in mine[first : first + PEOPLE_SHOWN]},
        more=len(mine) > first + PEOPLE_SHOWN,
        houses=[house for house in visit.listed("dynasties", limit=MAX_ID) if house.player == me],
        bereavement=bereavement_of(reader, me),
        # The page has a form of its own for carrying on, and a link to itself would be no use.
        awaiting=[n for n in awaiting_me(visit.court, reader) if [a.path for a in n.answers] != ["/my-house"]],
        own_offers=offers_made(reader),
        mothers=_mothers(visit) if visit.has("lifecycle") else [],
        leave=reader.get(Leave, me),
        purses={id: purse.balance for id, purse in reader.many(Treasury, ids).items() if purse.balance},
    )


class Mother(NamedTuple):
    woman: Character
    husband: Character | None
    words: str
    request: BirthRequest | None
    plan: FamilyPlan | None


def _mothers(visit: Visit) -> list[Mother]:
    """The player's women and their men's wives, who could bear a child next turn."""
    reader, own = visit.reader, visit.own_characters
    people = {p.id: p for p in own} | reader.many(Character, (id for person in own for id in person.spouses))
    women = [woman for woman in people.values() if not bar_to_birth(reader.rules, woman, reader.year + 1)]
    requests, plans = (reader.many(BirthRequest, people), reader.many(FamilyPlan, people))
    return [
        Mother(
            woman,
            next((people[id] for id in woman.spouses if id in people and people[id].sex == "M"), None),
            births_of(reader, woman) if woman.spouses or woman.id in requests else "",
            requests.get(woman.id),
            plans.get(woman.id),
        )
        for woman in women
    ]


def _name_lists(visit: Visit, given: dict[str, Any]) -> dict[str, Any]:
    """Of the house that the link names, or else of the player's own."""
    named = str(given.get("dynasty", ""))
    if named.isascii() and named.isdigit() and len(named) < 10:
        house = visit.reader.get(Dynasty, int(named))
    else:
        house = None if named else next(iter(houses_of(visit.reader, visit.viewer.member or 0)), None)
    return {"dynasty": house.id, "sons": house.sons_names, "daughters": house.daughters_names} if house else {}


STANDING["set_name_lists"] = _name_lists
