"""A sheet of people, as the rules take them in."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from domain.core.fields import MAX_NAME, Form
from domain.core.refusals import Invalid
from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.newcomers import Newcomer
from domain.dynasty.people import Dynasty
from domain.dynasty.roster import AS_GIVEN, BARS_TO_INHERITING, LINKS, MARKS
from formats.death_marks import death_mark
from formats.directory import Directory, Listed, entries_of
from formats.dividers import without_dividers
from formats.layouts import skill_fields
from formats.reports import ImportReport
from formats.spellings import spell_houses_alike, suffixed
from formats.spreadsheets import cells
from formats.spreadsheets.tables import Row, how_to_remap
from formats.spreadsheets.years import Years

F = TypeVar("F", bound=Form)
# The columns that a field of a person can have come from.
SOURCES = {
    "ref": ("id", "name"),
    "born": ("born", "age"),
    "father": ("father", "parents"),
    "mother": ("mother", "parents"),
    "spouses": ("spouse",),
    "died": ("died", "alive"),
}
UNMARRIED = {"unmarried", "not married", "never married", "unwed", "single", "no", "false", "none", "nobody", "no one"}
MARKED_HEIR = "This column takes the name of a character's chosen heir, not yes or no. Put it in the head's row."


def parsed(form: type[F], details: dict[str, Any], row: Row, report: ImportReport) -> F | None:
    """A row as a form. A bad cell is reported and left out, so that the rest of the row is still checked."""
    try:
        return form.parse(details)
    except Invalid as refusal:
        paths = [(problem.where.split("."), problem.what) for problem in refusal.problems]
    for path, message in paths:
        if path[0] not in row.spoilt:
            report.note(row.at(path[-1], *SOURCES.get(path[0], path[:1])), message)
    row.spoilt |= {path[0] for path, _ in paths}
    with suppress(Invalid):
        return form.parse({field: value for field, value in details.items() if field not in row.spoilt})
    return None


def take_marks_from_name(row: Row, years: Years, report: ImportReport) -> None:
    """`Ora (d. 1199)` is Ora, who died in 1199. A year in a column of its own must agree."""
    given = row.values
    if not (marked := death_mark(given["name"])):
        return
    report.note(row.at("name"), f"“{given['name']}” is taken as a name with a mark of death.", fatal=False)
    given["name"], given["died"] = marked.name, given["died"] if type(given.get("died")) is int else True
    for field, typed in (("born", marked.born), ("died", marked.died)):
        try:
            year = years.read(typed, row.at("name")) if typed else None
        except ValueError as error:
            report.note(row.at("name"), str(error))
            continue
        if year is not None and type(given.get(field)) is not int:
            given[field] = year
        elif year not in (None, given.get(field)):
            report.note(
                row.at("name"), f"The name says {typed}, and the column {row.headings.get(field, field)} another year."
            )


def levels_in(row: Row, fields: dict[str, str]) -> dict[str, int]:
    listed: dict[str, int] = row.values.get("skills", {})
    return listed | {skill: row.values[field] for skill, field in fields.items() if row.values.get(field)}


class Roster:
    """`member` gives the id that a player's name has or will have."""

    def __init__(
        self, rows: list[Row], state: State, report: ImportReport, member: Callable[[str], int], years: Years
    ) -> None:
        self._state, self._report, self._member, self._years = state, report, member, years
        self._skills = skill_fields(FamilyRules.of(state))
        known, rows = entries_of(state), without_dividers(rows, report)
        self._present = {entry.ref for entry in known}
        self._names = {entry.name for entry in known}
        self._namesakes = {(cells.key(e.name), e.born, cells.key(e.house or "")): e.ref for e in known}
        spell_houses_alike(rows, dict.fromkeys(dynasty.name for dynasty in state[Dynasty]), report)
        entries = [(row, self._entry(row)) for row in rows if "name" in row.values]
        self.directory = Directory(state.rules.words, known, [entry for _, entry in entries])
        self._unread_sex = {entry.ref for row, entry in entries if "sex" in row.spoilt}
        read = [(row, self._person(row, entry)) for row, entry in entries]
        self.rows = [row for row, person in read if person]
        self.people = [person for _, person in read if person]

    def _entry(self, row: Row) -> Listed:
        given = row.values
        self._take_year_from_status(row)
        # Someone who is already here under such a name is not changed by it.
        if given["name"] not in self._names:
            take_marks_from_name(row, self._years, self._report)
        given["name"] = suffixed(given["name"], given.get("name_suffix", ""))
        name, born, house = given["name"], self._born(row), given.get("dynasty")
        ref = given.get("id") or self._namesakes.get((cells.key(name), born, cells.key(house or "")))
        return Listed(ref or _made_up_ref(given), name, given.get("sex"), born, house)

    def _take_year_from_status(self, row: Row) -> None:
        if type(year := row.values.get("alive")) is int:
            row.values["alive"] = False
            if type(died := row.values.get("died")) is int and died != year:
                both = " and ".join(map(self._state.rules.words.year, (died, year)))
                self._report.note(row.at("alive"), f"The year of death is given as both {both}.")
            row.values["died"] = year

    def _born(self, row: Row) -> int | None:
        given, year = row.values, self._state.year
        if "age" not in given:
            return given.get("born")
        died = given.get("died")
        aged_in = min(died, year) if type(died) is int else None if _is_dead(given) else year
        born: int | None = given.get("born")
        if given["age"] < 0:
            self._report.note(row.at("age"), "An age cannot be below 0.")
        elif born is None and aged_in is None:
            self._report.note(row.at("age"), "With no year of death, an age gives no birth year.", fatal=False)
        elif born is None:
            return int(aged_in - given["age"])
        elif aged_in is not None and aged_in - born != given["age"]:
            written = self._state.rules.words.year
            message = f"Someone born in {written(born)} is {aged_in - born} in {written(aged_in)}, not {given['age']}."
            self._report.note(row.at("age"), f"{message} The birth year is used.", fatal=False)
        return born

    def _person(self, row: Row, entry: Listed) -> Newcomer | None:
        given = row.values
        died = given["died"] if type(given.get("died")) is int else None
        if _is_dead(given) and (given.get("alive") or given.get("dead") is False):
            self._report.note(row.at("alive", "dead"), f"{entry.name} is given as both alive and dead.")
        skills = levels_in(row, self._skills)
        details: dict[str, Any] = {"role": "main"} if skills else {}
        details |= {"legitimate": not given["bastard"]} if "bastard" in given else {}
        details |= {
            field: given[field] for field in (*AS_GIVEN, *MARKS, *BARS_TO_INHERITING, "dynasty") if field in given
        }
        details |= {"origin": given.get("came_in_as", "imported"), "spared_childhood": given.get("spared_childhood")}
        details |= {"ref": entry.ref, "born": entry.born, "died": died, "dead": died is None and _is_dead(given)}
        details |= {"skills": skills or None, "player": None} | self._links(row, entry)
        details.pop("alive", None)
        if "player" in given and entry.ref not in self._present:
            try:
                details["player"] = self._member(given["player"])
            except Invalid as refusal:
                self._report.note(row.at("player"), refusal.problems[0].what)
        return parsed(Newcomer, details, row, self._report)

    def _links(self, row: Row, person: Listed) -> dict[str, Any]:
        links: dict[str, Any] = {}
        for column in (*LINKS, "spouse", "divorced", "parents"):
            try:
                if column in row.values:
                    links |= self._linked(column, row.values[column], person, links)
            except ValueError as error:
                marked = column == "heir" and cells.key(row.values[column]) in cells.YES_OR_NO
                message = f"{MARKED_HEIR} {how_to_remap(row.headings[column])}" if marked else str(error)
                self._report.note(row.at(column), message)
        return links

    def _means_unmarried(self, text: str) -> bool:
        return cells.key(text) in UNMARRIED and not any(text in (e.ref, e.name) for e in self.directory.named(text))

    def _linked(self, column: str, text: str, person: Listed, so_far: dict[str, Any]) -> dict[str, Any]:
        def possible(other: Listed) -> bool:
            elder = other.born is None or person.born is None or other.born < person.born
            wrong_sex = (column, other.sex) in (("father", "F"), ("mother", "M"))
            return (
                other.ref != person.ref and not wrong_sex and (elder or column not in ("father", "mother", "parents"))
            )

        if column in ("spouse", "divorced") and self._means_unmarried(text):
            return {}
        if column in LINKS:
            return {column: self.directory.find(text, possible).ref}
        found = [self.directory.find(name, possible) for name in self.directory.several(text)]
        if column != "parents":
            return {"spouses" if column == "spouse" else column: [other.ref for other in found]}
        found = [other for other in found if other.ref not in self._unread_sex]  # their own rows are reported
        parents = {"father" if other.sex == "M" else "mother": other.ref for other in found if other.sex}
        if len(parents) < len(found) or any(so_far.get(field, ref) != ref for field, ref in parents.items()):
            raise ValueError("It is not clear who is the father and who the mother. Give each parent's sex.")
        return parents


def _is_dead(given: dict[str, Any]) -> bool:
    return given.get("died", False) is not False or given.get("alive") is False or given.get("dead", False)


def _made_up_ref(given: dict[str, Any]) -> str:
    """From the row's own words, so that the same sheet gives the same ids in any year."""
    when = given.get("born", f"aged {given['age']}" if "age" in given else "")
    ref = ", ".join(str(part) for part in (given["name"], given.get("dynasty"), when) if part)
    return ref if len(ref) <= MAX_NAME else f"{ref[:100]} {hashlib.sha256(ref.encode()).hexdigest()[:12]}"
