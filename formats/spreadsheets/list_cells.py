"""Cells that hold several things, which people separate with a line break as often as with a semicolon."""

import re

from formats.spreadsheets import cells

# A long name that was wrapped, such as “King of” and “the Isles”, is still one name.
_WRAPPED = re.compile(r"(?<= of|the)(?<![^\W\d]the)[ \t]*\n|\n(?=[ \t]*(?:of|the) )")
_BULLET = re.compile(r"^[-*•] ")


def lines_in(cell: str) -> list[str]:
    lines = _WRAPPED.sub(" ", "\n".join(cell.splitlines())).split("\n")
    tidied = [line for line in map(cells.tidy, lines) if line]
    return tidied if len(tidied) == 1 else [_BULLET.sub("", line).rstrip(",;") for line in tidied]


def on_one_line(cell: str) -> str:
    return "; ".join(lines_in(cell))


def names_in(cell: str, commas: bool = True) -> list[str]:
    """Commas separate names too, unless the cell has a semicolon."""
    separator = "," if commas and ";" not in cell else ";"
    return [name for line in lines_in(cell) for part in cells.text(line).split(separator) if (name := part.strip())]


def joined(names: tuple[str, ...]) -> str:
    """A lone name with a comma in it gets a semicolon too, or it would be read as two."""
    return "; ".join(names) + (";" if len(names) == 1 and "," in names[0] else "")
