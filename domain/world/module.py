"""The module of regions, peoples and tribes, and its tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from domain.core.refusals import Problem
from domain.core.rules import Module, Rules, switch
from domain.realm.module import REALM
from domain.world.engine_1 import TABLES
from domain.world.tables import WorldTables


@dataclass(frozen=True, kw_only=True)
class WorldRules(Rules):
    world: Annotated[bool, switch("Generated regions, foreign peoples and tribes.")] = True
    world_tables: WorldTables = TABLES
    """The d100 tables for new regions and peoples. You can change the numbers, but not the results' names."""


def world_flaws(rules: WorldRules) -> Iterator[Problem]:
    """Checks a game file's world tables.

    Only their numbers may change, because descriptions are built from the results' names.
    """
    for part in ("land", "people"):
        for feature, bands in getattr(rules.world_tables, part).items():
            where, known = f"world_tables.{part}.{feature}", getattr(TABLES, part).get(feature, {})
            highs = list(bands.values())
            if bands.keys() != known.keys():
                yield Problem(where, f"Only the numbers can change. The results are: {', '.join(known) or 'none'}.")
            elif highs != sorted(highs) or highs[0] < 0 or highs[-1] != 100:
                yield Problem(where, "Each result has the highest total that gives it, rising to 100.")
    for water, chance in rules.world_tables.water.items():
        if not 0 <= chance <= 100:
            yield Problem(f"world_tables.water.{water}", "A chance is from 0 to 100.")


WORLD = Module("world", "Regions and tribes", WorldRules, needs=(REALM,))
