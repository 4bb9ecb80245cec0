"""Reading a formula into a tree. Logs hold formulas as typed, so whatever is accepted here keeps its meaning."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from domain.core.fields import MAX_MONEY
from domain.dynasty.skillset import key_of

# lark is loaded by the first formula, since many games have none.
if TYPE_CHECKING:
    from lark import Lark, Token, Tree

MAX_LENGTH = 500
MAX_PARTS = 150
MAX_NUMBER = MAX_MONEY
MAX_POOL = 50
MAX_SIDES = 1_000

ROUNDINGS = ("floor", "ceil", "round")
# The least and the most arguments of each.
FUNCTIONS = {
    **dict.fromkeys(ROUNDINGS, (1, 1)),
    **dict.fromkeys(("min", "max"), (2, MAX_PARTS)),
    **dict.fromkeys(("sum", "dice", "between"), (2, 2)),
    "count": (1, 2),
}
KEYWORDS = ("if", "then", "else", "and", "or", "not")

_GRAMMAR = r"""
?formula: either | IF formula "then"i formula "else"i formula -> condition
?either: both | either OR both -> binary
?both: denial | both AND denial -> binary
?denial: comparison | NOT denial -> unary
?comparison: total | total COMPARE total -> binary
?total: product | total ADD product -> binary
?product: signed | product MULTIPLY signed -> binary
?signed: atom | ADD signed -> unary
?atom: NUMBER -> number | DICE -> dice | WORD -> word | NAME -> name | "(" formula ")"
     | NAME "(" formula ("," formula)* ")" -> call
IF: "if"i
OR: "or"i
AND: "and"i
NOT: "not"i
COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">" | "="
ADD: "+" | "-"
MULTIPLY: "*" | "/"
DICE.2: /[0-9]*d[0-9]+(?![\w.])/i
NUMBER: /[0-9]+/
WORD: /"[^"]*"|'[^']*'/
NAME: /[^\W\d]\w*(\.\w+)*/
%ignore /\s+/
"""
# What phones and word processors put in place of the plain signs. Each is one character, so positions stay true.
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "“": '"', "”": '"', "‘": "'", "’": "'"})
_HINTS = {
    ".": " Formulas use whole numbers. For half of x, write floor(x / 2).",
    ",": " Write a number in digits alone, such as 1200.",
    '"': " A word in quotes needs a closing quote.",
    "'": " A word in quotes needs a closing quote.",
}


class FormulaError(ValueError):
    def __init__(self, at: int, what: str) -> None:
        super().__init__(f"At character {at}: {what}")


class Node(NamedTuple):
    # A sign, a keyword or a function, or one of: number, word, name, lookup.
    kind: str
    # Where it stands in the text, counted from 1.
    at: int
    parts: tuple["Node", ...] = ()
    number: int = 0
    # The key of a word, a name or a look-up table, or of the group that is summed over.
    key: str = ""


def name_key(name: str) -> str:
    return ".".join(map(key_of, name.split(".")))


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="formula", parser="lalr", lexer="basic")


def _number(digits: str, at: int) -> Node:
    if int(digits) > MAX_NUMBER:
        raise FormulaError(at, f"A number can be at most {MAX_NUMBER:,}.")
    return Node("number", at, number=int(digits))


def _dice(text: str, at: int) -> Node:
    count, _, sides = text.lower().partition("d")
    if not (1 <= int(count or 1) <= MAX_POOL and 1 <= int(sides) <= MAX_SIDES):
        raise FormulaError(at, f"Roll 1 to {MAX_POOL} dice, of 1 to {MAX_SIDES:,} sides.")
    return Node("dice", at, (_number(count or "1", at), _number(sides, at)))


def _call(name: str, at: int, parts: tuple[Node, ...]) -> Node:
    least, most = FUNCTIONS.get(name, (1, 1))
    if not least <= len(parts) <= most:
        wanted = f"{least} or more" if most == MAX_PARTS else " or ".join(map(str, sorted({least, most})))
        raise FormulaError(at, f"{name} takes {wanted} in its brackets, and is given {len(parts)}.")
    if name in ROUNDINGS:
        if parts[0].kind != "/":
            raise FormulaError(at, f"{name} rounds one division, as in {name}((a + b) / 2).")
        return Node(name, at, parts[0].parts)
    if name in ("sum", "count"):
        if parts[0].kind != "name":
            raise FormulaError(parts[0].at, f"{name} first needs the name of what it goes through.")
        return Node(name, at, parts[1:] or (Node("number", at, number=1),), key=parts[0].key)
    return Node(name, at, parts) if name in FUNCTIONS else Node("lookup", at, parts, key=name)


def _node(tree: "Tree[Token]") -> Node:
    token = next(child for child in tree.children if isinstance(child, str))
    text, at = str(token), (token.start_pos or 0) + 1
    parts = tuple(_node(child) for child in tree.children if not isinstance(child, str))
    match tree.data:
        case "number":
            return _number(text, at)
        case "dice":
            return _dice(text, at)
        case "word":
            return Node("word", at, key=key_of(text))
        case "name":
            return Node("name", at, key=name_key(text))
        case "call":
            return _call(name_key(text), at, parts)
        case "unary" if text in "+-":
            return Node(text, at, (Node("number", at), *parts))
    return Node("==" if text == "=" else text.lower(), at, parts)


def _require_sound_divisions(node: Node) -> None:
    if node.kind == "/":
        raise FormulaError(node.at, "Say how this division rounds: floor(a / b), ceil(a / b) or round(a / b).")
    if node.kind in ROUNDINGS and node.parts[1].kind == "number" and not node.parts[1].number:
        raise FormulaError(node.parts[1].at, "Nothing can be divided by 0.")
    for part in node.parts:
        _require_sound_divisions(part)


def _unexpected(text: str, at: int, found: str) -> FormulaError:
    if not found:
        return FormulaError(len(text) + 1, "The formula ends too soon. A value, a bracket or an else is missing.")
    hint = " Join the words of a name with _, and put a sign between two values." if found[0].isalnum() else ""
    return FormulaError(at + 1, f"“{found}” does not belong here.{_HINTS.get(found, hint)}")


@lru_cache(maxsize=16_384)
def parse(text: str) -> Node:
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > MAX_LENGTH:
        raise FormulaError(MAX_LENGTH + 1, f"A formula has at most {MAX_LENGTH} characters.")
    try:
        tree = _parser().parse(text.translate(_SIGNS))
    except UnexpectedCharacters as error:
        raise _unexpected(text, error.pos_in_stream or 0, error.char) from None
    except UnexpectedToken as error:
        raise _unexpected(text, error.token.start_pos or 0, str(error.token)) from None
    if sum(1 for _ in tree.iter_subtrees()) > MAX_PARTS:
        raise FormulaError(1, f"A formula has at most {MAX_PARTS} values and signs. Move a part of it to [[formulas]].")
    node = _node(tree)
    _require_sound_divisions(node)
    return node


def tree_of(formula: int | str) -> Node:
    return Node("number", 1, number=formula) if isinstance(formula, int) else parse(formula)
