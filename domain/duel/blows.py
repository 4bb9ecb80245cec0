"""The arithmetic of a round. It is all in whole numbers, and damage rounds up."""

from typing import Literal

from msgspec import Struct

from domain.core.dice import Modifier, nonzero, total_of
from domain.core.rules import Rules
from domain.dynasty.people import Character
from domain.dynasty.skills import roll_bonuses, skill_level
from domain.intrigue.items import Item

HEALTH = 20
# The winner is struck back on a d20 of this or less.
COUNTER = 10


class Terms(Struct, frozen=True):
    """How a duel is fought, with the house rules as they stood at the challenge."""

    mounted: bool
    bows: bool
    # No weapon or armour counts.
    bare: bool
    defence: Literal["melee", "survival", "none"]
    damage_cap: int
    at_zero: Literal["death", "mercy"]

    def capped(self, damage: int) -> int:
        return max(0, min(damage, self.damage_cap) if self.damage_cap else damage)


class Duellist(Struct, frozen=True):
    character: int
    full_health: int
    health: int
    attack: tuple[Modifier, ...]
    defence: tuple[Modifier, ...]


def armed(rules: Rules, person: Character, terms: Terms, weapon: Item | None, armour: Item | None) -> Duellist:
    per = 2 if terms.mounted else 1
    attack = list(roll_bonuses(rules, person, "duel_with_bows" if terms.bows else "duel", per))
    defence: list[Modifier] = []
    if terms.defence != "none":
        roll, rate = ("duel", per) if terms.defence == "melee" else ("duel_health", 1)
        defence += roll_bonuses(rules, person, roll, rate)
    for item, modifiers in ((weapon, attack), (armour, defence)):
        if item and not terms.bare:
            modifiers.append(Modifier(item.name, item.bonus, f"{person.name}'s {item.use}"))
    health = HEALTH + skill_level(rules, person, "duel_health") // 2
    return Duellist(person.id, health, health, nonzero(*attack), nonzero(*defence))


def main_blow(margin: int, winner: Duellist, loser: Duellist) -> int:
    return _rounded_up(margin, 2) + total_of(winner.attack) - total_of(loser.defence)


def counter_blow(damage: int, tenths: int, winner: Duellist, loser: Duellist) -> int:
    """The damage of a counter-blow: `tenths` tenths of the main blow, plus half of the loser's attack less the winner's
    defence.
    """
    return _rounded_up(damage * tenths + 5 * (total_of(loser.attack) - total_of(winner.defence)), 10)


def _rounded_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)
