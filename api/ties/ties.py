"""Betrothals, wards and hostages: on the pages of both sides, and all together."""

from typing import Any

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu, panel
from api.web.visit import Visit
from domain.dynasty.control import Party
from domain.dynasty.people import Character
from projections.lists.houses import House
from projections.lists.people import Person
from projections.lookups import speaks_for

menu("more", 16, "Betrothals and wards", "/ties")

ROWS = 50


def _ties(visit: Visit, **query: object) -> dict[str, Any]:
    return {name: visit.listed(name, **query) for name in ("betrothals", "wardships")}


def _spoken_for(visit: Visit, ties: dict[str, Any], *also: int) -> set[int]:
    """Of those in these ties, the ones for whom the visitor may give their word."""
    reader = visit.reader
    ids = [*(id for b in ties["betrothals"] for id in b.couple), *also]
    ids += [id for w in ties["wardships"] for id in (w.ward, w.guardian)]
    return {id for id in reader.many(Character, ids) if visit.plays and speaks_for(reader, Party(id, "family"))}


@page("/ties")
def ties(visit: Visit) -> Response:
    ended = "ended" in visit.query
    (betrothals, more), (wardships, further) = (visit.paged(n, ROWS, ended=ended) for n in ("betrothals", "wardships"))
    found = {"betrothals": betrothals, "wardships": wardships}
    return visit.render(
        "titles/ties.html", ties=found | {"own": _spoken_for(visit, found)}, ended=ended, more=more or further
    )


@panel("character", 25, "titles/ties_panel.html")
def ties_of_character(visit: Visit, person: Person) -> dict[str, Any] | None:
    found = _ties(visit, character=person.id)
    own = _spoken_for(visit, found, person.id)
    offers = person.alive and person.id in own and not visit.in_the_past
    return found | {"own": own, "person": person if offers else None} if offers or any(found.values()) else None


@panel("dynasty", 25, "titles/ties_panel.html")
def ties_of_house(visit: Visit, house: House) -> dict[str, Any] | None:
    found = _ties(visit, dynasty=house.id, ended=False)
    return found | {"own": _spoken_for(visit, found), "person": None} if any(found.values()) else None
