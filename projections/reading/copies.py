"""All the public records of one kind, as they were at one position. It spares a query for each that is asked for."""

from collections import defaultdict
from collections.abc import Hashable

from domain.core.records import Record

# A kind is copied once it has needed this many queries, so a short command never waits for a copy.
QUERIES_BEFORE_COPYING = 5
MAX_COPIED = 5_000


class Copy:
    def __init__(self, position: int, records: list[Record]) -> None:
        self.position, self._records = position, records
        self._by_column: dict[str, dict[Hashable, list[Record]]] = {}

    def having(self, column: str, value: Hashable) -> list[Record]:
        if column not in self._by_column:
            index = defaultdict(list)
            for record in self._records:
                index[getattr(record, column)].append(record)
            self._by_column[column] = index
        return self._by_column[column].get(value, [])
