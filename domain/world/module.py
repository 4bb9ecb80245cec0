"""The module of regions, peoples and tribes, and its tables."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.realm.module import REALM
from domain.world.engine_1 import TABLES
from domain.world.tables import WorldTables


@dataclass(frozen=True, kw_only=True)
class WorldRules(Rules):
    world: Annotated[bool, switch("Generated regions, foreign peoples and tribes.")] = True
    world_tables: WorldTables = TABLES


WORLD = Module("world", "Regions and tribes", WorldRules, needs=(REALM,))
