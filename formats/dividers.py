"""Rows that head a part of a roster. They are no one, but may say whose house follows, or that the dead do."""

import re
from collections.abc import Mapping

from formats.reports import ImportReport, Place
from formats.spreadsheets.cells import key
from formats.spreadsheets.tables import Row

MAX_HEADING_WORDS = 5
_HOUSE = re.compile(
    r"(?:the )?(?:(?:house|clan|dynasty):? (?:of )?(?P<after>.+)|(?P<before>.+) (?:house|clan|dynasty|family))",
    re.IGNORECASE,
)
_DECORATED = re.compile(r"[-=*#_~—–]{2}.*|.+:")
_DECORATION = "-=*#_~—–: "
_STRUCK_OUT = re.compile(r"~~[^~]+~~")
_DEAD = re.compile(r"(the )?(dead|deceased|departed)( characters| members)?")
_LIVING = re.compile(r"(the )?(living|alive)( characters| members)?")


def _is_only_a_name(row: Row) -> bool:
    return row.values.keys() == {"name"} and not row.spoilt


def _is_a_divider(name: str) -> bool:
    return bool(_HOUSE.fullmatch(name) or (_DECORATED.fullmatch(name) and not _STRUCK_OUT.fullmatch(name)))


class _Section:
    """What the dividers so far say of the rows below them."""

    def __init__(self, gives_houses: bool) -> None:
        self._gives_houses = gives_houses
        self._house: str | None = None
        self._dead = False

    def begin(self, divider: str) -> str:
        """Returns a sentence on what it means for the rows below, if anything."""
        words = divider.strip(_DECORATION)
        self._dead = bool(_DEAD.fullmatch(key(words)))
        if self._dead:
            return "Those below it are dead, unless their own rows say otherwise."
        if not _LIVING.fullmatch(key(words)):
            found = _HOUSE.fullmatch(words) if self._gives_houses else None
            house = (found["after"] or found["before"]) if found else None
            self._house = house.title() if house and house.isupper() else house
        return f"Those below it are of House {self._house}." if self._house else ""

    def fill_in(self, row: Row) -> None:
        if self._house:
            row.values["dynasty"] = self._house
        if self._dead and not row.values.keys() & {"died", "alive", "dead"}:
            row.values["died"] = True


def without_dividers(rows: list[Row], report: ImportReport) -> list[Row]:
    """A lone name may be someone of whom nothing is known, so only a plain divider is left out."""
    kept, stands_out = [], not all(map(_is_only_a_name, rows))
    section = _Section(gives_houses=not any("dynasty" in row.headings for row in rows[:1]))
    for row in rows:
        _read_headings(row.text_above, section, report)
        if _is_only_a_name(row) and _is_a_divider(name := row.values["name"]):
            message = f"{name} is taken as a divider. {section.begin(name)}".strip()
            report.note(row.at("name"), f"{message} For a person, fill another cell.", fatal=False)
            continue
        if _is_only_a_name(row) and stands_out:
            message = "has only a name, and is taken as a character. If the row is a divider, remove it."
            report.note(row.at("name"), f"{row.values['name']} {message}", fatal=False)
        section.fill_in(row)
        kept.append(row)
    return kept


def _read_headings(text: Mapping[int, str], section: _Section, report: ImportReport) -> None:
    """Between Markdown tables, a short line divides them as a row would. A sentence does not."""
    for line, words in text.items():
        if len(words.split()) <= MAX_HEADING_WORDS and not words.endswith(".") and (meaning := section.begin(words)):
            report.note(Place(line=line), f"{words} is taken as a divider. {meaning}", fatal=False)
