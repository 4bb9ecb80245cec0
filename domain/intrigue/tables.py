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
    """The chance in 20 of escaping, before any modifier."""
    when_alone: int
    """The chance in 20 of escaping after failing to kill a target who was alone. Nothing modifies it."""
    melee_weapon: int
    """What is added for using a melee weapon. A negative number makes escape harder."""
    targets_home: int
    """What is added in the target's home."""
    enclosed: int
    """What is added in an enclosed place."""


@dataclass(frozen=True)
class Confession:
    low: int
    """The lowest total that gives this row."""
    high: int
    """The highest total that gives this row."""
    outcome: str
    """What the result is called."""
    talks: bool
    """Whether the proxy names their master."""
    lives: bool
    """Whether the proxy survives."""


@dataclass(frozen=True)
class PlotTables:
    locations: dict[Location, int]
    """The chance in 20 to kill, in each kind of place."""
    escape: Escape
    """The attackers' chance of getting away."""
    questioning: tuple[Confession, ...]
    """What happens when a captured proxy is questioned. The rows must cover a d20."""
    battle_penalties: dict[Rank, int]
    """How a leader's murder on the battlefield changes their army's rolls, for each rank."""

    def confession(self, total: int) -> Confession:
        """A total beyond the first or last row counts as that row."""
        face = min(max(total, 1), max(row.high for row in self.questioning))
        return next(row for row in self.questioning if row.low <= face <= row.high)
