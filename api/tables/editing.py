"""Adding, changing and removing a named table."""

from dataclasses import asdict
from typing import Any

from fastapi import Response
from pydantic import TypeAdapter, ValidationError

from api.pages.game import current_rules, edit_part
from api.web.game_parts import typed_into
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.campaign.game import HouseRules
from domain.core.refusals import Missing
from domain.game_file.reading import parts_of
from domain.tables.tables import NamedTable

router = PageRouter()

A_TABLE = {"dice": "d6", "rows": [{"low": 1, "high": 3}, {"low": 4, "high": 6}]}


@router.page("/game/table", role="moderator")
@router.page("/game/table", "POST", role="moderator", limit=1_000_000)
def named_table(context: PageContext) -> Response:
    """Adds one, or with `?name=` changes or removes it."""
    rules = current_rules(context)
    old = rules.table_named(context.query.get("name", ""))
    if old is None and "name" in context.query and "_confirm" not in context.form:
        raise Missing("not_found", "This game has no such table.")
    about = (old.name if old else "A new table", "Traits, harvests and random events. To remove a row, empty it.")
    current = asdict(old) if old else A_TABLE
    if context.request.method == "GET":
        return edit_part(context, NamedTable, "table", about, current)
    typed, tables = typed_into(NamedTable, "table", context.form), list(parts_of(rules)["named_tables"])
    place = rules.named_tables.index(old) if old else len(tables)
    if "_confirm" in context.form and not old and _already_there(rules, typed):
        return context.redirect("/game")
    tables[place : place + 1] = [] if "_remove" in context.form else [typed]
    parts = {"named_tables": tables}
    return edit_part(context, NamedTable, "table", about, current, parts, f"named_tables.{place}.")


def _already_there(rules: HouseRules, typed: dict[str, Any]) -> bool:
    """The confirmation was sent twice."""
    try:
        return rules.table_named(str(typed.get("name"))) == TypeAdapter(NamedTable).validate_python(typed)
    except ValidationError:
        return False


def tables_in_game(context: PageContext, rules: HouseRules) -> tuple[NamedTable, ...]:
    return rules.named_tables
