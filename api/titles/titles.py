"""Titles, the realm's picture, and what characters' and houses' pages say of them."""

from itertools import islice
from typing import Any

from fastapi import Response

from api.history.accessions import accession_page
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.dynasty.control import plays
from domain.dynasty.laws import LAWS
from domain.dynasty.people import Character, Dynasty
from domain.titles.titles import Tenure, Title
from projections.dynasty.houses import House
from projections.dynasty.people import Person
from projections.reading import lookups
from projections.titles.claims import Claim, claims_of, claims_to
from projections.titles.explaining import accession_to
from projections.titles.lists import viewed
from projections.titles.realm_tree import realm_tree

router = PageRouter()

ROWS = 100
PICTURE_ROWS = 300


def _plays(context: PageContext, id: int | None) -> bool:
    person = context.reader.get(Character, id)
    return person is not None and plays(context.viewer, person)


@router.page("/titles")
def titles(context: PageContext) -> Response:
    found, more = context.paged("titles", ROWS)
    return context.render("titles/titles.html", titles=found, more=more)


@router.page("/realm")
def realm(context: PageContext) -> Response:
    start = (context.page - 1) * PICTURE_ROWS
    nodes = list(islice(realm_tree(context.reader), start, start + PICTURE_ROWS + 1))
    heads = context.reader.many(Character, (node.house.head for node in nodes if node.house))
    more = len(nodes) > PICTURE_ROWS
    return context.render("titles/realm.html", nodes=nodes[:PICTURE_ROWS], start=start, heads=heads, more=more)


@router.page("/titles/{id:number}")
def title(context: PageContext, id: int) -> Response:
    reader = context.reader
    (held,) = viewed(reader, [reader.one(Title, id)])
    holders, more = context.paged("title_holders", ROWS, title=id)
    house, superior = reader.get(Dynasty, held.dynasty), reader.get(Title, held.under)
    law = house.law if house else held.law if held.passes == "law" else None
    patron, claims = superior.holder if superior else None, claims_to(reader, id)
    return context.render(
        "titles/title.html",
        held=held,
        first_year=lookups.first_year(reader, Title, id),
        holders=holders,
        more=more,
        people=reader.many(Character, (each.holder for each in holders)),
        law=law and (law, LAWS[law]),
        claims=claims,
        claimants=reader.many(Character, (claim.character for claim in claims)),
        sworn=context.listed("fealty", title=id, limit=PICTURE_ROWS),
        lesser=context.listed("titles", under=id),
        own=_plays(context, held.holder),
        in_gift=_plays(context, patron) and (held.passes == "appointment" or not held.holder),
    )


@router.page("/title_holders/{id:number}")
def accession(context: PageContext, id: int) -> Response:
    tenure = context.reader.one(Tenure, id)
    return accession_page(context, accession_to(context.reader, tenure), Title.KIND, tenure.title_id)


def claims_of_character(context: PageContext, person: Person) -> list[Claim] | None:
    return claims_of(context.reader, person.id) or None


def titles_of_character(context: PageContext, person: Person) -> dict[str, Any] | None:
    held, house = context.listed("title_holders", character=person.id), context.reader.get(Dynasty, person.dynasty)
    present = person.alive and not context.in_the_past
    own = present and plays(context.viewer, person)
    directs = present and house is not None and (context.viewer.moderates or _plays(context, house.head))
    if not (held or person.barred or own or directs):
        return None
    return {"person": person, "held": held, "own": own, "directs": directs, "head": house and house.head == person.id}


def titles_of_house(context: PageContext, house: House) -> dict[str, Any] | None:
    own = context.viewer.moderates or (house.player is not None and house.player == context.viewer.member)
    shown = {
        "titles": context.listed("titles", dynasty=house.id),
        "oaths": context.listed("fealty", dynasty=house.id),
        "sworn": context.listed("fealty", liege=house.id),
        "branches": [branch for branch in context.reader.all(Dynasty) if branch.cadet_of == house.id],
        "own": own and house.seat != "extinct" and not context.in_the_past,
    }
    return shown | {"house": house} if house.cadet_of or any(shown.values()) else None
