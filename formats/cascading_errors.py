"""Faults that only follow from another row's, and would send a moderator to mend a sound cell."""

from domain.world_import.whole import RowFault
from formats.drafts import Draft
from formats.spreadsheets.tables import Row

# By a fault's part and code: the part whose failed row explains it, and the column that names that row.
CAUSES = {
    ("grants", "no_state"): ("game", ""),
    ("grants", "not_found"): ("territories", "territory"),
    ("grants", "not_holder"): ("grants", "territory"),
    ("marriages", "not_found"): ("houses", "childrens_dynasty"),
    ("titles", "no_title"): ("titles", "under"),
    ("past_holders", "no_title"): ("titles", "title"),
    ("fealty", "no_liege"): ("titles", "liege"),
    ("values", "not_found"): ("territories", "name"),
}


def _named(row: Row, column: str) -> str:
    return str(row.values.get(column, "")).casefold()


class Echoes:
    def __init__(self, draft: Draft) -> None:
        self._failed: set[tuple[str, str]] = set()
        for part, row in draft.dropped:
            self._fail(part, row)

    def _fail(self, part: str, row: Row) -> None:
        self._failed.add((part, _named(row, "territory" if part == "grants" else "name")))

    def is_one(self, fault: RowFault, row: Row) -> bool:
        """Ask of each fault in the order in which the rows were entered."""
        part, column = CAUSES.get((fault.part, fault.code), ("", ""))
        echo = (part, _named(row, column)) in self._failed
        if fault.fatal:
            self._fail(fault.part, row)
        return echo
