"""The chronicle in the game's words. What members wrote is left as it is."""

import re
from functools import cache
from typing import Any, get_args, get_type_hints

from domain.core.facts import FACTS, Mention, Telling
from domain.core.rules import PLAIN_WORDS
from domain.core.words import Words
from domain.dynasty.people import Dynasty
from domain.realm.treasury import Payment

# A payment's line gives its amount before any other number, and before its reason.
_AMOUNT = re.compile(r"(?<![\w,])[0-9]+(,[0-9]{3})*(?![\w%])")
_BEFORE_A_HOUSE = re.compile(r"\bhead of $")


def _is_text(hint: Any) -> bool:
    return hint is str or any(map(_is_text, get_args(hint)))


@cache
def _quotes_members(type: str) -> bool:
    return any(_is_text(hint) for name, hint in get_type_hints(FACTS[type]).items() if name.islower())


def worded(words: Words, type: str, telling: Telling) -> Telling:
    if words == PLAIN_WORDS:
        return telling
    told, unpriced = list(telling), issubclass(FACTS[type], Payment)
    for index, (part, after) in enumerate(zip(telling, (*telling[1:], None), strict=True)):
        if isinstance(part, Mention):
            continue
        part = words.styled(part) if _quotes_members(type) else words.said(part)
        if isinstance(after, Mention) and after.kind == Dynasty.KIND:
            part = _BEFORE_A_HOUSE.sub(lambda found: words.said(found[0]), part)
        if unpriced and _AMOUNT.search(part):
            part, unpriced = (
                _AMOUNT.sub(lambda found: words.money(int(found[0].replace(",", ""))), part, count=1),
                False,
            )
        told[index] = part
    return tuple(told)
