"""The order of the game, which a correction makes different from the order of the log.

Every line, roll and payment has a `place`: its action, and then how far into that action it came. When an action is
played again, its rows take their places from the new run. Whatever shows history sorts by place, and then by position.
"""

from bisect import bisect_right
from collections.abc import Callable

# Room for four million events in one action. A place still fits in a number that JavaScript can read exactly.
PLACES_IN_AN_ACTION = 2**23


def place_in(action: int, step: int = 0) -> int:
    """Events take the even places. The odd ones between are for the rows that a correction has replaced."""
    return action * PLACES_IN_AN_ACTION + 2 * step


def action_at(place: int) -> int:
    return place // PLACES_IN_AN_ACTION


def after_their_neighbours(moves: dict[int, int], retold: set[int]) -> Callable[[int], int]:
    """Puts a replaced row after the one that it used to follow.

    `moves` has the old and new places of the rows that stand, and `retold` the actions that still have any rows.
    """
    old = sorted(moves)

    def moved(place: int) -> int:
        start, before = place_in(action_at(place)), bisect_right(old, place)
        if place == start or action_at(place) not in retold:
            return place
        return (moves[old[before - 1]] if before and old[before - 1] >= start else start) + 1

    return moved
