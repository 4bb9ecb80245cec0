"""A state in which a page tries one action out. It keeps the changes to itself, and reads all else from a view."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import NoReturn

from domain.core.fields import MAX_ID
from domain.core.records import RECORDS, Record, Table
from domain.core.refusals import NotKnown
from domain.core.state import State
from projections.reading.lazy_tables import LazyTables, Rows

# New records are numbered from here, beyond any real one.
_LAST_ID = MAX_ID // 2


class _TrialTable(Table[Record]):
    def __init__(self, trial: State, view: State, kind: type[Record]) -> None:
        super().__init__(kind.KIND, trial.journal, trial.numbering)
        self._under, self._secret = view.tables[kind.KIND], kind.SECRET
        self._written: dict[int, Record | None] = {}
        self.rows = Rows(self)  # type: ignore[assignment]

    def __iter__(self) -> Iterator[Record]:
        return iter(self._with_changes(self._under, filter(None, self._written.values())))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, id: int) -> Record:
        if self._secret and id not in self:
            raise NotKnown
        return super().__getitem__(id)

    def get(self, id: int | None) -> Record | None:
        return self._written[id] if id in self._written else self._under.get(id)

    def where(self, field: str, value: Hashable) -> list[Record]:
        written = (row for row in self._written.values() if row and getattr(row, field) == value)
        return self._with_changes(self._under.where(field, value), written)

    def _with_changes(self, stored: Iterable[Record], written: Iterable[Record]) -> list[Record]:
        if self._secret:  # the viewer may see only some of them
            raise NotKnown
        return sorted((*(row for row in stored if row.id not in self._written), *written), key=attrgetter("id"))

    def write(self, id: int, row: Record | None) -> None:
        self._journal.setdefault((self.kind, id), self.get(id))
        self._written[id] = row
        self.version += 1


class TrialState(State):
    """Like the view, it raises `NotKnown` for the year's history. It serves for one trial, and is then thrown away."""

    def __init__(self, view: State) -> None:
        super().__init__()
        del self.history, self.last_year
        self.last_ids.update(dict.fromkeys(RECORDS, _LAST_ID))
        self.tables = LazyTables(partial(_TrialTable, self, view))

    def __getattr__(self, name: str) -> NoReturn:
        raise NotKnown

    @property
    def latest_time(self) -> str:
        return ""

    def roll_back(self) -> None:
        """Nothing outside it was changed."""
