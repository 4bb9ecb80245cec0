"""The spellings of a house's name, and of a person's."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from formats.reports import ImportReport
from formats.spreadsheets import cells
from formats.spreadsheets.tables import Row

STYLED = re.compile(r"(the )?house (of )?(?=.)", re.IGNORECASE)


def unstyled(typed: str, known: Collection[str]) -> str:
    """House Khasar is Khasar, unless the campaign has only a house with the longer name. `known` is in folded case."""
    bare = typed[style.end() :] if (style := STYLED.match(typed)) else typed
    return typed if typed.casefold() in known and bare.casefold() not in known else bare


def in_a_cell(house: str) -> str:
    """A name that itself begins with House gets another, as on the pages, for the importer to take off."""
    return f"House {house}" if STYLED.match(house) else house


def suffixed(name: str, suffix: str) -> str:
    """Files often give a suffix such as Jr. both in the name and apart from it."""
    has_it = f" {cells.key(suffix) or suffix} " in f" {cells.key(name)} "
    return name if has_it or not suffix else f"{name} {suffix}"


def plainly(house: str) -> str:
    """The same for a name and for a slip of the keys in it."""
    return unicodedata.normalize("NFKC", house).casefold().rstrip(".,;: ") or house


def spell_houses_alike(rows: list[Row], known: dict[str, None], report: ImportReport) -> None:
    """A slip of the keys must not found a house. The campaign's spelling stands, or else the commonest."""
    typed = Counter(row.values["dynasty"] for row in rows if "dynasty" in row.values)
    names = [*known, *(name for name, _ in typed.most_common())][::-1]
    plain = {name: plainly(name) for name in names}
    usual, similar = {plain[name]: name for name in names}, {cells.key(name) or name: name for name in names}
    for row in (row for row in rows if "dynasty" in row.values):
        name = row.values["dynasty"]
        house = row.values["dynasty"] = name if name in known else usual[plain[name]]
        if house.casefold() != name.casefold():
            report.note(row.at("dynasty"), f"{name} is taken as House {house}.", fatal=False)
        elif name not in known and (other := similar[cells.key(house) or house]) != house:
            report.note(row.at("dynasty"), f"{name} is very like {other}, and is kept as another house.", fatal=False)
