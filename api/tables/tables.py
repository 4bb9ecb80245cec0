"""The game's named tables, with their exact odds, and rolling them."""

import re

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.tables.tables import NamedTable
from projections.dynasty.houses import House
from projections.dynasty.people import Person

router = PageRouter()


@router.page("/tables")
def tables(context: PageContext) -> Response:
    typed = context.query.get("modifier", "0").replace("−", "-").strip()
    bonus = int(typed) if re.fullmatch("[+-]?[0-9]{1,4}", typed) else 0
    return context.render("tables/tables.html", tables=context.reader.rules.named_tables, bonus=bonus)


def _on_offer(context: PageContext, kind: str, player: int | None) -> list[NamedTable] | None:
    own = player is not None and player == context.viewer.member
    tables = context.reader.rules.named_tables if context.may("roll_named_table") else ()
    return [t for t in tables if t.rolls_for == kind and (context.viewer.moderates or (own and t.players))] or None


def for_a_character(context: PageContext, person: Person) -> dict[str, object] | None:
    tables = _on_offer(context, "character", person.player) if person.alive else None
    return {"tables": tables, "fixed": {"character": person.id}} if tables else None


def for_a_house(context: PageContext, house: House) -> dict[str, object] | None:
    tables = _on_offer(context, "house", house.player) if house.seat != "extinct" else None
    return {"tables": tables, "fixed": {"dynasty": house.id}} if tables else None
