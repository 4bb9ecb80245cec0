"""Reading a workbook. A plain roster is one with only its people."""

from functools import cached_property
from typing import Any

from domain.core.refusals import Invalid, require
from domain.core.sheets import PositionRow, left_as_it_is
from domain.core.state import State
from domain.custom_fields.own_fields import Holds, OwnField, Subject
from domain.custom_fields.sheets import FieldEntry, ValueEntry
from domain.dynasty.houses import house_named
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.world_import.sheets import SHEETS
from formats.birth_orders import BirthOrders
from formats.columns import columns_of, layout_of, naming
from formats.directory import Directory, entries_of
from formats.drafts import Draft, Players, Upload
from formats.layouts import OWN, PEOPLE, PEOPLE_SHEETS, own_fields_in, people_layout, sheets_in_play, with_own_fields
from formats.not_yet import as_it_stood
from formats.own_values import own_value
from formats.reports import ImportReport, Place
from formats.roster import Roster, parsed
from formats.spellings import unstyled
from formats.spreadsheets.cells import key
from formats.spreadsheets.sheets import Sheet
from formats.spreadsheets.tables import IGNORE, NEW_FIELD, Layout, Row, SheetTable
from formats.spreadsheets.years import Years
from formats.subjects import subjects

# An exported workbook explains itself in this sheet.
GUIDE = "Read me"
# And in this one it names what the campaign has, and a workbook cannot hold.
LEFT_OUT = "Left out"


def is_called(sheet: Sheet, names: str) -> bool:
    return key(sheet.name) in map(key, names.split(","))


