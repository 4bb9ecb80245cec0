"""The one list of subjects. Each has a folder of the same name in every layer that it needs.

Shared code loops over what the subjects declare. It imports only the four that every campaign is built on:
`campaign`, `dynasty`, `game_file` and `moderation`. Shared code in `formats` may also import `custom_fields`, whose
values are columns of a roster, and `world_import`, which has the actions that every import takes.

A subject declares its part of a layer as `SUBJECT` in `LAYER/NAME/subject.py`:

- In `domain`, `projections`, `application` and `api`, it is that layer's `Subject`.
- In `workers`, it is a tuple of `Duty` values. `workers/custom_fields` has an example.
- In `cli`, it is a `Typer` with the subject's commands. `cli/geography` has an example.
- In `formats`, it adds columns to the People sheet, as `formats/titles` does, or a kind of file that is no roster, as
  `formats/geography` does.

To remove a subject that no other imports, delete its folders and its lines in this file, `domain/campaign/order.py`,
`pyproject.toml` and the games that switch it on. Campaigns that were opened before then no longer load, because their
logs hold that subject's rules.
"""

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
