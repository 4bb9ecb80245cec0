"""The module of war."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.geography.module import GEOGRAPHY
from domain.intrigue.module import INTRIGUE
from domain.war.tables import FIRST_TABLES, WarTables


@dataclass(frozen=True, kw_only=True)
class WarRules(Rules):
    war: Annotated[bool, switch("Levies, armies, battles and sieges. These are Regnal's additions.")] = False
    war_tables: WarTables = FIRST_TABLES
    """The numbers for levies, marches, battles and sieges."""


WAR = Module("war", "War", WarRules, needs=(GEOGRAPHY, INTRIGUE))
