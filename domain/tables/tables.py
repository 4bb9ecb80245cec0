"""The shape of a named table. It is data in the log."""

import dataclasses
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from domain.core.fields import CharacterId, DynastyId, Name, Year
from domain.core.rules import Rules
from domain.dynasty.people import Character, Sex
from domain.dynasty.skillset import key_of
from domain.economy.module import MAX_ENTRIES, Amounts, Needs
from domain.formulas.odds import ways_to_roll
from domain.formulas.rules import Formula

MAX_TABLES = 60
MAX_ROWS = 100
MAX_DICE = 10
MAX_PIPS = 1_000
MAX_TIMES = 100
MAX_AMOUNT = 1_000_000
NO_DICE = "none"

Kind = Literal["character", "house", "territory"]
Total = Annotated[int, Field(ge=-MAX_PIPS, le=2 * MAX_PIPS)]
Age = Annotated[int, Field(ge=0, le=200)]
_AS_TYPED = BeforeValidator(lambda given: str(given) if type(given) in (int, float) else given, str | int | float)


def about(meaning: str, **limits: Any) -> Any:
    return Field(description=meaning, **limits)


def entries(meaning: str) -> Any:
    return about(meaning, max_length=MAX_ENTRIES)


@dataclass(frozen=True, kw_only=True)
class Row:
    low: Total = 0
    """The lowest total that gives this row."""
    high: Total = 0
    """The highest total that gives this row."""
    outcome: Name
    """What the result is called."""
    field: Annotated[
        str, about("A field to change, of whatever the table rolls for. It is made if there is none.", max_length=120)
    ] = ""
    set_to: Annotated[str, about("The field's new value.", max_length=200), _AS_TYPED] = ""
    add: Annotated[str, about("A number to add to the field, or a word for its list.", max_length=200), _AS_TYPED] = ""
    skill: Annotated[
        str,
        about(
            "A skill to change. It stays between 0 and its cap, and only main characters have skills.",
            max_length=120,
            json_schema_extra={"x-skill": True},
        ),
    ] = ""
    levels: Annotated[int, about("What the skill gains, or loses if negative.", ge=-100, le=100)] = 0
    pay: Annotated[
        int, about("Money gained, or lost if negative. What the purse lacks becomes a debt.", ge=-(10**9), le=10**9)
    ] = 0
    effect: Literal["none", "dies", "barren"] = "none"
    """Whether the character dies, or a woman is left barren. Give it, even as none, if the outcome speaks of death."""
    then: Annotated[str, about("A table to roll on next.", max_length=120)] = ""
    on_target: Annotated[
        bool, about("The row's effects, and its next table, fall on the target instead of the roller.")
    ] = False
    asset: Annotated[
        str, about("An asset to give or take away. Its own needs and limits still hold.", max_length=120)
    ] = ""
    asset_levels: Annotated[Formula, about("How many of it, or how many levels. Negative takes them away.")] = 1
    asset_months: Annotated[Formula, about("How many months it then takes to build.")] = 0
    claims: Annotated[bool, about("The roller gains the target territory, if nobody holds it.")] = False
    gain: Annotated[
        Amounts, entries("Goods or money gained, or lost if negative. A good stops at zero and at its cap.")
    ] = dataclasses.field(default_factory=dict)
    take: Annotated[
        Amounts, entries("Goods or money that the roller takes from the target, as far as the target has them.")
    ] = dataclasses.field(default_factory=dict)

    reveals: Annotated[
        str,
        about(
            "In a secret table: a secret field that the roller learns. It is the target's, if there is a target.",
            max_length=120,
        ),
    ] = ""
    roughly: Annotated[bool, about("Reveal only a number's first digit, or only that a field is filled in.")] = False

    @property
    def shows_in_public(self) -> bool:
        return any((self.skill, self.pay, self.asset, self.claims, self.gain, self.take)) or self.effect != "none"

    @property
    def uneventful(self) -> bool:
        return not (self.shows_in_public or self.field or self.then or self.reveals)

    @property
    def span(self) -> str:
        if self.high == self.low:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}–{self.high}"

    @property
    def formulas(self) -> list[tuple[str, int | str]]:
        """Each with the name of what it is an amount of."""
        return [*self.gain.items(), *self.take.items(), *([(self.asset, self.asset_levels)] if self.asset else [])]


@dataclass(frozen=True, kw_only=True)
class Influence:
    """A skill, a number field or a formula that is added to the roll."""

    skill: Annotated[str, Field(max_length=120, json_schema_extra={"x-skill": True})] = ""
    """A skill whose level is added."""
    field: Annotated[str, Field(max_length=120)] = ""
    """A number field that is added. Players can then no longer set it."""
    per: Annotated[int, about("How many points of the skill or field add 1.", ge=1, le=10**9)] = 1
    against: Annotated[bool, about("Take it off the roll instead of adding it.")] = False
    name: Annotated[str, about("What to call the formula, if there is one.", max_length=120)] = ""
    formula: Formula = 0
    """A formula that is added. It cannot roll dice."""


