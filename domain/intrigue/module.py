"""The module of plots, items and captives, with its house rules and tables."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.core.rules import Module, Rules, rule, switch
from domain.dynasty.skillset import RollSkills, used_for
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
    """The chances in a murder plot."""


@dataclass(frozen=True, kw_only=True)
class IntrigueRollSkills(RollSkills):
    assassination: Annotated[str, used_for("Killing, in a plot.")] = "assassin"
    assassination_target: Annotated[str, used_for("Living through a plot.")] = "survival"
    assassination_escape: Annotated[str, used_for("Getting away after a plot.")] = "survival"
    prison_break: Annotated[str, used_for("Breaking out of prison.")] = "survival"


INTRIGUE = Module(
    "intrigue", "Plots, items and captives", IntrigueRules, needs=(REALM,), roll_skills=IntrigueRollSkills
)
