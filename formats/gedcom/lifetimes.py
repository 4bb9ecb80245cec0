"""When people with no birth date can have been born, going by their own deaths and their kin."""

from collections import deque
from math import inf

from domain.dynasty.newcomers import LONGEST_LIFE
from formats.gedcom.tree import Individual, Tree

YOUNGEST_PARENT = 12
OLDEST_PARENT = {"mother": 60, "father": 90}
# Dates that contradict each other would be narrowed for ever.
MAX_STEPS_EACH = 200


class Births:
    def __init__(self, tree: Tree) -> None:
        self.earliest = {person: person.birth.earliest for person in tree.people}
        self.latest = {person: person.birth.latest for person in tree.people}
        # Each is an elder, a younger, and the fewest and most years between their births.
        gaps: list[tuple[Individual, Individual, float, float]] = []
        for person in tree.people:
            if person.death:
                self._narrow(person, person.death.earliest - LONGEST_LIFE, person.death.latest)
            for link in OLDEST_PARENT.keys() & person.parents:
                parent = person.parents[link]
                gaps.append((parent, person, YOUNGEST_PARENT, OLDEST_PARENT[link]))
                self._narrow(person, -inf, parent.death.latest + 1 if parent.death else inf)
        for family in tree.families:
            for one, other in zip(family.partners, reversed(family.partners), strict=True):
                wedding = family.wedding.latest if family.wedding else inf
                self._narrow(one, -inf, min(wedding, other.death.latest if other.death else inf))
                gaps.append((one, other, -LONGEST_LIFE, LONGEST_LIFE))
        self._spread(gaps)

    def _narrow(self, person: Individual, earliest: float, latest: float) -> bool:
        was = (self.earliest[person], self.latest[person])
        now = (max(was[0], earliest), min(was[1], latest))
        if person.birth.year is not None or now == was or now[0] > now[1]:
            return False
        self.earliest[person], self.latest[person] = now
        return True

    def _spread(self, gaps: list[tuple[Individual, Individual, float, float]]) -> None:
        kin: dict[Individual, list[tuple[Individual, float, float]]] = {person: [] for person in self.latest}
        for elder, younger, fewest, most in gaps:
            kin[elder].append((younger, fewest, most))
            kin[younger].append((elder, -most, -fewest))
        waiting, steps = deque(kin), MAX_STEPS_EACH * len(gaps)
        while waiting and steps > 0:
            person = waiting.popleft()
            steps -= len(kin[person])
            for other, fewest, most in kin[person]:
                if self._narrow(other, self.earliest[person] + fewest, self.latest[person] + most):
                    waiting.append(other)
