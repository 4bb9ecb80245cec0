"""The game's named tables, with their exact odds, and rolling them."""

import re
from typing import Any

from fastapi import Response

from api.web.routes import page
from api.web.slots import ASKS_FIRST, menu, panel
from api.web.templating import percent
from api.web.visit import Visit
from domain.fortunes.occasions import RollNamedTable
from domain.fortunes.tables import NamedTable
from projections.lists.houses import House
from projections.lists.people import Person

menu("more", 41, "Named tables", "/tables", lambda visit: bool(visit.reader.rules.named_tables))


@page("/tables")
def tables(visit: Visit) -> Response:
    typed = visit.query.get("modifier", "0").replace("−", "-").strip()
    bonus = int(typed) if re.fullmatch("[+-]?[0-9]{1,4}", typed) else 0
    return visit.render("game/tables.html", tables=visit.reader.rules.named_tables, bonus=bonus)


def _may_kill(visit: Visit, input: dict[str, Any]) -> str | None:
    with visit.court.ledger.state(visit.campaign) as state:
        dangers = RollNamedTable.parse(input).dangers(state)
    told = (
        f"{name} has a {percent(chance)} chance ({chance}) of dying by this roll." for name, chance in dangers.items()
    )
    return visit.reader.mask(" ".join(told)) or None


ASKS_FIRST[RollNamedTable.NAME] = _may_kill


def _on_offer(visit: Visit, kind: str, player: int | None) -> list[NamedTable] | None:
    own = player is not None and player == visit.viewer.member
    tables = visit.reader.rules.named_tables if visit.may("roll_named_table") else ()
    return [t for t in tables if t.rolls_for == kind and (visit.viewer.moderates or (own and t.players))] or None


@panel("character", 330, "panels/named_tables.html")
def for_a_character(visit: Visit, person: Person) -> dict[str, object] | None:
    tables = _on_offer(visit, "character", person.player) if person.alive else None
    return {"tables": tables, "fixed": {"character": person.id}} if tables else None


@panel("dynasty", 330, "panels/named_tables.html")
def for_a_house(visit: Visit, house: House) -> dict[str, object] | None:
    tables = _on_offer(visit, "house", house.player) if house.seat != "extinct" else None
    return {"tables": tables, "fixed": {"dynasty": house.id}} if tables else None
