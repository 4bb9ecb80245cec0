"""The passing of the years and months, as every subject sees it."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.core.facts import Fact, Telling, fact
from domain.core.records import Record, record
from domain.core.rules import Rules
from domain.core.state import ONLY, Calendar, State


@record("turn")
class Turn(Record, frozen=True):
    """The start of a year. Its id is that of the action that advanced to the year."""

    year: int
    at: str = ""

    @property
    def owner(self) -> int:
        return self.year


@fact("year_began")
class YearBegan(Fact, frozen=True):
    year: int
    action: int

    def apply(self, state: State) -> None:
        state[Calendar].edit(ONLY, year=self.year)
        state[Turn].put(Turn(self.action, self.year, state.current.at))


@record("month")
class Month(Record, frozen=True):
    """A month after the first, which begins with its year."""

    year: int
    number: int
    name: str
    action: int

    @property
    def owner(self) -> int:
        return self.year

    @property
    def identity(self) -> int:
        return self.number


@fact("month_began")
class MonthBegan(Fact, frozen=True):
    id: int
    number: int
    name: str
    action: int

    def apply(self, state: State) -> None:
        state[Month].put(Month(self.id, state.year, self.number, self.name, self.action))

    def tell(self) -> Telling:
        return (f"{self.name} began.",)


def months_in_year(state: State) -> int:
    """A year without months is one long month."""
    return len(state.rules.months) or 1


def month_among(rules: Rules, begun: Iterable[Month]) -> int:
    """The present month, counted from 1. If the game's months were cut to fewer than have passed, it is the last."""
    return min(max((month.number for month in begun), default=1), len(rules.months) or 1)


def month_of(state: State) -> int:
    return month_among(state.rules, state[Month].where("year", state.year))


class PassesTime:
    """An action with which months begin."""

    def months_passed(self, state: State) -> int:
        """A turn in a game without months counts as one."""
        raise NotImplementedError


class Date(NamedTuple):
    year: int
    # Counted from 1.
    month: int

    def following(self, rules: Rules) -> "Date":
        return Date(self.year, self.month + 1) if self.month < len(rules.months) else Date(self.year + 1, 1)


def date_of(state: State) -> Date:
    return Date(state.year, month_of(state))


def date_in_words(rules: Rules, year: int, month: int) -> str:
    return " ".join((*rules.months[month - 1 : month], rules.words.year(year)))
