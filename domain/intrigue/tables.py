"""The shapes of the tables that an assassination is rolled on. They are data in the log."""

from dataclasses import dataclass
from typing import Literal

Location = Literal["targets_home", "neutral_house", "assassins_home", "indoors", "outdoors"]
Rank = Literal["king", "lord", "other"]

LOCATION_NAMES: dict[Location, str] = {
    "targets_home": "In the target's home",
    "neutral_house": "In a neutral house",
    "assassins_home": "In the assassin's home",
    "indoors": "Elsewhere indoors",
    "outdoors": "Outdoors",
}


@dataclass(frozen=True)
class Escape:
    """The chances in twenty of escaping, and the modifier for each hindrance."""

    chance: int
    when_alone: int
    melee_weapon: int
    targets_home: int
    enclosed: int


@dataclass(frozen=True)
class Confession:
    low: int
    high: int
    outcome: str
    talks: bool
    lives: bool


@dataclass(frozen=True)
class PlotTables:
    # The chance in twenty to kill.
    locations: dict[Location, int]
    escape: Escape
    questioning: tuple[Confession, ...]
    # What a commander's murder on the field does to their army's roll.
    battle_penalties: dict[Rank, int]

    def confession(self, total: int) -> Confession:
        """A total beyond the first or last row counts as that row."""
        face = min(max(total, 1), max(row.high for row in self.questioning))
        return next(row for row in self.questioning if row.low <= face <= row.high)
