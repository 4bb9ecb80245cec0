"""The colours of lords on the map. Each follows from a house's id, so it is the same in every year."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

from projections.dynasty.emblems import TINCTURES, emblem_of

NO_HOUSE = "#6b6560"
# A turn of the hue, and a lightness. Houses that share an emblem's colour take these in turn, as do lords of one house.
_SHADES = ((0, 0.47), (0.06, 0.7), (-0.07, 0.3), (-0.05, 0.66), (0.09, 0.36), (0.13, 0.57), (-0.12, 0.52))


def channels(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def house_colour(house: int | None) -> str:
    return emblem_of(house).colour if house else NO_HOUSE


@cache
def land_colour(house: int | None, rank: int) -> str:
    """`rank` tells apart the lords of one house."""
    hue, _, saturation = rgb_to_hls(*(value / 255 for value in channels(house_colour(house))))
    turn, lightness = _SHADES[(((house or 1) - 1) // len(TINCTURES) + rank) % len(_SHADES)]
    shade = hls_to_rgb((hue + turn) % 1, lightness, min(saturation * 1.1, 0.72))
    return "#" + "".join(f"{round(value * 255):02x}" for value in shade)
