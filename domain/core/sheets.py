"""How a subject describes a sheet of a workbook. One class drives the sheet's import, export and update.

For a column that names records, use `Column(names=...)` on a field of the type `Name`. In `enter`, `intake.person`
finds a character by their id in the People sheet, and `intake.named` finds any other record by its name.

An update can change a column if the sheet has a `KEY` and the column has a `change`. The update finds the edited
cells, skips those that have changed in play, and shows the differences.

An export counts the records that no sheet carries in its sheet "Left out". See `PLURAL` and `HISTORY_OR_RULES` on
`Record`.

Sheets are entered in the order of `ORDER_OF_STORED_SHEETS` in `domain/subjects.py`. Those that it does not list come
last, so a new sheet can name the records of every older one. Add yours to the end of that list when it is released.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, ClassVar, Literal, Protocol, Self

from msgspec import Struct

from domain.core.actions import Action
from domain.core.fields import Form
from domain.core.records import R, Record
from domain.core.refusals import Refused
from domain.core.rules import Module, Rules
from domain.core.state import State

Cells = dict[str, Any]
"""One row of the campaign, by column. A column that names records holds their ids."""

Naming = tuple[str, str]
"""The kind of a record, and one of its names in lower case."""

IdOf = Callable[[str, str], int | None]
"""Given a kind of record and a name: the id of what has that name, or else of what had it last."""


class Position(Protocol):
    """The records that a sheet is written from. In an export, they are only those that its reader may see."""

    @property
    def year(self) -> int: ...

    @property
    def rules(self) -> Rules: ...

    def all(self, kind: type[R]) -> list[R]: ...

    def get(self, kind: type[R], id: int | None) -> R | None: ...

    def one(self, kind: type[R], id: int) -> R: ...


class StatePosition:
    """A state as a `Position`. It leaves out secret records, because an update is public."""

    def __init__(self, state: State) -> None:
        self._state, self.year, self.rules = state, state.year, state.rules

    def all(self, kind: type[R]) -> list[R]:
        return [] if kind.SECRET else list(self._state[kind])

    def get(self, kind: type[R], id: int | None) -> R | None:
        return None if kind.SECRET else self._state[kind].get(id)

    def one(self, kind: type[R], id: int) -> R:
        return self._state[kind][id]


Change = Callable[[State, Cells, Any], tuple[type[Action], dict[str, Any]]]
"""Given a row as it is and the new value of one cell: the ordinary action that makes the change, and its input."""


@dataclass(frozen=True, eq=False)
class Column:
    """Goes in the `Annotated` type of a field. The type itself says whether the cell is text, a number, a year,
    yes or no, a choice, a player or a list.
    """

    # Other headings that people give it, separated by commas.
    headings: str = ""
    _: KW_ONLY
    # The kind of record that it names. A file has its name, or for a character the id that the People sheet gives.
    names: type[Record] | None = None
    # For a number that is written as 25%, or as 2nd or II.
    written_as: Literal["percent", "ordinal"] | None = None
    # For a choice: each value with its spellings, separated by commas. An export uses the first.
    spellings: Mapping[str, str] | None = None
    # For a choice: spellings that could mean several values, each with the advice to give.
    unclear: Mapping[str, str] | None = None
    # For a list: whether commas separate its names, as semicolons do.
    commas: bool = True
    # A sheet must fill it in, although the field has a default.
    required: bool = False
    # For a cell with a form of its own. `read` is given the text, and a function that reads a whole number.
    read: Callable[[str, Callable[[str], int]], Any] | None = None
    write: Callable[[Any], str] | None = None
    # How an update changes it. The cell must hold one value: text, a whole number, yes or no, a choice or a name.
    change: Change | None = None
    # For an update: what it holds where the campaign has no row, such as 0 for an empty store.
    without_a_row: int | None = None


class Addition(Struct, frozen=True):
    """One line in the report of an import."""

    kind: str
    name: str
    detail: str = ""


def left_as_it_is(subject: str, facts: list[str]) -> str:
    return f"{subject} is already here and is not changed. The file differs in: {', '.join(facts).replace('_', ' ')}."


class Differs(Refused):
    """The campaign has this already, in another form. That is worth a warning, and stops nothing."""


class PositionRow(Form):
    """One row. People are named by their ids in the roster, and everything else by its name."""

    # Its field in the action `import_position`. The log stores this.
    SHEET: ClassVar[str]
    # The names that the sheet may have, separated by commas. An export uses the first.
    CALLED: ClassVar[str] = ""
    # What goes in it, for the sheet "Read me".
    GUIDE: ClassVar[str] = ""
    # Without this module the sheet is neither read nor written.
    MODULE: ClassVar[Module | None] = None
    # The kinds of record that it holds. A row stands for one of the first kind.
    CARRIES: ClassVar[tuple[type[Record], ...]] = ()
    # The columns that an export puts first. The others follow in the order of the fields.
    FIRST: ClassVar[tuple[str, ...]] = ()
    # The columns that tell one row from another. `ENDED` and updates need them.
    KEY: ClassVar[tuple[str, ...]] = ()
    # What to call a row whose record has ended in play, such as "The army {name}". Such a row is skipped.
    ENDED: ClassVar[str] = ""
    # By the code of a refusal: the sheet whose faulty row would explain it, and the column here that names that row.
    CAUSES: ClassVar[Mapping[str, tuple[str, str]]] = {}

    def enter(self, intake: Any) -> None:
        """Record what the campaign lacks of this, or refuse. `intake` is an `Intake` of `dynasty/intake.py`."""
        raise NotImplementedError

    def compare(self, subject: str, **agrees: bool) -> None:
        """Warn of each field that the row gives, and in which the campaign's record does not agree."""
        given = {field for field in self.model_fields_set if getattr(self, field) is not None}
        if differing := [field for field, same in agrees.items() if field in given and not same]:
            raise Differs("differs", left_as_it_is(subject, differing), differing[0])

    @classmethod
    @cache
    def columns(cls) -> dict[str, Column]:
        declared = {name: cls.model_fields[name].metadata for name in (*cls.FIRST, *cls.model_fields)}
        return {name: next((m for m in marks if isinstance(m, Column)), Column()) for name, marks in declared.items()}

    @classmethod
    def sheet_name(cls) -> str:
        return cls.CALLED.partition(",")[0]

    @classmethod
    def in_play(cls, rules: Rules) -> bool:
        return not cls.MODULE or rules.plays(cls.MODULE)

    @classmethod
    def updatable(cls) -> bool:
        return any(column.change for column in cls.columns().values())

    @classmethod
    def cells(cls, record: Record, **others: Any) -> Cells:
        """Each column has the record's attribute of the same name, unless it is given here."""
        return {name: others[name] if name in others else getattr(record, name) for name in cls.columns()}

    @classmethod
    def exported(cls, position: Position) -> Iterable[Cells]:
        return map(cls.cells, position.all(cls.CARRIES[0]))

    @classmethod
    def added(cls, state: State, record: Any) -> Addition | None:
        """How the report of an import tells of a new record."""
        return Addition(record.KIND.replace("_", " "), record.title)

    @classmethod
    def left_out(cls, record: Any) -> str | None:
        """If the sheet cannot hold all of this record: what the sheet "Left out" calls such losses."""
        return None

    @classmethod
    def in_order(cls, rows: Sequence[Self]) -> Iterable[int]:
        """The indexes of a file's rows, in the order in which they can be entered."""
        return range(len(rows))

    @classmethod
    def names_of(cls, record: Any) -> list[Naming]:
        """What other rows may call this record. Its own name comes last."""
        own = cls.columns().get("name")
        return [(record.KIND, record.title.casefold())] if own and own.names else []

    def kinds(self, id_of: IdOf) -> dict[str, str]:
        """By column, the kind of record that this row names there."""
        return {name: column.names.KIND for name, column in self.columns().items() if column.names}

    def key(self, id_of: IdOf) -> tuple[Any, ...]:
        kinds, cells = self.kinds(id_of), dict(self)
        return tuple(id_of(kinds[name], cells[name]) if name in kinds else cells[name] for name in self.KEY)

    @classmethod
    def keys_of(cls, record: Any) -> Iterable[tuple[Any, ...]]:
        """For `ENDED`: the `key` of each row that would mean this record. It has none once it is over."""
        return [tuple(getattr(record, name) for name in cls.KEY)] if record.still_open else []


def folded(key: Iterable[Any]) -> tuple[Any, ...]:
    """A key in which capitals make no difference."""
    return tuple(part.casefold() if isinstance(part, str) else part for part in key)


class KeyedRows:
    """The rows that a campaign has for one sheet, as an update finds them."""

    def __init__(self, sheet: type[PositionRow], state: State) -> None:
        self._sheet, rows = sheet, sheet.exported(StatePosition(state))
        self.by_key = {folded(row[name] for name in sheet.KEY): row for row in rows}
        self._empty = {name: c.without_a_row for name, c in sheet.columns().items() if c.without_a_row is not None}

    def get(self, key: Sequence[Any]) -> Cells | None:
        if folded(key) in self.by_key or not self._empty:
            return self.by_key.get(folded(key))
        return dict(zip(self._sheet.KEY, key, strict=True)) | self._empty
