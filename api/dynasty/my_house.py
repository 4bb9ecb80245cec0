"""A player's own page: their people, what waits on them, and the forms that they use most."""

from typing import NamedTuple

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.campaign.forecasts import births_of
from application.notices.gathering import awaiting_me, inbox_of
from domain.dynasty.people import Character
from domain.lifecycle.conception import BirthRequest, bar_to_birth
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Leave
from domain.realm.treasury import Treasury
from projections.dynasty.offers import offers_made
from projections.dynasty.people import described
from projections.dynasty.players import houses_played_by
from projections.dynasty.successors import bereavement_of

router = PageRouter()

PEOPLE_SHOWN = 100


@router.page("/my-house", role="player")
def my_house(context: PageContext) -> Response:
    if context.in_the_past:
        return context.redirect("/my-house", year=None)
    reader, me = context.reader, context.viewer.member or 0
    mine = described(reader, context.own_characters)
    mine.sort(key=lambda person: (person.role != "main", -(person.age or 0), person.id))
    ids, first = {person.id for person in mine}, (context.page - 1) * PEOPLE_SHOWN
    return context.render(
        "dynasty/my_house.html",
        mine=mine,
        ids=ids,
        shown={person.id: person for person in mine[first : first + PEOPLE_SHOWN]},
        more=len(mine) > first + PEOPLE_SHOWN,
        houses=houses_played_by(reader, me),
        bereavement=bereavement_of(reader, me),
        # The page has a form of its own for carrying on, and a link to itself would be no use.
        awaiting=[n for n in context.with_reader(awaiting_me) if [a.path for a in n.answers] != ["/my-house"]],
        inbox=len(context.with_reader(inbox_of)),
        own_offers=offers_made(reader),
        mothers=_mothers(context) if context.has("lifecycle") else [],
        leave=reader.get(Leave, me),
        purses={id: purse.balance for id, purse in reader.many(Treasury, ids).items() if purse.balance},
    )


class Mother(NamedTuple):
    woman: Character
    husband: Character | None
    words: str
    request: BirthRequest | None
    plan: FamilyPlan | None


def _mothers(context: PageContext) -> list[Mother]:
    """The player's women and their men's wives, who could bear a child next turn."""
    reader, own = context.reader, context.own_characters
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
