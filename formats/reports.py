"""What an import did or would do, and everything that it found wrong or odd."""

from collections import Counter

from msgspec import Struct, field

from domain.core.sheets import Addition


class Place(Struct, frozen=True, order=True):
    sheet: str = ""
    line: int = 0
    column: str = ""
    # The id of a person or family in a GEDCOM file.
    record: str = ""

    def __str__(self) -> str:
        parts = (("sheet", self.sheet), ("line", self.line), ("column", self.column), ("record", self.record))
        return ", ".join(f"{word} {value}" for word, value in parts if value) or "the file"

    @property
    def title(self) -> str:
        return str(self)[0].upper() + str(self)[1:]


class Remark(Struct, frozen=True, order=True):
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place.title}: {self.message}"


class Heading(Struct, frozen=True):
    sheet: str
    heading: str
    # What the column was read as, or None if it was ignored.
    field: str | None
    example: str


class Change(Struct, frozen=True):
    """One cell of an update's diff."""

    name: str
    column: str
    was: str
    to: str
    secret: bool = False

    def __str__(self) -> str:
        was, to = (" ".join(value.split()) or "(empty)" for value in (self.was, self.to))
        return f"{self.name}, {self.column}{' (secret)' if self.secret else ''}: {was} → {to}"


class ImportReport(Struct):
    # Whether the campaign was changed.
    imported: bool = False
    headings: list[Heading] = field(default_factory=list)
    # Any one of these stops the whole import.
    problems: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    already_here: int = 0
    # Every sheet of a workbook, and the one that people were read from.
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    # What a column of that sheet can be mapped to.
    fields: list[str] = field(default_factory=list)
    # For an update: its diff, those whose edits are not made because they have changed in play, and its ruling.
    changes: list[Change] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    action: int | None = None

    def note(self, place: Place, message: str, fatal: bool = True) -> None:
        (self.problems if fatal else self.warnings).append(Remark(place, message[:600]))

    @property
    def ignored(self) -> list[str]:
        """Among the people's columns, which are the ones that can be mapped."""
        return self.ignored_in(self.sheet)

    def ignored_in(self, sheet: str) -> list[str]:
        return [heading.heading for heading in self.headings if heading.sheet == sheet and not heading.field]

    @property
    def tally(self) -> str:
        """Such as "12 characters, 2 houses and 1 member"."""
        counts = Counter(sorted(addition.kind for addition in self.additions))
        *most, last = [_counted(count, kind) for kind, count in counts.most_common()] or ["nothing"]
        return f"{', '.join(most)} and {last}" if most else last


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else f'{noun[:-1]}ies' if noun.endswith('y') else f'{noun}s'}"
