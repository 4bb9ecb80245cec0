"""What a ruling would undo, and which later actions prevent it."""

from collections.abc import Collection

from domain.core.dice import Rolled
from domain.core.history import PastAction
from domain.core.records import Key
from domain.core.refusals import Refused
from domain.core.state import State
from domain.core.undoing import Struck
from domain.disputes.looking_back import openly_asked_in, standing_after

REMEMBERED = 2_000


def find_roll(state: State, id: int) -> tuple[PastAction, Rolled] | None:
    return next(((past, roll) for past in state.history[-REMEMBERED:] for roll in past.rolls if roll.id == id), None)


def lineage(state: State, past: PastAction) -> list[PastAction]:
    """An action, then the one that it redid, and so on back to the first."""
    chain, by_id = [past], {earlier.id: earlier for earlier in state.history}
    while undone := [struck.id for struck in state[Struck].where("ruling", chain[-1].id) if struck.id in by_id]:
        chain.append(by_id[max(undone)])
    return chain


def in_the_way(state: State, after: int, changed: Collection[Key], but: Collection[int] = ()) -> list[PastAction]:
    """Later actions that changed or named any of these. What a secret action names is not looked at."""

    def builds_on_it(past: PastAction) -> bool:
        action = openly_asked_in(past)
        named = [(mention.kind, mention.id) for mention in action.named] if action else []
        return any(key in changed for key in (*past.before, *named))

    return [past for past in standing_after(state, after) if changed and past.id not in but and builds_on_it(past)]


def blocked_by(what: str) -> Refused:
    offer = "Overrule it from now on instead: that restores life, seat and land, and leaves the rest as it was played."
    return Refused("in_the_way", f"This cannot be undone as if it never happened, because of {what}. {offer}")
