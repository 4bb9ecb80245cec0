"""A house, and family trees."""

from itertools import islice
from typing import Any

from fastapi import Response

from api.web.routes import page
from api.web.slots import LINKS
from api.web.templating import HEADERS, environment
from api.web.visit import Visit
from domain.dynasty.laws import LAWS
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regnal_numbers import regnal_names
from domain.dynasty.succession import Reign
from projections.family_tree import Family
from projections.fortunes import members_by_year, treasury_by_year
from projections.lists.chronicle import latest_year_first
from projections.lists.houses import heirs_of, summarised
from projections.tree_layout import CARD_WIDTH, PARTNER_ROW, PERSON_ROW, lay_out

LINKS[Dynasty.KIND] = "/dynasties/{id}"

HEIRS_SHOWN = 10
# A larger family opens without the lines that have died out.
SMALL_FAMILY = 40


def _drawn(visit: Visit, family: Family, roots: list[Character], house: Dynasty | None, name: str) -> dict[str, Any]:
    rulers = {reign.ruler for reign in visit.reader.owned(Reign, house.id)} if house else set()
    heir = next(heirs_of(visit.reader, house), None) if house else None
    head, living = house and house.head, [person.id for person in family.blood.values() if person.alive]
    whole = visit.query.get("lines", "all" if len(family.blood) <= SMALL_FAMILY else "living") == "all" or not living
    always = family.leading_to([id for id in (head, heir and heir.id) if isinstance(id, int)])
    forest = family.tree(roots, None if whole else family.leading_to([*living, *rulers]), always)
    sizes = {"width": CARD_WIDTH, "person": PERSON_ROW, "partner": PARTNER_ROW}
    marks = {"head": head, "heir": heir and heir.id, "rulers": rulers}
    return {"picture": lay_out(forest), "size": sizes, "whole": whole, "name": name, **marks}


def _of_house(visit: Visit, house: Dynasty) -> dict[str, Any]:
    family = Family.of_house(visit.reader, house.id)
    return _drawn(visit, family, family.founders(), house, f"{visit.reader.rules.words.said('House')} {house.name}")


def _from_ancestor(visit: Visit, root: Character) -> dict[str, Any]:
    house = visit.reader.get(Dynasty, root.dynasty)
    return _drawn(visit, Family.from_ancestor(visit.reader, root), [root], house, f"Descendants of {root.name}")


def _as_file(visit: Visit, tree: dict[str, Any], name: str) -> Response:
    svg = environment.get_template("tree.svg.html").render(v=visit, tree=tree, standalone=True)
    headers = HEADERS | {"Content-Disposition": f'attachment; filename="{visit.campaign}-{name}.svg"'}
    return Response(svg.strip(), headers=headers, media_type="image/svg+xml")


@page("/dynasties/{id:number}")
def dynasty(visit: Visit, id: int) -> Response:
    reader = visit.reader
    (house,) = summarised(reader, [reader.one(Dynasty, id)])
    tree, reigns = _of_house(visit, house), reader.owned(Reign, id)
    rulers = reader.many(Character, (reign.ruler for reign in reigns))
    history, more = visit.paged("chronicle", 30, dynasty=id, until=reader.year, descending=True)
    history = latest_year_first(history)
    return visit.render(
        "dynasty.html",
        house=house,
        law=LAWS[house.law],
        tree=tree,
        heirs=list(islice(heirs_of(reader, house), HEIRS_SHOWN)),
        reigns=reigns,
        rulers=rulers,
        styles=regnal_names((rulers[reign.ruler], None) for reign in reigns),
        lands=visit.listed("territories", dynasty=id),
        members=members_by_year(reader, id),
        treasury=treasury_by_year(reader, id),
        history=history,
        more=more,
        own=visit.viewer.moderates or (house.player is not None and house.player == visit.viewer.member),
    )


@page("/dynasties/{id:number}/tree.svg")
def house_tree_file(visit: Visit, id: int) -> Response:
    return _as_file(visit, _of_house(visit, visit.reader.one(Dynasty, id)), f"house-{id}")


@page("/characters/{id:number}/tree")
def descendants(visit: Visit, id: int) -> Response:
    root = visit.reader.one(Character, id)
    parents = visit.reader.many(Character, root.parents).values()
    return visit.render("descendants.html", root=root, parents=parents, tree=_from_ancestor(visit, root))


@page("/characters/{id:number}/tree.svg")
def descendants_file(visit: Visit, id: int) -> Response:
    return _as_file(visit, _from_ancestor(visit, visit.reader.one(Character, id)), f"descendants-{id}")
