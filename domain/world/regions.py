"""Generating a region: three rolls for its climate and lie, and six for water."""

from typing import Annotated, Any, Literal

from msgspec import structs
from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.editing import Input, edits, values_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Form, Name, NamedModifier, Ref
from domain.core.naming import require_new_name
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.world.generating import Generator, Origin, discretion, in_words, overrides_told, roll_on
from domain.world.module import WorldRules
from domain.world.tables import LAND, WATER, Water

MAX_REGIONS = 1_000

Temperature = Literal["cold", "temperate", "hot"]
Rainfall = Literal["dry", "medium", "wet"]
Elevation = Literal[
    "low", "low_with_some_high", "average_with_some_low", "average_with_some_high", "high_with_some_low", "high"
]
Tag = Literal["steppe", "desert", "jungle", "forest", "super_cold", "super_hot", "super_dry"]
Direction = Literal["east", "north_east", "north_west", "west", "south_west", "south_east"]
RegionId = Annotated[int, Ref("region")]
Tags = Annotated[list[Tag], Field(max_length=20)]
Neighbours = Annotated[list[RegionId], Field(max_length=20)]


@record("region", watched=())
class Region(Record, frozen=True):
    name: str
    temperature: Temperature
    rainfall: Rainfall
    elevation: Elevation
    water: tuple[Water, ...]
    tags: tuple[Tag, ...]
    origins: dict[str, Origin]
    neighbours: tuple[int, ...] = ()
    # The region that it was reached from, and the way from there.
    bearing: tuple[int, Direction] | None = None
    territory: int | None = None

    @property
    def description(self) -> str:
        rain = "moderate rain" if self.rainfall == "medium" else self.rainfall
        lie = f"ground {self.elevation}"
        return in_words(", ".join((*self.tags, self.temperature, rain, lie, *(self.water or ["no water"]))))


def region(id: int) -> Mention:
    return Mention(Region.KIND, id)


@fact("region_charted")
class RegionCharted(Fact, frozen=True):
    """A region's new details. Its neighbours are updated too, so that each border is recorded on both sides."""

    region: Region
    first: bool = False

    def apply(self, state: State) -> None:
        regions, new = state[Region], self.region
        old = regions.get(new.id)
        regions.put(new)
        for id in sorted(set(old.neighbours if old else ()) ^ set(new.neighbours)):
            regions.edit(id, neighbours=tuple(sorted(set(regions[id].neighbours) ^ {new.id})))

    def tell(self) -> Telling:
        found = f" {'was discovered' if self.first else 'was charted anew'}: {self.region.description}."
        return (region(self.region.id), found, *(overrides_told(self.region.origins) if self.first else ()))


class RegionModifier(NamedModifier):
    roll: Literal["temperature", "rainfall", "elevation", Water]
    """Water is found on a low roll, so a negative value makes it likelier."""


class Landscape(Form):
    temperature: Temperature | None = None
    rainfall: Rainfall | None = None
    elevation: Elevation | None = None
    small_lakes: bool | None = None
    large_lake: bool | None = None
    inland_sea: bool | None = None
    ocean: bool | None = None
    small_rivers: bool | None = None
    large_river: bool | None = None

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


def _features(results: dict[str, Any]) -> dict[str, Any]:
    return {feature: results[feature] for feature in LAND} | {"water": tuple(w for w in WATER if results[w])}


@action("generate_region", "moderator")
class GenerateRegion(Generator):
    """Roll a new region's temperature, rainfall, elevation and water.

    Each result is a roll of a d100. A total below 1 or above 100 counts as the nearer of those. A world holds up to
    1,000 regions. On the map, neighbours that could not be put side by side are joined by a dotted line, and regions
    that touch without being neighbours are parted by a heavy one.
    """

    name: Name
    neighbours: Neighbours = []
    """The regions that it borders."""
    direction: Direction | None = None
    """Where it lies from the first of its neighbours, for the map."""
    tags: Tags = []
    """What the dice never decide. These change the rolls for any people who live here."""
    modifiers: Annotated[list[RegionModifier], Field(max_length=30)] = []
    """Your own, each for one of the rolls."""
    overrides: Landscape = Landscape.blank()
    """Results to set by hand. They are not rolled."""

    def check(self, state: State, actor: Actor) -> None:
        require(len(state[Region]) < MAX_REGIONS, "too_many", f"A world has at most {MAX_REGIONS:,} regions.")
        require_new_name(state[Region], self.name)
        message = "A direction needs a neighbour. Name a neighbour, or leave the direction empty."
        require(self.neighbours or not self.direction, "no_neighbour", message, "direction")
        self.check_overrides(self.overrides.given, [modifier.roll for modifier in self.modifiers])

    def decide(self, scene: Scene) -> None:
        tables = WorldRules.of(scene.state).world_tables.region
        results, origins = self.overrides.given, dict.fromkeys(tables, Origin(overridden=self.reason))
        for feature in [feature for feature in tables if feature not in results]:
            roll = roll_on(scene, "region", feature, tables[feature], discretion(self.modifiers, feature))
            results[feature] = roll.outcome == "present" if feature in WATER else roll.outcome
            origins[feature] = Origin(roll.id)
        found = Region(
            scene.state[Region].next_id,
            self.name,
            **_features(results),
            tags=tuple(sorted(set(self.tags))),
            origins=origins,
            neighbours=tuple(sorted(set(self.neighbours))),
            bearing=(self.neighbours[0], self.direction) if self.direction else None,
        )
        scene.record(RegionCharted(found, first=True))


def _current_landscape(region: Region) -> Input:
    return {"overrides": values_of(region, *LAND) | {water: water in region.water for water in WATER}}


@action("amend_region", "moderator")
class AmendRegion(Ruling):
    """Override what was rolled for a region, or change its name, tags or borders. The rolls stay on record."""

    EDITS = edits("region", Region, "name", values=_current_landscape, partial=True)
    LABELS = {
        "add_tags[]": "Tag to add",
        "remove_tags[]": "Tag to remove",
        "add_neighbours[]": "Neighbour to add",
        "remove_neighbours[]": "Neighbour to remove",
    }

    region: RegionId
    name: Name | None = None
    add_tags: Tags = []
    remove_tags: Tags = []
    add_neighbours: Neighbours = []
    remove_neighbours: Neighbours = []
    overrides: Landscape = Landscape.blank()
    """Results to set by hand, in place of those that were rolled."""

    def amended(self, state: State) -> Region:
        old = state[Region][self.region]
        results = {feature: getattr(old, feature) for feature in LAND} | {w: w in old.water for w in WATER}
        changed = {feature: value for feature, value in self.overrides.given.items() if value != results[feature]}
        return structs.replace(
            old,
            name=self.name or old.name,
            **_features(results | changed),
            tags=tuple(sorted({*old.tags, *self.add_tags} - set(self.remove_tags))),
            origins=old.origins | {feature: Origin(old.origins[feature].roll, self.reason) for feature in changed},
            neighbours=tuple(sorted({*old.neighbours, *self.add_neighbours} - set(self.remove_neighbours))),
        )

    def check(self, state: State, actor: Actor) -> None:
        new = self.amended(state)
        require(new.id not in new.neighbours, "own_neighbour", "No region borders itself.", "add_neighbours")
        message = "The region is like that already. Change at least one field."
        require(new != state[Region][new.id], "no_change", message)
        require_new_name(state[Region], new.name, new.id)

    def decide(self, scene: Scene) -> None:
        scene.record(RegionCharted(self.amended(scene.state)))
