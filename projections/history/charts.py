"""Placing a house's figures and lives on a scale. Positions are percentages, so that a chart fits any screen."""

from itertools import count
from typing import NamedTuple

from domain.dynasty.laws import by_age
from domain.dynasty.people import Character
from domain.dynasty.succession import Reign
from projections.reading.reader import Reader


class Scale(NamedTuple):
    low: int
    high: int

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low or 1), 2)

    def step(self, most: int) -> int:
        """The smallest round number that divides it into at most so many parts."""
        steps = (int(first * 10**power) for power in count() for first in (1, 2, 5))
        return next(step for step in steps if step * most >= self.high - self.low)

    def ticks(self, most: int) -> range:
        step = self.step(most)
        return range(-(-self.low // step) * step, self.high + 1, step)


class Chart(NamedTuple):
    years: Scale
    amounts: Scale
    values: list[int]

    @classmethod
    def of(cls, first_year: int, values: list[int]) -> "Chart":
        low, high = min(0, *values), max(1, *values)
        step = Scale(low, high).step(4)
        amounts = Scale(low // step * step, -(-high // step) * step)
        return cls(Scale(first_year, first_year + len(values) - 1), amounts, values)

    def height(self, value: int) -> float:
        return round(100 - self.amounts.at(value), 2)

    @property
    def trace(self) -> str:
        """An SVG path in a square of 100. One year alone is drawn as a level line."""
        points = [f"{self.years.at(self.years.low + n):g} {self.height(v):g}" for n, v in enumerate(self.values)]
        return "M" + "L".join(points) + ("H100" if len(points) == 1 else "")

    @property
    def peak(self) -> tuple[int, int]:
        """The highest value, and the first year that had it."""
        return max(self.values), self.years.low + self.values.index(max(self.values))


class Life(NamedTuple):
    person: Character
    # The years that its bar spans. Where one is unknown, the bar stops at the nearest that is known.
    began: int
    ended: int
    reigns: list[Reign]


def lives_of(reader: Reader, house: int) -> tuple[list[Life], int]:
    """Its members and past heads, in the order of their births, and how many more have no known year."""
    reigns = reader.owned(Reign, house)
    members = {person.id: person for person in reader.having(Character, "dynasty", [house])}
    members |= reader.many(Character, (reign.ruler for reign in reigns))
    lives = []
    for person in sorted(members.values(), key=by_age):
        own = [reign for reign in reigns if reign.ruler == person.id]
        years = (person.born, reader.year if person.alive else person.died, *(reign.began for reign in own))
        if known := [year for year in years if year is not None]:
            lives.append(Life(person, min(known), max(known), own))
    return sorted(lives, key=lambda life: life.began), len(members) - len(lives)
