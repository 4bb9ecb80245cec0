"""Limits on what one player can create. Each is far above real play, and no player can use up another's."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from domain.core.actors import Actor
from domain.core.history import PastAction
from domain.core.refusals import require
from domain.core.state import State

DAYS_WITHOUT_YEARS = 30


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
    """The rules have no clock, so the days are counted back from the campaign's latest action."""
    if state.rules.years:
        return state.history
    since = datetime.fromisoformat(state.history[-1].at) - timedelta(days=DAYS_WITHOUT_YEARS)
    return state.history[bisect_right(state.history, since, key=lambda past: datetime.fromisoformat(past.at)) :]


def yearly(most: int, things: str, *names: str) -> Limit:
    """Counts the year's actions that have these names, or all of them. A game without years counts by real days."""

    def count(state: State, member: int) -> int:
        if len(state.history) < most:  # nobody can be near it, so skip the count
            return 0
        return sum(_taken_by(past, member, names) for past in _recent(state))

    remedy = "Wait for the next year, or ask a moderator."
    by_days = Limit(most, f"{things} in {DAYS_WITHOUT_YEARS} days", count, "Ask a moderator, or try again later.")
    return Limit(most, f"{things} in one year", count, remedy, without_years=by_days)


# Otherwise one player could push the year's earlier actions out of the history, beyond the reach of a correction.
ALL_ACTIONS = yearly(5_000, "actions")