@dataclass(frozen=True, kw_only=True)
class NamedTable:
    name: Name
    """What the table is called."""
    dice: Annotated[
        str,
        about(
            "Such as d20 or 2d6, with at most 10 dice and a highest total of 1,000. For an action with no roll, none.",
            pattern="^([0-9]{0,2}[dD][0-9]{1,4}|none)$",
        ),
    ] = "d20"
    rolls_for: Annotated[
        Kind,
        about(
            "What it is rolled for. A house uses the skills, purse and life of its head, and a territory its holder's."
        ),
    ] = "character"
    when: Annotated[
        Literal["on_request", "birth", "majority", "yearly", "monthly"],
        about("When it rolls by itself. Majority means on coming of age. A moderator can also roll it at any time."),
    ] = "on_request"
    players: Annotated[
        Formula,
        about(
            "How often a player may roll it for each character, house or territory of theirs, up to 100. 0 is never. "
            "A player's houses share these turns, so founding another house gives no more."
        ),
    ] = 0
    per: Annotated[
        Literal["year", "month"], about("Whether the limit on players' rolls is for each year or each month.")
    ] = "year"
    cost: Annotated[
        Amounts,
        entries("Goods or money that are paid before the roll. They are not paid if another table leads to this one."),
    ] = dataclasses.field(default_factory=dict)
    needs: Annotated[Needs, entries("What must be true to roll it, each in words and as a formula.")] = (
        dataclasses.field(default_factory=dict)
    )
    target: Annotated[Literal["none", Kind], about("What the roller aims it at.")] = "none"
    hostile: Annotated[bool, about("It can change another player's target without their consent.")] = False
    secret: Annotated[bool, about("Only the roller learns the result, and it changes only secret fields.")] = False
    up_to: Annotated[Formula, about("If the roller chooses an amount: the most that it can be.")] = 0
    delay: Annotated[int, about("How many months pass between the payment and the roll.", ge=0, le=1_200)] = 0
    sex: Sex | None = None
    """It rolls only for this sex."""
    from_age: Age | None = None
    """It rolls only for those of at least this age. An age limit leaves out anyone of unknown age."""
    to_age: Age | None = None
    """It rolls only for those of at most this age."""
    dynasties: Annotated[
        tuple[DynastyId, ...], about("It rolls only for these houses. By default it is for all.", max_length=500)
    ] = ()
    characters: Annotated[tuple[CharacterId, ...], Field(max_length=1_000)] = ()
    """It rolls only for these characters, who must already be in the campaign."""
    last_year: Annotated[Year | None, about("After this year, only a moderator can roll it.")] = None
    dies_of: Annotated[str, about("It completes “died of …”, as in: the spotted fever.", max_length=120)] = ""
    modifiers: Annotated[tuple[Influence, ...], Field(max_length=10)] = ()
    """What is added to the roll, or taken from it."""
    rows: Annotated[
        tuple[Row, ...],
        about(
            "The results, which must cover every total. A total beyond the first or last row counts as that row.",
            min_length=1,
            max_length=MAX_ROWS,
        ),
    ]

    def __hash__(self) -> int:
        """Hashing every row would be most of a forecast's work."""
        return hash(self.name)

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def pool(self) -> tuple[int, int]:
        """How many dice, and their sides."""
        count, _, sides = self.dice.lower().partition("d")
        return (0, 1) if self.dice == NO_DICE else (int(count or 1), int(sides))

    @cached_property
    def outcomes(self) -> int:
        """How many ways the dice can fall."""
        return int(self.pool[1] ** self.pool[0])

    @property
    def asks_for_more(self) -> bool:
        """Whoever rolls it must give a target or an amount."""
        return self.target != "none" or bool(self.up_to)

    def kind_for(self, on_target: bool) -> Kind:
        return self.target if on_target and self.target != "none" else self.rolls_for

    def runs_in(self, year: int) -> bool:
        return self.last_year is None or year <= self.last_year

    def comes_with_the_turn(self, year: int) -> bool:
        return self.when in ("yearly", "majority", "monthly") and self.runs_in(year)

    def suits(self, sex: Sex | None, age: int | None) -> bool:
        if age is None:
            return self.sex in (None, sex) and self.from_age is None and self.to_age is None
        return self.sex in (None, sex) and (self.from_age or 0) <= age and (self.to_age is None or age <= self.to_age)

    def includes(self, character: int | None, dynasty: int | None) -> bool:
        return not (self.dynasties or self.characters) or character in self.characters or dynasty in self.dynasties

    def covers(self, person: Character, year: int) -> bool:
        return self.suits(person.sex, person.age_in(year)) and self.includes(person.id, person.dynasty)

    def row(self, total: int) -> Row:
        reached = [row for row in self.rows if row.low <= total]
        return max(reached, key=lambda row: row.low) if reached else min(self.rows, key=lambda row: row.low)

    def ways(self, bonus: int = 0) -> list[int]:
        """For each row, how many ways the dice can fall to give it."""
        below, order = _ways_below(*self.pool), sorted(range(len(self.rows)), key=lambda n: self.rows[n].low)
        starts = (below[max(0, min(self.rows[n].low - bonus, len(below) - 1))] for n in order[1:])
        ways = dict(zip(order, (end - start for start, end in pairwise((0, *starts, self.outcomes))), strict=True))
        return [ways[number] for number in range(len(self.rows))]

    def odds(self, bonus: int = 0) -> list[tuple[Row, Fraction]]:
        return [(row, Fraction(ways, self.outcomes)) for row, ways in zip(self.rows, self.ways(bonus), strict=True)]


