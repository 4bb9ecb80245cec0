"""What a round does to a contest, without any dice. Playing it and working out its odds both go through this."""

from typing import NamedTuple

from domain.contests.rules import ContestKind, Counters, MarginRow
from domain.core.dice import Modifier
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.records import Site
from domain.formulas.values import Roll, evaluate, within_limits
from domain.tables.names import Side

SIDES = (0, 1)
Tally = tuple[tuple[int, ...], tuple[int, ...]]
"""Each side's counters, in the order of the game's file."""


class Position(NamedTuple):
    tally: Tally
    round: int = 0
    margin: int = 0


class Ending(NamedTuple):
    # The side that won, or None for a draw.
    winner: int | None
    # The table that the loser rolls on.
    then: str = ""


class Match:
    def __init__(self, books: Books, kind: ContestKind, pair: tuple[Character, Character], part_of: str = "") -> None:
        """`part_of` is the built-in roll that it stands in for, if any. What assets add to that roll counts too."""
        self.books, self.kind, self.pair, self.part_of = books, kind, pair, part_of
        self._sides = [Side(books, person, Site(person.dynasty), {}) for person in pair]
        for side in SIDES:
            self._sides[side].others["opponent"] = self._sides[1 - side]

    def scope(self, side: int, at: Position) -> Side:
        """It is good only until the next call."""
        for each, counters in zip(self._sides, at.tally, strict=True):
            each.own = dict(zip(self.kind.counter_keys, counters, strict=False), round=at.round, margin=at.margin)
        return self._sides[side]

    def value(self, formula: int | str, side: int, at: Position, roll: Roll | None = None) -> int:
        if isinstance(formula, int):
            return formula
        return evaluate(formula, self.books.formulas, self.scope(side, at), roll)

    def bonuses(self, side: int) -> tuple[Modifier, ...]:
        rolls = dict.fromkeys((self.kind.key, self.part_of))
        return tuple(bonus for roll in rolls for bonus in asset_bonuses(self.pair[side], roll))

    def unmet(self, side: int) -> list[str]:
        return sorted(words for words, need in self.kind.needs.items() if not self.value(need, side, BEFORE))

    def start(self) -> Tally:
        one, other = (tuple(self.value(each, side, BEFORE) for each in self.kind.counters.values()) for side in SIDES)
        return one, other

    def _changed(self, side: int, changes: Counters, at: Position) -> tuple[int, ...]:
        added = {key_of(name): self.value(formula, side, at) for name, formula in changes.items()}
        counters = zip(self.kind.counter_keys, at.tally[side], strict=True)
        return tuple(within_limits(was + added.get(key, 0)) for key, was in counters)

    def _ending(self, row: MarginRow, leader: int | None, at: Position) -> Ending | None:
        kind = self.kind
        if row.ends and leader is not None:
            return Ending(leader, row.then or kind.loser_rolls)
        beaten = [bool(self.value(kind.beaten, side, at)) for side in SIDES]
        if beaten[0] != beaten[1]:
            return Ending(beaten.index(False), kind.loser_rolls)
        if at.round < kind.rounds and not any(beaten):
            return None
        one, other = (self.value(kind.score, side, at) for side in SIDES)
        return Ending(None) if one == other else Ending(int(other > one), kind.loser_rolls)

    def after(self, tally: Tally, round: int, lead: int) -> tuple[Tally, Ending | None]:
        """`lead` is the first side's total less the second's. Both sides' counters change at once."""
        row, leader, at = self.kind.row(abs(lead)), leader_by(lead), Position(tally, round, abs(lead))
        one, other = (self._changed(side, row.winner if side == leader else row.loser, at) for side in SIDES)
        return (one, other), self._ending(row, leader, Position((one, other), round))


BEFORE = Position(((), ()))


def leader_by(lead: int) -> int | None:
    return None if lead == 0 else int(lead < 0)
