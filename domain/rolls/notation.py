"""One expression in the dice notation of chat bots: `D20+5`, `3d6*10`, `4d6kh3`, `6d10>=8`, `4dF`, `2d6ro<3`, `d6!`.

Logs hold expressions as typed, so whatever was accepted under an engine keeps its meaning and the order of its dice.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from domain.core.refusals import require

# lark is loaded by the first roll, since most commands make none.
if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_SIDES = 1_000_000
MAX_TOTAL = 10**15
# Rerolls and explosions stop here. Refusing instead would make a refusal depend on the dice.
MAX_EXTRA_DICE = 100

Node: TypeAlias = "Tree[Token]"

# An option of one letter stands apart from other letters, or `d20 make camp` would be read as ma, k and e.
_GRAMMAR = r"""
?test: sum | sum COMPARE NUMBER -> against
?sum: product | sum ADD product -> arithmetic
?product: signed | product MULTIPLY signed -> arithmetic
?signed: atom | ADD signed -> sign
?atom: NUMBER -> number | dice | "(" sum ")"
dice: [NUMBER] "d" (NUMBER | SIDES) option*
!option: COUNTED NUMBER? | "d" NUMBER | (MAY_PICK | PICKS) COMPARE? NUMBER | MAY_PICK | COMPARE NUMBER
COUNTED.3: "kh" | "kl" | "ph" | "pl" | "dh" | "dl" | "mi" | "ma"
MAY_PICK.2: "ro" | "!" | /(?<![a-eg-z])(k|ie|e)(?![a-z])/
PICKS.2: /(?<![a-eg-z])(rr|ra|ir|r|p|t|f)(?![a-z])/
SIDES: "%" | "f"
COMPARE: ">=" | "<=" | ">>" | "<<" | "==" | ">" | "<" | "="
ADD: "+" | "-"
MULTIPLY: "*" | "x" | "×" | "//" | "/"
NUMBER: /[0-9]+/
%ignore /\s+/
%ignore /\[[^\]]*\]/
"""
_SYMBOLS = str.maketrans({"−": "-", "≥": ">=", "≤": "<="})
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    **dict.fromkeys((">=", ">>"), operator.ge),
    **dict.fromkeys(("<=", "<<"), operator.le),
    **dict.fromkeys(("=", "=="), operator.eq),
    ">": operator.gt,
    "<": operator.lt,
}
# The comparison that an option makes when it is given only a number. For the rest it is equality.
_IMPLIED = {"t": ">=", "ie": ">=", "f": "<=", "ir": "<="}
EXPLOSIONS = ("!", "e", "ie")


class Option(NamedTuple):
    # Empty for a bare comparison, which counts successes.
    name: str
    sign: str
    number: int | None

    def __str__(self) -> str:
        return f"{self.name}{self.sign}{'' if self.number is None else self.number}"

    @property
    def counts(self) -> bool:
        return self.name in ("", "t")

    def picks(self, face: int, highest: int) -> bool:
        usual = highest if self.name in EXPLOSIONS else 1
        compare = COMPARISONS[self.sign or _IMPLIED.get(self.name, "=")]
        return compare(face, usual if self.number is None else self.number)


class Pool(NamedTuple):
    size: int
    sides: int
    # Fate dice have three sides, which count -1, 0 and 1.
    fate: bool
    options: tuple[Option, ...]

    def __str__(self) -> str:
        return f"{self.size}d{'F' if self.fate else self.sides}{''.join(map(str, self.options))}"

    @property
    def highest(self) -> int:
        return 1 if self.fate else self.sides

    @property
    def target(self) -> Option | None:
        return next((option for option in self.options if option.counts), None)


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="test", parser="lalr")


def refuse_unless(condition: object, message: str) -> None:
    require(condition, "bad_dice", message, "expression")


def branch(node: Node, index: int) -> Node:
    child = node.children[index]
    assert not isinstance(child, str)
    return child


def _option(node: Node) -> Option:
    parts = {token.type: str(token) for token in node.children if isinstance(token, str)}
    sign, number = parts.pop("COMPARE", ""), parts.pop("NUMBER", None)
    return Option("".join(parts.values()), sign, None if number is None else int(number))


def pool_of(dice: Node) -> Pool:
    size, sides = dice.children[:2]
    options = tuple(_option(branch(dice, index)) for index in range(2, len(dice.children)))
    return Pool(int(str(size or 1)), {"%": 100, "f": 3}.get(str(sides)) or int(str(sides)), sides == "f", options)


def dice_in(tree: Node) -> list[Node]:
    """From left to right."""
    branches = (child for child in tree.children if not isinstance(child, str))
    return [tree] if tree.data == "dice" else [dice for child in branches for dice in dice_in(child)]


def expression_in(text: str) -> "Node | None":
    """None unless all of the text is one expression."""
    from lark import LarkError, Tree

    try:
        tree = _parser().parse(text.lower().translate(_SYMBOLS))
    except LarkError:
        return None
    last = dice_in(tree)[-1:]
    if last and (pool := pool_of(last[0])).options and _ends_with(tree, last[0]):
        # A final comparison can apply to the total. No single die could reach the 8 of `2d6>=8`, and `5+d20>=15` is a
        # sum.
        test, counted = pool.options[-1], any(pool_of(dice).target for dice in dice_in(tree)[:-1])
        if not test.name and not counted and (tree is not last[0] or (test.number or 0) > pool.highest):
            comparison = last[0].children.pop()
            assert isinstance(comparison, Tree)
            return Tree("against", [tree, *comparison.children])
    return tree


def _ends_with(tree: Node, dice: Node) -> bool:
    return tree is dice or (tree.data in ("arithmetic", "sign") and _ends_with(branch(tree, -1), dice))


def check_expression(tree: Node) -> None:
    """Refuses an expression unless it makes sense and every possible roll of it stays within the limits."""
    pools = [pool_of(dice) for dice in dice_in(tree)]
    refuse_unless(pools and all(pool.size for pool in pools), "Roll at least one die, such as d20.")
    refuse_unless(all(1 <= pool.sides <= MAX_SIDES for pool in pools), f"A die has 1 to {MAX_SIDES:,} sides.")
    refuse_unless(_bound(tree) <= MAX_TOTAL, f"A total must stay within {MAX_TOTAL:,}.")
    for pool in pools:
        names = [option.name for option in pool.options]
        refuse_unless(sum(option.counts for option in pool.options) < 2, f"{pool} has more than one target.")
        refuse_unless("f" not in names or pool.target, "Failures count against a target, as in 5d10>=8f1.")
        message = f"{pool} would drop every die. For two kinds of dice, put a + or a comma between them."
        refuse_unless(all((o.number or 0) < pool.size for o in pool.options if o.name == "d"), message)


def _bound(node: Node) -> int:
    """A size that no roll of this can exceed, above or below zero."""
    if node.data == "number":
        return int(str(node.children[0]))
    if node.data in ("sign", "against"):
        return _bound(branch(node, 1 if node.data == "sign" else 0))
    if node.data == "dice":
        pool = pool_of(node)
        # An option such as `mi9` can count a die as more than its sides.
        numbers = [int(number) for number in node.scan_values(lambda t: isinstance(t, str) and t.isdigit())]
        return (pool.size + MAX_EXTRA_DICE) * max(pool.sides, *numbers, 1)
    left, sign, right = branch(node, 0), str(node.children[1]), branch(node, 2)
    if sign in ("/", "//"):
        refuse_unless(right.data == "number" and _bound(right), "Divide only by a plain number above 0.")
        return _bound(left)
    return _bound(left) + _bound(right) if sign in "+-" else _bound(left) * _bound(right)
