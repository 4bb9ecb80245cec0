"""Placing a family tree on the page. Generations run left to right, which suits names and a scrolling screen."""

from dataclasses import dataclass, field

from projections.dynasty.family_tree import Branch

CARD_WIDTH, COLUMN = 196, 250
PERSON_ROW, PARTNER_ROW, GAP, MARGIN = 42, 22, 10, 24

# For each generation from a branch's own: the top and bottom of what its subtree takes up.
Outline = list[tuple[float, float]]


@dataclass
class Card:
    branch: Branch
    height: int
    x: float = 0
    # Relative to the parent's card, until the whole tree is placed.
    y: float = 0
    children: list[list["Card"]] = field(default_factory=list)


@dataclass
class Picture:
    cards: list[Card]
    # SVG paths, each from a couple to their children.
    lines: list[str]
    width: float
    height: float


def _stack(subtrees: list[tuple[Card, Outline]]) -> Outline:
    """Put each subtree as close under those before it as their outlines allow."""
    whole: Outline = []
    for card, outline in subtrees:
        card.y = max((above[1] + GAP - own[0] for above, own in zip(whole, outline, strict=False)), default=0)
        moved = [(top + card.y, bottom + card.y) for top, bottom in outline]
        shared = [(above[0], own[1]) for above, own in zip(whole, moved, strict=False)]
        whole = shared + (whole[len(shared) :] or moved[len(shared) :])
    return whole


def _measure(branch: Branch) -> tuple[Card, Outline]:
    partners = sum(union.partner is not None for union in branch.unions)
    card = Card(branch, PERSON_ROW + PARTNER_ROW * partners)
    families = [[_measure(child) for child in union.children] for union in branch.unions]
    card.children = [[child for child, _ in family] for family in families]
    below = _stack([subtree for family in families for subtree in family])
    lift = (below[0][0] + below[0][1] - card.height) / 2 if below else 0
    for child in (child for family in card.children for child in family):
        child.y -= lift
    return card, [(0, card.height), *((top - lift, bottom - lift) for top, bottom in below)]


def lay_out(forest: list[Branch]) -> Picture:
    roots = [_measure(branch) for branch in forest]
    outline = _stack(roots) or [(0, 0)]
    top = min(top for top, _ in outline)
    height = max(bottom for _, bottom in outline) - top
    picture = Picture([], [], len(outline) * COLUMN + 2 * MARGIN, height + 2 * MARGIN)

    def place(card: Card, x: float, y: float) -> None:
        card.x, card.y = x, round(card.y + y)
        picture.cards.append(card)
        row = 0
        for number, (union, family) in enumerate(zip(card.branch.unions, card.children, strict=True)):
            row += union.partner is not None
            start = card.y + (PERSON_ROW + PARTNER_ROW * (row - 0.5) if union.partner else PERSON_ROW / 2)
            # Each partner's children hang from a trunk of their own.
            trunk = x + CARD_WIDTH + 16 + 7 * min(number, 4)
            for child in family:
                place(child, x + COLUMN, card.y)
                picture.lines.append(f"M{x + CARD_WIDTH} {start:g}H{trunk}V{child.y + PERSON_ROW // 2}H{child.x}")

    for card, _ in roots:
        place(card, MARGIN, MARGIN - top)
    return picture
