"""Every number of war. The defaults here stand in for a log that recorded none, and never change."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from domain.core.refusals import Problem

Fate = Literal["dies", "captured", "wounded", "unhurt"]
Lot = Literal["victory", "retreat", "rout"]

# Past these, the exact odds of a battle take too long to show.
MAX_ROUNDS, MAX_BLOWS = 6, 4


@dataclass(frozen=True)
class Levies:
    # Warriors for each hundred of a territory's yearly yield.
    per_hundred_yield: int = 50
    # In percent of the full levy, each year.
    recovery: int = 20
    # Money a year for each hundred warriors.
    upkeep: int = 100
    # In percent of those who go unpaid.
    desertion: int = 50


@dataclass(frozen=True)
class Marches:
    days_in_year: int = 360
    # How much faster an army marches, in percent, for each point of its commander's skill.
    faster: int = 5


@dataclass(frozen=True)
class Edge:
    # One side's numbers in percent of the other's.
    at_least: int
    bonus: int


@dataclass(frozen=True)
class Blow:
    """What a round does when it is won by this margin or more. Losses are in percent of the enemy's numbers."""

    margin: int
    loser_loses: int
    winner_loses: int
    nerve: int


@dataclass(frozen=True)
class Battles:
    sides: int = 20
    rounds: int = 4
    nerve: int = 4
    blows: tuple[Blow, ...] = (Blow(0, 3, 3, 0), Blow(1, 5, 3, 1), Blow(6, 9, 2, 2), Blow(12, 15, 1, 3))
    numbers: tuple[Edge, ...] = (Edge(125, 1), Edge(150, 2), Edge(200, 4), Edge(300, 6), Edge(500, 9))
    # What an ambush adds to the first round.
    ambush: int = 5
    # The loser retreats in good order on this roll or less. `broken_retreat` is used once its nerve is gone.
    retreat: int = 15
    broken_retreat: int = 9
    # The percentage of a routed force that is lost.
    rout_losses: int = 30
    # A force that is outnumbered this many times over is brushed aside without a battle. With 0, none is.
    hopeless: int = 10

    def blow(self, margin: int) -> Blow:
        return max((blow for blow in self.blows if blow.margin <= margin), key=lambda blow: blow.margin)

    def overwhelms(self, own: int, theirs: int) -> bool:
        return bool(self.hopeless) and own > theirs and own >= self.hopeless * theirs

    def edge(self, own: int, theirs: int) -> int:
        return max((edge.bonus for edge in self.numbers if own * 100 >= edge.at_least * theirs), default=0)


@dataclass(frozen=True)
class Peril:
    """What can happen to a named character in a battle. Each number is the highest total that gives that fate."""

    dies: int
    captured: int
    wounded: int

    def fate(self, total: int) -> Fate:
        bands: dict[Fate, int] = {"dies": self.dies, "captured": self.captured, "wounded": self.wounded}
        return next((fate for fate, highest in bands.items() if total <= highest), "unhurt")


@dataclass(frozen=True)
class Fates:
    sides: int = 20
    victory: Peril = Peril(1, 1, 3)
    retreat: Peril = Peril(1, 3, 6)
    rout: Peril = Peril(3, 8, 11)
    # The turns for which a wound keeps someone from the field.
    wound_years: int = 1


@dataclass(frozen=True)
class Sieges:
    sides: int = 20
    # The days between assaults.
    days: int = 90
    walls: int = 2
    # What the walls add to the garrison's roll.
    defence: int = 3
    # The besiegers must number at least this percentage of the garrison.
    least: int = 50
    # An assault that is won by this margin or more makes two breaches.
    storm: int = 10
    # After a failed assault, the besiegers are unharmed on this roll or less. Otherwise they lose `attrition` percent.
    endures: int = 10
    attrition: int = 10
    # The loot, as a percentage of the yearly yield. It is limited to what the looted purse holds.
    loot: int = 100


@dataclass(frozen=True)
class WarTables:
    levies: Levies = Levies()
    marches: Marches = Marches()
    battles: Battles = Battles()
    fates: Fates = Fates()
    sieges: Sieges = Sieges()

    def flaws(self) -> Iterator[Problem]:
        levies, battles, sieges = self.levies, self.battles, self.sieges
        limits = {
            "levies.per_hundred_yield": (levies.per_hundred_yield, 0, 100_000),
            "levies.recovery": (levies.recovery, 0, 100),
            "levies.upkeep": (levies.upkeep, 0, 1_000_000),
            "levies.desertion": (levies.desertion, 0, 100),
            "marches.days_in_year": (self.marches.days_in_year, 1, 1_000),
            "marches.faster": (self.marches.faster, 0, 100),
            "battles.sides": (battles.sides, 2, 100),
            "battles.rounds": (battles.rounds, 1, MAX_ROUNDS),
            "battles.nerve": (battles.nerve, 1, 100),
            "battles.rout_losses": (battles.rout_losses, 0, 100),
            "battles.hopeless": (battles.hopeless, 0, 1_000_000),
            "fates.sides": (self.fates.sides, 2, 100),
            "fates.wound_years": (self.fates.wound_years, 1, 100),
            "sieges.sides": (sieges.sides, 2, 100),
            "sieges.days": (sieges.days, 10, 10_000),
            "sieges.walls": (sieges.walls, 1, 20),
            "sieges.attrition": (sieges.attrition, 0, 100),
            "sieges.loot": (sieges.loot, 0, 10_000),
        }
        for index, blow in enumerate(battles.blows):
            for part in ("margin", "loser_loses", "winner_loses", "nerve"):
                limits[f"battles.blows.{index}.{part}"] = (getattr(blow, part), 0, 100)
        for where, (value, low, high) in limits.items():
            if not low <= value <= high:
                yield Problem(where, f"Give {low:,} to {high:,}.")
        if len(battles.blows) > MAX_BLOWS or all(blow.margin for blow in battles.blows):
            yield Problem("battles.blows", f"Give up to {MAX_BLOWS} rows, one of them for a margin of 0.")


FIRST_TABLES = WarTables()
