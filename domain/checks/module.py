"""The module of skill checks."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.dynasty.module import DYNASTY


@dataclass(frozen=True, kw_only=True)
class CheckRules(Rules):
    checks: Annotated[bool, switch("Skill checks and marches.")] = True


CHECKS = Module("checks", "Checks and marches", CheckRules, needs=(DYNASTY,))
