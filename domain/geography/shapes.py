"""Importing a map. Its outlines live outside the log under their digest, as pictures do."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Form, Name
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.geography.module import GeographyRules
from domain.geography.places import Coordinate, TerritoryPlaced, Walls, place_of, placed
from domain.geography.routes import Days, Route, RouteSet, route_between
from domain.moderation.pictures import Digest, require_not_removed
from domain.realm.territories import Territory, create_territory

MAX_PLACES, MAX_ROUTES = 3_000, 15_000


@record("map_shapes")
class MapShapes(Record, frozen=True):
    PLURAL = "the atlas's imported borders"

    shapes: str
    # The territory that each outline belongs to, in the order of the outlines.
    territories: tuple[int, ...]


@fact("map_shapes_set")
class MapShapesSet(Fact, frozen=True):
    shapes: str
    territories: tuple[int, ...]

    def apply(self, state: State) -> None:
        state[MapShapes].put(MapShapes(ONLY, self.shapes, self.territories))


@fact("map_imported")
class MapImported(Fact, frozen=True):
    places: int
    routes: int

    def tell(self) -> Telling:
        return (f"A map was imported. Territories placed: {self.places}. Routes drawn: {self.routes}.",)


class MapPlace(Form):
    """What is left empty stays as it is."""

    name: Name
    x: Coordinate | None = None
    y: Coordinate | None = None
    ground: Name | None = None
    walls: Walls | None = None


class MapRoute(Form):
    territory: Name
    to: Name
    days: Days | None = None


def _ids_by_name(state: State) -> dict[str, int]:
    return {land.name.casefold(): land.id for land in state[Territory]}


@action("import_map", "moderator", label="Import a map")
class ImportMap(Action):
    """Place territories and join them by routes, all or none. A territory that is not yet here is created."""

    FORMLESS = True

    places: Annotated[list[MapPlace], Field(max_length=MAX_PLACES)] = []
    """Each territory, by name, with its position on the atlas."""
    routes: Annotated[list[MapRoute], Field(max_length=MAX_ROUTES)] = []
    """Each joins two territories, by name."""
    shapes: Digest | None = None
    """The SHA-256 of outlines that the campaign holds, with one outline for each place."""

    def check(self, state: State, actor: Actor) -> None:
        require(self.places or self.routes, "no_change", "Give at least one place or route.")
        require_not_removed(state, self.shapes)
        names = {place.name.casefold() for place in self.places}
        require(len(names) == len(self.places), "twice", "Two places have the same name. Rename one.", "places")
        for place in self.places:
            placed(state, 0, place.x, place.y, place.ground, place.walls)
        names.update(_ids_by_name(state))
        for route in self.routes:
            for end in (route.territory, route.to):
                message = f"There is no territory called {end}. Check its spelling, or add it as a place."
                require(end.casefold() in names, "not_found", message, "routes")
            different = route.territory.casefold() != route.to.casefold()
            require(different, "same_place", "A route joins two different territories.", "routes")

    def decide(self, scene: Scene) -> None:
        state, ids = scene.state, _ids_by_name(scene.state)
        for place in self.places:
            name = place.name.casefold()
            ids[name] = ids.get(name) or create_territory(scene, place.name, "land", None, None)
            new = placed(state, ids[name], place.x, place.y, place.ground, place.walls)
            if new != place_of(state, new.id):
                scene.record(TerritoryPlaced(new))
        usual = GeographyRules.of(state).map_tables.route_days
        for route in self.routes:
            ends = ids[route.territory.casefold()], ids[route.to.casefold()]
            old = route_between(state, *ends)
            if old is None:
                scene.record(RouteSet(Route(state[Route].next_id, ends, route.days or usual), untold=True))
            elif route.days not in (None, old.days):
                scene.record(RouteSet(Route(old.id, old.ends, route.days or usual), untold=True))
        if self.shapes:
            scene.record(MapShapesSet(self.shapes, tuple(ids[place.name.casefold()] for place in self.places)))
        scene.record(MapImported(len(self.places), len(self.routes)))
