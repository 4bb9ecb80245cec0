"""Limits on what one player can create. Each is far above real play, and no player can use up another's."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.core.actors import Actor
from domain.core.history import PastAction
from domain.core.refusals import require
from domain.core.state import State


@dataclass(frozen=True)
class Limit:
    most: int
    # Completes "A player may have at most 20 ...", as in "armies in the field".
    things: str
    # How many of them a member has now.
    count: Callable[[State, int], int]
    remedy: str = "A moderator can act for you if you really need more."

    def require_room(self, state: State, actor: Actor, adding: int = 1) -> None:
        """Moderators have no limit, and a correction drops nothing for this reason."""
        if state.engine < 3 or state.replaying or actor.moderates or actor.member is None:
            return
        message = f"A player may have at most {self.most:,} {self.things}. {self.remedy}"
        require(self.count(state, actor.member) + adding <= self.most, "limit", message)


def _taken_by(past: PastAction, member: int, names: tuple[str, ...]) -> bool:
    order = past.order
    if order is None or (names and order.name not in names):
        return False
    return (order.input.get("on_behalf_of") or order.actor.member) == member


def yearly(most: int, things: str, *names: str) -> Limit:
    """Counts the year's actions that have these names, or all of them. A game without years has no such limit."""

    def count(state: State, member: int) -> int:
        if len(state.history) < most or not state.rules.years:  # nobody can be near it, so skip the count
            return 0
        return sum(_taken_by(past, member, names) for past in state.history)

    return Limit(most, f"{things} in one year", count, "Wait for the next year, or ask a moderator.")


# Otherwise one player could push the year's earlier actions out of the history, beyond the reach of a correction.
ALL_ACTIONS = yearly(5_000, "actions")
