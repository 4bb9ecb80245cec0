"""The shape of the table of wares. It is data in the log."""

from dataclasses import dataclass
from typing import Literal

Heft = Literal["light", "medium", "heavy"]


Shelf = Literal["weapons", "armour", "supplies", "animals"]


@dataclass(frozen=True)
class Merchandise:
    name: str
    """What players see it called."""
    price: int
    """What one costs."""
    shelf: Shelf
    """The part of the shop that lists it."""
    heft: Heft | None = None
    """How heavy a weapon is, which sets its damage. Every weapon has a heft, and nothing else has."""
    missile: bool = False
    """Whether the weapon is shot or thrown."""
    armour_class: int | None = None
    """For armour: the armour class of whoever wears it."""
    carried: bool = True
    """Whether it counts towards a hero's load. Use false for a boat, a sledge or an animal."""
