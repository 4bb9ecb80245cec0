"""The shape of a contest. It is data in the log."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from domain.core.fields import Name
from domain.core.rules import Rules
from domain.dynasty.skillset import key_of
from domain.economy.module import Needs
from domain.formulas.rules import Formula
from domain.tables.tables import about, entries

MAX_CONTESTS = 20
MAX_ROUNDS = 30
MAX_ROWS = 30
MAX_COUNTERS = 6

Counters = dict[Name, Formula]
_A_TABLE = Field(max_length=120, json_schema_extra={"x-names": "table_names"})


@dataclass(frozen=True, kw_only=True)
class MarginRow:
    margin: Annotated[int, about("The least lead that gives this row. It holds up to the next.", ge=0, le=10**6)] = 0
    outcome: Name
    """What the result is called."""
    ends: Annotated[bool, about("Whoever wins the round wins the contest. A tie ends nothing.")] = False
    then: Annotated[str, about("If it ends the contest: a table that the loser rolls on."), _A_TABLE] = ""
    winner: Annotated[Counters, entries("What is added to the counters of the round's winner.")] = field(
        default_factory=dict
    )
    loser: Annotated[
        Counters, entries("What is added to the counters of the round's loser, and of both sides in a tie.")
    ] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ContestKind:
    name: Name
    """What the contest is called."""
    meaning: Annotated[str, about("What it is, as players will read it.", max_length=300)] = ""
    roll: Annotated[Formula, about("What each side rolls in a round, such as 3d6 + prowess.")]
    rounds: Annotated[int, about("The most rounds that it can last.", ge=1, le=MAX_ROUNDS)] = 1
    counters: Annotated[
        Counters, about("Numbers that each side carries from round to round, as they start.", max_length=MAX_COUNTERS)
    ] = field(default_factory=dict)
    beaten: Annotated[Formula, about("A side for which this is true after a round has lost, as in morale <= 0.")] = 0
    score: Annotated[Formula, about("If nothing else decides it, the higher score wins. Equal scores draw.")] = 0
    players: Annotated[Formula, about("How often each of a player's characters may take part. 0 is never.")] = 0
    per: Annotated[
        Literal["year", "month"], about("Whether the limit on taking part is for each year or each month.")
    ] = "year"
    needs: Annotated[Needs, entries("What must be true of each side, in words and as a formula.")] = field(
        default_factory=dict
    )
    winner_rolls: Annotated[str, about("A table that the winner rolls on afterwards."), _A_TABLE] = ""
    loser_rolls: Annotated[str, about("A table for the loser, unless the last row names another."), _A_TABLE] = ""
    rows: Annotated[tuple[MarginRow, ...], Field(min_length=1, max_length=MAX_ROWS)]
    """What a round does, by the difference between the two totals. One row must start at a margin of 0."""

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def counter_keys(self) -> tuple[str, ...]:
        return tuple(map(key_of, self.counters))

    @cached_property
    def rows_in_order(self) -> list[MarginRow]:
        return sorted(self.rows, key=lambda row: row.margin)

    @property
    def tables(self) -> list[str]:
        """The names of those that can be rolled on afterwards."""
        return list(dict.fromkeys(filter(None, (self.winner_rolls, self.loser_rolls, *(r.then for r in self.rows)))))

    def row(self, margin: int) -> MarginRow:
        return next((row for row in reversed(self.rows_in_order) if row.margin <= margin), self.rows_in_order[0])


@dataclass(frozen=True, kw_only=True)
class ContestRules(Rules):
    contests: tuple[ContestKind, ...] = ()
    """Up to 20 contests, in which two characters roll against each other in rounds. Only `roll` may have dice. Over
    all the rounds, one side's formulas may take 20,000 steps and 300 dice. A table that follows a contest can change
    only the character who rolls on it. If the counters can take very many values, the contest can be fought but
    shows no odds."""

    @property
    def contest_names(self) -> list[str]:
        return [kind.name for kind in self.contests]

    def contest_named(self, name: str) -> ContestKind | None:
        return next((kind for kind in self.contests if kind.key == key_of(name)), None)
