"""Placing the people of a relationship in a small family tree."""

from dataclasses import dataclass, field
from itertools import pairwise

from projections.kinship.relationships import Part

CARD_WIDTH, CARD_HEIGHT, COLUMN, ROW = 146, 44, 166, 66
# A longer line is drawn without its middle.
LONGEST_LINE, KEPT_AT_EACH_END = 6, 2


@dataclass
class Card:
    # None where generations are left out.
    person: int | None
    column: float
    row: int
    left_out: int = 0

    @property
    def x(self) -> float:
        return self.column * COLUMN

    @property
    def y(self) -> int:
        return self.row * ROW

    @property
    def middle(self) -> float:
        return self.x + CARD_WIDTH / 2


@dataclass
class Diagram:
    cards: list[Card] = field(default_factory=list)
    # SVG paths.
    descents: list[str] = field(default_factory=list)
    marriages: list[str] = field(default_factory=list)
    columns: int = 0
    card_width: int = CARD_WIDTH
    card_height: int = CARD_HEIGHT

    @property
    def width(self) -> int:
        return (self.columns - 1) * COLUMN + CARD_WIDTH

    @property
    def height(self) -> int:
        return max(card.y for card in self.cards) + CARD_HEIGHT


def _line(eldest_first: tuple[int, ...], column: int, top: int) -> list[Card]:
    people: list[int | None] = list(eldest_first)
    left_out = len(people) - 2 * KEPT_AT_EACH_END
    if len(people) > LONGEST_LINE:
        people[KEPT_AT_EACH_END:-KEPT_AT_EACH_END] = [None]
    return [Card(id, column, top + row, 0 if id else left_out) for row, id in enumerate(people, 1)]


def _between(left: Card, right: Card, offset: int = 0) -> str:
    return f"M{left.x + CARD_WIDTH:g} {left.y + CARD_HEIGHT // 2 + offset}H{right.x:g}"


def _tops(parts: tuple[Part, ...]) -> list[int]:
    """The row of each part's ancestors, such that a husband and wife stand side by side."""
    tops = [0]
    for part, following in pairwise(parts):
        tops.append(tops[-1] + len(part.fall) - len(following.rise))
    return [top - min(tops) for top in tops]


def diagram_of(parts: tuple[Part, ...]) -> Diagram:
    diagram, spouse = Diagram(), None
    for part, top in zip(parts, _tops(parts), strict=True):
        first = diagram.columns
        last = first + bool(part.rise and part.fall)
        columns = (first, last) if len(part.ancestors) > 1 else ((first + last) / 2,)
        ancestors = [Card(id, column, top) for id, column in zip(part.ancestors, columns, strict=False)]
        rise, fall = _line(part.rise[::-1], first, top), _line(part.fall, last, top)
        if len(ancestors) > 1:
            diagram.descents.append(_between(ancestors[0], ancestors[1]))
        centre, y = (ancestors[0].middle + ancestors[-1].middle) / 2, ancestors[0].y
        start, fork = y + CARD_HEIGHT // len(ancestors), y + (ROW + CARD_HEIGHT) // 2
        for line in filter(None, (rise, fall)):
            diagram.descents.append(f"M{centre:g} {start}V{fork}H{line[0].middle:g}V{line[-1].y}")
        if spouse:
            diagram.marriages += [_between(spouse, (rise or ancestors)[-1], offset) for offset in (-2, 2)]
        diagram.cards += [*rise[::-1], *ancestors, *fall]
        diagram.columns, spouse = last + 1, (fall or ancestors)[-1]
    return diagram
