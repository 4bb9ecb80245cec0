"""Where each territory lies on the map, what its ground is, and the picture under it all."""

from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in, values_of
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Name, TerritoryId
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.geography.module import GeographyRules
from domain.moderation.pictures import Digest, require_not_removed
from domain.realm.territories import Territory

SPAN = 1_000
"""The map's width and its height, whatever the shape of its picture."""

Coordinate = Annotated[int, Field(ge=0, le=SPAN)]
Walls = Annotated[int, Field(ge=1, le=20)]


@record("place", listed_as="places")
class Place(Record, frozen=True):
    """A territory's position on the map, its ground and its walls.

    Its id is its territory's. Where a value is None, the game's tables decide.
    """

    x: int | None = None
    y: int | None = None
    ground: str | None = None
    walls: int | None = None

    @property
    def point(self) -> tuple[int, int] | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


@record("map_picture")
class MapPicture(Record, frozen=True):
    PLURAL = "the atlas's picture"

    picture: str


@fact("territory_placed")
class TerritoryPlaced(Fact, frozen=True):
    place: Place

    def apply(self, state: State) -> None:
        state[Place].put(self.place)


@fact("map_picture_set")
class MapPictureSet(Fact, frozen=True):
    picture: str | None

    def apply(self, state: State) -> None:
        state[MapPicture].write(ONLY, MapPicture(ONLY, self.picture) if self.picture else None)

    def tell(self) -> Telling:
        return ("The atlas has a new picture." if self.picture else "The atlas's picture was taken down.",)


def place_of(state: State, territory: int) -> Place:
    return state[Place].get(territory) or Place(territory)


def placed(state: State, territory: int, x: int | None, y: int | None, ground: str | None, walls: int | None) -> Place:
    """The place with whatever is given changed, or a refusal."""
    grounds = {name.casefold(): name for name in GeographyRules.of(state).map_tables.grounds}
    require((x is None) == (y is None), "half_a_point", "Give both x and y, or neither.", "y" if y is None else "x")
    known = not ground or ground.casefold() in grounds
    require(known, "unknown_ground", f"The kinds of ground are: {', '.join(grounds.values())}.", "ground")
    given = {"x": x, "y": y, "ground": ground and grounds[ground.casefold()], "walls": walls}
    return structs.replace(place_of(state, territory), **{k: value for k, value in given.items() if value is not None})


def _current_place(records: VisibleRecords, given: Input) -> Input:
    land = record_in(records, Territory, given.get("territory"))
    if land is None:
        return {}
    return {"territory": land.id} | values_of(
        records.get(Place, land.id) or Place(land.id), "x", "y", "ground", "walls"
    )


@action("place_territory", "moderator", label="Place a territory")
class PlaceTerritory(Action):
    """Put a territory on the atlas, or set its ground or its walls. What is left empty stays as it is."""

    EDITS = Edits(_current_place)

    territory: TerritoryId
    x: Coordinate | None = None
    """From 0 at the left edge to 1000 at the right. Tapping the atlas fills this in."""
    y: Coordinate | None = None
    """From 0 at the top to 1000 at the bottom."""
    ground: Name | None = None
    """One of the game's kinds, such as plain, hills or forest."""
    walls: Walls | None = None
    """The breaches that a siege must make."""

    def _place(self, state: State) -> Place:
        return placed(state, self.territory, self.x, self.y, self.ground, self.walls)

    def check(self, state: State, actor: Actor) -> None:
        message = "The territory has that place, ground and walls already. Change at least one."
        require(self._place(state) != place_of(state, self.territory), "no_change", message)

    def decide(self, scene: Scene) -> None:
        scene.record(TerritoryPlaced(self._place(scene.state)))


@action("set_map_picture", "moderator", label="Change the map's picture")
class SetMapPicture(Action):
    """Put an uploaded picture under the atlas, or with none take it down."""

    FORMLESS = True
    ASKS_FIRST = True

    picture: Digest | None = None
    """The SHA-256 of a picture that the campaign holds."""

    def check(self, state: State, actor: Actor) -> None:
        require_not_removed(state, self.picture)

    def question(self, state: State) -> str | None:
        return None if self.picture else "The atlas will have no picture until you upload one again."

    def decide(self, scene: Scene) -> None:
        scene.record(MapPictureSet(self.picture))
