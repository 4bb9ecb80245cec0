"""A game's skills: what they are, the points for them, and the rolls that they help. The defaults are the steppe's."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from domain.core.fields import Name

MAX_SKILLS = 30
MAX_LEVEL = 100


@lru_cache(1_024)
def key_of(name: str) -> str:
    """`Horse-lore` and `horse lore` are one skill, which sheets keep as `horse_lore`."""
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


@dataclass(frozen=True, kw_only=True)
class Skill:
    name: Name
    """The skill's name, such as Melee."""
    meaning: Annotated[str, Field(max_length=300, description="What it is good for, as players will read it.")] = ""
    cap: Annotated[int, Field(ge=0, le=MAX_LEVEL, description="Its highest level. 0 leaves it to the house rules.")] = 0
    first_called: Annotated[
        str, Field(max_length=120, description="To rename a skill and keep everyone's levels, give its old name here.")
    ] = ""

    @property
    def key(self) -> str:
        return key_of(self.first_called or self.name)


@dataclass(frozen=True, kw_only=True)
class Points:
    from_age: Annotated[int, Field(ge=0, le=150)]
    """The row holds from this age up to the next row's."""
    points: Annotated[int, Field(ge=0, le=500)]
    """How many levels the character shares out among the skills."""


def used_for(roll: str) -> Any:
    return Field(max_length=120, description=roll)


@dataclass(frozen=True, kw_only=True)
class RollSkills:
    """A module whose rolls use skills extends this. Each field is a roll, and names its skill or nothing."""


FIRST_SKILLS = tuple(
    Skill(name=name)
    for name in ("Tactics", "Melee", "Archery", "Assassin", "Spy", "Logistician", "Cunning", "Survival", "Charisma")
)
FIRST_POINTS = tuple(Points(from_age=10 + 5 * step, points=3 + step) for step in range(8))
