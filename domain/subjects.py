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
    "ties",
    "realm",
    "titles",
    "geography",
    "war",
    "tourneys",
    "intrigue",
    "duel",
    "checks",
    "world",
    "violet_flower",
    "custom_fields",
    "tables",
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


@cache
def parts_in(layer: str) -> dict[str, Any]:
    """What each subject declares for a layer, as `SUBJECT` in `LAYER/NAME/subject.py`. It is loaded on first use."""
    packages = {name: f"{layer}.{name}" for name in SUBJECTS}
    found = (name for name, package in packages.items() if find_spec(package) and find_spec(f"{package}.subject"))
    return {name: import_module(f"{packages[name]}.subject").SUBJECT for name in found}
