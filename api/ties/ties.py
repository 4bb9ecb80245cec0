"""Betrothals, wards and hostages: on the pages of both sides, and all together."""

from typing import Any

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.control import Party
from domain.dynasty.people import Character
from projections.dynasty.houses import House
from projections.dynasty.people import Person
from projections.reading.lookups import speaks_for

router = PageRouter()

ROWS = 50


def _ties(context: PageContext, **query: object) -> dict[str, Any]:
    return {name: context.listed(name, **query) for name in ("betrothals", "wardships")}


def _spoken_for(context: PageContext, ties: dict[str, Any], *also: int) -> set[int]:
    """Of those in these ties, the ones for whom the visitor may give their word."""
    reader = context.reader
    ids = [*(id for b in ties["betrothals"] for id in b.couple), *also]
    ids += [id for w in ties["wardships"] for id in (w.ward, w.guardian)]
    return {id for id in reader.many(Character, ids) if context.plays and speaks_for(reader, Party(id, "family"))}


@router.page("/ties")
def ties(context: PageContext) -> Response:
    ended = "ended" in context.query
    (betrothals, more), (wardships, further) = (
        context.paged(n, ROWS, ended=ended) for n in ("betrothals", "wardships")
    )
    found = {"betrothals": betrothals, "wardships": wardships}
    return context.render(
        "ties/ties.html", ties=found | {"own": _spoken_for(context, found)}, ended=ended, more=more or further
    )


def ties_of_character(context: PageContext, person: Person) -> dict[str, Any] | None:
    found = _ties(context, character=person.id)
    own = _spoken_for(context, found, person.id)
    offers = person.alive and person.id in own and not context.in_the_past
    return found | {"own": own, "person": person if offers else None} if offers or any(found.values()) else None


def ties_of_house(context: PageContext, house: House) -> dict[str, Any] | None:
    found = _ties(context, dynasty=house.id, ended=False)
    return found | {"own": _spoken_for(context, found), "person": None} if any(found.values()) else None
