"""What a subject adds to rosters and family trees, as `SUBJECT` in `formats/NAME/subject.py`.

Most subjects need none of this. A sheet of their own is declared in the domain: see `domain/core/sheets.py`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from application.application import Application
from domain.core.actors import Actor
from domain.core.rules import Module
from domain.core.sheets import Position, PositionRow
from domain.core.state import State
from domain.subjects import parts_in
from formats.drafts import Draft, StatedTitle, Upload
from formats.person_columns import PersonColumn
from formats.reports import ImportReport
from formats.spreadsheets.tables import Row
from formats.spreadsheets.years import Years


class OwnFiles(NamedTuple):
    """A kind of file that is no roster, such as a map. The subject imports it by itself."""

    recognises: Callable[[Application, str, Upload], bool]
    # The last argument asks for a dry run.
    imports: Callable[[Application, str, Upload, Actor, bool], ImportReport]


class SheetReading(NamedTuple):
    """For a sheet whose cells can only be understood together, as coordinates that need scaling are."""

    # These take the place of the usual readers of some columns.
    readers: Mapping[str, Callable[[str], Any]]
    # It changes the rows' values before each row is checked.
    adjust: Callable[[list[Row], ImportReport], None]


class LookAlike(NamedTuple):
    """A kind of table that has a column of names, and so could be mistaken for a roster."""

    # The subject's sheet that such a table may fit.
    sheet: type[PositionRow]
    # Any one of these headings also shows that a table is of this kind.
    headings: frozenset[str]
    # Completes "This looks like a table of ...".
    what: str
    # Whole sentences on how to import it.
    advice: str


@dataclass(frozen=True, kw_only=True)
class Subject:
    module: Module
    # Its columns in the People sheet. They are read only while its module is on.
    columns: Mapping[str, PersonColumn] = field(default_factory=dict)
    # Once a file has been read: turns what it says of each person into rows of the subject's own sheets.
    complete: Callable[[Draft, State, ImportReport, Years], None] = lambda *_: None
    # For a family tree: each `TITL` line, with the id of the character whom it is about.
    in_a_tree: Callable[[Position], Iterable[tuple[int, StatedTitle]]] = lambda _: ()
    own_files: OwnFiles | None = None
    look_alikes: tuple[LookAlike, ...] = ()
    # By the key of one of its sheets.
    sheets: Mapping[str, SheetReading] = field(default_factory=dict)
    # Its section of /help/sheets, in Markdown, on how its cells or files are read.
    guide: str = ""


def subjects() -> list[Subject]:
    return list(parts_in("formats").values())
