"""Duels, and the page on which one is fought."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.dice import total_of
from domain.duel.duels import Duel
from domain.dynasty.control import plays
from domain.dynasty.people import Character
from projections.dynasty.people import Person
from projections.reading.rolls import roll_numbered

router = PageRouter()


@router.page("/duels")
def duels(context: PageContext) -> Response:
    found, more = context.paged("duels", descending=True)
    return context.render("duel/duels.html", duels=found, more=more, mine=context.own_characters)


@router.page("/duels/{id:number}")
def duel(context: PageContext, id: int) -> Response:
    duel = context.reader.one(Duel, id)
    people = [context.reader.one(Character, id) for id in duel.pair]
    own = [person.id for person in people if person.player and person.player == context.viewer.member]
    return context.render(
        "duel/duel.html",
        duel=duel,
        people=people,
        total_of=total_of,
        last_round=roll_numbered(context.reader, duel.rounds[-1].roll).played_in if duel.rounds else None,
        # A moderator who plays one of the two is here as a player.
        speaks_for=own or [person.id for person in people if plays(context.viewer, person)],
    )


def duels_of(context: PageContext, person: Person) -> list[Duel] | None:
    return context.listed("duels", fighter=person.id, descending=True, limit=10) or None
