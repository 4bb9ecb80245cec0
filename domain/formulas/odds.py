"""What a formula with dice can come to, and how likely each result is. Nothing is rolled."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate
from math import lcm
from typing import Any, NamedTuple

from domain.formulas.rules import FormulaRules
from domain.formulas.syntax import Node, tree_of
from domain.formulas.values import OPERATIONS, Scope, pool_of, read, within_limits

# Pairs of results that one question may look at. That is about a tenth of a second.
MAX_WORK = 300_000


class TooManyOutcomes(Exception):
    """The exact odds would take too long to work out."""


class Work:
    """What is left of the effort that one question may take."""

    def __init__(self, most: int = MAX_WORK) -> None:
        self.left = most

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManyOutcomes


class Spread(NamedTuple):
    """The number of ways to each result. Whole numbers are much quicker to combine than fractions."""

    ways: dict[Any, int]
    out_of: int = 1

    @property
    def chances(self) -> dict[int, Fraction]:
        return {result: Fraction(self.ways[result], self.out_of) for result in sorted(self.ways)}


@lru_cache(maxsize=256)
def ways_to_roll(count: int, sides: int) -> dict[int, int]:
    """By the total of the dice."""
    ways = [1]
    for _ in range(count):
        sums = [0, *accumulate(ways)]
        ways = [sums[min(n + 1, len(ways))] - sums[max(n + 1 - sides, 0)] for n in range(len(ways) + sides - 1)]
    return dict(enumerate(ways, count))


class _Odds:
    """No die is read twice, so the parts of a formula are independent."""

    def __init__(self, rules: FormulaRules, work: Work) -> None:
        self.rules, self.work = rules, work

    def joined(self, operation: Callable[[Any, Any], Any], left: Spread, right: Spread) -> Spread:
        self.work.spend(len(left.ways) * len(right.ways))
        ways = Counter[Any]()
        for a, some in left.ways.items():
            for b, more in right.ways.items():
                ways[operation(a, b)] += some * more
        return Spread(ways, left.out_of * right.out_of)

    def followed(self, first: Spread, then: Callable[[Any], Spread]) -> Spread:
        branches = [(some, then(result)) for result, some in first.ways.items()]
        common, ways = lcm(*(branch.out_of for _, branch in branches)), Counter[Any]()
        for some, branch in branches:
            self.work.spend(len(branch.ways))
            for result, more in branch.ways.items():
                ways[result] += some * more * (common // branch.out_of)
        return Spread(ways, first.out_of * common)

    def folded(self, kind: str, parts: Iterable[Spread]) -> Spread:
        return reduce(lambda left, right: self.joined(OPERATIONS[kind], left, right), parts)

    def truth(self, node: Node, scope: Scope) -> Spread:
        return self.followed(self.of(node, scope), lambda result: Spread({int(bool(result)): 1}))

    def dice(self, kind: str, first: int, second: int) -> Spread:
        size, sides, added = pool_of(kind, first, second)
        self.work.spend(size * size * sides // 2)
        return Spread({added + total: some for total, some in ways_to_roll(size, sides).items()}, sides**size)

    def of(self, node: Node, scope: Scope, words: bool = False) -> Spread:
        kind, parts = node.kind, node.parts
        self.work.spend(1)
        match kind:
            case "number" | "word":
                return Spread({node.key if words and kind == "word" else node.number: 1})
            case "name" if (named := self.rules.formula_keyed(node.key)) is not None:
                return self.of(tree_of(named), scope)
            case "name":
                value = read(node.key, scope)
                return Spread({value if words or isinstance(value, int) else 0: 1})
            case "lookup":
                table, keys = self.rules.lookup_keyed(node.key), self.of(parts[0], scope, words=True)
                return self.followed(keys, lambda key: self.of(tree_of(table.find(key) if table else 0), scope))
            case "==" | "!=":
                sides = (self.of(part, scope, words=True) for part in parts)
                return self.joined(lambda a, b: int((a == b) == (kind == "==")), *sides)
            case "if":
                return self.followed(self.truth(parts[0], scope), lambda met: self.of(parts[1 if met else 2], scope))
            case "not":
                return self.joined(OPERATIONS["-"], Spread({1: 1}), self.truth(parts[0], scope))
            case "sum" | "count":
                each = self.of if kind == "sum" else self.truth
                return self.folded("+", (Spread({0: 1}), *(each(parts[0], one) for one in scope.members(node.key))))
            case "dice" | "between":
                pairs = self.joined(lambda *pair: pair, *(self.of(part, scope) for part in parts))
                return self.followed(pairs, lambda pair: self.dice(kind, *pair))
        return self.folded(kind, (self.of(part, scope) for part in parts))


def spread_of(formula: int | str, rules: FormulaRules, scope: Scope, work: Work | None = None) -> Spread:
    """Raises `TooManyOutcomes` if it would take long."""
    odds = _Odds(rules, work or Work())
    return odds.followed(odds.of(tree_of(formula), scope), lambda result: Spread({within_limits(result): 1}))


def span(formula: int | str, rules: FormulaRules, scope: Scope) -> tuple[int, int] | None:
    """The least and the most that it can come to, or None if it has too many outcomes to tell."""
    if isinstance(formula, int):
        return formula, formula
    try:
        results = spread_of(formula, rules, scope).ways
    except TooManyOutcomes:
        return None
    return min(results), max(results)
