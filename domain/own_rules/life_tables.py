"""What a set of rules does to a life, exactly. The chances come from the same functions that a turn rolls by."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod

from domain.campaign.game import HouseRules
from domain.dynasty.people import Character
from domain.lifecycle.ageing import childhood_peril, old_age_peril
from domain.lifecycle.childbirth import birth_odds, chance_of
from domain.lifecycle.tables import BirthEffect
from domain.tables.odds import Deadliness
from domain.tables.tables import NamedTable
from domain.yearly_tables.tables import GroupTable

# The first age past the highest that a table or a group may name.
SETTLED = 201
_FINEST = 10**30

_ANYONE = Character(0, "Anyone", "F", born=0, role="main")


def _rounded(chance: Fraction) -> Fraction:
    """Long chains of tables give fractions of thousands of digits. These are cut far below what is ever shown."""
    return chance if chance.denominator <= _FINEST else Fraction(round(chance * _FINEST), _FINEST)


@dataclass(frozen=True)
class LifeTable:
    """For a main character with no skills, who was born alive in play and takes no birth roll."""

    rules: HouseRules
    yearly: Sequence[GroupTable] = ()
    # The keys of named tables that count although they are only for some, such as one house.
    also: Collection[str] = ()

    @cached_property
    def _plagues(self) -> list[tuple[GroupTable, Fraction]]:
        return [(table, table.deadliness(self.rules, _ANYONE)) for table in self.yearly]

    @cached_property
    def _named_tables(self) -> list[tuple[NamedTable, Fraction]]:
        """Those that roll by themselves for anyone of an age, each with the chance of outliving a year of it."""
        automatic = (t for t in self.rules.named_tables if t.when != "on_request" and t.rolls_for == "character")
        counted = (t for t in automatic if t.key in self.also or not (t.sex or t.dynasties or t.characters or t.needs))
        death = Deadliness(self.rules, lambda _: 0, lambda step, _: step.table.rolls_for == "character")
        months = len(self.rules.months) or 1
        return [(t, _rounded((1 - death.of(t)) ** (months if t.when == "monthly" else 1))) for t in counted]

    def _outlives_named_tables(self, age: int) -> Fraction:
        due = {"birth": age == 0, "majority": age == self.rules.majority, "yearly": age > 0, "monthly": True}
        rolled = (chance for t, chance in self._named_tables if due[t.when] and t.suits(t.sex or _ANYONE.sex, age))
        return _rounded(prod(rolled, start=Fraction(1)))

    def lives_through(self, age: int) -> Fraction:
        """The chance of outliving the turn in which one reaches an age. A newborn misses all but the childhood roll."""
        perils = (childhood_peril(self.rules, _ANYONE, age), old_age_peril(self.rules, _ANYONE, age))
        plagues = (1 - chance for table, chance in self._plagues if age and table.group.covers_age(age))
        return prod(
            (1 - peril.chance for peril in perils if peril),
            start=prod(plagues, start=self._outlives_named_tables(age)),
        )

    def reaches(self, age: int) -> Fraction:
        return prod(map(self.lives_through, range(age + 1)), start=Fraction(1))

    @cached_property
    def _years_left_when_settled(self) -> Fraction:
        """Past the last band's start, the chance either rises until death is sure, or repeats for ever."""
        if self.rules.tables.old_age.bands[-1].rises_every:
            chances = [self.lives_through(SETTLED)]
            while chances[-1]:
                chances.append(self.lives_through(SETTLED + len(chances)))
            return _years_left(chances)
        cycle = [self.lives_through(SETTLED + year) for year in range(self.rules.old_age_every)]
        return _years_left(cycle) / (1 - prod(cycle))

    def age_at_death(self, alive_at: int | None = None) -> Fraction:
        """The mean, for a newborn or for someone who has come through the turn for an age."""
        first = 0 if alive_at is None else alive_at + 1
        chances = [self.lives_through(age) for age in range(first, SETTLED)]
        return first + _years_left(chances, self._years_left_when_settled if all(chances) else Fraction(0))

    def in_birth(self, effect: BirthEffect, age: int) -> Fraction:
        return chance_of(effect, birth_odds(self.rules, _ANYONE, age))

    def children_per_birth_roll(self, age: int) -> Fraction:
        odds = birth_odds(self.rules, _ANYONE, age).items()
        living = ((row, chance) for row, chance in odds if not {"no_child", "child_dies"} & set(row.effects))
        return sum((chance * (2 if "twins" in row.effects else 1) for row, chance in living), Fraction(0))


def _years_left(chances: Sequence[Fraction], after: Fraction = Fraction(0)) -> Fraction:
    """The mean number of these turns that are outlived. Reducing the fraction only once keeps long tables quick."""
    above, below = after.numerator, after.denominator
    for chance in reversed(chances):
        above, below = chance.numerator * (below + above), chance.denominator * below
    return Fraction(above, below)
