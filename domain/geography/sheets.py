"""The sheets of places and routes."""

from collections.abc import Iterator
from itertools import permutations
from typing import Annotated, Any

from domain.core.fields import Name
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake
from domain.geography.module import GEOGRAPHY, GeographyRules
from domain.geography.places import Coordinate, Place, TerritoryPlaced, Walls, place_of, placed
from domain.geography.routes import Days, Route, RouteSet, route_between
from domain.realm.territories import Territory


class PlaceEntry(PositionRow):
    SHEET = "places"
    CALLED = "Places,Map"
    GUIDE = "X and y: 0 to 1000 from the map's top left. Ground: plain, hills, forest, marsh, mountains or desert."
    MODULE = GEOGRAPHY
    CARRIES = (Place,)

    territory: Annotated[Name, Column("name,place,land,province", names=Territory)]
    x: Coordinate | None = None
    y: Coordinate | None = None
    ground: Annotated[Name | None, Column("terrain")] = None
    walls: Walls | None = None

    def enter(self, intake: Intake) -> None:
        land = intake.named(Territory, self.territory, "territory")
        intake.once("territory", Place, land.id)
        old, new = (
            place_of(intake.state, land.id),
            placed(intake.state, land.id, self.x, self.y, self.ground, self.walls),
        )
        if land.id in intake.state[Place]:
            same = {field: getattr(old, field) == getattr(new, field) for field in ("x", "y", "ground", "walls")}
            self.compare(f"The place of {land.name}", **same)
        elif new != old:
            intake.scene.record(TerritoryPlaced(new))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(place, territory=place.id) for place in position.all(Place))

    @classmethod
    def added(cls, state: State, record: Place) -> Addition:
        return Addition("place", state[Territory][record.id].name, record.ground or "")


class RouteEntry(PositionRow):
    SHEET = "routes"
    CALLED = "Routes,Roads"
    GUIDE = "One row joins two territories both ways. Days: how long it takes at the usual speed."
    MODULE = GEOGRAPHY
    CARRIES = (Route,)
    KEY = ("territory", "to")
    ENDED = "The route from {territory} to {to}"

    territory: Annotated[Name, Column("from", names=Territory)]
    to: Annotated[Name, Column("destination", names=Territory)]
    days: Annotated[Days | None, Column("travel time,travel days")] = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        one, other = intake.named(Territory, self.territory, "territory"), intake.named(Territory, self.to, "to")
        require(one != other, "same_place", "A route joins two different territories.", "to")
        if known := route_between(state, one.id, other.id):
            self.compare(f"The route from {one.name} to {other.name}", days=self.days == known.days)
            return
        days = self.days or GeographyRules.of(state).map_tables.route_days
        intake.scene.record(RouteSet(Route(state[Route].next_id, (one.id, other.id), days), untold=True))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        return (cls.cells(route, territory=route.ends[0], to=route.ends[1]) for route in position.all(Route))

    @classmethod
    def added(cls, state: State, record: Route) -> Addition:
        return Addition("route", " to ".join(state[Territory][id].name for id in record.ends), f"{record.days:,} days")

    @classmethod
    def keys_of(cls, record: Route) -> list[tuple[Any, ...]]:
        return list(permutations(record.ends))
