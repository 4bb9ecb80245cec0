"""Finding and reading this year's past actions."""

from collections.abc import Iterable

from domain.core.actions import Action, action_of
from domain.core.dice import Rolled
from domain.core.history import PastAction
from domain.core.objections import action_in_words
from domain.core.state import State
from domain.core.undoing import Struck, StruckRoll

MAX_LISTED = 12


def asked_in(past: PastAction) -> Action | None:
    """The action that a past step took. It is None for a secret action when the public log is replayed."""
    return action_of(past.order, past.engine) if past.order else None


def openly_asked_in(past: PastAction) -> Action | None:
    """The action that a past step took. It is always None for a secret action, even if the secret is available."""
    return None if past.secret else asked_in(past)


def standing_after(state: State, action: int) -> list[PastAction]:
    return [past for past in state.history if past.id > action and past.id not in state[Struck]]


def listed(actions: Iterable[PastAction]) -> str:
    names = [action_in_words(past) for past in actions]
    return ", ".join(names[:MAX_LISTED]) + (f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else "")


def find_roll(state: State, id: int) -> tuple[PastAction, Rolled] | None:
    return next(((past, roll) for past in state.history for roll in past.rolls if roll.id == id), None)


def ruling_in_the_way(state: State, first: int) -> int | None:
    """A correction made under engine 1, at or after an action.

    Those edited the state directly, so they cannot be replayed.
    """
    old = (past.id for past in state.history if past.engine == 1 and past.id >= first)
    return next((id for id in old if state[Struck].where("ruling", id) or state[StruckRoll].where("ruling", id)), None)
