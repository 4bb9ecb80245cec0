"""The module of duels, and its house rules."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.core.rules import Module, Rules, rule, switch
from domain.dynasty.skillset import RollSkills, used_for
from domain.intrigue.module import INTRIGUE


@dataclass(frozen=True, kw_only=True)
class DuelRules(Rules):
    duels: Annotated[bool, switch("Duels, fought by consent.")] = True
    duel_damage_cap: Annotated[
        int, rule("Duels", "The most damage that one blow can do. 0 means no cap.", ge=0, le=100)
    ] = 0
    duel_defence: Annotated[
        Literal["melee", "survival", "none"],
        rule("Duels", "What adds to armour in defence: the skill for blows, or that for health."),
    ] = "melee"
    duel_at_zero: Annotated[
        Literal["death", "mercy"],
        rule("Duels", "Whether 0 health kills, or leaves one at the other's mercy."),
    ] = "death"


@dataclass(frozen=True, kw_only=True)
class DuelRollSkills(RollSkills):
    duel: Annotated[str, used_for("Blows in a duel.")] = "melee"
    duel_with_bows: Annotated[str, used_for("Shots in a duel.")] = "archery"
    duel_health: Annotated[str, used_for("Health in a duel.")] = "survival"


DUELS = Module("duels", "Duels", DuelRules, needs=(INTRIGUE,), roll_skills=DuelRollSkills)
