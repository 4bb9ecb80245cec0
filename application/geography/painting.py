"""Painting a chart as a PNG, in the page's colours. Discord and most forums show no SVG."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from application.geography.chart import LEVELS, Chart
from application.geography.colours import channels, house_colour
from application.geography.shapes import Line, Point
from application.geography.terrain import Road
from application.pictures.fonts import font_of

# In pixels. The map is painted at `FINE` times its size and then reduced, because Pillow draws no smooth lines.
WIDTH, TALLEST, FINE = 1_600, 1_300, 2
MARGIN, TITLE, ROW, COLUMNS, MOST_IN_LEGEND = 28, 76, 38, 5, 30
# A territory has room for its name if it is about this many pixels across.
ROOM_FOR_A_NAME = 64
SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))

Colour = tuple[int, int, int]
Area = tuple[float, float, float, float]


class Palette(NamedTuple):
    paper: Colour
    ink: Colour
    sea: Colour
    shallows: Colour
    coast: Colour
    river: Colour
    border: Colour
    land: Colour
    unheld: Colour


PALETTES = {
    theme: Palette(*map(channels, colours.split()))
    for theme, colours in (
        ("light", "#f7f1e3 #271f17 #b9d3d8 #d3e4e2 #4d6a70 #4f93b4 #271f17 #f1e8cf #c2a96c"),
        ("dark", "#191613 #ece3d0 #14232d #1c3340 #7f9fab #5f9fc4 #080706 #38332a #85785a"),
    )
}


def _mixed(colour: Colour, ground: Colour, part: float) -> Colour:
    red, green, blue = (round(own * part + under * (1 - part)) for own, under in zip(colour, ground, strict=True))
    return red, green, blue


def _signed_area(ring: Line) -> int:
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise((*ring, ring[0])))


def _curve(road: Road) -> Line:
    (x, y), (by_x, by_y), (end_x, end_y) = road.start, road.control, road.end
    weights = (((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (step / 15 for step in range(16)))
    return [(round(a * x + b * by_x + c * end_x), round(a * y + b * by_y + c * end_y)) for a, b, c in weights]


class _Painter:
    def __init__(self, chart: Chart, palette: Palette) -> None:
        self._chart, self._terrain, self._palette, self._view = chart, chart.terrain, palette, chart.terrain.view
        self._scale = min(WIDTH / self._view.width, TALLEST / self._view.height)
        self._size = max(1, round(self._view.width * self._scale)), max(1, round(self._view.height * self._scale))
        self._taken: list[Area] = []

    def _at(self, point: Point, fine: int = FINE) -> tuple[float, float]:
        return (point[0] - self._view.left) * self._scale * fine, (point[1] - self._view.top) * self._scale * fine

    def _lines(
        self, draw: ImageDraw.ImageDraw, lines: Iterable[Line], colour: Colour, width: float, alpha: float = 1
    ) -> None:
        for line in lines:
            draw.line(list(map(self._at, line)), (*colour, round(255 * alpha)), round(width * FINE))

    def _shallows(self, draw: ImageDraw.ImageDraw, coasts: list[Line]) -> None:
        for width, part in ((18, 0.5), (8, 1)):
            colour, radius = _mixed(self._palette.shallows, self._palette.sea, part), width * FINE / 2
            self._lines(draw, coasts, colour, width)
            for point in (point for line in coasts for point in line):
                draw.circle(self._at(point), radius, colour)

    def _lands(self, image: Image.Image, pictured: bool) -> None:
        """Holes are cut out again. The largest rings go first, so that an enclave is painted over its hole."""
        palette, colours, shapes = self._palette, self._chart.colours, self._terrain.shapes
        rings: list[tuple[Line, tuple[int, ...]]] = [] if pictured else [(ring, palette.land) for ring in shapes.wilds]
        for id, region in self._terrain.regions.items():
            own, part = (channels(colours[id]), 0.5) if id in colours else (palette.unheld, 0.2)
            part += region.tone * (0.035 if id in colours else 0.07)
            fill = (*own, round(part * 190)) if pictured else _mixed(own, palette.land, part)
            rings += [(ring, fill) for ring in region.rings]
        layer = Image.new("RGBA", image.size) if pictured else image
        draw, hole = ImageDraw.Draw(layer), (0, 0, 0, 0) if pictured else palette.shallows
        sized = [(_signed_area(ring), ring, colour) for ring, colour in rings]
        for area, ring, colour in sorted(sized, key=lambda each: (-abs(each[0]), each[0])):
            draw.polygon(list(map(self._at, ring)), colour if area > 0 else hole)
        if pictured:
            image.paste(layer, mask=layer)

    def _ground(self, under: bytes | None) -> Image.Image:
        palette, chart, shapes = self._palette, self._chart, self._terrain.shapes
        image = Image.new("RGB", (self._size[0] * FINE, self._size[1] * FINE), palette.sea)
        coasts = [border.line for border in shapes.borders if border.is_coast]
        if under:
            picture = Image.open(BytesIO(under)).convert("RGBA").resize(image.size)
            image.paste(picture, mask=picture)
        else:
            self._shallows(ImageDraw.Draw(image), coasts)
        self._lands(image, bool(under))
        draw = ImageDraw.Draw(image, "RGBA")
        if not under:
            self._lines(draw, shapes.rivers, palette.river, 1.5, 0.6)
            self._lines(draw, self._terrain.relief, palette.ink, 1, 0.22)
            self._lines(draw, coasts, palette.coast, 1.5)
        self._lines(draw, (border.line for border in shapes.borders if not border.is_coast), palette.border, 1, 0.55)
        self._lines(draw, (shapes.borders[index].line for index in chart.inner_borders), palette.border, 1.5, 0.6)
        self._lines(draw, (shapes.borders[index].line for index in chart.frontiers), palette.border, 2.5, 0.85)
        for road, _ in chart.roads(every=False):
            self._lines(draw, map(list, list(pairwise(_curve(road)))[::2]), palette.ink, 1.5, 0.6)
        return image.reduce(FINE)

    def _write(self, draw: ImageDraw.ImageDraw, text: str, size: int, middles: Iterable[tuple[float, float]]) -> bool:
        """At the first of these points that has room for it."""
        font = font_of(size)
        across, down = font.getlength(text) / 2 + 3, size / 2 + 2
        for x, y in middles:
            box = x - across, y - down, x + across, y + down
            inside = box[0] >= 0 and box[1] >= 0 and box[2] <= self._size[0] and box[3] <= self._size[1]
            if inside and not any(
                a < box[2] and box[0] < c and b < box[3] and box[1] < d for a, b, c, d in self._taken
            ):
                self._taken.append(box)
                draw.text((x, y), text, self._palette.ink, font, "mm", stroke_width=2, stroke_fill=self._palette.land)
                return True
        return False

    def _names(self, image: Image.Image) -> None:
        """The territories' names if they have room, and otherwise their lords'."""
        draw, chart = ImageDraw.Draw(image), self._chart
        usual = self._terrain.usual_width * self._scale
        if usual < ROOM_FOR_A_NAME and not chart.is_small and chart.captions:
            for caption in chart.captions:
                if (size := round(caption.size * self._scale)) >= 9:
                    self._write(draw, caption.text.upper(), size, [self._at(caption.at, 1)])
            return
        size, seats = (
            round(min(max(usual / 8, 19 if chart.is_small else 15), 32)),
            {id: self._at(self._terrain.seats[id], 1) for id in chart.holdings},
        )
        for id, held in chart.holdings.items():
            (x, y), name = seats[id], held.land.name
            across, down = font_of(size).getlength(name) / 2 + 11, size / 2 + 10
            if self._write(draw, name, size, ((x + right * across, y + below * down) for right, below in SIDES)):
                self._taken.append((x - 6, y - 6, x + 6, y + 6))
                colour = house_colour(held.holder.house) if held.holder else self._palette.land
                draw.circle((x, y), 5, colour, self._palette.ink)

    def map(self, under: bytes | None) -> Image.Image:
        image = self._ground(under)
        self._names(image)
        return image


def _shortened(text: str, size: int, room: float) -> str:
    while len(text) > 1 and font_of(size).getlength(text) > room:
        text = text[:-2] + "…"
    return text


def _legend(chart: Chart, palette: Palette) -> list[tuple[str, str, Colour | None]]:
    """Each entry's name, count of territories and colour."""
    shown, rest = chart.groups[: MOST_IN_LEGEND - 2], chart.groups[MOST_IN_LEGEND - 2 :]
    entries: list[tuple[str, str, Colour | None]] = [
        (group.label, f"{len(group.lands):,}", _mixed(channels(group.colour), palette.land, 0.57)) for group in shown
    ]
    if chart.unheld:
        entries.append(("No one", f"{chart.unheld:,}", _mixed(palette.unheld, palette.land, 0.34)))
    if rest:
        entries.append((f"and {len(rest):,} more", "", None))
    return entries


