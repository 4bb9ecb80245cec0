"""Paragons, the Guidestones that mark their deeds, and who has stood before which."""

from typing import Annotated, Literal

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Line, Name, Ref, Text
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.control import company_of, require_at_peace, require_stage
from domain.violet_flower.fighters import Called, Fighter, Hero, HeroId, called
from domain.violet_flower.signs import SIGNS, Sign

PowerFor = Literal["anyone", "echoes"]
GuidestoneId = Annotated[int, Ref("guidestone")]


def paragon_id(sign: Sign) -> int:
    return SIGNS.index(sign) + 1


@record("paragon", listed_as="paragons")
class Paragon(Record, frozen=True):
    """The legendary figure of a star sign.

    Everyone born under that sign is its echo. Its id is the sign's face on the die.
    """

    name: str
    sign: Sign
    story: str | None


@record("guidestone", listed_as="guidestones")
class Guidestone(Record, frozen=True):
    """A guidestone that heroes can visit, with its star sign and its power."""

    name: str
    region: str
    sign: Sign
    deed: str
    status: str
    power: str | None
    power_for: PowerFor


@record("guidestone_visit")
class Pilgrimage(Record, frozen=True):
    guidestone: int
    visitor: int
    hero: int
    year: int
    day: int
    # Whether the visitor shares the paragon's sign.
    echo: bool
    # What the visit granted. A return grants nothing more.
    status: str | None
    power: str | None

    @property
    def owner(self) -> int:
        return self.hero


@fact("paragon_named")
class ParagonNamed(Fact, frozen=True):
    sign: Sign
    name: str
    story: str | None = None

    def apply(self, state: State) -> None:
        state[Paragon].put(Paragon(paragon_id(self.sign), self.name, self.sign, self.story))

    def tell(self) -> Telling:
        return (f"Those born under the {self.sign.title()} echo {self.name}.",)


@fact("guidestone_raised")
class GuidestoneRaised(Fact, frozen=True):
    id: int
    name: str
    region: str
    sign: Sign
    deed: str
    status: str
    power: str | None
    power_for: PowerFor

    def apply(self, state: State) -> None:
        state[Guidestone].put(Guidestone(*(getattr(self, field) for field in self.__struct_fields__)))

    def tell(self) -> Telling:
        return ("Word came of a Guidestone in ", self.region, ": ", Mention(Guidestone.KIND, self.id), ".")


@fact("guidestone_visited")
class GuidestoneVisited(Fact, frozen=True):
    id: int
    guidestone: int
    visitor: int
    who: Called
    hero: int
    day: int
    echo: bool
    status: str | None
    power: str | None

    def apply(self, state: State) -> None:
        who, granted = (self.guidestone, self.visitor, self.hero), (self.echo, self.status, self.power)
        state[Pilgrimage].put(Pilgrimage(self.id, *who, state.year, self.day, *granted))

    def tell(self) -> Telling:
        came = " stood before " if self.status else " returned to "
        status = f", and is now {self.status}" if self.status else ""
        power = f" It granted a power: {self.power}" if self.power else ""
        return (self.who, came, Mention(Guidestone.KIND, self.guidestone), f" on day {self.day}{status}.{power}")


@action("name_paragon", "moderator")
class NameParagon(Action):
    """Name the great figure of the past whom everyone of one star sign echoes."""

    sign: Sign
    name: Name
    story: Text | None = None

    def decide(self, scene: Scene) -> None:
        scene.record(ParagonNamed(self.sign, self.name, self.story))


@action("raise_guidestone", "moderator")
class RaiseGuidestone(Action):
    """Mark the site of a paragon's deed, and say what a visit grants."""

    name: Name
    region: Name
    sign: Sign
    """The sign of the paragon whose deed it marks."""
    deed: Text
    """What happened there."""
    status: Name
    """What a visitor becomes in that region and beyond, such as Friend of the Ferrymen."""
    power: Line | None = None
    """A power that a visit grants, in your own words."""
    power_for: PowerFor = "anyone"
    """Echoes are those who share the paragon's sign."""

    def check(self, state: State, actor: Actor) -> None:
        taken = any(stone.name.casefold() == self.name.casefold() for stone in state[Guidestone])
        message = f"There is a Guidestone called {self.name} already. Choose another name."
        require(not taken, "name_taken", message, "name")

    def decide(self, scene: Scene) -> None:
        site, gifts = (self.name, self.region, self.sign, self.deed), (self.status, self.power, self.power_for)
        scene.record(GuidestoneRaised(scene.state[Guidestone].next_id, *site, *gifts))


@action("visit_guidestone", "moderator")
class VisitGuidestone(Action):
    """Record that a hero and their companions reached a Guidestone, and grant what it gives.

    A status or a power is only words on the hero's sheet, which a moderator applies.
    """

    hero: HeroId
    guidestone: GuidestoneId

    def check(self, state: State, actor: Actor) -> None:
        hero = require_stage(state, self.hero, "hero", "questing")
        require_at_peace(state[Fighter][hero.id], "hero")
        today = any(
            (v.guidestone, v.day) == (self.guidestone, hero.day) for v in state[Pilgrimage].where("hero", hero.id)
        )
        require(not today, "no_change", f"{hero.name} has been there today already.", "guidestone")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        stone, day = state[Guidestone][self.guidestone], state[Hero][self.hero].day
        been = {visit.visitor for visit in state[Pilgrimage].where("guidestone", stone.id)}
        for visitor in company_of(state, self.hero):
            if visitor.role in ("hero", "companion"):
                echo, first = visitor.sign == stone.sign, visitor.id not in been
                power = stone.power if first and (echo or stone.power_for == "anyone") else None
                who, granted = (visitor.id, called(visitor), self.hero), (stone.status if first else None, power)
                scene.record(GuidestoneVisited(state[Pilgrimage].next_id, stone.id, *who, day, echo, *granted))