class Workbook:
    def __init__(self, sheets: list[Sheet], upload: Upload, state: State, report: ImportReport, players: Players):
        self._state, self._report, self._players = state, report, players
        self._unread = [sheet for sheet in sheets if not is_called(sheet, f"{GUIDE},{LEFT_OUT}")]
        self._directory = Directory(state.rules.words, entries_of(state))
        self._years = Years(state.rules)
        self.draft, report.sheets = Draft(), [sheet.name for sheet in self._unread if sheet.name]
        chosen = self._take(upload.sheet.replace(",", " ")) if upload.sheet else None
        require(chosen or not upload.sheet, "no_sheet", f"Its sheets are: {', '.join(report.sheets)}.", "sheet")
        named = {name: self._take(part.CALLED) for name, part in sheets_in_play(state.rules).items()}
        # The fields come first, since they give the other sheets their columns.
        self._read("fields", named.pop("fields"))
        self._read_people(chosen or self._take(PEOPLE_SHEETS), upload, alone=not any(named.values()))
        for name, sheet in named.items():
            self._read(name, sheet)
        self._marry_once()
        for subject in subjects():
            subject.complete(self.draft, state, report, self._years)
        BirthOrders(self.draft, state, report, self._years.days).settle()
        self._put_in_order()
        self._years.note_doubts(report)
        for sheet in self._unread:
            report.note(Place(sheet.name), self._why_unread(sheet), fatal=False)

    def _why_unread(self, sheet: Sheet) -> str:
        if not self._report.sheet or SheetTable(sheet, PEOPLE, {}).recognised < 2:
            return "This sheet is not read."
        return (
            f"This sheet is not read: people come only from {self._report.sheet}, and a sheet's name gives no one a "
            "house. Put everyone in one sheet with a House column. Or give each sheet that column, and import the "
            "file once for each (--sheet, or “Sheet with the people” on the page)."
        )

    def _take(self, names: str) -> Sheet | None:
        found = next((sheet for sheet in self._unread if is_called(sheet, names)), None)
        self._unread = [sheet for sheet in self._unread if sheet is not found]
        return found

    def _layout(self, layout: Layout, subject: Subject | None) -> Layout:
        fields = [*self._state[OwnField], *self.draft.entries["fields"]]
        own = {field.name.casefold(): field.name for field in fields if field.on == subject}.values()
        return people_layout(FamilyRules.of(self._state), own) if layout is PEOPLE else with_own_fields(layout, own)

    def _read_people(self, sheet: Sheet | None, upload: Upload, alone: bool) -> None:
        layout = self._layout(PEOPLE, "character")
        known = set(map(key, (*layout, NEW_FIELD, IGNORE)))
        message = f"A column can be mapped to: {', '.join((*layout, NEW_FIELD, IGNORE))}."
        require(set(map(key, upload.mapping.values())) <= known, "bad_mapping", message, "mapping")
        tables = [SheetTable(candidate, layout, upload.mapping) for candidate in ([sheet] if sheet else self._unread)]
        table = max(tables, key=lambda table: table.recognised, default=None)
        if table is None or not (sheet or alone or table.recognised > 1):
            return
        self._unread = [other for other in self._unread if other is not table.sheet]
        self._report.sheet, self._report.fields = table.sheet.name, list(layout)
        mapping = {**upload.mapping, **self._new_fields(table.headings, upload)}
        table = SheetTable(table.sheet, self._layout(PEOPLE, "character"), mapping)
        roster = Roster(self._rows(table, ["dynasty"]), self._state, self._report, self._players, self._years)
        headings = {key(heading.heading) for heading in self._report.headings}
        for heading in (heading for heading in upload.mapping if key(heading) not in headings):
            self._report.note(Place(table.sheet.name), f"No column is headed {heading}, so it cannot be mapped.")
        self._directory = roster.directory
        people = list(zip(roster.people, roster.rows, strict=True))
        for person, row in as_it_stood(people, self._state, self._report) if upload.not_yet else people:
            self.draft.add("people", person, row)
            self._read_values(row, "character", person.ref)

    def _new_fields(self, header: Row, upload: Upload) -> dict[str, str]:
        """Define a field for each column that is to be kept as one, unless it is here, and map the column to it."""
        mapping = {}
        for typed in (typed for typed, field in upload.mapping.items() if key(field) == NEW_FIELD):
            if heading := header.headings.get(key(typed) or typed):
                name = heading.removeprefix(OWN).strip()
                mapping[typed] = OWN + name
                if key(OWN + name) not in map(key, self._layout({}, "character")):
                    cell = Row(header.sheet, header.line, {"name": heading})
                    self.draft.add("fields", parsed(FieldEntry, {"name": name}, cell, self._report), cell)
        return mapping

    def _read(self, name: str, sheet: Sheet | None) -> None:
        if sheet is None:
            return
        part = SHEETS[name]
        layout, on = layout_of(part), own_fields_in(part)
        if own := next((subject.sheets[name] for subject in subjects() if name in subject.sheets), None):
            layout = {**layout, **{field: layout[field]._replace(read=read) for field, read in own.readers.items()}}
        rows = self._rows(SheetTable(sheet, self._layout(layout, on), {}), naming(part, Dynasty))
        if own:
            own.adjust(rows, self._report)
        for row in rows:
            details = self._details(part, row)
            entry = None if row.spoilt else parsed(part, details, row, self._report)
            self.draft.add(name, entry, row)
            if entry and on:
                self._read_values(row, on, details["name"])
        if ignored := ", ".join(self._report.ignored_in(sheet.name)):
            advice = f"This sheet's headings are: {', '.join(layout).replace('_', ' ')}."
            if on:
                advice += f" To keep another, give it a row in a Fields sheet, with {on} under On."
            self._report.note(Place(sheet.name), f"Ignored columns: {ignored}. {advice}", fatal=False)

    def _rows(self, table: SheetTable, houses: list[str]) -> list[Row]:
        """`houses` are the columns that name a house."""
        rows, known = table.rows(self._report, self._years), {house.name.casefold() for house in self._state[Dynasty]}
        for row in rows:
            row.values |= {column: unstyled(row.values[column], known) for column in houses if column in row.values}
        return rows

    def _details(self, part: type[PositionRow], row: Row) -> dict[str, Any]:
        details = {field: value for field, value in row.values.items() if not field.startswith(OWN)}
        # Of namesakes, a house's head is the one of that house.
        house = key(details.get("name", "")) if own_fields_in(part) == "dynasty" else None

        def ref(name: str) -> str:
            return self._directory.find(name, lambda entry: house in (None, key(entry.house or ""))).ref

        players = [field for field, column in columns_of(part).items() if column.is_player]
        for field in [field for field in (*naming(part, Character), *players) if field in details]:
            try:
                if field not in players:
                    typed = details[field]
                    details[field] = list(map(ref, typed)) if isinstance(typed, list) else ref(typed)
                elif house is not None and (known := house_named(self._state, details.get("name", ""))):
                    if not self._players.is_named(known.player, details.pop(field)):
                        self._report.note(row.at(field), left_as_it_is(f"House {known.name}", [field]), fatal=False)
                else:
                    details[field] = self._players(details[field])
            except (ValueError, Invalid) as error:
                self._report.note(row.at(field), str(error))
                row.spoilt.add(field)
        return details

    def _read_values(self, row: Row, on: Subject, subject: str) -> None:
        for field in [field for field in row.values if field.startswith(OWN)]:
            cell = Row(row.sheet, row.line, {"value": row.headings[field]}, row.values)
            name = field.removeprefix(OWN)
            if value := self._value(self._holds[on, name.casefold()], row.values[field], cell):
                details = {"field": name, "on": on, "subject": subject, "value": value}
                self.draft.add("values", parsed(ValueEntry, details, cell, self._report), cell)

    @cached_property
    def _holds(self) -> dict[tuple[Subject, str], Holds]:
        """Asked once every field is read. One that the campaign has stays as it is."""
        fields = [*self.draft.entries["fields"], *self._state[OwnField]]
        return {(field.on, field.name.casefold()): field.holds for field in fields}

    def _value(self, holds: Holds, typed: str, cell: Row) -> str | None:
        try:
            return own_value(holds, typed)
        except ValueError as error:
            self._report.note(cell.at("value"), str(error))
            return None

    def _marry_once(self) -> None:
        """A marriage in both sheets is taken from the one that says more about it."""
        people = self.draft.entries["people"]
        listed = {frozenset((entry.character, entry.spouse)) for entry in self.draft.entries["marriages"]}
        for index, person in enumerate(people if listed else ()):
            links = {field: getattr(person, field) for field in ("spouses", "divorced")}
            kept = {
                field: [r for r in refs if frozenset((person.ref, r)) not in listed] for field, refs in links.items()
            }
            people[index] = person.model_copy(update=kept)

    def _put_in_order(self) -> None:
        """A row may build on another of its sheet, however the sheet is sorted."""
        for name, part in SHEETS.items():
            entries, rows = self.draft.entries[name], self.draft.rows[name]
            order = list(part.in_order(entries))
            entries[:], rows[:] = [entries[index] for index in order], [rows[index] for index in order]
