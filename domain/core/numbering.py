"""Giving out ids. An id is never reused for something else, but a replayed action gets its own ids back."""

from collections import defaultdict, deque
from itertools import count, islice

ROLL = "roll"

Plan = dict[str, list[int | None]]
"""For each kind, the ids to give out in order. None stands for a new one."""


class Numbering:
    def __init__(self) -> None:
        self.last: dict[str, int] = {}
        self._plan: dict[str, deque[int | None]] | None = None
        # Under a plan: the ids taken so far, of each kind that asked for one.
        self.taken: dict[str, list[int]] = {}

    def follow(self, plan: Plan | None) -> None:
        self._plan = None if plan is None else defaultdict(deque, {kind: deque(ids) for kind, ids in plan.items()})
        self.taken = {}

    def next(self, kind: str) -> int:
        return self.last.get(kind, 0) + 1 if self._plan is None else self.several(kind, 1)[0]

    def several(self, kind: str, number: int) -> list[int]:
        fresh = count(self.last.get(kind, 0) + 1)
        if self._plan is None:
            return list(islice(fresh, number))
        self.taken.setdefault(kind, [])
        planned = list(islice(self._plan[kind], number))
        return [id or next(fresh) for id in planned + [None] * (number - len(planned))]

    def take(self, kind: str, id: int) -> None:
        if id > self.last.get(kind, 0):
            self.last[kind] = id
        if self._plan is not None and kind in self.taken:
            self.taken[kind].append(id)
            if (planned := self._plan[kind]) and planned[0] in (id, None):
                planned.popleft()
