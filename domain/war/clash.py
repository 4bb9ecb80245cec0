"""The arithmetic of a battle. Real battles and the calculation of odds both use it, so that they agree."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from domain.core.dice import total_of
from domain.rolls.chance import SIDES, Chance
from domain.war.armies import percent_up
from domain.war.battles import Battle, Ending, Pair
from domain.war.tables import Battles


class Standing(NamedTuple):
    sizes: Pair
    nerve: Pair

    @property
    def over(self) -> bool:
        return min(self.sizes) <= 0 or min(self.nerve) <= 0

    @property
    def loser(self) -> int:
        """The side that has no warriors left, or else the side with less nerve. In a tie the attackers lose."""
        attackers, defenders = 0, 1
        if min(self.sizes) <= 0:
            return defenders if self.sizes[attackers] > 0 else attackers
        return defenders if self.nerve[defenders] < self.nerve[attackers] else attackers

    def edge(self, table: Battles, side: int) -> int:
        return table.edge(self.sizes[side], self.sizes[1 - side])

    def after(self, table: Battles, lead: int) -> "Standing":
        """Both sides after one round.

        `lead` is the attackers' total minus the defenders'. The round's loser loses at least one warrior.
        """
        blow, sizes, nerve = table.blow(abs(lead)), list(self.sizes), list(self.nerve)
        for side, worsted in enumerate((lead < 0, lead > 0)):
            enemy = self.sizes[1 - side]
            lost = percent_up(enemy, blow.loser_loses) if worsted else enemy * blow.winner_loses // 100
            shaken = blow.nerve if worsted else 0
            sizes[side], nerve[side] = max(0, sizes[side] - lost), max(0, nerve[side] - shaken)
        return Standing((sizes[0], sizes[1]), (nerve[0], nerve[1]))

    def keeps_order_on(self, table: Battles) -> int:
        return table.retreat if self.nerve[self.loser] > 0 else table.broken_retreat


def opening(table: Battles, fight: Battle) -> Standing:
    return Standing((fight.forces[0].size, fight.forces[1].size), (table.nerve, table.nerve))


def ambush_chance(fight: Battle) -> Chance | None:
    side = fight.terms.ambusher
    chance = None if side is None else Chance(fight.cover, "An ambush on this ground", fight.forces[side].ambush)
    return chance if chance and chance.in_twenty else None


class Odds(NamedTuple):
    # The chance of each result, by the winning side and by how the battle ends for the loser.
    chances: dict[tuple[int, Ending], Fraction]
    # What each side loses on average, a rout included.
    losses: tuple[Fraction, Fraction]

    def of(self, side: int, *endings: Ending) -> Fraction:
        wanted = (p for (won, end), p in self.chances.items() if won == side and (end in endings or not endings))
        return sum(wanted, Fraction())


def odds_of(table: Battles, fight: Battle) -> Odds:
    ambush = ambush_chance(fight)
    surprise = table.ambush * (-1 if fight.terms.ambusher else 1)
    return _odds(
        table,
        opening(table, fight),
        total_of(fight.modifiers(0)) - total_of(fight.modifiers(1)),
        (ambush.in_twenty if ambush else 0, surprise),
        (total_of(fight.forces[0].retreat), total_of(fight.forces[1].retreat)),
    )


@lru_cache(maxsize=256)
def _odds(table: Battles, start: Standing, lead: int, ambush: Pair, retreats: Pair) -> Odds:
    """Counts every way that the dice can fall.

    A battle that ends early is weighted by the dice that it did not need to roll.
    """
    sides = table.sides

    @lru_cache
    def leads(bonus: int) -> Counter[int]:
        """How many ways the dice give each lead. Leads that have the same effect are counted together, to save time."""
        ways = Counter[int]()
        for gap in range(1 - sides, sides):
            margin = gap + bonus
            ways[max(table.blow(abs(margin)).margin, 1) * ((margin > 0) - (margin < 0))] += sides - abs(gap)
        return ways

    ways = Counter({(start, ambush[1]): ambush[0]}) + Counter({(start, 0): SIDES - ambush[0]})
    for _ in range(table.rounds):
        before, ways = ways, Counter()
        for (standing, surprise), count in before.items():
            if standing.over:
                ways[standing, 0] += count * sides**2
                continue
            for margin, falls in leads(lead + surprise + standing.edge(table, 0) - standing.edge(table, 1)).items():
                ways[standing.after(table, margin), 0] += count * falls

    endings, lost = Counter[tuple[int, Ending]](), [0, 0]
    for (standing, _), count in ways.items():
        loser = standing.loser
        left = standing.sizes[loser]
        orderly = min(max(standing.keeps_order_on(table) - retreats[loser], 0), sides) if left else sides
        endings[1 - loser, "retreat" if left else "destroyed"] += count * orderly
        endings[1 - loser, "rout"] += count * (sides - orderly)
        lost[loser] += count * (sides - orderly) * percent_up(left, table.rout_losses)
        for side in (0, 1):
            lost[side] += count * sides * (start.sizes[side] - standing.sizes[side])
    whole = endings.total()
    chances = {ending: Fraction(count, whole) for ending, count in endings.items() if count}
    return Odds(chances, (Fraction(lost[0], whole), Fraction(lost[1], whole)))
