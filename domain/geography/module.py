"""The module of the atlas, and the kinds of ground."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from domain.core.refusals import Problem
from domain.core.rules import Module, Rules, switch
from domain.realm.module import REALM


@dataclass(frozen=True)
class Ground:
    defence: int = 0
    """What is added to the rolls of whoever is attacked there."""
    ambush: int = 0
    """The chance in 20 that the defenders spring an ambush."""


@dataclass(frozen=True)
class MapTables:
    grounds: dict[str, Ground] = field(
        default_factory=lambda: {
            "plain": Ground(0, 2),
            "hills": Ground(2, 5),
            "forest": Ground(1, 8),
            "marsh": Ground(2, 6),
            "mountains": Ground(4, 7),
            "desert": Ground(0, 1),
        }
    )
    """Each kind of ground, under its name. A territory has the first until it is given another. You can add or
    change a kind, but not remove one."""
    route_days: int = 30
    """The days that a route takes unless it is given a length, from 1 to 1,000. On an imported map, a route of
    middling length takes this long, and the others are in proportion."""

    def ground(self, name: str | None) -> tuple[str, Ground]:
        known = name if name and name in self.grounds else next(iter(self.grounds))
        return known, self.grounds[known]

    def flaws(self) -> Iterator[Problem]:
        if not self.grounds:
            yield Problem("grounds", "Give at least one kind of ground.")
        if not 1 <= self.route_days <= 1_000:
            yield Problem("route_days", "Give 1 to 1,000 days.")


@dataclass(frozen=True, kw_only=True)
class GeographyRules(Rules):
    geography: Annotated[bool, switch("An atlas of the territories, with routes between them.")] = False
    map_tables: MapTables = MapTables()
    """The kinds of ground on the atlas, and the usual length of a route."""


GEOGRAPHY = Module("geography", "The atlas", GeographyRules, needs=(REALM,))
