"""Finding the lines of descent that join two people.

Where cousins marry, the number of lines doubles with each generation. So the search goes up a generation at a time,
keeps only the few shortest lines to each ancestor, and stops when no nearer relationship can be left.
"""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

from domain.dynasty.people import Character
from domain.kinship.family import Family

LINES_TO_AN_ANCESTOR = 6


class Descent(NamedTuple):
    """Two lines that meet at an ancestor, or at a couple. Either person may be that ancestor."""

    # From the first person up to a child of the ancestors, and from another child down to the second person.
    rise: tuple[int, ...]
    ancestors: tuple[int, ...]
    fall: tuple[int, ...]
    half: bool = False
    adoptive: bool = False

    @classmethod
    def of_one(cls, id: int) -> "Descent":
        return cls((), (id,), ())

    @property
    def up(self) -> int:
        return len(self.rise)

    @property
    def down(self) -> int:
        return len(self.fall)

    @property
    def people(self) -> tuple[int, ...]:
        return (*self.rise, *self.ancestors, *self.fall)

    @property
    def nearness(self) -> tuple[int, bool, bool, int]:
        return self.up + self.down, self.adoptive, self.half, max(self.up, self.down)


class _Line(NamedTuple):
    # Youngest first, without the ancestor that it has reached.
    below: tuple[int, ...]
    adoptive: bool


class _Search:
    def __init__(self, family: Family, one: int, other: int) -> None:
        self._family, self._people = family, dict[int, Character]()
        # For each of the two: the lines to each ancestor, and those that the latest generation added.
        self._lines: list[defaultdict[int, list[_Line]]] = [defaultdict(list), defaultdict(list)]
        self._newest = [[(one, _Line((), False))], [(other, _Line((), False))]]
        self._met: defaultdict[tuple[tuple[int, ...], tuple[int, ...], bool], list[int]] = defaultdict(list)

    def take_in_a_generation(self) -> bool:
        """False if there was none left."""
        for side, newest in enumerate(self._newest):
            own, theirs, kept = self._lines[side], self._lines[1 - side], []
            for ancestor, line in newest:
                if len(own[ancestor]) < LINES_TO_AN_ANCESTOR:
                    own[ancestor].append(line)
                    kept.append((ancestor, line))
                    if ancestor in theirs:
                        self._meet(ancestor, line, theirs[ancestor], first=side == 0)
            self._newest[side] = kept
        return any(self._newest)

    def _meet(self, ancestor: int, line: _Line, others: list[_Line], first: bool) -> None:
        """Two lines that share anyone below the ancestor only repeat a nearer relationship."""
        passed = set(line.below)
        for other in others:
            if passed.isdisjoint(other.below):
                rise, fall = (line, other) if first else (other, line)
                self._met[rise.below, fall.below[::-1], line.adoptive or other.adoptive].append(ancestor)

    def climb(self) -> None:
        family, people = self._family, self._people
        people.update(family.people({id for newest in self._newest for id, _ in newest if id not in people}))
        for side, newest in enumerate(self._newest):
            higher = []
            for id, line in newest:
                below, born_to = (*line.below, id), family.birth_parents(people[id])
                for parent in family.parents(people[id]):
                    if parent not in below:  # true fathers are not checked against each other, and may make a loop
                        higher.append((parent, _Line(below, line.adoptive or parent not in born_to)))
            self._newest[side] = higher

    def count_within(self, steps: int) -> int:
        return len({(len(r), len(f), *ids) for (r, f, _), ids in self._met.items() if len(r) + len(f) <= steps})

    def found(self) -> list[Descent]:
        """The nearest first. Lines of the same lengths to the same ancestors count once."""
        distinct: dict[object, Descent] = {}
        for (rise, fall, adoptive), ids in self._met.items():
            half = bool(rise and fall) and len(ids) == 1 and not adoptive and self._half(rise[-1], fall[0])
            key = (len(rise), len(fall), frozenset(ids), adoptive)
            distinct.setdefault(key, Descent(rise, tuple(ids), fall, half, adoptive))
        return sorted(distinct.values(), key=lambda descent: descent.nearness)

    def _half(self, *siblings: int) -> bool:
        """A parent who is missing from the record may well be the other child's, unless one was born out of wedlock."""
        one, other = (self._people[id] for id in siblings)
        own, theirs = self._family.birth_parents(one), self._family.birth_parents(other)
        wed = self._family.born_in_wedlock
        return own != theirs and (len(own) == len(theirs) or wed(one) != wed(other))


def descents(family: Family, one: int, other: int, most: int, generations: int | None = None) -> list[Descent]:
    """The nearest ways in which two people are kin by birth or adoption, going up at most so many generations."""
    search = _Search(family, one, other)
    for generation in count():
        if not search.take_in_a_generation() or generation == generations:
            break
        # Whatever is still to be found takes more steps than this, because one of its lines alone does.
        if search.count_within(generation) >= most:
            break
        search.climb()
    return search.found()[:most]
