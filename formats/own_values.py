"""A cell under one of the campaign's own fields, read alike in an import and in an update."""

from domain.custom_fields.own_fields import Holds
from formats.spreadsheets import cells
from formats.spreadsheets.decimals import Doubtful


def own_value(holds: Holds, typed: str) -> str | None:
    """Text is kept as it is. Anything else may be marked as empty, and a number spelt as spreadsheets spell it."""
    if holds == "text":
        return typed.replace("\r\n", "\n")
    if (line := cells.tidy(typed)).lower() in cells.NOTHING:
        return None
    return cells.amount(typed if isinstance(typed, Doubtful) else line) if holds == "number" else line
