"""Titles, the realm's picture, and what characters' and houses' pages say of them."""

from itertools import islice
from typing import Any

from fastapi import Response

from api.web.routes import page
from api.web.slots import LINKS, menu, panel
from api.web.visit import Visit
from domain.dynasty.control import plays
from domain.dynasty.laws import LAWS
from domain.dynasty.people import Character, Dynasty
from domain.titles.titles import Title
from projections import lookups
from projections.lists.houses import House
from projections.lists.people import Person
from projections.lists.titles import heirs_to, viewed
from projections.realm_tree import realm_tree

LINKS[Title.KIND] = "/titles/{id}"
menu("more", 8, "The realm", "/realm")
menu("more", 9, "Titles", "/titles")

ROWS = 100
PICTURE_ROWS = 300
HEIRS_SHOWN = 8


def _plays(visit: Visit, id: int | None) -> bool:
    person = visit.reader.get(Character, id)
    return person is not None and plays(visit.viewer, person)


@page("/titles")
def titles(visit: Visit) -> Response:
    found, more = visit.paged("titles", ROWS)
    return visit.render("titles/titles.html", titles=found, more=more)


@page("/realm")
def realm(visit: Visit) -> Response:
    start = (visit.page - 1) * PICTURE_ROWS
    nodes = list(islice(realm_tree(visit.reader), start, start + PICTURE_ROWS + 1))
    heads = visit.reader.many(Character, (node.house.head for node in nodes if node.house))
    more = len(nodes) > PICTURE_ROWS
    return visit.render("titles/realm.html", nodes=nodes[:PICTURE_ROWS], start=start, heads=heads, more=more)


@page("/titles/{id:number}")
def title(visit: Visit, id: int) -> Response:
    reader = visit.reader
    (held,) = viewed(reader, [reader.one(Title, id)])
    holders, more = visit.paged("title_holders", ROWS, title=id)
    house, superior = reader.get(Dynasty, held.dynasty), reader.get(Title, held.under)
    law = house.law if house else held.law if held.passes == "law" else None
    patron = superior.holder if superior else None
    return visit.render(
        "titles/title.html",
        held=held,
        first_year=lookups.first_year(reader, Title, id),
        holders=holders,
        more=more,
        people=reader.many(Character, (each.holder for each in holders)),
        law=law and (law, LAWS[law]),
        heirs=list(islice(heirs_to(reader, held), HEIRS_SHOWN)),
        sworn=visit.listed("fealty", title=id, limit=PICTURE_ROWS),
        lesser=visit.listed("titles", under=id),
        own=_plays(visit, held.holder),
        in_gift=_plays(visit, patron) and (held.passes == "appointment" or not held.holder),
    )


@panel("character", 20, "titles/of_character.html")
def titles_of_character(visit: Visit, person: Person) -> dict[str, Any] | None:
    held, house = visit.listed("title_holders", character=person.id), visit.reader.get(Dynasty, person.dynasty)
    present = person.alive and not visit.in_the_past
    own = present and plays(visit.viewer, person)
    directs = present and house is not None and (visit.viewer.moderates or _plays(visit, house.head))
    if not (held or person.barred or own or directs):
        return None
    return {"person": person, "held": held, "own": own, "directs": directs, "head": house and house.head == person.id}


@panel("dynasty", 20, "titles/of_house.html")
def titles_of_house(visit: Visit, house: House) -> dict[str, Any] | None:
    own = visit.viewer.moderates or (house.player is not None and house.player == visit.viewer.member)
    shown = {
        "titles": visit.listed("titles", dynasty=house.id),
        "oaths": visit.listed("fealty", dynasty=house.id),
        "sworn": visit.listed("fealty", liege=house.id),
        "branches": [branch for branch in visit.reader.all(Dynasty) if branch.cadet_of == house.id],
        "own": own and house.seat != "extinct" and not visit.in_the_past,
    }
    return shown | {"house": house} if house.cadet_of or any(shown.values()) else None
