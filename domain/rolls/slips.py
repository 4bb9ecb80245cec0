"""Rolls that could be read, but would give a total that was not meant. They are refused from engine 3 on."""

import re

from domain.rolls.notation import Node, dice_in, pool_of, refuse_unless

_ADVANTAGE = r"(?:dis)?adv(?:antage)?"
# Advantage where it can only be an order to roll twice. To take advantage of someone is not one.
EDGE = re.compile(
    rf"\((?:with |at )?(?:{_ADVANTAGE}|dis)\)|(?:^|\b(?:with|at) ){_ADVANTAGE}\b(?! of\b)"
    r"|^(?:with )?dis\b|\b(?:adv|dis|disadv)$",
    re.IGNORECASE,
)
_ANY_EDGE = re.compile(rf"\b{_ADVANTAGE}\b(?! of\b)|\bdis$", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^\]]*\]")
_RANK = r"(?:high|low)(?:e[rs]t?)?|best|worst|better|worse|top"
_CHOICE = re.compile(
    rf"\b(?:tak|keep|drop|pick|choos|us|discard)(?:e|p?ing)? (?:the )?(?:\w+ )?(?:{_RANK})\b"
    rf"|^\(?(?:{_RANK})(?: of\b| \d| only| counts|\)?$)",
    re.IGNORECASE,
)
_MODIFIER = re.compile(r"(?:(?<![^\s(,])(?<!\d )[-−]|\+|\b(?:plus|minus)) ?\d+\b", re.IGNORECASE)
_RANGE = re.compile(r"\s-\s*(\d+)-(\d+)$")
_FIRST_OUTCOME = re.compile(r"-\s*1(?:\s*-\s*\d+)?$")
_SECOND_OUTCOME = re.compile(r"[^\W\d]+[,;]? (?:2|\d+ ?- ?\d+) \w")
_TIMES = re.compile(r"^\d+\s*[x×]\s*\(*\d*d|\s[x×]\d+$", re.IGNORECASE)
_REPEAT = re.compile(r"\(?(?:twice|thrice|\w+ times)\)?$", re.IGNORECASE)
_AS_PURPOSE = "If the words are only the purpose, put a # before them."


def keeps_some(tree: Node) -> bool:
    """Whether the notation already keeps or drops dice.

    Words such as “advantage” or “drop lowest” then only describe it.
    """
    options = (option for dice in dice_in(tree) for option in pool_of(dice).options)
    return any(option.name in ("k", "kh", "kl", "d", "dh", "dl", "p", "ph", "pl") for option in options)


def refuse_slips(tree: Node, dice: str, words: str) -> None:
    """`words` are those after the dice, unless a mark such as # has set them apart."""
    comments, dice = " ".join(_BRACKETED.findall(dice)), _BRACKETED.sub("", dice).strip()
    refuse_unless(
        not (_TIMES.search(dice) or _REPEAT.match(words)),
        "It is not clear whether to roll several times or to multiply. Type 3#d20 for three rolls, or d20*3 for one "
        "roll times three.",
    )
    span = _RANGE.search(dice)
    is_table = (span and int(span[1]) < int(span[2])) or (_FIRST_OUTCOME.search(dice) and _SECOND_OUTCOME.match(words))
    refuse_unless(
        not is_table,
        "What follows the dice looks like a list of outcomes, but would be subtracted. Put a # before outcomes, as in "
        "d100 # 1-50 boy. To subtract, type the dice without spaces and a # before any words, as in d100-51 # toll.",
    )
    refuse_unless(
        not _MODIFIER.search(_BRACKETED.sub("", words)),
        f"{words!r} has a modifier that would not be counted. Put all the numbers first, as in d20+5-2 attack, or "
        f"label them in square brackets, as in d20+5 [str] +2 [prof]. {_AS_PURPOSE}",
    )
    if keeps_some(tree):
        return
    refuse_unless(
        not (_CHOICE.search(words) and any(pool_of(pool).size > 1 for pool in dice_in(tree))),
        f"Write {words!r} as notation: 2d20kh1 keeps the highest die, and 2d20kl1 the lowest. {_AS_PURPOSE}",
    )
    refuse_unless(
        not _ANY_EDGE.search(f"{comments} {EDGE.sub('', words, 1)}"),
        f"To roll twice, put adv or dis once, straight after the dice, as in d20+5 adv attack. {_AS_PURPOSE}",
    )
