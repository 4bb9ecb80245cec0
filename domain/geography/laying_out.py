"""Laying out a map that nobody has drawn. It is all in whole numbers, so that every machine draws the same."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import nsmallest
from math import isqrt

from msgspec import structs

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.geography.module import GeographyRules
from domain.geography.places import SPAN, TerritoryPlaced, place_of
from domain.geography.routes import Roads, Route, RouteSet, roads_of, ways_from
from domain.geography.shapes import MapShapes
from domain.realm.tenure import lords_of
from domain.realm.territories import Territory

MAX_LAID_OUT = 500
# How often each territory looks for a better place, and at how many.
PASSES, TRIED = 6, 9
Point = tuple[int, int]
MIDDLE = (SPAN // 2, SPAN // 2)


@fact("map_laid_out")
class MapLaidOut(Fact, frozen=True):
    places: int
    routes: int

    def tell(self) -> Telling:
        return (f"The atlas was laid out. Territories placed: {self.places}. Routes drawn: {self.routes}.",)


def _square(one: Point, other: Point) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _middle_of(points: list[Point]) -> Point:
    return sum(x for x, _ in points) // len(points), sum(y for _, y in points) // len(points)


def _grid(count: int) -> tuple[int, list[Point]]:
    """Staggered rows with room to spare, a little out of true, and the step between them."""
    across = isqrt(count * 5 // 4) + 1
    step = SPAN * 2 // (2 * across + 1)
    cells = [(row, column) for row in range(across) for column in range(across)]
    return step, [
        (
            step * (2 * column + 1 + row % 2) // 2 + step * ((row * 7 + column * 3) % 5 - 2) // 16,
            step * (4 * row + 3) // 4 + step * ((row * 3 + column * 11) % 5 - 2) // 16,
        )
        for row, column in cells
    ]


def _spread(state: State, points: dict[int, Point]) -> dict[int, Point]:
    """Each goes beside those that routes join it to, or else beside its lords' other lands."""
    roads, lords = roads_of(state[Route]), {land.id: lords_of(state, land.id) for land in state[Territory]}
    _, free = _grid(len(lords))
    for point in points.values():
        free.remove(min(free, key=lambda cell: _square(cell, point)))
    realms: defaultdict[int, list[int]] = defaultdict(list)
    for id, chain in lords.items():
        for lord in chain:
            realms[lord].append(id)
    order: dict[int, None] = {}
    for start in sorted(lords, key=lambda id: (not lords[id], lords[id])):
        order |= {} if start in order else dict.fromkeys(ways_from(roads, start))
    fixed, points = points.keys(), dict(points)
    for id in (id for id in order if id not in points):
        circles = (list(roads[id]), *(realms[lord] for lord in reversed(lords[id])))
        beside = next((near for circle in circles if (near := [points[n] for n in circle if n in points])), [MIDDLE])
        aim = _middle_of(beside)
        points[id] = min(free, key=lambda cell: 4 * _square(cell, aim) + _square(cell, MIDDLE))
        free.remove(points[id])
    _untangle(roads, points, [id for id in order if id not in fixed], free)
    return points


def _untangle(roads: Roads, points: dict[int, Point], movable: list[int], free: list[Point]) -> None:
    """Move a territory, or swap two, wherever that shortens the routes."""
    tenants: dict[Point, int | None] = dict.fromkeys(free) | {points[id]: id for id in movable}

    def strain(*ids: int | None) -> int:
        return sum(_square(points[id], points[other]) for id in ids if id for other in roads[id])

    def swap(one: Point, other: Point) -> None:
        tenants[one], tenants[other] = tenants[other], tenants[one]
        points.update({id: cell for cell in (one, other) if (id := tenants[cell])})

    for id in [id for id in movable if roads[id]] * PASSES:
        aim = _middle_of([points[other] for other in roads[id]])
        for cell in nsmallest(TRIED, tenants, key=lambda cell: _square(cell, aim)):
            own, tenant = points[id], tenants[cell]
            before = strain(id, tenant)
            swap(own, cell)
            if strain(id, tenant) >= before:
                swap(own, cell)


def _links(state: State, points: Mapping[int, Point]) -> list[tuple[int, int, int]]:
    """For those with no route: to near neighbours, and whatever else joins them to the rest. With each length."""
    roads = roads_of(state[Route])
    lonely = {id for id in points if not roads[id]}
    pairs = ((one, other) for one in lonely for other in points if other not in lonely or one < other)
    island: dict[int, int] = {}
    for id in points:
        island |= {} if id in island else dict.fromkeys(ways_from(roads, id), id)
    links, degree, reach = [], Counter[int](), _grid(len(points))[0] * 4 // 3
    for length, one, other in sorted((isqrt(_square(points[a], points[b])), a, b) for a, b in pairs):
        joined, left = island[one], island[other]
        if joined != left or (length <= reach and min(degree[one], degree[other]) < 3):
            links.append((one, other, length))
            degree.update((one, other))
            if joined != left:
                island = {id: joined if shore == left else shore for id, shore in island.items()}
    return links


@action("lay_out_map", "moderator", label="Lay out the atlas")
class LayOutMap(Action):
    """Place every territory that is not yet on the atlas, keeping each realm together."""

    routes: bool = True
    """Also join each territory that has no route to its neighbours."""
    afresh: bool = False
    """Move those that are already placed too, unless their borders were imported."""

    def _fixed(self, state: State) -> dict[int, Point]:
        points = {land.id: place_of(state, land.id).point for land in state[Territory]}
        outlined = {id for held in state[MapShapes] for id in held.territories}
        return {id: point for id, point in points.items() if point and (id in outlined or not self.afresh)}

    def check(self, state: State, actor: Actor) -> None:
        count, roads = len(state[Territory]), roads_of(state[Route])
        require(count, "no_territories", "There are no territories yet. Create or import some first.")
        message = f"Regnal lays out up to {MAX_LAID_OUT} territories. For more than that, import a map."
        require(count <= MAX_LAID_OUT, "too_many", message)
        lonely = self.routes and count > 1 and any(not roads[land.id] for land in state[Territory])
        require(lonely or len(self._fixed(state)) < count, "no_change", "Every territory is on the atlas already.")

    def decide(self, scene: Scene) -> None:
        state, fixed = scene.state, self._fixed(scene.state)
        points = _spread(state, fixed)
        for id in sorted(points.keys() - fixed.keys()):
            scene.record(TerritoryPlaced(structs.replace(place_of(state, id), x=points[id][0], y=points[id][1])))
        links = _links(state, points) if self.routes else []
        usual, step = GeographyRules.of(state).map_tables.route_days, _grid(len(points))[0]
        for one, other, length in links:
            days = min(max(1, usual * length // step), 10_000)
            scene.record(RouteSet(Route(state[Route].next_id, (one, other), days), untold=True))
        scene.record(MapLaidOut(len(points) - len(fixed), len(links)))
