"""Who holds whom, and what each side can do about it."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.control import plays
from domain.dynasty.people import Character
from domain.intrigue.captivity import Captive
from domain.intrigue.prison import PrisonBreak, chance_to_break_out
from projections.reading.lookups import acts_for

router = PageRouter()


def _held(context: PageContext) -> list[tuple[Captive, Character, Character]]:
    captives = context.reader.all(Captive)
    people = context.reader.many(Character, (id for held in captives for id in (held.id, held.captor)))
    return [(held, people[held.id], people[held.captor]) for held in captives]


@router.page("/captives")
def captives(context: PageContext) -> Response:
    reader = context.reader
    rows = [
        {
            "held": held,
            "captive": captive,
            "captor": captor,
            "chance": chance_to_break_out(reader.rules, captive).in_twenty,
            "tried": reader.get(PrisonBreak, held.id) == PrisonBreak(held.id, reader.year),
            "own": plays(context.viewer, captive),
            "holds": acts_for(context.reader, captor.id),
        }
        for held, captive, captor in _held(context)
    ]
    payer = next(iter(context.own_characters), None)
    return context.render("intrigue/captives.html", rows=rows, payer=payer.id if payer else None)


def captives_of_mine(context: PageContext, _: object) -> list[Captive] | None:
    me = context.viewer.member
    return [held for held, captive, captor in _held(context) if me and me in (captive.player, captor.player)] or None
