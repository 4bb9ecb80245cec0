"""A roll that is typed on several lines, or in a word processor."""

import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from domain.core.fields import one_line

_BULLET = re.compile(r"(?:[-–*•]|\d+[.)]) ")
# A line that begins or ends with a sign only carries on a sum.
_BREAK_IN_A_SUM = re.compile(r"(?<=[-+*/×−])\n|\n(?=[-+*×−])")
# A dash before a number or dice is a minus sign. A dash before a word begins the purpose.
_DASH_FOR_A_MINUS = re.compile(r"[‐‑‒–—﹣－](?= ?\(*(?:\d+(?![^\W\dd])(?!\d)|d[\d%]))", re.IGNORECASE)


def _tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(one_line, re.split(r"[\r\n\u2028\u2029]", text))))


Expression = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500), AfterValidator(_tidy_lines)
]


def rolls_in(typed: str) -> list[str]:
    """Splits typed text into one roll for each line, removing list bullets and replacing typographic dashes."""
    lines = typed.split("\n")
    if len(lines) > 1 and all(map(_BULLET.match, lines)):
        lines = [line.partition(" ")[2] for line in lines]
    return _BREAK_IN_A_SUM.sub(" ", _DASH_FOR_A_MINUS.sub("-", "\n".join(lines))).split("\n")
