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
    per_hundred_yield: int = 50
    """The warriors for each 100 of a territory's yearly yield, up to 100,000."""
    recovery: int = 20
    """The percentage of the full levy that comes back each year after losses."""
    upkeep: int = 100
    """The money that 100 warriors cost in a year, up to 1,000,000."""
    desertion: int = 50
    """The percentage of unpaid warriors who desert."""


@dataclass(frozen=True)
class Marches:
    days_in_year: int = 360
    """The days of marching in a year, from 1 to 1,000. They are shared out among the months."""
    faster: int = 5
    """The percentage by which each level of its commander's skill speeds an army, up to 100."""


@dataclass(frozen=True)
class Edge:
    at_least: int
    """One side's numbers as a percentage of the other's. 200 means twice as many."""
    bonus: int
    """What that side adds to its roll."""


@dataclass(frozen=True)
class Blow:
    """What a round does when it is won by this margin or more. Losses are in percent of the enemy's numbers."""

    margin: int
    """The row holds from this margin up to the next row's."""
    loser_loses: int
    """The loser's losses, as a percentage of the enemy's numbers."""
    winner_loses: int
    """The winner's losses, as a percentage of the enemy's numbers."""
    nerve: int
    """The nerve that the loser loses."""


@dataclass(frozen=True)
class Battles:
    sides: int = 20
    """The sides of the die, from 2 to 100."""
    rounds: int = 4
    """The most rounds that a battle lasts, from 1 to 6."""
    nerve: int = 4
    """The nerve that each side starts with, from 1 to 100. A side with none left has lost."""
    blows: tuple[Blow, ...] = (Blow(0, 3, 3, 0), Blow(1, 5, 3, 1), Blow(6, 9, 2, 2), Blow(12, 15, 1, 3))
    """What a round does, by the margin that it is won by. Up to 4 rows, one of them for a margin of 0."""
    numbers: tuple[Edge, ...] = (Edge(125, 1), Edge(150, 2), Edge(200, 4), Edge(300, 6), Edge(500, 9))
    """The bonus for outnumbering the enemy."""
    ambush: int = 5
    """What an ambush adds to the first round."""
    retreat: int = 15
    """The beaten side retreats in good order on this roll or less. Otherwise it is routed."""
    broken_retreat: int = 9
    """This takes the place of `retreat` for a side that has no nerve left."""
    rout_losses: int = 30
    """The percentage of a routed force that is lost."""
    hopeless: int = 10
    """A force that is outnumbered this many times over is brushed aside without a battle. 0 means never."""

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
    """The character dies on this total or less."""
    captured: int
    """Otherwise, they are captured on this total or less."""
    wounded: int
    """Otherwise, they are wounded on this total or less."""

    def fate(self, total: int) -> Fate:
        bands: dict[Fate, int] = {"dies": self.dies, "captured": self.captured, "wounded": self.wounded}
        return next((fate for fate, highest in bands.items() if total <= highest), "unhurt")


@dataclass(frozen=True)
class Fates:
    sides: int = 20
    """The sides of the die, from 2 to 100."""
    victory: Peril = Peril(1, 1, 3)
    """The fates of those on the winning side."""
    retreat: Peril = Peril(1, 3, 6)
    """The fates of those who retreat in good order."""
    rout: Peril = Peril(3, 8, 11)
    """The fates of those who are routed."""
    wound_years: int = 1
    """For how many turns a wound keeps someone from the field, from 1 to 100."""


@dataclass(frozen=True)
class Sieges:
    sides: int = 20
    """The sides of the die, from 2 to 100."""
    days: int = 90
    """The days between assaults, from 10 to 10,000."""
    walls: int = 2
    """The breaches needed to take a territory that has no number of its own, from 1 to 20."""
    defence: int = 3
    """What the garrison adds to its roll."""
    least: int = 50
    """The besiegers must number at least this percentage of the garrison."""
    storm: int = 10
    """An assault that is won by this margin or more makes two breaches."""
    endures: int = 10
    """After a failed assault, the besiegers are unharmed on this roll or less."""
    attrition: int = 10
    """The percentage of the besiegers who are lost if they fail that roll."""
    loot: int = 100
    """The loot, as a percentage of the yearly yield, up to 10,000. It is limited to what the looted purse holds."""


@dataclass(frozen=True)
class WarTables:
    levies: Levies = Levies()
    """How many warriors a territory gives, and what they cost."""
    marches: Marches = Marches()
    """How far armies move."""
    battles: Battles = Battles()
    """How a battle is fought. In each round, both sides roll a die and add their modifiers."""
    fates: Fates = Fates()
    """What happens to each commander and companion after a battle. Each rolls a die and adds a skill."""
    sieges: Sieges = Sieges()
    """How a siege goes. In each assault, the besiegers and the garrison roll a die and add their modifiers."""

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
