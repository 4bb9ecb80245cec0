"""Limits on what one player can create. Each is far above real play, and no player can use up another's.

An action that makes something lists a `Limit` in its `LIMITS`. A limit counts only what one player has made.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from domain.core.actors import Actor
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.refusals import require
from domain.core.state import State


@dataclass(frozen=True, eq=False)
class Limit:
    most: int
    # Completes "A player may have at most 20 ...", as in "armies in the field".
    things: str
    # How many of them a member has now.
    count: Callable[[State, int], int]
    remedy: str = "A moderator can act for you if you really need more."
    # The limit that applies instead in a game that has no years.
    without_years: "Limit | None" = None
    # For a limit on how often actions are taken: their names, or no names if it counts them all.
    actions: tuple[str, ...] | None = None

    def require_room(self, state: State, actor: Actor, adding: int = 1) -> None:
        """Moderators have no limit.

        A correction drops no action for this reason, since each has passed once. A sealed order may not have.
        """
        passed_once = state.replaying and not state.in_sealed_order
        if state.engine < 3 or passed_once or actor.moderates or actor.member is None:
            return
        limit = self if state.rules.years else self.without_years or self
        message = f"A player may have at most {limit.most:,} {limit.things}. {limit.remedy}"
        require(state.count_towards(limit, actor.member) + adding <= limit.most, "limit", message)


class _Tally:
    """Each member's actions by name. It counts only those that are new, since every action of a player asks."""

    def __init__(self) -> None:
        self._counted: list[PastAction] = []
        # By member, and by whether the actions were secret.
        self._names = defaultdict[tuple[int | None, bool], Counter[str]](Counter)

    def of(self, actions: list[PastAction], member: int, with_secrets: bool) -> Counter[str]:
        known = len(self._counted)
        ends = (0, known - 1) if known else ()
        if known > len(actions) or not all(_is_the_same(self._counted[at], actions[at]) for at in ends):
            self._counted, self._names, known = [], defaultdict(Counter), 0
        for past in actions[known:]:
            self._counted.append(past)
            if past.order:
                self._names[past.order.author, past.secret][past.order.name] += 1
        public = self._names[member, False]
        return public + self._names[member, True] if with_secrets else public


def _is_the_same(one: PastAction, other: PastAction) -> bool:
    """An action that lost a race gives its id to the next."""
    return one.id == other.id and one.order is other.order


def _recent(state: State) -> list[PastAction]:
    """The rules have no clock, so a game without years goes by the month in which its latest action was recorded."""
    if state.rules.years:
        return state.history
    month = state.history[-1].at[: len("2026-01")]
    return [past for past in state.history if past.at.startswith(month)]


def yearly(most: int, things: str, *names: str) -> Limit:
    """Counts the year's actions that have these names, or all of them. A game without years counts by real months."""

    def count(state: State, member: int) -> int:
        indirect: int = sum(times(state, member, name) for times in declared("taken_indirectly") for name in names)
        if len(state.history) + indirect < most:  # nobody can be near it, so skip the count
            return 0
        # The public audit decides a sealed order's fate again, and cannot tell whose a secret action was.
        tally: _Tally = state.answers.setdefault(_Tally, _Tally())
        taken = tally.of(_recent(state), member, with_secrets=not state.in_sealed_order)
        return indirect + (sum(taken[name] for name in names) if names else taken.total())

    remedy = "Wait for the next year, or ask a moderator."
    monthly = Limit(
        most, f"{things} in one calendar month", count, "Ask a moderator, or try again next month.", actions=names
    )
    return Limit(most, f"{things} in one year", count, remedy, without_years=monthly, actions=names)


# Otherwise one player could push the year's earlier actions out of the history, beyond the reach of a correction.
ALL_ACTIONS = yearly(5_000, "actions")
