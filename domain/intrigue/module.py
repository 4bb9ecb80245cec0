"""The module of plots, items and captives, with its house rules and tables."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.core.rules import Module, Rules, rule, switch
from domain.intrigue.engine_1 import TABLES
from domain.intrigue.tables import PlotTables
from domain.realm.module import REALM


@dataclass(frozen=True, kw_only=True)
class IntrigueRules(Rules):
    intrigue: Annotated[bool, switch("Assassinations, the shop and captives.")] = True
    assassination_survival: Annotated[
        Literal["full", "half", "none"], rule("Assassination", "How much the target's skill protects.")
    ] = "full"
    prison_survival: Annotated[bool, rule("Assassination", "Whether skill helps in a prison break.")] = True
    plot_tables: PlotTables = TABLES


INTRIGUE = Module("intrigue", "Plots, items and captives", IntrigueRules, needs=(REALM,))
