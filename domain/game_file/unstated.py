"""What a game leaves unsaid, where its author probably meant to say something."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from domain.campaign.game import HouseRules
from domain.core.refusals import Problem
from domain.dynasty.skillset import key_of
from domain.lifecycle.tables import BirthRow
from domain.own_rules.replacing import UNSTATED_EFFECTS, needs_effects
from domain.tables.tables import Row

UNSTATED_DEATH = "A row's name has no effect. To kill, give it the effect dies. Otherwise give it the effect none."


def sounds_fatal(outcome: str) -> bool:
    return bool({"dies", "die", "died", "dead", "death", "killed", "slain"} & set(key_of(outcome).split("_")))


def _rows(tables: object, where: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Each row with its key. Whatever has the wrong shape is reported elsewhere."""
    for number, table in enumerate(tables if isinstance(tables, list) else ()):
        rows = table.get("rows") if isinstance(table, dict) else None
        for index, row in enumerate(rows if isinstance(rows, list) else ()):
            if isinstance(row, dict) and isinstance(row.get("outcome"), str) and not row.get("then"):
                yield f"{where}.{number}.rows.{index}", row


def unstated_effects(parts: Mapping[str, Any]) -> Iterator[Problem]:
    """A row's name does nothing by itself, so one that is called “mother dies” must say what it does."""
    tables = parts.get("tables")
    for where, row in _rows(tables.get("birth") if isinstance(tables, dict) else None, "tables.birth"):
        if "effects" not in row and needs_effects(row["outcome"]):
            yield Problem(where, UNSTATED_EFFECTS)
    for where, row in _rows(parts.get("named_tables"), "named_tables"):
        if "effect" not in row and sounds_fatal(row["outcome"]):
            yield Problem(where, UNSTATED_DEATH)


def keys_to_state(row: object) -> list[str]:
    """The keys that `unstated_effects` asks for. A written game must include them, even with their default values."""
    if isinstance(row, BirthRow):
        return [] if row.then else ["effects"]
    return ["effect"] if isinstance(row, Row) and sounds_fatal(row.outcome) else []


def unskilled_rolls(rules: HouseRules) -> list[str]:
    """The built-in rolls that none of the game's skills helps."""
    return [roll.name for roll in fields(rules.roll_skills) if rules.skills and not rules.skill_for(roll.name)]


def unskilled_in_words(rules: HouseRules) -> str:
    """Empty if there are no such rolls."""
    rolls = ", ".join(roll.replace("_", " ") for roll in unskilled_rolls(rules))
    return rolls and f"No skill helps these rolls: {rolls}. A game file gives each a skill under [roll_skills]."
