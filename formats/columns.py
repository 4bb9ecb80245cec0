"""How the columns that a subject declares are read from cells, and written to them. A field's type decides."""

import inspect
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, partial
from typing import Any, Literal, cast, get_args, get_origin

from domain.core import sheets
from domain.core.fields import MemberId, Year
from domain.core.sheets import Position, PositionRow
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.regnal_numbers import IN_WORDS, NUMERALS
from formats.spellings import in_a_cell
from formats.spreadsheets import cells
from formats.spreadsheets.list_cells import joined, names_in, on_one_line
from formats.spreadsheets.tables import Column, Layout
from formats.spreadsheets.writing import Cell
from formats.spreadsheets.years import written


def _parts_of(hint: Any) -> Iterator[Any]:
    yield from (hint, get_origin(hint))
    for inner in get_args(hint):
        yield from _parts_of(inner)


def _percent(cell: str) -> int:
    """A spreadsheet keeps 25% as 0.25, and so 100% as 1."""
    if cell == "1":
        raise ValueError("This could be 1% or 100%. Type 0.01 or 100, in a cell that is not formatted as a percent.")
    if re.fullmatch(r"0\.\d\d?", cell):
        return round(float(cell) * 100)
    return cells.whole(cell.removesuffix("%").strip())


def _ordinal(cell: str) -> int:
    """Such as 2, II, 2nd or the Second."""
    bare = cell.lower().removeprefix("the ").removesuffix(".")
    return NUMERALS.get(bare.upper()) or IN_WORDS.get(bare) or cells.whole(cell)


class TypedColumn:
    """One column of a sheet, with what the type of its field says about it."""

    def __init__(self, declared: sheets.Column, hint: Any, required: bool) -> None:
        self.declared, self._required = declared, required or declared.required
        self._parts = parts = list(_parts_of(hint))
        self.is_year, self.is_player = (self._has(get_args(kind)[1]) for kind in (Year, MemberId))
        self.is_list = self._has(list)
        options = [option for part in parts if get_origin(part) is Literal for option in get_args(part)]
        self._spellings = declared.spellings or {option: option.replace("_", " ") for option in options}
        self._chosen = cells.choice(self._spellings)

    def _has(self, part: object) -> bool:
        return any(each is part for each in self._parts)

    @property
    def choices(self) -> list[str]:
        """Each value that it can be, as an export spells it. This is empty unless the column is a choice."""
        return [spellings.partition(",")[0] for spellings in self._spellings.values()]

    @property
    def for_reading(self) -> Column:
        read = self._reader()
        # The word "none" is an answer in a list of choices, and may be a name in a column that must be filled in.
        literal = self._required or (self.is_list and self._spellings)
        several = self.is_list or bool(self.declared.read)
        return Column(
            read if literal else cells.optional(read), self.declared.headings, self._required, several=several
        )

    def _reader(self) -> Callable[[str], Any]:
        if read := self.declared.read:
            return lambda cell: read(on_one_line(cell), cells.whole)
        if self._spellings:
            return self._choices if self.is_list else self._choice
        if self.is_list:
            return partial(names_in, commas=self.declared.commas)
        if self.is_year:
            return cells.Dated
        if self.declared.written_as:
            return _percent if self.declared.written_as == "percent" else _ordinal
        by_type = ((bool, cells.yes), (Decimal, cells.amount), (int, cells.text if self.is_player else cells.whole))
        return next((reader for kind, reader in by_type if self._has(kind)), cells.text)

    def _choice(self, cell: str) -> str:
        if advice := (self.declared.unclear or {}).get(cells.key(cell)):
            raise ValueError(f"{cell} {advice}")
        return self._chosen(cell)

    def _choices(self, cell: str) -> list[str]:
        if cell.lower() in cells.NOTHING:
            return []
        if cell.lower() == "all":
            return list(self._spellings)
        return [self._choice(part) for part in re.split(r"[,;/&+]| and ", on_one_line(cell)) if part.strip()]

    def write(self, value: Any, names: "Names") -> Cell:
        if value is None:
            return None
        if self.declared.write:
            return self.declared.write(value)
        if self.is_list:
            each = tuple(str(self._write_one(one, names)) for one in value)
            return (", ".join(each) or "none") if self._spellings else joined(each)
        return self._write_one(value, names)

    def shown(self, value: Any, names: "Names") -> str:
        """For a report, in which people go by their names."""
        if self.declared.names and isinstance(value, int):
            record = names.position.get(self.declared.names, value)
            return record.title if record else ""
        cell = self.write(value, names)
        return "" if cell is None else "yes" if cell is True else "no" if cell is False else str(cell)

    def _write_one(self, value: Any, names: "Names") -> Cell:
        if self.declared.names:
            return names.of(self.declared.names, value)
        if self.is_player:
            return names.members.get(value)
        if self.is_year:
            return written(names.position.rules.words, value)
        if self._spellings:
            return self._spellings[value].partition(",")[0]
        if isinstance(value, Decimal):
            return str(value) if value % 1 else int(value)
        return f"{value}%" if self.declared.written_as == "percent" else cast(Cell, value)


class Names:
    """What a file calls each record and each player."""

    def __init__(self, position: Position, members: dict[int, str]) -> None:
        self.position, self.members = position, members
        self._by_kind: dict[type, dict[int, str]] = {}

    def all(self, kind: type[Any]) -> dict[int, str]:
        if kind not in self._by_kind:
            self._by_kind[kind] = {record.id: self._name(record) for record in self.position.all(kind)}
        return self._by_kind[kind]

    def of(self, kind: type[Any], id: int) -> str | None:
        return self.all(kind).get(id)

    def _name(self, record: Any) -> str:
        if isinstance(record, Character):
            return ref_of(record)
        return in_a_cell(record.name) if isinstance(record, Dynasty) else str(record.title)


@cache
def columns_of(sheet: type[PositionRow]) -> dict[str, TypedColumn]:
    hints = {name: hint for base in reversed(sheet.__mro__) for name, hint in inspect.get_annotations(base).items()}
    fields = sheet.model_fields
    return {name: TypedColumn(each, hints[name], fields[name].is_required()) for name, each in sheet.columns().items()}


@cache
def layout_of(sheet: type[PositionRow]) -> Layout:
    return {name: column.for_reading for name, column in columns_of(sheet).items()}


@cache
def naming(sheet: type[PositionRow], kind: type) -> list[str]:
    """The columns that name a record of this kind."""
    return [name for name, column in sheet.columns().items() if column.names is kind]
