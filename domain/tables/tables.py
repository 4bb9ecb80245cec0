"""The shape of a named table. It is data in the log."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from domain.core.fields import Name
from domain.core.rules import Rules
from domain.dynasty.people import Character, Sex
from domain.dynasty.skillset import key_of

MAX_TABLES = 60
MAX_ROWS = 100
MAX_DICE = 10
MAX_PIPS = 1_000

Total = Annotated[int, Field(ge=-MAX_PIPS, le=2 * MAX_PIPS)]
Age = Annotated[int, Field(ge=0, le=200)]
_AS_TYPED = BeforeValidator(lambda given: str(given) if type(given) in (int, float) else given, str | int | float)


def _about(meaning: str, **limits: Any) -> Any:
    return Field(description=meaning, **limits)


@dataclass(frozen=True, kw_only=True)
class Row:
    low: Total
    high: Total
    outcome: Name
    field: Annotated[str, _about("A field to change. It is made if there is none.", max_length=120)] = ""
    set_to: Annotated[str, _about("The field's new value.", max_length=200), _AS_TYPED] = ""
    add: Annotated[str, _about("A number to add to the field, or a word for its list.", max_length=200), _AS_TYPED] = ""
    skill: Annotated[str, _about("A skill to change.", max_length=120, json_schema_extra={"x-skill": True})] = ""
    levels: Annotated[int, _about("What the skill gains, or loses if negative.", ge=-100, le=100)] = 0
    pay: Annotated[int, _about("Money gained, or lost if negative.", ge=-(10**9), le=10**9)] = 0
    effect: Literal["none", "dies", "barren"] = "none"
    then: Annotated[str, _about("A table to roll on next.", max_length=120)] = ""

    @property
    def uneventful(self) -> bool:
        return not (self.field or self.skill or self.pay or self.then) and self.effect == "none"


@dataclass(frozen=True, kw_only=True)
class Influence:
    """A skill or a number field that is added to the roll."""

    skill: Annotated[str, Field(max_length=120, json_schema_extra={"x-skill": True})] = ""
    field: Annotated[str, Field(max_length=120)] = ""
    per: Annotated[int, _about("How many points add one.", ge=1, le=10**9)] = 1
    against: Annotated[bool, _about("It comes off the roll instead.")] = False


@dataclass(frozen=True, kw_only=True)
class NamedTable:
    name: Name
    dice: Annotated[str, _about("Such as d20 or 2d6.", pattern="^[0-9]{0,2}[dD][0-9]{1,4}$")] = "d20"
    rolls_for: Annotated[
        Literal["character", "house"], _about("For a house, skills, money and death are those of its head.")
    ] = "character"
    when: Annotated[
        Literal["on_request", "birth", "majority", "yearly"], _about("A moderator can also roll it at any time.")
    ] = "on_request"
    players: Annotated[
        int, _about("How often in a year a player may roll it for each of their own. 0 is never.", ge=0, le=100)
    ] = 0
    sex: Sex | None = None
    from_age: Age | None = None
    to_age: Age | None = None
    modifiers: Annotated[tuple[Influence, ...], Field(max_length=10)] = ()
    rows: Annotated[
        tuple[Row, ...],
        _about("A total beyond the first or last row counts as that row.", min_length=1, max_length=MAX_ROWS),
    ]

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def pool(self) -> tuple[int, int]:
        """How many dice, and their sides."""
        count, _, sides = self.dice.lower().partition("d")
        return int(count or 1), int(sides)

    def covers(self, person: Character, year: int) -> bool:
        age = person.age_in(year)
        if age is None:
            return self.sex in (None, person.sex) and self.from_age is None and self.to_age is None
        young_enough = self.to_age is None or age <= self.to_age
        return self.sex in (None, person.sex) and (self.from_age or 0) <= age and young_enough

    def row(self, total: int) -> Row:
        reached = [row for row in self.rows if row.low <= total]
        return max(reached, key=lambda row: row.low) if reached else min(self.rows, key=lambda row: row.low)

    def odds(self, bonus: int = 0) -> dict[Row, Fraction]:
        return _odds(self, bonus)


@cache
def _ways(count: int, sides: int) -> Counter[int]:
    """The number of ways to each total."""
    ways = Counter[int]()
    for total, before in (_ways(count - 1, sides) if count > 1 else {0: 1}).items():
        ways.update(dict.fromkeys(range(total + 1, total + sides + 1), before))
    return ways


@lru_cache(maxsize=1024)
def _odds(table: NamedTable, bonus: int) -> dict[Row, Fraction]:
    count, sides = table.pool
    ways = dict.fromkeys(table.rows, 0)
    for total, some in _ways(count, sides).items():
        ways[table.row(total + bonus)] += some
    return {row: Fraction(some, sides**count) for row, some in ways.items()}


@dataclass(frozen=True, kw_only=True)
class NamedTableRules(Rules):
    named_tables: tuple[NamedTable, ...] = ()

    @cached_property
    def _tables_by_key(self) -> dict[str, NamedTable]:
        return {table.key: table for table in self.named_tables}

    def table_named(self, name: str) -> NamedTable | None:
        return self._tables_by_key.get(key_of(name))
