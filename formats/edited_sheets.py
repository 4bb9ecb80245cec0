"""Which cells a moderator has edited in the sheets of a workbook other than the people's, and to what."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from domain.core.refusals import Refused
from domain.core.sheets import Cells, KeyedRows, PositionRow, StatePosition, folded
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty
from domain.moderation.hiding import MASK
from domain.world_import.edits import RowEdit
from formats.columns import Names, TypedColumn, columns_of, layout_of
from formats.directory import Directory, entries_of
from formats.masked_rows import UNMATCHED, mask_in, masked_forms
from formats.reports import Change, ImportReport
from formats.spellings import unstyled
from formats.spreadsheets import cells
from formats.spreadsheets.tables import EXPORT_MARK, Column, Layout, Row

NEW_ROW = "This row is new, and an update adds nothing. To add it, import the file in the ordinary way too."
FIXED = "An update cannot change this column. Put back what it held, and use the action for that change."


def sheet_update_layout(sheet: type[PositionRow]) -> Layout:
    """A part of the key may be empty if its field has a default, as for an asset that stands in no territory."""
    needed = [name for name in sheet.KEY if sheet.model_fields[name].is_required()]
    columns = {name: column._replace(required=name in needed) for name, column in layout_of(sheet).items()}
    return columns | {EXPORT_MARK: Column(cells.text)}


def _plain(value: Any) -> Any:
    """The same for every way of writing one value, or of leaving a cell empty."""
    if isinstance(value, list | tuple):
        return list(value) or None
    return str(value) if isinstance(value, Decimal) else value or None


class EditedSheet:
    """A cell is edited if it no longer says what it did `then`, when the workbook was exported."""

    def __init__(
        self, sheet: type[PositionRow], then: State, now: State, members: dict[int, str], report: ImportReport
    ) -> None:
        self._sheet, self._columns, self._report, self._mask = sheet, columns_of(sheet), report, mask_in(then)
        self._then, self._now = KeyedRows(sheet, then), KeyedRows(sheet, now)
        self._old_names, self._names = Names(StatePosition(then), members), Names(StatePosition(now), members)
        self._directory = Directory(now.rules.words, [*entries_of(then), *entries_of(now)])
        self._ids: dict[type | None, dict[str, int]] = {}
        self._lines: dict[tuple[Any, ...], int] = {}

    def edit(self, row: Row) -> RowEdit | None:
        key = self._key(row)
        if key is None or (then := self._then.get(key)) is None:
            if not row.spoilt:
                self._report.note(row.at(), NEW_ROW, fatal=False)
            return None
        wanted, now = dict(self._edited(row, then)), self._now.get(key)
        pending = {name: value for name, value in wanted.items() if not now or value != now[name]}
        if not pending:
            self._report.already_here += bool(wanted)
            return None
        if now is None or any(now[name] != then[name] for name in pending):
            name, headings = self._called(then, self._old_names), ", ".join(row.headings[each] for each in pending)
            message = f"{name} has changed in play since the export, so its edits are not made ({headings})."
            self._report.note(row.at(), f"{message} Export again to redo them.", fatal=False)
            self._report.passed_over.append(name)
            return None
        was = {name: now[name] for name in pending}
        try:
            return RowEdit.parse({"sheet": self._sheet.SHEET, "key": key, "was": was, "to": pending})
        except Refused:
            self._report.note(row.at(*pending), "This is too large or too long. Type a smaller value.")
            return None

    def _key(self, row: Row) -> list[Any] | None:
        key = [self._value(row, name, adding=True) for name in self._sheet.KEY]
        unknown = (name for name, part in zip(self._sheet.KEY, key, strict=True) if part is None)
        if any(
            name in row.spoilt or row.values.get(name) or self._columns[name].for_reading.required for name in unknown
        ):
            return None
        if (first := self._lines.setdefault(folded(key), row.line)) != row.line:
            self._report.note(row.at(*self._sheet.KEY), f"Line {first} is about the same thing. Keep one row for it.")
            row.spoilt.update(self._sheet.KEY)
            return None
        return key

    def _edited(self, row: Row, then: Cells) -> Iterator[tuple[str, Any]]:
        for name, column in self._columns.items():
            if name in self._sheet.KEY or name not in row.headings or name not in then:
                continue
            if row.values.get(name) in self._as_exported(column, then[name]):
                continue
            value = self._value(row, name)
            if name in row.spoilt:
                continue
            if column.declared.change:
                if (value := column.declared.without_a_row if value is None else value) != then[name]:
                    yield name, value
            elif _plain(value) != _plain(then[name]):
                self._report.note(row.at(name), FIXED)

    def _as_exported(self, column: TypedColumn, value: Any) -> list[Any]:
        """The export showed hidden words as a blot, which is no edit."""
        cell = column.write(value, self._old_names)
        if not isinstance(cell, str) or not cell:
            return []
        return [column.for_reading.read(cells.guarded(cells.tidy(self._mask(cell))))]

    def _value(self, row: Row, name: str, adding: bool = False) -> Any:
        """With ids in place of names. If the row may be `adding` something, an unknown name is no problem."""
        column, typed = self._columns[name], row.values.get(name)
        if typed is None or not (column.declared.names or column.is_player):
            return typed
        try:
            ids = [self._id(column.declared.names, each) for each in (typed if column.is_list else [typed])]
        except (ValueError, LookupError) as error:
            if not (adding and isinstance(error, LookupError)):
                self._report.note(row.at(name), str(error))
                row.spoilt.add(name)
            return None
        return ids if column.is_list else ids[0]

    def _id(self, kind: type | None, name: str) -> int:
        """With no kind, the name is a player's."""
        if kind not in self._ids:
            listed = (names.all(kind) if kind else names.members for names in (self._names, self._old_names))
            ids = {each: id for named in listed for id, each in named.items()}
            ids = {masked: ids[each] for masked, each in masked_forms(self._mask, ids).items()} | ids
            self._ids[kind] = ids if kind is Character else {each.casefold(): id for each, id in ids.items()}
        ids = self._ids[kind]
        if kind is Character:
            return ids.get(name) or ids[self._directory.find(name).ref]
        if MASK in name and name.casefold() not in ids:
            raise ValueError(UNMATCHED)
        bare = unstyled(name, ()) if kind is Dynasty else name
        if not (found := ids.get(name.casefold()) or ids.get(bare.casefold())):
            raise LookupError(f"The campaign has nothing called {name}. Check its spelling.")
        return found

    def _called(self, row: Cells, names: Names) -> str:
        return ", ".join(filter(None, (self._columns[name].shown(row[name], names) for name in self._sheet.KEY)))

    def changes(self, later: State) -> Iterator[Change]:
        """How the sheet would differ from today's."""
        after, names = KeyedRows(self._sheet, later), Names(StatePosition(later), self._names.members)
        for row in (self._now.by_key | after.by_key).values():
            key = [row[name] for name in self._sheet.KEY]
            old, new = self._now.get(key) or {}, after.get(key) or {}
            for name, column in self._columns.items():
                if column.declared.change and old.get(name) != new.get(name):
                    was, to = (column.shown(each.get(name), names) for each in (old, new))
                    yield Change(self._called(row, names), name.replace("_", " "), was, to)
