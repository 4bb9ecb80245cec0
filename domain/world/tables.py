"""The shapes of the tables that regions and peoples are rolled on. They are data in the log."""

from dataclasses import dataclass
from typing import Literal, get_args

Water = Literal["small_lakes", "large_lake", "inland_sea", "ocean", "small_rivers", "large_river"]

Bands = dict[str, int]
"""Each result, with the highest total that gives it."""

LAND = ("temperature", "rainfall", "elevation")
WATER: tuple[Water, ...] = get_args(Water)


@dataclass(frozen=True)
class WorldTables:
    land: dict[str, Bands]
    """For temperature, rainfall and elevation: each result, with the highest total that gives it, rising to 100."""
    water: dict[Water, int]
    """The chance in 100 that a region has each kind of water."""
    people: dict[str, Bands]
    """For sophistication, technology and writing: each result, with the highest total that gives it, rising to 100."""

    @property
    def region(self) -> dict[str, Bands]:
        return self.land | {water: {"present": chance, "absent": 100} for water, chance in self.water.items()}