@lru_cache(maxsize=8)
def painted(chart: Chart, title: str, theme: str, under: bytes | None) -> bytes:
    palette = PALETTES[theme]
    drawn, legend, soft = (
        _Painter(chart, palette).map(under),
        _legend(chart, palette),
        _mixed(palette.ink, palette.paper, 0.6),
    )
    foot = TITLE + drawn.height
    image = Image.new("RGB", (WIDTH, foot + ROW * ceil(len(legend) / COLUMNS) + MARGIN + 12), palette.paper)
    image.paste(palette.paper if under else palette.sea, (0, TITLE, WIDTH, foot))
    image.paste(drawn, ((WIDTH - drawn.width) // 2, TITLE))
    draw, column = ImageDraw.Draw(image), (WIDTH - 2 * MARGIN) / COLUMNS
    draw.text((MARGIN, TITLE / 2), _shortened(title, 34, WIDTH * 0.78), palette.ink, font_of(34), "lm")
    draw.text((WIDTH - MARGIN, TITLE / 2), LEVELS[chart.by], soft, font_of(22), "rm")
    for number, (name, count, colour) in enumerate(legend):
        x, y = MARGIN + column * (number % COLUMNS), foot + 20 + ROW * (number // COLUMNS + 0.5)
        if colour:
            draw.rounded_rectangle((x, y - 10, x + 20, y + 10), 4, colour, soft)
        name = _shortened(name, 22, column - 90)
        draw.text((x + 30, y), name, palette.ink, font_of(22), "lm")
        draw.text((x + 38 + font_of(22).getlength(name), y), count, soft, font_of(17), "lm")
    image.save(png := BytesIO(), "PNG", compress_level=3)
    return png.getvalue()
