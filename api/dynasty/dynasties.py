"""A house, and family trees."""

from itertools import islice
from typing import Any

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from api.web.templating import HEADERS, render_text
from domain.dynasty.laws import LAWS
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regnal_numbers import regnal_names
from domain.dynasty.succession import Reign
from projections.dynasty.family_tree import Family, by_generation
from projections.dynasty.houses import heirs_of, summarised
from projections.dynasty.tree_layout import CARD_WIDTH, PARTNER_ROW, PERSON_ROW, lay_out
from projections.dynasty.tree_plates import Plate, in_plates
from projections.reading.chronicle import latest_year_first

router = PageRouter()

HEIRS_SHOWN = 10
# A larger family opens without the lines that have died out.
SMALL_FAMILY = 40


def _marks(context: PageContext, house: Dynasty | None) -> dict[str, Any]:
    rulers = {reign.ruler for reign in context.reader.owned(Reign, house.id)} if house else set()
    heir = next(heirs_of(context.reader, house), None) if house else None
    sizes = {"width": CARD_WIDTH, "person": PERSON_ROW, "partner": PARTNER_ROW}
    return {"head": house and house.head, "heir": heir and heir.id, "rulers": rulers, "size": sizes}


def _drawn(
    context: PageContext, family: Family, roots: list[Character], house: Dynasty | None, name: str
) -> dict[str, Any]:
    marks, living = _marks(context, house), [person.id for person in family.blood.values() if person.alive]
    whole = context.query.get("lines", "all" if len(family.blood) <= SMALL_FAMILY else "living") == "all" or not living
    always = family.leading_to([id for id in (marks["head"], marks["heir"]) if id])
    forest = family.tree(roots, None if whole else family.leading_to([*living, *marks["rulers"]]), always)
    return {"picture": lay_out(forest), "generations": by_generation(forest), "whole": whole, "name": name, **marks}


def plates_of(context: PageContext, house: Dynasty) -> list[tuple[Plate, dict[str, Any]]]:
    """The house's whole tree, in parts that each fit a printed page."""
    family, marks = Family.of_house(context.reader, house.id), _marks(context, house)
    plates = in_plates(family.tree(family.founders(), None, set()))
    return [(each, {"picture": lay_out(each.roots), "name": each.roots[0].person.name, **marks}) for each in plates]


def _of_house(context: PageContext, house: Dynasty) -> dict[str, Any]:
    family = Family.of_house(context.reader, house.id)
    return _drawn(context, family, family.founders(), house, context.title(Dynasty.KIND, house.id))


def _from_ancestor(context: PageContext, root: Character) -> dict[str, Any]:
    house = context.reader.get(Dynasty, root.dynasty)
    return _drawn(context, Family.from_ancestor(context.reader, root), [root], house, f"Descendants of {root.name}")


def _as_file(context: PageContext, tree: dict[str, Any], name: str) -> Response:
    svg = render_text("dynasty/tree.svg.html", v=context, tree=tree, standalone=True)
    headers = HEADERS | {"Content-Disposition": f'attachment; filename="{context.campaign}-{name}.svg"'}
    return Response(svg.strip(), headers=headers, media_type="image/svg+xml")


@router.page("/dynasties/{id:number}")
def dynasty(context: PageContext, id: int) -> Response:
    reader = context.reader
    (house,) = summarised(reader, [reader.one(Dynasty, id)])
    tree, reigns = _of_house(context, house), reader.owned(Reign, id)
    rulers = reader.many(Character, (reign.ruler for reign in reigns))
    history, more = context.paged("chronicle", 30, dynasty=id, until=reader.year, descending=True)
    history = latest_year_first(history)
    return context.render(
        "dynasty/dynasty.html",
        house=house,
        law=LAWS[house.law],
        tree=tree,
        heirs=list(islice(heirs_of(reader, house), HEIRS_SHOWN)),
        reigns=reigns,
        rulers=rulers,
        styles=regnal_names((rulers[reign.ruler], None) for reign in reigns),
        history=history,
        more=more,
        own=context.viewer.moderates or (house.player is not None and house.player == context.viewer.member),
    )


@router.page("/dynasties/{id:number}/tree.svg")
def house_tree_file(context: PageContext, id: int) -> Response:
    return _as_file(context, _of_house(context, context.reader.one(Dynasty, id)), f"house-{id}")


@router.page("/characters/{id:number}/tree")
def descendants(context: PageContext, id: int) -> Response:
    root = context.reader.one(Character, id)
    parents = context.reader.many(Character, root.parents).values()
    return context.render("dynasty/descendants.html", root=root, parents=parents, tree=_from_ancestor(context, root))


@router.page("/characters/{id:number}/tree.svg")
def descendants_file(context: PageContext, id: int) -> Response:
    return _as_file(context, _from_ancestor(context, context.reader.one(Character, id)), f"descendants-{id}")
