"""The shapes of the tables that a year is rolled on. They are data in the log."""

from dataclasses import dataclass
from typing import Literal

BirthEffect = Literal["no_child", "child_dies", "mother_dies", "barren", "defect", "twins"]


@dataclass(frozen=True, kw_only=True)
class AgeBand:
    """From `from_age`, death comes on `chance` or less, which rises by one every `rises_every` years."""

    from_age: int
    to_age: int | None = None
    chance: int
    rises_every: int | None = None


@dataclass(frozen=True)
class DeathTable:
    sides: int
    bands: tuple[AgeBand, ...]

    def threshold(self, age: int) -> int:
        """The highest total that means death at this age.

        It may exceed the die, so that even someone with a bonus dies in the end.
        """
        for band in self.bands:
            if band.from_age <= age and (band.to_age is None or age <= band.to_age):
                return band.chance + ((age - band.from_age) // band.rises_every if band.rises_every else 0)
        return 0


@dataclass(frozen=True)
class BirthRow:
    low: int
    high: int
    outcome: str
    effects: tuple[BirthEffect, ...] = ()
    then: str | None = None


@dataclass(frozen=True)
class BirthTable:
    """A birth starts on the table whose `from_age` is the highest that the mother has reached."""

    name: str
    sides: int
    rows: tuple[BirthRow, ...]
    from_age: int | None = None

    def row(self, total: int) -> BirthRow:
        total = min(max(total, 1), self.sides)
        return next(row for row in self.rows if row.low <= total <= row.high)

    def faces_on(self, row: BirthRow, bonus: int) -> int:
        """How many faces of the die lead to a row. A total beyond either end counts as that end."""
        lowest = 1 if row.low <= 1 else max(row.low - bonus, 1)
        highest = self.sides if row.high >= self.sides else min(row.high - bonus, self.sides)
        return max(highest - lowest + 1, 0)


@dataclass(frozen=True, kw_only=True)
class MatchAge:
    """The chance in a hundred of a match, from this age on. With 0, the matchmaker leaves such people out."""

    from_age: int
    women: int
    men: int


@dataclass(frozen=True, kw_only=True)
class Leaning:
    """What is added to the chance of a match, and to the number of children that a couple want."""

    at_least: int
    match: int
    children: int


@dataclass(frozen=True, kw_only=True)
class MatchTable:
    """`domain.own_rules.matching` says what each number is. The defaults serve campaigns that recorded none."""

    ages: tuple[MatchAge, ...] = (
        MatchAge(from_age=0, women=0, men=0),
        MatchAge(from_age=17, women=40, men=30),
        MatchAge(from_age=21, women=40, men=40),
        MatchAge(from_age=32, women=20, men=30),
        MatchAge(from_age=40, women=0, men=15),
        MatchAge(from_age=55, women=0, men=0),
    )
    every: int = 3
    heir: int = 20
    house_sizes: tuple[Leaning, ...] = (
        Leaning(at_least=0, match=15, children=1),
        Leaning(at_least=6, match=0, children=0),
        Leaning(at_least=15, match=-10, children=-1),
        Leaning(at_least=30, match=-20, children=-1),
    )
    crowding: tuple[Leaning, ...] = (
        Leaning(at_least=0, match=20, children=3),
        Leaning(at_least=75, match=15, children=2),
        Leaning(at_least=90, match=5, children=1),
        Leaning(at_least=100, match=0, children=0),
        Leaning(at_least=115, match=-10, children=-1),
        Leaning(at_least=135, match=-25, children=-2),
        Leaning(at_least=160, match=-45, children=-3),
    )
    room: int = 0
    room_per_house: int = 5
    least_room: int = 100
    small_house: int = 5
    newcomer: int = 25
    husband_older_by: int = 12
    wife_older_by: int = 4
    children: int = 3
    spacing: int = 2
    most_children: int = 12


@dataclass(frozen=True)
class Names:
    """The lists of names for children, newcomers and made-up houses."""

    sons: tuple[str, ...] = ()
    daughters: tuple[str, ...] = ()
    houses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tables:
    old_age: DeathTable
    childhood: DeathTable
    birth: tuple[BirthTable, ...]
    matches: MatchTable = MatchTable()
