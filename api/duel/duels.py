"""Duels, and the page on which one is fought."""

from fastapi import Response

from api.web.routes import page
from api.web.slots import LINKS, NEXT_STEPS, menu, panel
from api.web.visit import Visit
from domain.core.dice import total_of
from domain.duel.duels import Duel
from domain.dynasty.control import plays
from domain.dynasty.people import Character
from projections.lists.people import Person
from projections.lists.rolls import roll_numbered

LINKS[Duel.KIND] = "/duels/{id}"
NEXT_STEPS["challenge"] = Duel.KIND
menu("more", 210, "Duels", "/duels")


@page("/duels")
def duels(visit: Visit) -> Response:
    found, more = visit.paged("duels", descending=True)
    return visit.render("intrigue/duels.html", duels=found, more=more, mine=visit.own_characters)


@page("/duels/{id:number}")
def duel(visit: Visit, id: int) -> Response:
    duel = visit.reader.one(Duel, id)
    people = [visit.reader.one(Character, id) for id in duel.pair]
    own = [person.id for person in people if person.player and person.player == visit.viewer.member]
    return visit.render(
        "intrigue/duel.html",
        duel=duel,
        people=people,
        total_of=total_of,
        last_round=roll_numbered(visit.reader, duel.rounds[-1].roll).played_in if duel.rounds else None,
        # A moderator who plays one of the two is here as a player.
        speaks_for=own or [person.id for person in people if plays(visit.viewer, person)],
    )


@panel("character", 210, "panels/duels.html")
def duels_of(visit: Visit, person: Person) -> list[Duel] | None:
    return visit.listed("duels", fighter=person.id, descending=True, limit=10) or None
