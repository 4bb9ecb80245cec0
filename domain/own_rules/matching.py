"""The matchmaker's table, as a moderator gives it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from domain.core.fields import Form
from domain.core.refusals import Problem
from domain.lifecycle.tables import Leaning, MatchAge, MatchTable
from domain.yearly_tables.spans import Age

Percent = Annotated[int, Field(ge=0, le=100)]
People = Annotated[int, Field(ge=0, le=1_000_000)]
Gap = Annotated[int, Field(ge=0, le=60)]
MAX_BANDS = 30


class MatchAgeInput(Form):
    from_age: Age
    women: Percent
    men: Percent


class LeaningInput(Form):
    at_least: People
    match: Annotated[int, Field(ge=-100, le=100)]
    children: Annotated[int, Field(ge=-20, le=20)]


Leanings = Annotated[list[LeaningInput], Field(min_length=1, max_length=MAX_BANDS)]
ROWS = {"ages": (MatchAge, "from_age"), "house_sizes": (Leaning, "at_least"), "crowding": (Leaning, "at_least")}


class Matchmaking(Form):
    """Whatever is left out stays as it is."""

    ages: Annotated[list[MatchAgeInput], Field(min_length=1, max_length=MAX_BANDS)] | None = None
    """From each age, the chance in 100 of a match. At 0 they neither roll nor are chosen."""
    every: Annotated[int, Field(ge=1, le=10)] | None = None
    """Years between one person's rolls. A head and the next in line roll every year."""
    heir: Percent | None = None
    """Added to the chance for a head and the next in line."""
    house_sizes: Leanings | None = None
    """For a house with at least this many living: what is added to the chance, and to the children wanted."""
    crowding: Leanings | None = None
    """The same, for a world whose unplayed people fill at least this percentage of its room."""
    room: People | None = None
    """How many unplayed people the world has room for. 0 means as many as it began with."""
    room_per_house: Annotated[int, Field(ge=0, le=1000)] | None = None
    """With a room of 0, there is at least this much for each unplayed house."""
    least_room: People | None = None
    """With a room of 0, there is at least this much in all."""
    small_house: Annotated[int, Field(ge=0, le=1000)] | None = None
    """A house with no more living than this keeps its daughters' children."""
    newcomer: Percent | None = None
    """The chance in 100 that a match is with a newcomer, although someone known would suit."""
    husband_older_by: Gap | None = None
    """At most, in years."""
    wife_older_by: Gap | None = None
    """At most, in years."""
    children: Annotated[int, Field(ge=1, le=30)] | None = None
    """How many living children a couple want."""
    spacing: Annotated[int, Field(ge=1, le=10)] | None = None
    """Years from one birth to the next roll."""
    most_children: Annotated[int, Field(ge=2, le=40)] | None = None
    """The most that an unplayed mother bears, the dead included."""

    def flaws(self) -> Iterator[Problem]:
        for name, (_, key) in ROWS.items():
            starts = [getattr(row, key) for row in getattr(self, name) or ()]
            for index, start in enumerate(starts):
                if start in starts[:index]:
                    message = f"Two rows of the matchmaker's {name.replace('_', ' ')} start at {start}."
                    yield Problem(f"matches.{name}.{index}", message)

    def laid_over(self, table: MatchTable) -> MatchTable:
        given: dict[str, Any] = self.model_dump(exclude_none=True)
        for name, (kind, key) in ROWS.items():
            if name in given:
                given[name] = tuple(kind(**row) for row in sorted(given[name], key=lambda row: row[key]))
        return replace(table, **given)
