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
    # What holds in its place in a game that has no years.
    without_years: "Limit | None" = None

    def require_room(self, state: State, actor: Actor, adding: int = 1) -> None:
        """Moderators have no limit, and a correction drops nothing for this reason."""
        if state.engine < 3 or state.replaying or actor.moderates or actor.member is None:
            return
        limit = self if state.rules.years else self.without_years or self
        message = f"A player may have at most {limit.most:,} {limit.things}. {limit.remedy}"
        require(limit.count(state, actor.member) + adding <= limit.most, "limit", message)


def _taken_by(past: PastAction, member: int, names: tuple[str, ...]) -> bool:
    order = past.order
    return order is not None and order.author == member and (not names or order.name in names)


def _recent(state: State) -> list[PastAction]:
    """The rules have no clock, so a game without years goes by the month in which its latest action was recorded."""
    if state.rules.years:
        return state.history
    month = state.history[-1].at[: len("2026-01")]
    return [past for past in state.history if past.at.startswith(month)]


def yearly(most: int, things: str, *names: str) -> Limit:
    """Counts the year's actions that have these names, or all of them. A game without years counts by real months."""

    def count(state: State, member: int) -> int:
        if len(state.history) < most:  # nobody can be near it, so skip the count
            return 0
        return sum(_taken_by(past, member, names) for past in _recent(state))

    remedy = "Wait for the next year, or ask a moderator."
    monthly = Limit(most, f"{things} in one calendar month", count, "Ask a moderator, or try again next month.")
    return Limit(most, f"{things} in one year", count, remedy, without_years=monthly)


# Otherwise one player could push the year's earlier actions out of the history, beyond the reach of a correction.
ALL_ACTIONS = yearly(5_000, "actions")
