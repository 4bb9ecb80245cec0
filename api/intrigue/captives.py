"""Who holds whom, and what each side can do about it."""

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu, panel
from api.web.visit import Visit
from domain.dynasty.control import plays
from domain.dynasty.people import Character
from domain.intrigue.captivity import Captive
from domain.intrigue.prison import PrisonBreak, chance_to_break_out
from projections.lookups import acts_for

menu("more", 230, "Captives", "/captives")


def _held(visit: Visit) -> list[tuple[Captive, Character, Character]]:
    captives = visit.reader.all(Captive)
    people = visit.reader.many(Character, (id for held in captives for id in (held.id, held.captor)))
    return [(held, people[held.id], people[held.captor]) for held in captives]


@page("/captives")
def captives(visit: Visit) -> Response:
    reader = visit.reader
    rows = [
        {
            "held": held,
            "captive": captive,
            "captor": captor,
            "chance": chance_to_break_out(reader.rules, captive).in_twenty,
            "tried": reader.get(PrisonBreak, held.id) == PrisonBreak(held.id, reader.year),
            "own": plays(visit.viewer, captive),
            "holds": acts_for(visit.reader, captor.id),
        }
        for held, captive, captor in _held(visit)
    ]
    payer = next(iter(visit.own_characters), None)
    return visit.render("intrigue/captives.html", rows=rows, payer=payer.id if payer else None)


@panel("my_house", 220, "panels/captives.html")
def captives_of_mine(visit: Visit, _: object) -> list[Captive] | None:
    me = visit.viewer.member
    return [held for held, captive, captor in _held(visit) if me and me in (captive.player, captor.player)] or None
