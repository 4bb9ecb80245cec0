"""Routes join two territories both ways, and take so many days."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import TerritoryId
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.remembering import remembered
from domain.core.scene import Scene
from domain.core.state import State
from domain.geography.module import GeographyRules
from domain.realm.territories import Territory, land

Days = Annotated[int, Field(ge=1, le=10_000)]
Roads = defaultdict[int, dict[int, int]]
"""For each territory, the days to each of its neighbours."""


@record("route", listed_as="routes")
class Route(Record, frozen=True):
    """A road between two territories, with the days that it takes."""

    ends: tuple[int, int]
    days: int

    @property
    def identity(self) -> frozenset[int]:
        return frozenset(self.ends)


@fact("route_set")
class RouteSet(Fact, frozen=True):
    route: Route
    untold: bool = False

    def apply(self, state: State) -> None:
        state[Route].put(self.route)

    def tell(self) -> Telling | None:
        one, other = map(land, self.route.ends)
        return None if self.untold else (one, f" is {days_in_words(self.route.days)} from ", other, ".")


@fact("route_closed")
class RouteClosed(Fact, frozen=True):
    route: Route

    def apply(self, state: State) -> None:
        state[Route].remove(self.route.id)

    def tell(self) -> Telling:
        return ("The route from ", land(self.route.ends[0]), " to ", land(self.route.ends[1]), " was closed.")


def days_in_words(days: int) -> str:
    return "a day" if days == 1 else f"{days:,} days"


def route_between(state: State, one: int, other: int) -> Route | None:
    return next(iter(state[Route].where("identity", frozenset((one, other)))), None)


def roads_of(routes: Iterable[Route]) -> Roads:
    roads: Roads = defaultdict(dict)
    for route in routes:
        one, other = route.ends
        roads[one][other] = roads[other][one] = route.days
    return roads


@remembered(Route)
def roads_in(state: State) -> Roads:
    return roads_of(state[Route])


def ways_from(roads: Roads, start: int, goals: Iterable[int] = ()) -> dict[int, tuple[int, tuple[int, ...]]]:
    """Each territory in reach, nearest first, with the days to it and the territories entered on the shortest way.

    With `goals`, it stops once it has found them all.
    """
    ways: dict[int, tuple[int, tuple[int, ...]]] = {}
    waiting: list[tuple[int, tuple[int, ...], int]] = [(0, (), start)]
    shortest, unfound = {start: 0}, set(goals)
    while waiting:
        days, path, at = heappop(waiting)
        if at in ways:
            continue
        ways[at] = days, path
        if at in unfound:
            unfound.remove(at)
            if not unfound:
                break
        for neighbour, length in roads[at].items():
            if (total := days + length) <= shortest.get(neighbour, total):
                shortest[neighbour] = total
                heappush(waiting, (total, (*path, neighbour), neighbour))
    return ways


def _current_route(records: VisibleRecords, given: Input) -> Input:
    one, other = (record_in(records, Territory, given.get(end)) for end in ("territory", "to"))
    for route in records.all(Route):
        if one and other and route.identity == {one.id, other.id}:
            return {"territory": one.id, "to": other.id, "days": route.days}
    return {}


@action("set_route", "moderator", label="Draw a route")
class SetRoute(Action):
    """Join two territories by a route, or change how long it takes."""

    EDITS = Edits(_current_route)

    territory: TerritoryId
    to: TerritoryId
    days: Days | None = None
    """At the usual speed, either way. By default as it is, or for a new route the game's usual length."""

    def _route(self, state: State) -> Route:
        old = route_between(state, self.territory, self.to)
        days = self.days or (old.days if old else GeographyRules.of(state).map_tables.route_days)
        return Route(old.id, old.ends, days) if old else Route(0, (self.territory, self.to), days)

    def check(self, state: State, actor: Actor) -> None:
        require(self.territory != self.to, "same_place", "A route joins two different territories.", "to")
        message = "That route exists already, just as you gave it."
        require(self._route(state) != route_between(state, self.territory, self.to), "no_change", message)

    def decide(self, scene: Scene) -> None:
        route = self._route(scene.state)
        scene.record(RouteSet(Route(route.id or scene.state[Route].next_id, route.ends, route.days)))


@action("close_route", "moderator", label="Close a route")
class CloseRoute(Action):
    """Remove the route between two territories. An army that meant to use it halts before it."""

    territory: TerritoryId
    to: TerritoryId

    def check(self, state: State, actor: Actor) -> None:
        require(route_between(state, self.territory, self.to), "no_route", "No route joins those two.", "to")

    def decide(self, scene: Scene) -> None:
        route = route_between(scene.state, self.territory, self.to)
        assert route
        scene.record(RouteClosed(route))
