"""The one list of subjects. Each has a folder of the same name in every layer that it needs."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

# Menus, panels, notices and sheets come in this order.
SUBJECTS = (
    "campaign",
    "dynasty",
    "lifecycle",
    "lore",
    "kinship",
    "ties",
    "realm",
    "titles",
    "history",
    "economy",
    "geography",
    "war",
    "orders",
    "scouting",
    "requests",
    "tourneys",
    "intrigue",
    "duel",
    "checks",
    "world",
    "violet_flower",
    "custom_fields",
    "formulas",
    "tables",
    "contests",
    "yearly_tables",
    "outlook",
    "rolls",
    "disputes",
    "character_rulings",
    "year_undo",
    "moderation",
    "own_rules",
    "game_file",
    "world_import",
)

# The log stores house rules, and the skills of built-in rolls, in these orders, so they must never change.
# A subject that is not listed here comes after those that are.
ORDER_OF_STORED_RULES = (
    "dynasty",
    "lifecycle",
    "realm",
    "titles",
    "ties",
    "intrigue",
    "duel",
    "checks",
    "world",
    "violet_flower",
    "geography",
    "war",
    "tourneys",
    "tables",
    "formulas",
    "economy",
    "contests",
)
ORDER_OF_STORED_ROLL_SKILLS = (
    "lifecycle",
    "intrigue",
    "duel",
    "tourneys",
    "checks",
)
# A workbook's sheets are entered in this order, and old logs depend on it. Other sheets follow, by subject.
ORDER_OF_STORED_SHEETS = (
    *("game", "houses", "marriages", "territories", "grants", "titles", "past_holders", "fealty", "balances"),
    *("items", "captives", "betrothals", "wards", "places", "routes", "levies", "wars", "wounds"),
    *("armies", "sieges", "battles", "battle_modifiers", "fields", "values"),
)


@cache
def part_in(layer: str, name: str) -> Any:
    """What a subject declares for a layer, as `SUBJECT` in `LAYER/NAME/subject.py`, or None if it has no such file."""
    folder = find_spec(f"{layer}.{name}")
    if folder and folder.submodule_search_locations and find_spec(f"{folder.name}.subject"):
        return import_module(f"{folder.name}.subject").SUBJECT
    return None


@cache
def parts_in(layer: str) -> dict[str, Any]:
    """What each subject declares for a layer. It is loaded on first use."""
    return {name: part for name in SUBJECTS if (part := part_in(layer, name)) is not None}
