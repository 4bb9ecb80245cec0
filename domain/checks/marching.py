"""March speed, the one effect of a skill that needs no die."""

from typing import Annotated

from pydantic import Field

from domain.checks.effects import FASTER_MARCH
from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, Line
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_free
from domain.dynasty.people import Character, who
from domain.dynasty.skills import skill_level


@fact("marched")
class Marched(Fact, frozen=True):
    commander: int
    route: str
    usual_days: int
    # Per cent.
    faster: int

    @property
    def days(self) -> float:
        return round(self.usual_days * 100 / (100 + self.faster), 1)

    def tell(self) -> Telling:
        gain = f", {self.faster}% faster than the usual {self.usual_days}" if self.faster else ""
        unit = "day" if self.days == 1 else "days"
        return (who(self.commander), f" marched ({self.route}) in {self.days:g} {unit}{gain}.")


@action("march", "player")
class March(Action):
    """Record a march, which moves no army. It is 5% faster for each point of the commander's skill in marching."""

    PHRASE = "Record a march of {commander} by {route}"

    commander: CharacterId
    route: Line
    """Where the march goes, in your own words."""
    days: Annotated[int, Field(ge=1, le=10_000)]
    """How long it takes at the usual speed."""

    def check(self, state: State, actor: Actor) -> None:
        require_free(state, actor, self.commander, "commander")

    def decide(self, scene: Scene) -> None:
        faster = FASTER_MARCH * skill_level(scene.state.rules, scene.state[Character][self.commander], "march")
        scene.record(Marched(self.commander, self.route, self.days, faster))