@cache
def _ways_below(count: int, sides: int) -> list[int]:
    """For each total from 0, how many ways there are to roll less."""
    ways = ways_to_roll(count, sides)
    return [0, *accumulate(ways.get(total, 0) for total in range(count * sides + 1))]


class Step(NamedTuple):
    """A table on the way that a roll takes. After a row that falls on the target, it is rolled for the target."""

    table: NamedTable
    for_target: bool = False


@dataclass(frozen=True, kw_only=True)
class NamedTableRules(Rules):
    named_tables: tuple[NamedTable, ...] = ()
    """Up to 60 tables of your own, for traits, harvests, plagues and players' actions. Yearly and majority tables roll
    first in the turn, in the order of the file. Birth tables roll just after the births, and monthly tables after each
    month's yields and upkeep. An automatic roll skips characters who are exempt or not yet approved, unless the table
    names them. It also skips land that nobody holds, and whoever cannot pay its cost or meet its needs. For one
    character, house or territory, the formulas of all automatic tables may take 20,000 steps and 200 dice.

    A player can roll only for what they play, and must have enough to pay for the worst result. A table that could
    change what belongs to another player becomes an offer to them, unless it is `hostile`.
    """

    @cached_property
    def _tables_by_key(self) -> dict[str, NamedTable]:
        return {table.key: table for table in self.named_tables}

    @cached_property
    def _next_tables(self) -> dict[str, list[NamedTable | None]]:
        return {table.key: [self.table_named(row.then) for row in table.rows] for table in self.named_tables}

    @cached_property
    def _leads(self) -> dict[str, list[Step]]:
        """The different steps that can follow each table."""
        steps = {t.key: [self.onward(Step(t), n) for n in range(len(t.rows))] for t in self._tables_by_key.values()}
        return {key: list(dict.fromkeys(filter(None, onward))) for key, onward in steps.items()}

    @cached_property
    def _deadly(self) -> frozenset[str]:
        killing = {table.key for table in self.named_tables if any(row.effect == "dies" for row in table.rows)}
        return frozenset(t.key for t in self.named_tables if any(s.table.key in killing for s in self.steps_from(t)))

    @property
    def table_names(self) -> list[str]:
        return [table.name for table in self.named_tables if not table.secret]

    @property
    def secret_table_names(self) -> list[str]:
        return [table.name for table in self.named_tables if table.secret]

    @property
    def turn_reads_formulas(self) -> bool:
        """Whether formulas decide who rolls by themselves, or at what odds."""
        unasked = (table for table in self.named_tables if table.when != "on_request")
        tables = {step.table for first in unasked for step in self.steps_from(first)}
        return any(table.needs or table.cost or any(by.formula for by in table.modifiers) for table in tables)

    def table_named(self, name: str) -> NamedTable | None:
        return self._tables_by_key.get(key_of(name)) if name else None

    def onward(self, step: Step, row: int) -> Step | None:
        table = self._next_tables[step.table.key][row]
        return Step(table, step.for_target or step.table.rows[row].on_target) if table else None

    def steps_from(self, first: NamedTable) -> list[Step]:
        """Every step that a roll could take, each once, starting with the first."""
        steps, seen = [Step(first)], {(first.key, False)}
        for step in steps:
            for table, swaps in self._leads[step.table.key]:
                if (key := (table.key, step.for_target or swaps)) not in seen:
                    steps.append(Step(table, key[1]))
                    seen.add(key)
        return steps

    def can_kill(self, table: NamedTable) -> bool:
        return table.key in self._deadly
