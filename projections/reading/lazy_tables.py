"""Parts for a `State` whose records come from somewhere else, and only when they are asked for."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from domain.core.records import RECORDS, Record


class Rows(Mapping[int, Record]):
    """The records of one table, by id."""

    def __init__(self, table: Any) -> None:
        self._table = table

    def __getitem__(self, id: int) -> Record:
        found: Record | None = self._table.get(id)
        if found is None:
            raise KeyError(id)
        return found

    def __iter__(self) -> Iterator[int]:
        return (record.id for record in self._table)

    def __len__(self) -> int:
        return len(self._table)


class LazyTables(dict[str, Any]):
    """Each is made when it is first asked for."""

    def __init__(self, make: Callable[[type[Record]], object]) -> None:
        self._make = make

    def __missing__(self, kind: str) -> object:
        self[kind] = table = self._make(RECORDS[kind])
        return table

    def __contains__(self, kind: object) -> bool:
        return kind in RECORDS

    def get(self, kind: str, default: Any = None) -> Any:
        return self[kind] if kind in RECORDS else default
