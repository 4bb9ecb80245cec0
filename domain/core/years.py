"""The passing of the years and months, as every subject sees it."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.core.facts import Fact, Telling, fact
from domain.core.records import RECORDS, Record, record
from domain.core.rules import Rules
from domain.core.state import ONLY, Calendar, Change, State


@record("turn")
class Turn(Record, frozen=True):
    """The start of a year. Its id is that of the action that advanced to the year."""

    HISTORY_OR_RULES = True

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
        _end_month(state)
        state[Calendar].edit(ONLY, year=self.year)
        state[Turn].put(Turn(self.action, self.year, state.current.at))


@record("month")
class Month(Record, frozen=True):
    """A month after the first, which begins with its year."""

    PLURAL = "months that have passed"

    year: int
    number: int
    name: str
    action: int
    # The name of the month before. A year's first month has no record, so only this keeps its name through a renaming.
    follows: str = ""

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
        _end_month(state)
        follows = "".join(state.rules.months[self.number - 2 : self.number - 1])
        state[Month].put(Month(self.id, state.year, self.number, self.name, self.action, follows))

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


def latest_date(state: State) -> Date:
    """Unlike `date_of`, it does not go back when a game is given fewer months."""
    return Date(state.year, max((month.number for month in state[Month].where("year", state.year)), default=1))


def _end_month(state: State) -> None:
    """A replay may decide an action twice, so a month may end twice. The second time counts."""
    if state.rules.months:
        today = latest_date(state)
        standing = {key: state.tables[key[0]].get(key[1]) for key in state.touched if not RECORDS[key[0]].LASTING}
        state.month_ends = {date: then for date, then in state.month_ends.items() if date < today} | {today: standing}


def changes_by_month(state: State) -> dict[Date, list[Change]]:
    """The changes of a step that spans months, such as an early turn or a correction. It is empty for any other step.

    A step that went back lists every record that it touched, because what was once true of them may no longer be.
    """
    touched = state.touched
    time = (Month.KIND, Calendar.KIND)
    went_back = state.went_back and bool(state.rules.months) and any(kind in time for kind, _ in touched)
    if not (state.month_ends or went_back):
        return {}
    ends = state.month_ends | {latest_date(state): {key: state.tables[key[0]].get(key[1]) for key in touched}}
    latest, dated = {} if went_back else dict(touched), {}
    for date, standing in ends.items():
        fresh = (key for key, now in standing.items() if key not in latest or latest[key] != now)
        dated[Date(*date)] = [Change(*key, touched.get(key), standing[key]) for key in fresh]
        latest |= standing
    return dated


def date_in_words(rules: Rules, year: int, month: int) -> str:
    return " ".join((*rules.months[month - 1 : month], rules.words.year(year)))
