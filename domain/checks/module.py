"""The module of skill checks."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.dynasty.module import DYNASTY
from domain.dynasty.skillset import RollSkills, used_for


@dataclass(frozen=True, kw_only=True)
class CheckRules(Rules):
    checks: Annotated[bool, switch("Skill checks and marches.")] = True


@dataclass(frozen=True, kw_only=True)
class CheckRollSkills(RollSkills):
    march: Annotated[str, used_for("The speed of a march.")] = "logistician"
    battle: Annotated[str, used_for("Leading a battle.")] = "tactics"
    siege: Annotated[str, used_for("Leading a siege.")] = "tactics"
    melee: Annotated[str, used_for("Fighting on foot.")] = "melee"
    mounted_melee: Annotated[str, used_for("Fighting on horseback.")] = "melee"
    archery: Annotated[str, used_for("Shooting on foot.")] = "archery"
    mounted_archery: Annotated[str, used_for("Shooting on horseback.")] = "archery"
    murder: Annotated[str, used_for("A check for murder.")] = "assassin"
    resisting_murder: Annotated[str, used_for("Being the target of that check.")] = "survival"
    spying: Annotated[str, used_for("A check for spying.")] = "spy"
    resisting_spying: Annotated[str, used_for("Being the target of that check.")] = "cunning"
    detection: Annotated[str, used_for("Keeping forces unseen.")] = "cunning"
    ambush: Annotated[str, used_for("Laying an ambush.")] = "cunning"
    retreat: Annotated[str, used_for("Getting an army away.")] = "logistician"
    rout: Annotated[str, used_for("Keeping a beaten army together.")] = "logistician"
    attrition: Annotated[str, used_for("Keeping an army fed.")] = "logistician"
    persuasion: Annotated[str, used_for("Winning one person over.")] = "charisma"
    speech: Annotated[str, used_for("Winning a crowd over.")] = "charisma"
    wounds: Annotated[str, used_for("Coming out of a fight unhurt.")] = "survival"
    capture: Annotated[str, used_for("Coming out of a fight free.")] = "survival"
    sickness: Annotated[str, used_for("Living through a sickness.")] = "survival"
    injury: Annotated[str, used_for("Living through an injury.")] = "survival"


CHECKS = Module("checks", "Checks and marches", CheckRules, needs=(DYNASTY,), roll_skills=CheckRollSkills)
