"""The columns of the people's sheet and of the campaign's own fields. Subjects declare the other sheets."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from domain.core.rules import Rules
from domain.core.sheets import PositionRow
from domain.custom_fields.own_fields import Subject
from domain.dynasty.module import FamilyRules
from domain.dynasty.regnal_numbers import IN_WORDS
from domain.dynasty.sheets import PLAYER
from domain.titles.module import TITLES
from domain.world_import.sheets import SHEETS
from formats.spreadsheets import cells
from formats.spreadsheets.cells import choice, optional
from formats.spreadsheets.list_cells import names_in, on_one_line
from formats.spreadsheets.tables import EXPORT_MARK, IGNORE, Column, Layout

PEOPLE_SHEETS = "People,Characters,Roster,Almanac"
OWN, SKILL = "field:", "skill:"
words, number, mark, year = optional(cells.text), optional(cells.whole), optional(cells.yes), optional(cells.Dated)


def _several(read: Callable[[str], Any], headings: str = "", vague: bool = False) -> Column:
    """A column whose cells list several things, on one line or on a line each."""
    return Column(lambda cell: read(on_one_line(cell)), headings, vague=vague, several=True)


def _birth_order(cell: str) -> int:
    """Such as 2, 2nd or second."""
    with suppress(ValueError):
        if (place := IN_WORDS.get(cell.lower()) or cells.whole(cell)) > 0:
            return place
    raise ValueError(f"{cell} is not a place among siblings. Type 1 for the eldest, 2 for the next, and so on.")


PEOPLE: Layout = {
    "id": Column(cells.text, "ref,character id,person id,#"),
    "name": Column(cells.text, "character,character name,full name,first name,given name,person", required=True),
    "sex": Column(optional(cells.sex), "gender,m/f,f/m"),
    "born": Column(year, "birth,birth year,year of birth,year born,birth date,date of birth,dob,yob"),
    "age": Column(optional(cells.age), "current age,years old"),
    "died": Column(cells.death, "death,death year,year of death,year died,death date,date of death,dod"),
    "alive": Column(optional(cells.living), "living,status", vague=True),
    "dead": Column(mark, "deceased"),
    "cause_of_death": Column(words, "death cause,manner of death"),
    "dynasty": Column(words, "house,family,clan,house name,dynasty name,family name,surname,last name"),
    "father": Column(words, "father id,father name,father's name,dad"),
    "mother": Column(words, "mother id,mother name,mother's name,mum,mom"),
    "parents": _several(words, "parent,child of"),
    "adopter": Column(words, "adopted by"),
    "spouse": _several(words, "spouses,spouse id,spouse name,married to,partner,consort,husband/wife,wife/husband"),
    "divorced": _several(words, "divorced from,former spouse,former spouses,ex spouse"),
    "heir": Column(words, "designated heir"),
    "player": Column(words, PLAYER.headings),
    "role": Column(optional(cells.role), "character type,main/aux", vague=True),
    "legitimate": Column(mark, "trueborn"),
    "bastard": Column(mark, "illegitimate"),
    "barren": Column(mark, "infertile"),
    "defect": Column(mark, "birth defect"),
    "exempt": Column(mark),
    "approved": Column(mark),
}
# These give way to a campaign's own field of the same name. STANDING is read only where titles are played.
PARTICULARS: Layout = {
    "name_suffix": Column(words, "suffix"),
    "birth_order": Column(optional(_birth_order), "order of birth", vague=True),
}
STANDING: Layout = {
    "titles_held": Column(optional(partial(names_in, commas=False)), "title,titles", several=True),
    "disinherited": Column(mark),
    "abdicated": Column(mark),
    "vow": Column(words, "vows"),
}


def _headings_in(layout: Layout) -> set[str]:
    return {cells.key(heading) for field, column in layout.items() for heading in (field, *column.headings.split(","))}


def skill_fields(rules: FamilyRules) -> dict[str, str]:
    """Each skill's column, by its key. One that is named like another column, such as Status, gets a longer name."""
    taken = _headings_in({**PEOPLE, **PARTICULARS, **STANDING}) | {"skill", "skills", IGNORE}
    return {
        skill.key: f"{SKILL} {skill.name.lower()}"
        if {cells.key(skill.name), cells.key(skill.key)} & taken
        else skill.name.lower()
        for skill in rules.skills
    }


def with_skills(rules: FamilyRules) -> Layout:
    skill = choice({skill.key: f"{cells.key(skill.name)},{skill.key}" for skill in rules.skills})
    listed = _several(optional(partial(cells.levels, skill)), "skill", vague=True)
    each = {field: Column(number, "" if field.startswith(SKILL) else key) for key, field in skill_fields(rules).items()}
    return {**PEOPLE, "skills": listed, **each}


def people_layout(rules: FamilyRules, own_fields: Iterable[str]) -> Layout:
    layout = with_own_fields(with_skills(rules), own_fields)
    taken = {column.headings for field, column in layout.items() if field.startswith(OWN)}
    return dict(layout) | {
        field: column._replace(headings=",".join(h for h in column.headings.split(",") if cells.key(h) not in taken))
        for field, column in {**PARTICULARS, **(STANDING if rules.plays(TITLES) else {})}.items()
        if cells.key(field) not in taken
    }


def sheets_in_play(rules: Rules) -> dict[str, type[PositionRow]]:
    return {name: sheet for name, sheet in SHEETS.items() if sheet.CALLED and sheet.in_play(rules)}


def own_fields_in(sheet: type[PositionRow]) -> Subject | None:
    """What a sheet's rows are, if the campaign's own fields can be about them."""
    own = sheet.columns().get("name")
    return next((on for on in get_args(Subject) if own and own.names and on == own.names.KIND), None)


def own_heading(layout: Layout, name: str) -> str:
    """One of the campaign's own fields is headed by its name, unless Regnal has a column of that name."""
    return f"{OWN} {name}" if cells.key(name) in _headings_in(layout) | {EXPORT_MARK} else name


def with_own_fields(layout: Layout, names: Iterable[str]) -> Layout:
    return {**layout, **{OWN + name: Column(cells.text, cells.key(name), whole_text=True) for name in names if name}}
