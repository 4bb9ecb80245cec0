"""The module of expeditions, with its house rules and its wares."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from domain.core.refusals import Problem
from domain.core.rules import Module, Rules, rule, switch
from domain.violet_flower.engine_1 import WARES
from domain.violet_flower.merchandise import Merchandise


@dataclass(frozen=True, kw_only=True)
class ExpeditionRules(Rules):
    violet_flower: Annotated[bool, switch("Violet Flower: heroes and their followers on expedition.")] = False
    expedition_save: Annotated[Literal["2d6", "d20"], rule("Violet Flower", "Saves need 8 on 2d6, or 14 on a d20.")] = (
        "2d6"
    )
    expedition_agility: Annotated[
        Literal["initiative_and_load", "literal", "defence"],
        rule(
            "Violet Flower",
            "What high Agility does to armour class: 1 less for initiative and load only, 1 less for defence too "
            "(literal), or only 1 more for defence.",
        ),
    ] = "initiative_and_load"
    expedition_hireling_armour: Annotated[
        Literal["converted", "printed"],
        rule("Violet Flower", "Hirelings' armour class: converted to 14 less the printed figure, or as printed."),
    ] = "converted"
    expedition_heavy_damage: Annotated[
        Literal["d6_plus_1", "best_of_two_plus_1", "best_of_two"],
        rule("Violet Flower", "The damage of a heavy weapon."),
    ] = "d6_plus_1"
    wares: dict[str, Merchandise] = field(default_factory=WARES.copy)
    """What heroes can buy, each under a short key such as `knife`. You can add or change a ware, but not remove one."""

    def ware(self, key: str) -> Merchandise:
        """Something found on the way, and in no shop, is keyed by its name and carried as one item."""
        return self.wares.get(key) or Merchandise(key, 0, "supplies")

    def two_handed(self, weapon: str | None) -> bool:
        return weapon is not None and self.wares[weapon].heft == "heavy"


def ware_flaws(rules: ExpeditionRules) -> Iterator[Problem]:
    for key, ware in rules.wares.items():
        if ware.price < 0:
            yield Problem(f"wares.{key}.price", "A price is 0 or more.")
        if (ware.shelf == "weapons") != bool(ware.heft):
            yield Problem(f"wares.{key}.heft", "Every weapon has a heft, and nothing else has.")


VIOLET_FLOWER = Module("violet_flower", "Expeditions", ExpeditionRules)
