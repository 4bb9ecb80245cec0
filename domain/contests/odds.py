"""The exact odds of a contest between two characters, from every way that its rounds can go."""

from collections import Counter, defaultdict
from fractions import Fraction

from msgspec import Struct, structs

from domain.contests.match import SIDES, Ending, Match, Position, Tally
from domain.contests.rules import ContestKind, ContestRules
from domain.core.dice import total_of
from domain.core.state import ONLY, RULEBOOK, Calendar, State
from domain.core.words import percent
from domain.dynasty.people import Character
from domain.economy.books import Books
from domain.formulas.checking import names_in
from domain.formulas.odds import Spread, TooManyOutcomes, Work, spread_of
from domain.formulas.values import Roll
from domain.tables.odds import dangers
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTableRules

# In steps of work: following one result of one round, and working a formula out.
A_BRANCH, A_FORMULA = 30, 20
MAX_WORK = 600_000
NEVER = Fraction(0)


class _Remembering(Match):
    """Most positions differ only in counters that a formula does not read, so each result is worked out once."""

    def __init__(self, books: Books, kind: ContestKind, pair: tuple[Character, Character]) -> None:
        super().__init__(books, kind, pair)
        self.work = Work(MAX_WORK)
        self._reads: dict[int | str, list[str]] = {}
        self._values: dict[tuple[object, ...], int] = {}
        self._leads: dict[tuple[object, ...], dict[int, Fraction]] = {}

    def _read_by(self, formula: int | str) -> list[str]:
        """The names in it whose values change during the contest."""
        if formula not in self._reads:
            changing = ("round", "margin", *self.kind.counter_keys)
            names = names_in(formula, self.books.formulas)
            self._reads[formula] = sorted(name for name in names if name.removeprefix("opponent.") in changing)
        return self._reads[formula]

    def _key(self, formula: int | str, side: int, at: Position) -> tuple[object, ...]:
        return formula, side, *map(self.scope(side, at).value, self._read_by(formula))

    def value(self, formula: int | str, side: int, at: Position, roll: Roll | None = None) -> int:
        if isinstance(formula, int):
            return formula
        if (key := self._key(formula, side, at)) not in self._values:
            self.work.spend(A_FORMULA + len(formula))
            self._values[key] = super().value(formula, side, at)
        return self._values[key]

    def _by_result(self, one: Spread, other: Spread) -> dict[int, Fraction]:
        """Leads that must have the same result are counted under one of them."""
        self.work.spend(len(one.ways) * len(other.ways))
        ahead, ways = total_of(self.bonuses(0)) - total_of(self.bonuses(1)), Counter[int]()
        for total, some in one.ways.items():
            for against, more in other.ways.items():
                ways[total + ahead - against] += some * more
        alike, results = dict[tuple[object, ...], int](), Counter[int]()
        for lead, some in ways.items():
            row = self.kind.row(abs(lead))
            changes = (*row.winner.values(), *row.loser.values())
            by_margin = any(name.endswith("margin") for each in changes for name in self._read_by(each))
            results[alike.setdefault((lead,) if by_margin else (row.margin, lead > 0, lead < 0), lead)] += some
        return {lead: Fraction(some, one.out_of * other.out_of) for lead, some in results.items()}

    def leads(self, at: Position) -> dict[int, Fraction]:
        roll, rules = self.kind.roll, self.books.formulas
        if (key := tuple(self._key(roll, side, at) for side in SIDES)) not in self._leads:
            spreads = [spread_of(roll, rules, self.scope(side, at), self.work) for side in SIDES]
            self._leads[key] = self._by_result(*spreads)
        return self._leads[key]

    def endings(self) -> dict[Ending, Fraction]:
        open_, ended = {self.start(): Fraction(1)}, defaultdict[Ending, Fraction](Fraction)
        for round in range(1, self.kind.rounds + 1):
            onward = defaultdict[Tally, Fraction](Fraction)
            for tally, reached in open_.items():
                for lead, chance in self.leads(Position(tally, round)).items():
                    self.work.spend(A_BRANCH)
                    after, ending = self.after(tally, round, lead)
                    if ending:
                        ended[ending] += reached * chance
                    else:
                        onward[after] += reached * chance
            open_ = onward
        return ended


class Odds(Struct, frozen=True):
    """Each pair is for the challenger and then the opponent."""

    wins: tuple[Fraction, Fraction]
    draw: Fraction
    dies: tuple[Fraction, Fraction]

    def in_words(self, pair: tuple[Character, Character]) -> str:
        wins = " and ".join(f"{each.name} {percent(chance)}" for each, chance in zip(pair, self.wins, strict=True))
        draw = f", with {percent(self.draw)} for a draw" if self.draw else ""
        risks = ((each, chance) for each, chance in zip(pair, self.dies, strict=True) if chance)
        deaths = "".join(f" {each.name} has a {percent(chance)} chance of dying." for each, chance in risks)
        return f"The chances of winning are {wins}{draw}.{deaths}"


def odds_of(state: State, kind: ContestKind, pair: tuple[Character, Character]) -> Odds | None:
    """None if the contest can go too many ways to count them quickly."""
    try:
        endings = _Remembering(Books(state), kind, pair).endings()
    except TooManyOutcomes:
        return None

    def dies(side: int, ending: Ending) -> Fraction:
        person = pair[side]
        table = NamedTableRules.of(state).table_named(kind.winner_rolls if ending.winner == side else ending.then)
        return dangers(state, table, Roller(person.id, person.dynasty)).get(person.id, NEVER) if table else NEVER

    decided = {ending: chance for ending, chance in endings.items() if ending.winner is not None}
    wins = [sum((chance for ending, chance in decided.items() if ending.winner == side), NEVER) for side in SIDES]
    deaths = [sum((chance * dies(side, ending) for ending, chance in decided.items()), NEVER) for side in SIDES]
    return Odds((wins[0], wins[1]), 1 - sum(wins, NEVER), (deaths[0], deaths[1]))


def can_kill(rules: NamedTableRules, kind: ContestKind) -> bool:
    return any(rules.can_kill(table) for table in filter(None, map(rules.table_named, kind.tables)))


def _between_equals(state: State, rules: ContestRules, kind: ContestKind) -> str:
    one, other = (Character(-id, "Anyone", "M", born=state.year - 25, role="main") for id in (1, 2))
    scratch = State()
    for record in (one, other, state[Calendar][ONLY], structs.replace(state.tables[RULEBOOK][ONLY], rules=rules)):
        scratch.tables[record.KIND].write(record.id, record)
    if not (odds := odds_of(scratch, kind, (one, other))):
        return f"{kind.name} can go too many ways for its exact odds to be shown. It can still be fought."
    death = f"each has a {percent(odds.dies[0])} chance of dying" if odds.dies[0] else "neither can die"
    chances = f"each wins {percent(odds.wins[0])} of the time, {percent(odds.draw)} are draws, and {death}"
    return f"In {kind.name} between two men of 25 with no skills, {chances}."


def odds_of_new_contests(state: State, rules: ContestRules) -> list[str]:
    """For the preview of a change of game."""
    return [
        _between_equals(state, rules, kind) for kind in rules.contests if kind not in ContestRules.of(state).contests
    ]
