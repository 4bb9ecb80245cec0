"""Star signs. They describe how well people get on, and affect no roll."""

from typing import Literal, get_args

Sign = Literal["void", "snake", "spider", "boar", "raptor", "macaw"]
SIGNS: tuple[Sign, ...] = get_args(Sign)  # in the order of the die

TEMPERS: dict[Sign, str] = {
    "void": "Sharp of tongue, short of manners, and drawn to ideas that get people killed.",
    "snake": "Grave and quick-witted, though seldom looking far ahead.",
    "spider": "Knows everyone, flatters most of them, and is caught up in all their affairs.",
    "boar": "Not to be moved, and not to be asked for a new idea.",
    "raptor": "Means well, expects much, and turns with the wind.",
    "macaw": "Modest about great gifts, and bound for a sorrowful end.",
}


def sisters_of(sign: Sign) -> tuple[Sign, ...]:
    """The signs that get on with this one. Odd-numbered signs get on with each other, and so do even-numbered ones."""
    return tuple(other for other in SIGNS[SIGNS.index(sign) % 2 :: 2] if other != sign)


def get_along(one: Sign, other: Sign) -> bool:
    return one == other or other in sisters_of(one)
