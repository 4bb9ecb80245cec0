"""Parsing a roll as someone types it.

It may have several expressions, a chat bot's command, and words that say what it is for.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from domain.core.state import ENGINE
from domain.rolls.dialects import explodes_twice, readings_of
from domain.rolls.lines import rolls_in
from domain.rolls.notation import Node, check_expression, dice_in, expression_in, pool_of, refuse_unless
from domain.rolls.slips import EDGE, keeps_some, refuse_slips

MAX_LENGTH = 200
MAX_DICE = 200
MAX_NESTING = 10
MAX_RESULTS = 30

# What people type to a chat bot, out of habit.
_COMMAND = re.compile(r"^([/!](r|rr|roll|multiroll)|roll)\s+|\+?/?u/rollme\b", re.IGNORECASE)
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_BRACKETED = re.compile(r"\[[^\]]*\]")
_NEXT_ROLL = re.compile(r"[,;](?=[-+*#(\d\s]*d[\d%f])(?![^\[]*\])", re.IGNORECASE)
_REPEATS = re.compile(r"(\d+)(?:\s*#\s*|\s+(?=\(*\d+d))", re.IGNORECASE)
_COMMENT = re.compile(r"(#|//|!(?=\s)|[—–:])\s*")
# Text after the dice must begin with a word. Anything else there is more likely a typing mistake in the dice.
_WORD = re.compile(r"[(\"“'‘]?[^\W\d_][^\s\d]*(\s|$)")
_SPELT_OUT = re.compile(r"(plus|minus|times) \d|(keep|drop|reroll) (the )?(high|low|best|worst|\d)", re.IGNORECASE)
_EDGE_OF_ENGINE_2 = re.compile(
    r"^(with )?(adv|dis|(dis)?advantage$)\b|\b(adv|dis|with (dis)?advantage)$", re.IGNORECASE
)
# Dice that begin a word, and then dice anywhere but in a name such as R2D2.
_MORE_DICE = re.compile(r"(?<![^\s,;.:])(?:[/!]r(?:oll)? )?(\(*(?:\d+ ?# ?)?\d*d(?:\d|%|f\b))", re.IGNORECASE)
_ANY_DICE = re.compile(r"(?<!\w)\d*d(?:\d+|%)|\d+d(?:[468]|\d\d)", re.IGNORECASE)
_LOOSE_SUM = re.compile(r"(?:^|\s)[-+−*×/]$|\+$|\s[-+−] ?\d+$")


class Request(NamedTuple):
    # One for each result.
    trees: tuple[Node, ...]
    # The dice as they were typed, and the words around them.
    dice: str
    words: str = ""
    # How it was read, where it could have been read in another way.
    readings: tuple[str, ...] = ()


@lru_cache(256)  # an action is parsed when it is checked, when it is decided and in every replay
def parse(typed: str, engine: int = ENGINE) -> Request:
    """Read a roll, and refuse it unless every way in which it can fall stays within the limits."""
    refuse_unless(len(typed) <= MAX_LENGTH, f"An expression has at most {MAX_LENGTH} characters.")
    refuse_unless(typed.count("(") <= MAX_NESTING, f"An expression has at most {MAX_NESTING} brackets.")
    lines = rolls_in(typed) if engine >= 3 else [typed]
    text = "; ".join(_COMMAND.sub("", line).strip() for line in lines)
    if whole := expression_in(text) or expression_in(_INLINE.sub(r"(\1)", text)):
        request = Request((whole,), " ".join(lines))
        if engine >= 3:
            refuse_slips(whole, _INLINE.sub(r"(\1)", text), "")
    else:
        request = _several(text, typed, engine)
    if engine >= 3:
        _refuse_dice_in([request.words, *_BRACKETED.findall(_INLINE.sub(r"(\1)", text))])
        twice = any(explodes_twice(pool_of(dice)) for tree in request.trees for dice in dice_in(tree))
        refuse_unless(not twice, "Regnal does not compound dice with !!. One ! gives the same total, as in 3d6!.")
    refuse_unless(len(request.trees) <= MAX_RESULTS, f"A roll has at most {MAX_RESULTS} results.")
    size = sum(pool_of(dice).size for tree in request.trees for dice in dice_in(tree))
    refuse_unless(size <= MAX_DICE, f"A roll has at most {MAX_DICE} dice.")
    for tree in request.trees:
        check_expression(tree)
    dialects = (reading for tree in request.trees for reading in readings_of(tree))
    return request._replace(readings=tuple(dict.fromkeys((*request.readings, *dialects))))


def _refuse_dice_in(labels: list[str]) -> None:
    for label in labels:
        refuse_unless(
            not _ANY_DICE.search(label),
            f"{label!r} has dice in it, which would not be rolled. Put a comma before them to roll them, or give "
            "these words as the purpose.",
        )


def _several(text: str, typed: str, engine: int) -> Request:
    inline = _INLINE.findall(text)
    pieces = (part.strip() for piece in inline or [text] for part in _NEXT_ROLL.split(piece))
    parts = [part for piece in pieces for part in _parts(piece, typed, engine)]
    around = " ".join(_INLINE.sub(" ", text).split()).strip(" ,;:") if inline else ""
    words = ", ".join(filter(None, (around, *(part.words for part in parts))))
    readings = [reading for part in parts for reading in part.readings]
    if re.search(r"\d", words):
        readings.append("Nothing in the words beside the dice was rolled or added")
    trees = tuple(tree for part in parts for tree in part.trees)
    return Request(trees, ", ".join(part.dice for part in parts), words, tuple(readings))


def _parts(text: str, typed: str, engine: int) -> list[Request]:
    """An expression, perhaps repeated, and the words after it. Dice among those words begin the next."""
    repeats = _REPEATS.match(text)
    times, start = (int(repeats[1]), repeats.end()) if repeats else (1, 0)
    refuse_unless(1 <= times <= MAX_RESULTS, f"A roll has 1 to {MAX_RESULTS} results.")
    # Dice Maiden's comment begins with a ! that stands apart.
    last = comment.start() if (comment := re.search(r" ! ?[^\W\d]{2,}(\s|$)", text)) else len(text)
    ends = [last, *(gap.start() for gap in reversed([*re.finditer(r"[,;:.]?\s+|[,;.]$", text[:last])]))]
    tree, end = next(((tree, end) for end in ends if (tree := expression_in(text[start:end]))), (None, 0))
    refuse_unless(tree and dice_in(tree), f"{typed!r} is not dice notation. Try d20+5, 3d6*10 or 4d6kh3.")
    assert tree
    dice, words = text[:end], text[end:].lstrip(" ,;.")
    later: list[Request] = []
    if engine >= 3 and (more := _MORE_DICE.search(_BRACKETED.sub(lambda found: "_" * len(found[0]), words))):
        words, later = words[: more.start()].rstrip(" ,;"), _parts(words[more.start(1) :], typed, engine)
        comment = comment if words.startswith("!") else None
    readings = ["A ! that stands apart begins the purpose, as in Dice Maiden. Type d6! to explode"] if comment else []
    if mark := _COMMENT.match(words) or (comment and re.match("!", words)):
        words = words[mark.end() :]
        # A colon or a dash may be mere punctuation, so the words after it may still be meant to change the roll.
        counting = words if mark[0][0] in "—–:" else ""
    else:
        message = f"{words!r} is not dice notation. Put a comma between two rolls, or a # before a purpose."
        refuse_unless(not words or _WORD.match(words), message)
        refuse_unless(not _SPELT_OUT.match(words), f"Write {words!r} as notation, as in d20+5, 4d6kh3 or 2d6ro1.")
        message = f"{words!r} breaks into a sum. Put all the dice and numbers first, and the words after them."
        refuse_unless(engine < 3 or not _LOOSE_SUM.search(words), message)
        counting = words
    if engine >= 3:
        refuse_slips(tree, text[start:end], counting)
        edge = None if keeps_some(tree) else EDGE.search(counting)
    else:
        edge = None if mark else _EDGE_OF_ENGINE_2.search(words)
    if edge:
        readings.append(_roll_twice(tree, "dis" in edge[0].lower()))
        dice, words = f"{dice} {edge[0]}", edge.re.sub("", words, 1).strip(" ,")
    return [Request((tree,) * times, dice, words, tuple(readings)), *later]


def _roll_twice(tree: Node, worse: bool) -> str:
    """Advantage and disadvantage, on the first die."""
    from lark import Token, Tree

    first = dice_in(tree)[0]
    refuse_unless(pool_of(first).size == 1, "Advantage is for a single die. For more, keep some, as in 3d6kh2.")
    first.children[0] = Token("NUMBER", "2")
    first.children.insert(2, Tree("option", [Token("COUNTED", "kl" if worse else "kh"), Token("NUMBER", "1")]))
    return f"The first die is rolled twice, as in Avrae, and the {'lower' if worse else 'higher'} counts"
