"""The game's named tables, with their exact odds, and rolling them."""

import re

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.tables.costs import cost_in_words, own_cost
from domain.realm.territories import Territory
from domain.tables.asking import FIELDS
from domain.tables.delays import DelayedRoll
from domain.tables.secret_rolls import SecretTableRoll
from domain.tables.tables import Kind
from projections.dynasty.houses import House
from projections.dynasty.people import Person
from projections.reading import lookups

router = PageRouter()

MAX_SECRET_ROLLS = 50


@router.page("/tables")
def tables(context: PageContext) -> Response:
    typed = context.query.get("modifier", "0").replace("−", "-").strip()
    bonus = int(typed) if re.fullmatch("[+-]?[0-9]{1,4}", typed) else 0
    rules = context.reader.rules
    own = context.reader.all(SecretTableRoll)[::-1][:MAX_SECRET_ROLLS] if rules.secret_table_names else []
    costs = {table.key: own_cost(context.reader, table) for table in rules.named_tables}
    return context.render(
        "tables/tables.html", tables=rules.named_tables, bonus=bonus, secret_rolls=own, fields=FIELDS, costs=costs
    )


def _own(context: PageContext, kind: Kind) -> dict[str, int]:
    """The viewer's first character or their house, to fill a form in with."""
    first = next(iter(context.own_characters), None)
    id = first and {"character": first.id, "house": first.dynasty}.get(kind)
    return {FIELDS[kind]: id} if id else {}


def _panel(context: PageContext, kind: Kind, id: int, own: bool) -> dict[str, object] | None:
    """The tables that the viewer can roll for this, those that they can aim at it, and its delayed rolls."""
    reader, moderates = context.reader, context.moderates
    tables = reader.rules.named_tables if context.may("roll_named_table") else ()
    allowed = [table for table in tables if moderates or (table.players and table.runs_in(reader.year))]
    for_it = [table for table in allowed if table.rolls_for == kind and (own or moderates)]
    target = {f"target_{FIELDS[kind]}": id}
    at_it = (table for table in allowed if table.target == kind and not (own and table.rolls_for == kind))
    aimed = []
    for table in at_it:
        roller = _own(context, table.rolls_for)
        aimed.append((table, roller | target, cost_in_words(reader, table, roller.get(FIELDS[table.rolls_for]))))
    delayed = reader.owned(DelayedRoll, id) if any(table.delay for table in reader.rules.named_tables) else []
    waiting = [each for each in delayed if each.rolls_for == kind]
    panel = {"tables": for_it, "aimed": aimed, "waiting": waiting}
    costs = {table.key: cost_in_words(reader, table, id) for table in for_it}
    return {**panel, "costs": costs, "fixed": {FIELDS[kind]: id}} if any(panel.values()) else None


def _plays(context: PageContext, player: int | None) -> bool:
    return player is not None and player == context.viewer.member


def for_a_character(context: PageContext, person: Person) -> dict[str, object] | None:
    return _panel(context, "character", person.id, _plays(context, person.player)) if person.alive else None


def for_a_house(context: PageContext, house: House) -> dict[str, object] | None:
    return _panel(context, "house", house.id, _plays(context, house.player)) if house.seat != "extinct" else None


def for_a_territory(context: PageContext, id: int) -> dict[str, object] | None:
    if not any("territory" in (table.rolls_for, table.target) for table in context.reader.rules.named_tables):
        return None
    holder = context.reader.one(Territory, id).holder
    return _panel(context, "territory", id, bool(holder and lookups.acts_for(context.reader, holder)))
