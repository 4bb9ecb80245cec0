"""Which cells of an exported almanac a moderator has edited, and to what."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from typing import Any, TypeVar

from domain.core.refusals import Refused
from domain.custom_fields.own_fields import OwnField
from domain.dynasty.newcomers import known_refs, ref_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from domain.moderation.hiding import MASK
from domain.world_import.edits import partners_of
from formats.almanac import player_mark
from formats.almanac_rows import SKILL, AlmanacRows, Cells
from formats.birth_orders import REORDER
from formats.directory import Directory, entries_of
from formats.layouts import OWN, people_layout, skill_fields
from formats.masked_rows import UNMATCHED, mask_in, masked_forms
from formats.own_values import own_value
from formats.reports import ImportReport
from formats.roster import UNMARRIED, take_marks_from_name
from formats.spellings import in_a_cell, plainly, unstyled
from formats.spreadsheets import cells
from formats.spreadsheets.decimals import Doubtful
from formats.spreadsheets.tables import EXPORT_MARK, MARK, Column, Layout, Row
from formats.spreadsheets.years import Years
from projections.name_keys import name_key

T = TypeVar("T")
# A number with a sign or a word in front, such as -20, plus 50 or exactly -20.
_SIGNED = re.compile(r"(?P<how>[+-]=?|plus |minus |exactly ) *(?P<number>[+-]?[0-9.][0-9,.' e+-]*)")
# After a heading, this says what a number with a sign means in that column.
_SETTLED = re.compile(r"\((set|add)\)$")


def update_layout(now: AlmanacRows) -> Layout:
    """Only the columns that an export has."""
    layout = people_layout(now.rules, (field.name for field in now.fields.values()))
    kept = {*now.columns, *skill_fields(now.rules).values()}
    columns = {name: c._replace(required=False) for name, c in layout.items() if name in kept or name.startswith(OWN)}
    return columns | {EXPORT_MARK: Column(cells.text)}


def _player_mark_in(row: Row) -> str | None:
    found = MARK.fullmatch(row.values.get(EXPORT_MARK, "").lower())
    return found["player"] if found else None


class EditedRows:
    """A cell is edited if it no longer says what it did `then`. Any new name in it is looked for `now`."""

    def __init__(
        self, rows: list[Row], then: AlmanacRows, now: AlmanacRows, years: Years, report: ImportReport
    ) -> None:
        self._then, self._now, self._years, self._report = then, now, years, report
        self._rows = rows
        # The export showed hidden words as a blot, which must not be written back.
        self._mask = mask_in(then.state)
        self.people = self._by_shown_name(known_refs(then.state))
        self._refs = {ref: person.id for ref, person in (known_refs(now.state) | self.people).items()}
        self._directory = Directory(now.state.rules.words, [*entries_of(then.state), *entries_of(now.state)])
        houses = {house.name: house.id for rows in (now, then) for house in rows.state[Dynasty]}
        self._houses = {name.casefold(): id for name, id in self._by_shown_name(houses).items()}
        members = self._by_shown_name({name: id for id, name in now.members.items()})
        self._members = {name_key(name): id for name, id in members.items()}
        self._former_names = self._players_as_exported(rows)
        self._skills = skill_fields(now.rules)
        # By the cell's name in a ruling: its column.
        self.columns = {"spouses": "spouse", "alive": "died"} | {SKILL + key: f for key, f in self._skills.items()}
        self.columns |= {cell: OWN + field.name for cell, field in now.fields.items()}

    def _by_shown_name(self, named: dict[str, T]) -> dict[str, T]:
        """A masked name that could mean several things means none of them."""
        return {masked: named[name] for masked, name in masked_forms(self._mask, named).items()} | named

    @cached_property
    def _alike(self) -> dict[str, list[Character]]:
        """People by their masked ids."""
        alike = defaultdict[str, list[Character]](list)
        for ref, person in known_refs(self._then.state).items():
            alike[self._mask(ref)].append(person)
        return alike

    def is_untouched(self, row: Row) -> bool:
        """For a row whose masked id several people share: whether it still says what the export did of one of them."""
        report, alike = self._report, self._alike.get(row.values["id"], [])
        try:
            for person in alike:
                self._report = ImportReport()
                if not (self.edits(deepcopy(row), person) or self._report.problems):
                    alike.remove(person)
                    return True
        finally:
            self._report = report
        return False

    def _players_as_exported(self, rows: list[Row]) -> dict[str, int]:
        """Each player by the mark of the name that the export gave them."""
        exported = ((_player_mark_in(row), self.people.get(row.values.get("id", ""))) for row in rows)
        return {mark: person.player for mark, person in exported if mark and person and person.player}

    def _player(self, name: str, person: Character) -> int:
        """A member may have been renamed since the export, and another may have taken their old name."""
        then, now = self._former_names.get(player_mark(name)), self._members.get(name_key(name))
        if then and now not in (None, then) and then != person.player:
            renamed = self._now.members.get(then, "someone else")
            raise ValueError(
                f"The {name} of this export is now called {renamed}, and another member is {name}. "
                "Export again, and redo this change."
            )
        if not (found := then or now):
            raise ValueError(f"No member is called {name}. Invite them first, or type their new name if it changed.")
        return found

    def edits(self, row: Row, person: Character) -> Cells:
        was, wanted = self._then.cells(person), dict[str, Any]()
        given = row.values
        if given.get("name") not in (None, person.name, self._mask(person.name)):
            take_marks_from_name(row, self._years, self._report)
        columns = {name: column for name, column in self._now.columns.items() if name in row.headings}
        for name, spec in columns.items():
            if not spec.names and name not in ("id", "died"):
                value = given.get(name, self._now.when_empty(name))
                wanted[name] = spec.respelt(self._then.state, person, value) if spec.respelt else value
        if wanted.get("name", "") is None and "name" not in row.spoilt:
            self._report.note(row.at("name"), "This cannot be empty.")
            row.spoilt.add("name")
        if "born" in row.dates and any(self._years.days.of([row.dates["born"]])):
            self._refuse_date_that_orders(row, person)
        if "died" in row.headings or "died" in given:
            died = given.get("died", False)
            wanted |= {"alive": died is False} | ({} if died is True else {"died": None if died is False else died})
        wanted |= {SKILL + key: given.get(name) or None for key, name in self._skills.items() if name in row.headings}
        for column in (name for name, spec in columns.items() if spec.names):
            cell = "spouses" if column == "spouse" else column
            self._try(row, column, wanted, cell, lambda column=column: self._named(column, given.get(column), person))
        for cell, field in self._now.fields.items():
            if OWN + field.name in row.headings:
                self._try(row, OWN + field.name, wanted, cell, lambda f=field, c=cell: self._value(row, f, was.get(c)))
        sound = {cell: value for cell, value in wanted.items() if self.columns.get(cell, cell) not in row.spoilt}
        edited = {cell: value for cell, value in sound.items() if not self._is_as_exported(value, was.get(cell))}
        for cell in (cell for cell, value in edited.items() if isinstance(value, str) and MASK in value):
            message = f"This has {MASK} in place of words that a moderator hid. Type the whole of it without that."
            self._report.note(row.at(self.columns.get(cell, cell)), message)
        return edited

    @cached_property
    def _born_in(self) -> dict[int | None, list[Character]]:
        """Everyone by their year of birth, as it will be after the update."""
        named = ((self.people.get(row.values.get("id", "")), row.values.get("born")) for row in self._rows)
        typed = {person.id: year for person, year in named if person and year is not None}
        years = defaultdict[int | None, list[Character]](list)
        for person in self._now.state[Character]:
            years[typed.get(person.id, person.born)].append(person)
        return years

    def _refuse_date_that_orders(self, row: Row, person: Character) -> None:
        """Only the year is kept. That loses nothing, unless the date was to say which of two relatives is the elder."""
        for other in self._born_in.get(row.values["born"], ()):
            related = set(other.parents) & set(person.parents) or (person.dynasty and other.dynasty == person.dynasty)
            if related and other.id != person.id:
                message = f"{other.name} was born in the same year, and an update cannot change who is the elder."
                self._report.note(row.at("born"), f"{message} Type only the year. {REORDER}")
                return

    def _is_as_exported(self, value: object, was: object) -> bool:
        """Programs respell line ends and spaces, and that is no edit."""
        if isinstance(value, str) and isinstance(was, str):
            return cells.tidy(value) in (cells.tidy(was), cells.tidy(self._mask(was)))
        return value == was or (isinstance(was, list) and value == sorted(self._mask(was)))

    def _try(self, row: Row, column: str, wanted: Cells, cell: str, read: Callable[..., object]) -> None:
        try:
            wanted[cell] = read()
        except (ValueError, Refused) as error:
            self._report.note(row.at(column), str(error))

    def _named(self, column: str, text: str | None, person: Character) -> int | list[int] | None:
        if column in ("spouse", "divorced"):
            if not text or (text not in self._refs and cells.key(text) in UNMARRIED):
                return []
            parts = [part.strip() for part in text.split(";")]
            exported = partners_of(self._then.state, person, column == "divorced")
            refs = ";".join(ref_of(self._then.state[Character][id]) for id in exported)
            # An id may itself hold a semicolon.
            if any(set(parts) == set(map(str.strip, shown.split(";"))) for shown in (refs, self._mask(refs))):
                return exported
            names = parts if all(part in self._refs for part in parts) else self._directory.several(text)
            return sorted({self._person(name, person) for name in names})
        if text and MASK in text and text == self._mask(self._as_exported(column, person)):
            return int(getattr(person, column))
        if text is None or column in LINKS:
            return self._person(text, person) if text else None
        if column == "player":
            return self._player(text, person)
        house = unstyled(text, self._houses)
        if not (found := self._houses.get(house.casefold()) or self._houses.get(plainly(house))):
            unknown = f"There is no {self._now.rules.words.house} called {text}. Found it first."
            raise ValueError(UNMATCHED if MASK in text else unknown)
        return found

    def _as_exported(self, column: str, person: Character) -> str:
        state, id = self._then.state, getattr(person, column)
        if id is None or column == "player":
            return self._then.members.get(id, "")
        return in_a_cell(state[Dynasty][id].name) if column == "dynasty" else ref_of(state[Character][id])

    def _person(self, text: str, person: Character) -> int:
        if text in self._refs:
            return self._refs[text]
        if MASK in text:
            raise ValueError(UNMATCHED)
        return self._refs[self._directory.find(text, lambda other: self._refs[other.ref] != person.id).ref]

    def _value(self, row: Row, field: OwnField, was: str | None) -> str | None:
        typed: str | None = row.values.get(OWN + field.name)
        if typed is None or self._is_as_exported(typed, was):
            return typed
        heading = row.headings[OWN + field.name].lower()
        settled = _SETTLED.search(heading) if cells.key(heading) != cells.key(field.name) else None
        if field.holds == "number" and (signed := _SIGNED.fullmatch(_with_plain_signs(typed))):
            return _signed_value(field, was, typed, signed, settled[1] if settled else None)
        value = own_value(field.holds, typed)
        return None if value is None else field.tidy(value)


def _with_plain_signs(typed: str) -> str:
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", cells.tidy(typed))).lower()


def _signed_value(field: OwnField, was: str | None, typed: str, signed: re.Match[str], meaning: str | None) -> str:
    """A bare -20 or +20 could be the new number or a change to the old one."""
    how = signed["how"].strip()
    if how not in ("+", "-"):
        number = field.tidy(("-" if how in ("minus", "-=") else "") + cells.amount(signed["number"]))
        return number if how == "exactly" else field.plus(was, number)
    number = field.tidy(cells.amount(typed if isinstance(typed, Doubtful) else how + signed["number"]))
    if how == "-" and number == was:  # the exported number, which a spreadsheet has spelt in another way
        return number
    total = field.plus(was, number)
    if meaning is None and total != number:
        change = f"{'plus' if how == '+' else 'minus'} {number.lstrip('-')}"
        raise ValueError(
            f"{typed} could be the new value, or a change from {was} to {total}. Type “exactly {number}” or "
            f"“{change}”. To settle the whole column, head it “{field.name} (set)” or “{field.name} (add)”."
        )
    return total if meaning == "add" else number
