"""Each house's colour and its mark: a shield, or the tamga that steppe clans brand. Both follow from its id."""

from typing import NamedTuple

# Each is dark enough to carry the tamga in white.
TINCTURES = (
    *("#a3312b", "#1f5f9e", "#2c7047", "#96620c", "#6d4396", "#0f7078"),
    *("#b0481a", "#9c2f66", "#586a1c", "#3d4b94", "#74513a", "#4b5a68"),
)
_HEADS = (
    "M16 13a3.5 3.5 0 1 1 .01 0",
    "M10 7a6 6 0 0 0 12 0",
    "M10 13l6-7 6 7M16 6v7",
    "M10 7v6h12V7M16 7v6",
    "M16 13l-4-3.8 4-3.8 4 3.8z",
    "M16 13c0-8-7-8-7-3M16 13c0-8 7-8 7-3",
    "M10 9.5h12M16 6v7",
)
_FEET = (
    "M16 13v12M11 25h10",
    "M16 13v6M10 25v-6h12v6",
    "M16 13v6l-5 6M16 19l5 6",
    "M16 13v12M10 19.5a6 5.5 0 0 0 12 0",
    "M16 13v12M11 18h10M12.5 22h7",
)
_SHIELD = "M8.5 7.5h15v9c0 5-4 8-7.5 9.5c-3.5-1.5-7.5-4.5-7.5-9.5z"
# What lies across the top of a shield, and what lies below it.
_CHIEFS = (
    "",
    "M8.5 12h15",
    "M12.5 11h.01M16 11h.01M19.5 11h.01",
    "M8.5 13l3.75-3 3.75 3 3.75-3 3.75 3",
    "M8.5 12.5h6v-5",
    "M13.5 7.5v4.5M18.5 7.5v4.5",
    "M12 7.5l4 4.5 4-4.5",
)
_CHARGES = (
    "M16 14v11.5M9 18h14",
    "M10.5 21l5.5-6 5.5 6",
    "M9 14.5l11.5 8",
    "M16 15l3 3.5-3 3.5-3-3.5z",
    "M12.5 15l7 7M19.5 15l-7 7",
)


class Emblem(NamedTuple):
    colour: str
    # An SVG path in a box 32 wide.
    tamga: str


def emblem_of(house: int, style: str = "tamga") -> Emblem:
    """A house's emblem. The three lists' lengths share no factor, so the first repeat comes after 420 houses."""
    n = house - 1
    outline, above, below = (_SHIELD, _CHIEFS, _CHARGES) if style == "shield" else ("", _HEADS, _FEET)
    return Emblem(TINCTURES[n % len(TINCTURES)], outline + above[n % len(above)] + below[n % len(below)])
