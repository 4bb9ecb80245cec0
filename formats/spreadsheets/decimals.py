"""Whether `1.200` is a little over one or twelve hundred. Only the rest of its column can tell."""

import re
from collections.abc import Iterable

# A number that reads one way with a decimal point, and another way with a decimal comma.
_DOUBTFUL = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")
_SHOWS = {
    ".": re.compile(r"[+−-]?(\d+(,\d{3})*\.\d+([eE][+-]?\d+)?|\d{1,3}(,\d{3}){2,})"),
    ",": re.compile(r"[+−-]?(\d+(\.\d{3})*,\d+|\d{1,3}(\.\d{3}){2,})"),
}


class Doubtful(str):
    """Such a cell as it was typed. `number` is its meaning, in a spelling that leaves no doubt, if that is known."""

    number: str | None = None


class StoredNumber(str):
    """A number that a spreadsheet stores as one, whose point is always a decimal point."""


def unmistakable(number: str) -> str:
    """A number with a decimal point, written so that nobody could take the point for a thousands point."""
    return f"{number}0" if _DOUBTFUL.fullmatch(number) else number


def is_doubtful(cell: str) -> bool:
    return bool(_DOUBTFUL.fullmatch(cell))


def decimal_marks(column: Iterable[str]) -> set[str]:
    """The marks that a column is seen to use before a fraction."""
    plain = [cell.strip() for cell in column if ("." in cell or "," in cell) and not isinstance(cell, StoredNumber)]
    return {mark for cell in plain if not is_doubtful(cell) for mark, shows in _SHOWS.items() if shows.fullmatch(cell)}


def settled(cell: str, marks: set[str]) -> Doubtful:
    """A comma parts thousands unless the column suggests otherwise. A point needs the column to show what it is."""
    found = Doubtful(cell)
    if "," in cell:
        found.number = None if "," in marks else cell.replace(",", "")
    elif len(marks) == 1:
        found.number = unmistakable(cell) if "." in marks else cell.replace(".", "")
    return found
