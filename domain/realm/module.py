"""The module of land and money, and its house rules."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import Module, Rules, rule, switch
from domain.dynasty.module import DYNASTY


@dataclass(frozen=True, kw_only=True)
class RealmRules(Rules):
    realm: Annotated[bool, switch("Territories, grants, tax and purses.")] = True
    default_yield: Annotated[
        int, rule("Economy", "The yearly tax of a new territory, unless one is given.", ge=0, le=10**9)
    ] = 1000


REALM = Module("realm", "Land and money", RealmRules, needs=(DYNASTY,))
