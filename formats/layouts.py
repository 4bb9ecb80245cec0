"""The columns that a sheet has in one campaign, with its skills and its own fields."""

from collections.abc import Iterable
from functools import partial
from typing import get_args

from domain.core.rules import Rules
from domain.core.sheets import PositionRow
from domain.custom_fields.own_fields import Subject
from domain.dynasty.module import FamilyRules
from domain.world_import.sheets import SHEETS
from formats.person_columns import PARTICULARS, USUAL, PersonColumn, number, several
from formats.spreadsheets import cells
from formats.spreadsheets.cells import choice, optional
from formats.spreadsheets.tables import EXPORT_MARK, IGNORE, Column, Layout
from formats.subjects import subjects

PEOPLE_SHEETS = "People,Characters,Roster,Almanac"
OWN, SKILL = "field:", "skill:"
PEOPLE: Layout = {name: column.reading for name, column in USUAL.items()}


def person_columns(rules: Rules | None = None) -> dict[str, PersonColumn]:
    """With those that subjects add. Given the rules, only those of subjects that are switched on."""
    adding = (subject for subject in subjects() if rules is None or rules.plays(subject.module))
    return USUAL | {name: column for subject in adding for name, column in subject.columns.items()} | PARTICULARS


def _headings_in(layout: Layout) -> set[str]:
    return {cells.key(heading) for field, column in layout.items() for heading in (field, *column.headings.split(","))}


def skill_fields(rules: FamilyRules) -> dict[str, str]:
    """Each skill's column, by its key. One that is named like another column, such as Status, gets a longer name."""
    taken = _headings_in({name: column.reading for name, column in person_columns().items()}) | {
        "skill",
        "skills",
        IGNORE,
    }
    return {
        skill.key: f"{SKILL} {skill.name.lower()}"
        if {cells.key(skill.name), cells.key(skill.key)} & taken
        else skill.name.lower()
        for skill in rules.skills
    }


def with_skills(rules: FamilyRules) -> Layout:
    skill = choice({skill.key: f"{cells.key(skill.name)},{skill.key}" for skill in rules.skills})
    listed = several(optional(partial(cells.levels, skill)), "skill", vague=True)
    each = {field: Column(number, "" if field.startswith(SKILL) else key) for key, field in skill_fields(rules).items()}
    return {**PEOPLE, "skills": listed, **each}


def people_layout(rules: FamilyRules, own_fields: Iterable[str]) -> Layout:
    layout = with_own_fields(with_skills(rules), own_fields)
    taken = {column.headings for field, column in layout.items() if field.startswith(OWN)}
    rarer = {field: column.reading for field, column in person_columns(rules).items() if field not in USUAL}
    return dict(layout) | {
        field: column._replace(headings=",".join(h for h in column.headings.split(",") if cells.key(h) not in taken))
        for field, column in rarer.items()
        if cells.key(field) not in taken
    }


def sheets_in_play(rules: Rules | None = None) -> dict[str, type[PositionRow]]:
    """Without rules, these are all the sheets that any game can have."""
    return {name: sheet for name, sheet in SHEETS.items() if sheet.CALLED and (rules is None or sheet.in_play(rules))}


def own_fields_in(sheet: type[PositionRow]) -> Subject | None:
    """What a sheet's rows are, if the campaign's own fields can be about them."""
    own = sheet.columns().get("name")
    return next((on for on in get_args(Subject) if own and own.names and on == own.names.KIND), None)


def own_heading(layout: Layout, name: str) -> str:
    """One of the campaign's own fields is headed by its name, unless Regnal has a column of that name."""
    return f"{OWN} {name}" if cells.key(name) in _headings_in(layout) | {EXPORT_MARK} else name


def with_own_fields(layout: Layout, names: Iterable[str]) -> Layout:
    return {**layout, **{OWN + name: Column(cells.text, cells.key(name), whole_text=True) for name in names if name}}
