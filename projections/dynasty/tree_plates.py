"""A family tree cut into plates, each of which fits a printed page."""

from dataclasses import replace
from typing import NamedTuple

from projections.dynasty.family_tree import Branch

GENERATIONS = 3
# A plate with more people than this is drawn with one generation fewer.
MAX_PEOPLE = 24


class Plate(NamedTuple):
    roots: list[Branch]
    # The number of the plate on which its first person appears as a child, counted from 1.
    continues: int | None = None


def _children(branch: Branch) -> list[Branch]:
    return [child for union in branch.unions for child in union.children]


def _size(branch: Branch, generations: int) -> int:
    return 1 + (sum(_size(child, generations - 1) for child in _children(branch)) if generations > 1 else 0)


def _cut(branch: Branch, generations: int, rest: list[Branch]) -> Branch:
    """Cuts a branch off after some generations. Anyone whose children are cut off is added to `rest`."""
    if generations > 1:
        unions = [replace(u, children=[_cut(c, generations - 1, rest) for c in u.children]) for u in branch.unions]
        return replace(branch, unions=unions)
    if children := _children(branch):
        rest.append(branch)
    unions = [replace(union, children=[]) for union in branch.unions]
    return replace(branch, unions=unions, hidden=branch.hidden + len(children))


def in_plates(forest: list[Branch]) -> list[Plate]:
    """Each line is followed to its end before the next begins. Those with no children share the last plates."""
    plates: list[Plate] = []
    waiting: list[tuple[Branch, int | None]] = [(root, None) for root in reversed(forest) if _children(root)]
    while waiting:
        (root, continues), rest = waiting.pop(), list[Branch]()
        generations = GENERATIONS if _size(root, GENERATIONS) <= MAX_PEOPLE else GENERATIONS - 1
        plates.append(Plate([_cut(root, generations, rest)], continues))
        waiting += [(branch, len(plates)) for branch in reversed(rest)]
    alone = [root for root in forest if not _children(root)]
    return plates + [Plate(alone[start : start + MAX_PEOPLE]) for start in range(0, len(alone), MAX_PEOPLE)]
