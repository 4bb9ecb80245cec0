"""Keeping an answer that is worked out from the state, for as long as the records that it depends on stay the same."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from domain.core.records import Record
from domain.core.state import State

T = TypeVar("T")


def remembered(*kinds: type[Record]) -> Callable[[Callable[[State], T]], Callable[[State], T]]:
    """For a function of the state that reads only these kinds of record. Callers must not change what it returns."""

    def remembering(work_out: Callable[[State], T]) -> Callable[[State], T]:
        @wraps(work_out)
        def answer(state: State) -> T:
            versions = [state[kind].version for kind in kinds]
            known: tuple[list[int], T] | None = state.answers.get(work_out)
            if known is None or known[0] != versions:
                known = state.answers[work_out] = versions, work_out(state)
            return known[1]

        return answer

    return remembering
