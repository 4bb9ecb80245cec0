"""Working a formula out. One that passed its checks always gives a whole number, so no turn can fail on it."""

import operator
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import NamedTuple, Protocol

from domain.core.dice import Die
from domain.core.scene import Scene
from domain.dynasty.skillset import key_of
from domain.formulas.rules import FormulaRules
from domain.formulas.syntax import MAX_NUMBER, MAX_POOL, MAX_SIDES, Node, parse

Value = int | str
Roll = Callable[[int], int]
"""Gives the face of a die with so many sides."""


class Scope(Protocol):
    """What a formula's names mean for one house, place or person. Names arrive as keys, such as `target.level`."""

    def value(self, name: str) -> Value: ...

    def members(self, name: str) -> Iterable["Scope"]:
        """A member's scope also answers for the names of the scope around it."""


class FormulaDice:
    """A `Roll` that draws from the scene. Whoever uses it records `dice` in a `Rolled`."""

    def __init__(self, scene: Scene, label: str) -> None:
        self._scene, self._label = scene, label
        self.dice: list[Die] = []

    def __call__(self, sides: int) -> int:
        self.dice.append(self._scene.roll(f"{self._label}/{len(self.dice)}", sides))
        return self.dice[-1].value


def within_limits(number: int) -> int:
    return max(-MAX_NUMBER, min(number, MAX_NUMBER))


def _rounded(above: int, below: int) -> int:
    """A half goes up."""
    return (2 * above + below) // (2 * below)


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: within_limits(a * b),
    "floor": lambda a, b: a // b if b else 0,
    "ceil": lambda a, b: -(-a // b) if b else 0,
    "round": lambda a, b: _rounded(a, b) if b else 0,
    "min": min,
    "max": max,
    "<": lambda a, b: int(a < b),
    "<=": lambda a, b: int(a <= b),
    ">": lambda a, b: int(a > b),
    ">=": lambda a, b: int(a >= b),
    "and": lambda a, b: int(bool(a and b)),
    "or": lambda a, b: int(bool(a or b)),
}


class Pool(NamedTuple):
    size: int
    sides: int
    added: int


def pool_of(kind: str, first: int, second: int) -> Pool:
    """The dice of `dice(count, sides)` or of `between(low, high)`. A die of one side is not rolled."""
    size, sides, added = (first, second, 0) if kind == "dice" else (1, abs(second - first) + 1, min(first, second) - 1)
    size, sides = max(0, min(size, MAX_POOL)), max(0, min(sides, MAX_SIDES))
    return Pool(size, sides, added) if sides > 1 else Pool(0, 0, added + size * sides)


_Compiled = Callable[[FormulaRules, Scope, Roll], int]
_word_key = lru_cache(maxsize=4_096)(key_of)


def _no_dice(sides: int) -> int:
    raise AssertionError("a formula with dice was worked out without any")


def _inner(formula: int | str, rules: FormulaRules, scope: Scope, roll: Roll) -> int:
    return formula if isinstance(formula, int) else _compiled_text(formula)(rules, scope, roll)


def read(name: str, scope: Scope) -> Value:
    """A word is compared by its key, so capitals and spaces do not matter."""
    value = scope.value(name)
    return _word_key(value) if isinstance(value, str) else int(value)


def _word_or_number(node: Node) -> Callable[[FormulaRules, Scope, Roll], Value]:
    """For the two places where a word may stand: beside == or !=, and as the key of a look-up table."""
    if node.kind == "word":
        return lambda rules, scope, roll: node.key
    number = _compiled(node)
    if node.kind != "name":
        return number
    return lambda rules, scope, roll: (
        read(node.key, scope) if rules.formula_keyed(node.key) is None else number(rules, scope, roll)
    )


def _name(key: str) -> _Compiled:
    def name(rules: FormulaRules, scope: Scope, roll: Roll) -> int:
        if (named := rules.formula_keyed(key)) is not None:
            return _inner(named, rules, scope, roll)
        value = scope.value(key)
        return 0 if isinstance(value, str) else int(value)

    return name


def _lookup(node: Node) -> _Compiled:
    key = _word_or_number(node.parts[0])

    def lookup(rules: FormulaRules, scope: Scope, roll: Roll) -> int:
        table = rules.lookup_keyed(node.key)
        return _inner(table.find(key(rules, scope, roll)), rules, scope, roll) if table else 0

    return lookup


def _dice(kind: str, first: _Compiled, second: _Compiled) -> _Compiled:
    def dice(rules: FormulaRules, scope: Scope, roll: Roll) -> int:
        pool = pool_of(kind, first(rules, scope, roll), second(rules, scope, roll))
        return pool.added + sum(roll(pool.sides) for _ in range(pool.size))

    return dice


def _joined(operation: Callable[[int, int], int], left: _Compiled, right: _Compiled) -> _Compiled:
    return lambda rules, scope, roll: operation(left(rules, scope, roll), right(rules, scope, roll))


def _compiled(node: Node) -> _Compiled:
    kind, key, number = node.kind, node.key, node.number
    if kind in ("number", "word"):
        return lambda rules, scope, roll: number
    if kind == "name":
        return _name(key)
    if kind == "lookup":
        return _lookup(node)
    if kind in ("==", "!="):
        left, right = map(_word_or_number, node.parts)
        return lambda *given: int((left(*given) == right(*given)) == (kind == "=="))
    first, *rest = map(_compiled, node.parts)
    match kind:
        case "if":
            return lambda *given: rest[0](*given) if first(*given) else rest[1](*given)
        case "not":
            return lambda *given: int(not first(*given))
        case "sum":
            return lambda rules, scope, roll: sum(first(rules, member, roll) for member in scope.members(key))
        case "count":
            return lambda rules, scope, roll: sum(bool(first(rules, member, roll)) for member in scope.members(key))
        case "dice" | "between":
            return _dice(kind, first, rest[0])
    return reduce(lambda so_far, part: _joined(OPERATIONS[kind], so_far, part), rest, first)


@lru_cache(maxsize=16_384)
def _compiled_text(text: str) -> _Compiled:
    return _compiled(parse(text))


def evaluate(formula: int | str, rules: FormulaRules, scope: Scope, roll: Roll | None = None) -> int:
    """Dice are rolled from left to right. Only the branch of an `if` that is taken rolls any."""
    if isinstance(formula, int):
        return formula
    return within_limits(_compiled_text(formula)(rules, scope, roll or _no_dice))
