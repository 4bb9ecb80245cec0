"""What a subject adds to rosters and family trees, as `SUBJECT` in `formats/NAME/subject.py`.

Most subjects need none of this. A sheet of their own is declared in the domain: see `domain/core/sheets.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from domain.core.rules import Module
from domain.core.sheets import Position
from domain.core.state import State
from domain.subjects import parts_in
from formats.drafts import Draft, StatedTitle
from formats.person_columns import PersonColumn
from formats.reports import ImportReport
from formats.spreadsheets.years import Years


@dataclass(frozen=True, kw_only=True)
class Subject:
    module: Module
    # Its columns in the People sheet. They are read only while its module is on.
    columns: Mapping[str, PersonColumn]
    # Once a file has been read: turns what it says of each person into rows of the subject's own sheets.
    complete: Callable[[Draft, State, ImportReport, Years], None]
    # For a family tree: each `TITL` line, with the id of the character whom it is about.
    in_a_tree: Callable[[Position], Iterable[tuple[int, StatedTitle]]] = lambda _: ()


def subjects() -> list[Subject]:
    return list(parts_in("formats").values())
