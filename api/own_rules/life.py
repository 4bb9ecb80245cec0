"""The form for the tables of old age, childhood, birth and matches, and how the rules page shows them."""

from typing import Any

from fastapi import Response

from api.pages.game import current_rules, edit_part
from api.web.game_parts import form_of, shown, typed_rows
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.own_rules.replacing import OwnTables
from domain.yearly_tables.tables import YearlyTable

router = PageRouter()

ABOUT = (
    "Birth and old age",
    "Death comes on a row's chance or less, which can rise by one every few years. To remove a row, empty it.",
)


def _with_effects_stated(rules: HouseRules, tables: dict[str, Any]) -> dict[str, Any]:
    """A form cannot send an empty list. It sends “none”, or nothing for a row that is harmless today."""
    harmless = {row.outcome for table in rules.tables.birth for row in table.rows if not (row.effects or row.then)}
    for row in (row for table in tables.get("birth", ()) for row in table.get("rows", ())):
        if "effects" in row or row.get("outcome") in harmless:
            row["effects"] = [effect for effect in row.get("effects", ()) if effect != "none"]
    return tables


@router.page("/game/life", role="moderator")
@router.page("/game/life", "POST", role="moderator", limit=1_000_000)
def birth_and_old_age(context: PageContext) -> Response:
    rules = current_rules(context)
    current = {"tables": shown("tables", rules.tables)}
    if context.request.method == "GET":
        return edit_part(context, OwnTables, "tables", ABOUT, current)
    typed = typed_rows(form_of(OwnTables, "tables"), context.form).get("tables", {})
    return edit_part(context, OwnTables, "tables", ABOUT, current, {"tables": _with_effects_stated(rules, typed)})


def own_tables(context: PageContext, rules: HouseRules) -> dict[str, object]:
    return {"birth": rules.tables.birth, "yearly": context.reader.all(YearlyTable)}
