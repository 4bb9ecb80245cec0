"""A region becomes a territory."""

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, fact
from domain.core.fields import CharacterId, TerritoryId
from domain.core.naming import require_new_name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.realm.territories import Territory, Yield, create_territory
from domain.world.regions import Region, RegionId


@fact("region_claimed")
class RegionClaimed(Fact, frozen=True):
    region: int
    territory: int

    def apply(self, state: State) -> None:
        state[Region].edit(self.region, territory=self.territory)


@action("claim_region", "moderator")
class ClaimRegion(Action):
    """Make a region into a territory of the same name, or into part of a territory that there already is."""

    region: RegionId
    holder: CharacterId | None = None
    yearly_yield: Yield | None = None
    """By default, the yield set in the house rules."""
    part_of: TerritoryId | None = None
    """Instead of making a new territory."""

    def check(self, state: State, actor: Actor) -> None:
        region = state[Region][self.region]
        if self.part_of:
            alone = self.holder is None and self.yearly_yield is None
            message = "That territory has its own holder and yield. Leave those two empty."
            require(alone, "has_holder", message, "part_of")
            message = "The region is part of that territory already."
            require(region.territory != self.part_of, "no_change", message, "part_of")
            return
        require(region.territory is None, "claimed", f"{region.name} is already a territory.", "region")
        require_new_name(state[Territory], region.name, field="part_of")
        if self.holder:
            require_living(state, self.holder, "holder")

    def decide(self, scene: Scene) -> None:
        name = scene.state[Region][self.region].name
        territory = self.part_of or create_territory(scene, name, "land", self.yearly_yield, self.holder)
        scene.record(RegionClaimed(self.region, territory))
