"""Years and ordinals in a title's name, in the sheets Titles and Past holders. They are read as beside a person's."""

from typing import Any

from domain.core.state import State
from domain.titles.sheets import FealtyEntry, PastHolderEntry, TitleEntry, by_any_form
from domain.titles.titles import Title
from formats.drafts import Draft
from formats.reports import ImportReport
from formats.spreadsheets.tables import Row
from formats.spreadsheets.years import Years
from formats.titles.title_cells import reign_in


class DatedNames:
    """A title that the campaign already has, or whose row gives its male or female form, is taken as it is written."""

    def __init__(self, draft: Draft, state: State, report: ImportReport, years: Years) -> None:
        self._draft, self._report, self._years, self._year = draft, report, years, state.year
        worded = [entry for entry in draft.entries["titles"] if entry.male_form or entry.female_form]
        self._as_written = by_any_form([*state[Title], *worded])

    def read(self) -> None:
        renamed = self._read_sheet(TitleEntry.SHEET, "name", "since", None)
        self._read_sheet(PastHolderEntry.SHEET, "title", "began", "ended")
        for sheet, column in ((TitleEntry.SHEET, "under"), (FealtyEntry.SHEET, "liege")):
            entries = self._draft.entries[sheet]
            for index, entry in enumerate(entries):
                if name := renamed.get((getattr(entry, column) or "").casefold()):
                    entries[index] = entry.model_copy(update={column: name})

    def _read_sheet(self, sheet: str, column: str, began: str, ended: str | None) -> dict[str, str]:
        """The result is each title's name, by what was typed for it."""
        entries, names = self._draft.entries[sheet], {}
        for index, (entry, row) in enumerate(zip(entries, self._draft.rows[sheet], strict=True)):
            if (typed := getattr(entry, column)).casefold() not in self._as_written:
                try:
                    changes = self._changes(entry, row, column, began, ended)
                except ValueError as error:
                    self._report.note(row.at(column), str(error))
                    row.spoilt.add(column)
                else:
                    entries[index], names[typed.casefold()] = entry.model_copy(update=changes), changes[column]
        return names

    def _changes(self, entry: Any, row: Row, column: str, began: str, ended: str | None) -> dict[str, Any]:
        typed = getattr(entry, column)
        reign = reign_in(typed)
        first, last = reign.years(self._years, row.at(column), typed)
        if ended is None and last is not None and last <= self._year:
            raise ValueError(f"“{typed}” is a reign that is over. Put it in the sheet Past holders.")
        changes: dict[str, Any] = {column: reign.text}
        for field, year in ((began, first), (ended, last)):
            if field and year is not None:
                if getattr(entry, field) not in (None, year):
                    raise ValueError(f"“{typed}” and the column {row.headings[field]} give different years. Keep one.")
                changes[field] = year
        return changes
