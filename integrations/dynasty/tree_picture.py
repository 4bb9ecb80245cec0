"""A house's family tree as a PNG, since Discord shows no SVG. It has the site's layout and colours."""

import re
from io import BytesIO
from itertools import islice

from PIL import Image, ImageDraw

from application.pictures.fonts import font_of
from domain.core.words import Words
from domain.dynasty.people import Dynasty
from projections.dynasty.emblems import emblem_of
from projections.dynasty.family_tree import Family
from projections.dynasty.houses import heirs_of
from projections.dynasty.tree_layout import CARD_WIDTH, PARTNER_ROW, PERSON_ROW, Card, lay_out
from projections.reading.names import lifespan
from projections.reading.reader import Reader

# A larger family shows only the lines that lead to its head and nearest heirs.
SMALL_FAMILY, HEIRS_DRAWN = 40, 25
MAX_PIXELS = 9_000_000
PAPER, CARD, DEAD, EDGE, LINE, GOLD = "#f7f1e3", "#fffcf4", "#efe6d1", "#b9aa8c", "#8c7d66", "#7d5a0c"
INK, SOFT = "#271f17", "#64574a"
PARTNERS = {"": "m.", "divorced": "div.", "unwed": "with"}


class _Canvas:
    """It takes the layout's units."""

    def __init__(self, width: float, height: float) -> None:
        self._scale = min(2, (MAX_PIXELS / (width * height)) ** 0.5)
        self.image = Image.new("RGB", (round(width * self._scale), round(height * self._scale)), PAPER)
        self._draw = ImageDraw.Draw(self.image)

    def _at(self, *numbers: float) -> list[float]:
        return [number * self._scale for number in numbers]

    def path(self, path: str) -> None:
        x, y, trunk, down, end = map(float, re.findall(r"-?[\d.]+", path))
        self._draw.line(self._at(x, y, trunk, y, trunk, down, end, down), LINE, max(1, round(self._scale)))

    def box(self, x: float, y: float, width: float, height: float, fill: str, edge: str, weight: float = 1) -> None:
        corners, stroke = self._at(x, y, x + width, y + height), max(1, round(weight * self._scale))
        self._draw.rounded_rectangle(corners, min(5, width / 3) * self._scale, fill, edge, stroke)

    def text(self, x: float, y: float, text: str, size: int, colour: str) -> None:
        font = font_of(max(1, round(size * self._scale)))
        while len(text) > 1 and font.getlength(text) > (CARD_WIDTH - 22) * self._scale:
            text = text[:-2] + "…"
        self._draw.text((x * self._scale, y * self._scale), text, colour, font)


def _draw_card(canvas: _Canvas, card: Card, rank: str, words: Words) -> None:
    person, x, y = card.branch.person, card.x, card.y
    canvas.box(x, y, CARD_WIDTH, card.height, CARD if person.alive else DEAD, GOLD if rank else EDGE, 2 if rank else 1)
    colour = emblem_of(person.dynasty).colour if person.dynasty else EDGE
    canvas.box(x + 5, y + 7, 4, 28, colour, colour)
    canvas.text(x + 16, y + 5, person.name, 14, INK)
    more = f"+{card.branch.hidden} not shown" if card.branch.hidden else ""
    details = [lifespan(person, words), rank, "again" if card.branch.repeat else more]
    canvas.text(x + 16, y + 24, " · ".join(filter(None, details)), 11, GOLD if rank else SOFT)
    partners = [(union.standing, union.partner) for union in card.branch.unions if union.partner]
    for row, (standing, partner) in enumerate(partners):
        canvas.text(x + 16, y + PERSON_ROW + PARTNER_ROW * row, f"{PARTNERS[standing]} {partner.name}", 12, SOFT)


def tree_picture(reader: Reader, house: Dynasty) -> bytes | None:
    family = Family.of_house(reader, house.id)
    heirs = [person.id for person in islice(heirs_of(reader, house), HEIRS_DRAWN)]
    foremost = [*filter(None, [house.head]), *heirs] or sorted(family.blood)[-HEIRS_DRAWN:]
    lines = family.leading_to(foremost)
    picture = lay_out(family.tree(family.founders(), lines if len(family.blood) > SMALL_FAMILY else None, lines))
    if not picture.cards:
        return None
    canvas = _Canvas(picture.width, picture.height)
    ranks = dict.fromkeys(heirs[:1], "Heir") | {house.head or 0: "Head"}
    for path in picture.lines:
        canvas.path(path)
    for card in picture.cards:
        _draw_card(canvas, card, "" if card.branch.repeat else ranks.get(card.branch.person.id, ""), reader.rules.words)
    canvas.image.save(png := BytesIO(), "PNG")
    return png.getvalue()
