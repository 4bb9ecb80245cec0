"""Faults that only follow from another row's, and would send a moderator to mend a sound cell."""

from domain.world_import.sheets import SHEETS
from domain.world_import.whole import RowFault
from formats.drafts import Draft
from formats.spreadsheets.tables import Row


def _named(row: Row, column: str) -> str:
    return str(row.values.get(column, "")).casefold()


class Echoes:
    def __init__(self, draft: Draft) -> None:
        self._failed: set[tuple[str, str]] = set()
        for part, row in draft.dropped:
            self._fail(part, row)

    def _fail(self, part: str, row: Row) -> None:
        """A row goes by its first column, unless that may be left empty, as in a sheet of one row."""
        if part in SHEETS:
            first = next(iter(SHEETS[part].columns()))
            self._failed.add((part, _named(row, first) if SHEETS[part].model_fields[first].is_required() else ""))

    def is_one(self, fault: RowFault, row: Row) -> bool:
        """Ask of each fault in the order in which the rows were entered."""
        causes = SHEETS[fault.part].CAUSES if fault.part in SHEETS else {}
        part, column = causes.get(fault.code, ("", ""))
        echo = (part, _named(row, column)) in self._failed
        if fault.fatal:
            self._fail(fault.part, row)
        return echo
