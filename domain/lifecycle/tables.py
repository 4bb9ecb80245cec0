"""The shapes of the tables that a year is rolled on. They are data in the log."""

from dataclasses import dataclass
from typing import Literal

BirthEffect = Literal["no_child", "child_dies", "mother_dies", "barren", "defect", "twins"]


@dataclass(frozen=True, kw_only=True)
class AgeBand:
    """From `from_age`, death comes on `chance` or less, which rises by one every `rises_every` years."""

    from_age: int
    """The youngest age in this band."""
    to_age: int | None = None
    """The oldest age in this band, up to 200. Leave it out for no limit."""
    chance: int
    """The character dies on this total or less."""
    rises_every: int | None = None
    """The chance goes up by one each time that this many years pass. From 1 to 10."""


@dataclass(frozen=True)
class DeathTable:
    sides: int
    """The sides of the die, from 2 to 1,000."""
    bands: tuple[AgeBand, ...]
    """The chance of death for each range of ages. The ranges must have no gap or overlap."""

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
    """The lowest total that gives this row."""
    high: int
    """The highest total that gives this row."""
    outcome: str
    """What the result is called. The name has no effect by itself."""
    effects: tuple[BirthEffect, ...] = ()
    """What happens. With `[]`, one healthy child is born. An effect on the child touches both twins. A row must give
    this or `then`, unless it is called healthy."""
    then: str | None = None
    """The birth table to roll on next, in place of any effects."""


@dataclass(frozen=True)
class BirthTable:
    """A birth starts on the table whose `from_age` is the highest that the mother has reached."""

    name: str
    """The name by which another table's `then` leads here."""
    sides: int
    """The sides of the die, from 2 to 1,000."""
    rows: tuple[BirthRow, ...]
    """Up to 50 results, which must cover the die with no gap or overlap."""
    from_age: int | None = None
    """A mother starts on the table with the highest `from_age` that she has reached. One must be 15 or less. If no
    table has one, she starts on the first."""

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
    """The row holds from this age up to the next row's."""
    women: int
    """A woman's chance in 100."""
    men: int
    """A man's chance in 100."""


@dataclass(frozen=True, kw_only=True)
class Leaning:
    """What is added to the chance of a match, and to the number of children that a couple want."""

    at_least: int
    """The row holds from this number up to the next row's."""
    match: int
    """What is added to the chance in 100 of a match."""
    children: int
    """What is added to the number of children that a couple want."""


@dataclass(frozen=True, kw_only=True)
class MatchTable:
    """The defaults serve campaigns that recorded no table. `domain.own_rules.matching` holds the limits."""

    ages: tuple[MatchAge, ...] = (
        MatchAge(from_age=0, women=0, men=0),
        MatchAge(from_age=17, women=40, men=30),
        MatchAge(from_age=21, women=40, men=40),
        MatchAge(from_age=32, women=20, men=30),
        MatchAge(from_age=40, women=0, men=15),
        MatchAge(from_age=55, women=0, men=0),
    )
    """The chance in 100 of a match, by age. At 0, people neither roll nor are chosen. Up to 30 rows."""
    every: int = 3
    """The years between one person's rolls, from 1 to 10. A head and the next in line roll every year."""
    heir: int = 20
    """What is added to the chance for a head and the next in line."""
    house_sizes: tuple[Leaning, ...] = (
        Leaning(at_least=0, match=15, children=1),
        Leaning(at_least=6, match=0, children=0),
        Leaning(at_least=15, match=-10, children=-1),
        Leaning(at_least=30, match=-20, children=-1),
    )
    """How a house's size changes its chances. Here `at_least` is its number of living members."""
    crowding: tuple[Leaning, ...] = (
        Leaning(at_least=0, match=20, children=3),
        Leaning(at_least=75, match=15, children=2),
        Leaning(at_least=90, match=5, children=1),
        Leaning(at_least=100, match=0, children=0),
        Leaning(at_least=115, match=-10, children=-1),
        Leaning(at_least=135, match=-25, children=-2),
        Leaning(at_least=160, match=-45, children=-3),
    )
    """How a crowded world changes the chances. Here `at_least` is the percentage of `room` that is filled."""
    room: int = 0
    """How many unplayed people the world has room for. 0 means as many as it began with, or as later rosters
    brought."""
    room_per_house: int = 5
    """If `room` is 0, there is at least this much room for each unplayed house."""
    least_room: int = 100
    """If `room` is 0, there is at least this much room in all."""
    small_house: int = 5
    """A house with this many living members or fewer keeps its daughters' children."""
    newcomer: int = 25
    """The chance in 100 of marrying a newcomer, even though someone in the campaign would suit."""
    husband_older_by: int = 12
    """The most years by which a husband may be older than his wife, up to 60."""
    wife_older_by: int = 4
    """The most years by which a wife may be older than her husband, up to 60."""
    children: int = 3
    """How many living children a couple want, from 1 to 30. Crowding never takes it below 1."""
    spacing: int = 2
    """The years from one birth to the next roll, from 1 to 10."""
    most_children: int = 12
    """The most children that an unplayed mother bears unasked, from 2 to 40. She stops one short, in case of twins."""


@dataclass(frozen=True)
class Names:
    """The lists of names for children, newcomers and made-up houses."""

    sons: tuple[str, ...] = ()
    """Names for boys and men."""
    daughters: tuple[str, ...] = ()
    """Names for girls and women."""
    houses: tuple[str, ...] = ()
    """Names for made-up houses."""


@dataclass(frozen=True)
class Tables:
    old_age: DeathTable
    """Who dies of old age. The last band must have no `to_age`. A new table also sets the house rule `old_age_from`
    to its first age."""
    childhood: DeathTable
    """Who dies as a child. The bands must cover the ages 0 to 15. A child rolls three times, at the ages in the
    house rule `childhood_ages`."""
    birth: tuple[BirthTable, ...]
    """Up to 12 tables for what happens at a birth. Head each one `[[tables.birth]]`, even if there is only one. They
    may not lead in a circle, or by more than 40 ways from one start.

    A skill that helps is added to the die, so put the worst results lowest.
    """
    matches: MatchTable = MatchTable()
    """How often characters whom nobody plays marry, and how many children they have."""
