"""How armour and baggage affect the fighter who carries them."""

from typing import Literal

from msgspec import Struct

from domain.core.dice import Modifier
from domain.violet_flower.fighters import BUILDS, Fighter
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.wares import UNARMOURED

CAPACITY = 15  # items that a fighter can carry, minus their armour class
JADE_PER_ITEM = 250
PRINTED_FROM = 14  # hirelings' printed armour class counts down from here

# What high Agility adds to armour class: when attacked, and for initiative and load.
AGILITY = {"initiative_and_load": (0, -1), "literal": (-1, -1), "defence": (1, 0)}


def _armour(rules: ExpeditionRules, fighter: Fighter) -> int:
    if fighter.hide is not None:
        return fighter.hide + fighter.shield
    if fighter.armour:
        return (rules.wares[fighter.armour].armour_class or UNARMOURED) + fighter.shield
    if fighter.build is None:
        return UNARMOURED + fighter.shield
    printed = BUILDS[fighter.build].armour_class - fighter.shield
    return printed if rules.expedition_hireling_armour == "printed" else PRINTED_FROM - printed


def armour_class(rules: ExpeditionRules, fighter: Fighter) -> int:
    """An attack must beat this."""
    return _armour(rules, fighter) + fighter.agile * AGILITY[rules.expedition_agility][0]


def bulk(rules: ExpeditionRules, fighter: Fighter) -> int:
    """Armour class as it counts for initiative and load."""
    return _armour(rules, fighter) + fighter.agile * AGILITY[rules.expedition_agility][1]


class Load(Struct, frozen=True):
    items: int
    capacity: int
    burden: Literal["unencumbered", "encumbered", "overburdened"]


def load_of(rules: ExpeditionRules, fighter: Fighter) -> Load:
    carried = sum(count for key, count in fighter.gear.items() if rules.ware(key).carried)
    items = carried - bool(fighter.armour) - fighter.tumpline + fighter.jade // JADE_PER_ITEM
    capacity = max(CAPACITY - bulk(rules, fighter), 0) * (2 if fighter.tumpline else 1)
    if items <= capacity:
        return Load(items, capacity, "unencumbered")
    return Load(items, capacity, "overburdened" if items >= 2 * capacity else "encumbered")


def hindrance(fighter: Fighter) -> tuple[Modifier, ...]:
    """The penalty for wearing a tumpline. It applies to attacks, saves, skills and initiative."""
    return (Modifier("Tumpline", -2, f"{fighter.name} wears a tumpline"),) if fighter.tumpline else ()
