"""The colours of lords on the map. Each is a shade of the colour of its house's emblem."""

from collections.abc import Collection
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from math import dist

from projections.dynasty.emblems import TINCTURES, emblem_of

NO_HOUSE = "#6b6560"
# Land of these colours would look like the sea, or like land that no one holds.
_MISLEADING = ("#8fc3df", "#dcd0a8")
# How far apart two colours must be, as points of red, green and blue.
DISTINCT = 66
# A turn of the hue, and a lightness. Houses that share an emblem's colour begin at different ones.
_SHADES = ((0, 0.47), (0.06, 0.7), (-0.07, 0.3), (-0.05, 0.66), (0.09, 0.36), (0.13, 0.57), (-0.12, 0.52))


def channels(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def house_colour(house: int | None) -> str:
    return emblem_of(house).colour if house else NO_HOUSE


@cache
def _shades(house: int | None) -> list[str]:
    hue, _, saturation = rgb_to_hls(*(value / 255 for value in channels(house_colour(house))))
    first = ((house or 1) - 1) // len(TINCTURES) % len(_SHADES)
    shades = (hls_to_rgb((hue + turn) % 1, lightness, min(saturation, 0.56)) for turn, lightness in _SHADES)
    colours = ["#" + "".join(f"{round(value * 255):02x}" for value in shade) for shade in shades]
    return colours[first:] + colours[:first]


@cache
def _apart(colour: str, other: str) -> float:
    return dist(channels(colour), channels(other))


def land_colour(house: int | None, taken: Collection[str]) -> str:
    """The house's first shade that is easily told from the colours that are taken, or else the one that is best."""
    avoided = (*_MISLEADING, *taken)
    return max(_shades(house), key=lambda shade: min(DISTINCT, *(_apart(shade, other) for other in avoided)))
