"""The module of betrothals, wards and hostages."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, switch
from domain.dynasty.module import DYNASTY


@dataclass(frozen=True, kw_only=True)
class TieRules(Rules):
    ties: Annotated[bool, switch("Betrothals and dowries, wards and hostages.")] = False


TIES = Module("ties", "Betrothals and wards", TieRules, needs=(DYNASTY,))
