"""Territories: anything that can be held and taxed."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Amount, Fact, Mention, Prose, Telling, fact
from domain.core.fields import CharacterId, Name, TerritoryId
from domain.core.naming import require_new_name
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.people import Character, who
from domain.realm.module import RealmRules

Yield = Annotated[int, Field(ge=0, le=10**9)]
Source = Literal["land", "people", "trade"]
Power = Literal["tax", "grant", "command"]
POWERS: tuple[Power, ...] = get_args(Power)
# How land passes when it is taken by force.
CONQUEST = "conquest"


@record("territory", watched=("holder",))
class Territory(Record, frozen=True):
    name: str
    source: Source
    yearly_yield: int
    # Who holds it directly, at the bottom of its chain of grants. It is never someone dead.
    holder: int | None
    # The dead head whose estate it belongs to, while that estate waits for a successor.
    estate_of: int | None = None

    @property
    def owner(self) -> int | None:
        return self.holder

    @property
    def possessor(self) -> int | None:
        return self.holder or self.estate_of


@record("grant")
class Grant(Record, frozen=True):
    """A territory that a liege has granted to a vassal.

    Only a territory's holder can grant it, so its grants in order of id run from the overlord down.
    """

    territory: int
    liege: int
    vassal: int
    # The liege's part, in percent, of the tax that reaches the vassal.
    share: int
    powers: tuple[Power, ...]
    made: int

    @property
    def owner(self) -> int:
        return self.territory


def land(id: int) -> Mention:
    return Mention(Territory.KIND, id)


def put_in_hands(state: State, territory: int, possessor: int | None) -> None:
    living = possessor is None or state[Character][possessor].alive
    state[Territory].edit(territory, holder=possessor if living else None, estate_of=None if living else possessor)


@fact("territory_created")
class TerritoryCreated(Fact, frozen=True):
    id: int
    name: str
    source: Source
    yearly_yield: int
    holder: int | None

    def apply(self, state: State) -> None:
        state[Territory].put(Territory(self.id, self.name, self.source, self.yearly_yield, self.holder))

    def tell(self) -> Telling:
        held: Telling = (", held by ", who(self.holder)) if self.holder else ()
        return (land(self.id), " entered the tax rolls", *held, ".")


@fact("territory_passed")
class TerritoryPassed(Fact, frozen=True):
    """One lord takes another's place, with the same liege and the same vassal."""

    territory: int
    former: int | None
    holder: int | None
    how: Prose
    # It has no line of its own in the chronicle, because a `LordshipPassed` reports it together with others.
    untold: bool = False

    def apply(self, state: State) -> None:
        for grant in state[Grant].where("territory", self.territory):
            if grant.liege == self.former:
                state[Grant].edit(grant.id, liege=self.holder)
            if grant.vassal == self.former:
                state[Grant].edit(grant.id, vassal=self.holder)
        if state[Territory][self.territory].possessor == self.former:
            put_in_hands(state, self.territory, self.holder)

    def tell(self) -> Telling | None:
        if self.untold:
            return None
        former: Telling = (" from ", who(self.former)) if self.former and self.former != self.holder else ()
        holder = who(self.holder) if self.holder else "no one"
        return (land(self.territory), " passed", *former, " to ", holder, f" by {self.how}.")


@fact("yield_changed")
class YieldChanged(Fact, frozen=True):
    territory: int
    yearly_yield: int

    def apply(self, state: State) -> None:
        state[Territory].edit(self.territory, yearly_yield=self.yearly_yield)

    def tell(self) -> Telling:
        return (land(self.territory), " now yields ", Amount(self.yearly_yield), " a year.")


@fact("territory_renamed")
class TerritoryRenamed(Fact, frozen=True):
    territory: int
    name: str
    was: str

    def apply(self, state: State) -> None:
        state[Territory].edit(self.territory, name=self.name)

    def tell(self) -> Telling:
        return (f"{self.was} took the name ", land(self.territory), ".")


def create_territory(scene: Scene, name: str, source: Source, yearly_yield: int | None, holder: int | None) -> int:
    id = scene.state[Territory].next_id
    amount = RealmRules.of(scene.state).default_yield if yearly_yield is None else yearly_yield
    scene.record(TerritoryCreated(id, name, source, amount, holder))
    return id


@action("create_territory", "moderator")
class CreateTerritory(Action):
    """Create taxable land, people or trade."""

    name: Name
    source: Source = "land"
    """What its tax comes from. This is only a label."""
    yearly_yield: Yield | None = None
    """By default, the yield set in the house rules."""
    holder: CharacterId | None = None
    """Leave empty for a territory that nobody holds."""

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[Territory], self.name)
        if self.holder:
            require_living(state, self.holder, "holder")

    def decide(self, scene: Scene) -> None:
        create_territory(scene, self.name, self.source, self.yearly_yield, self.holder)


@action("set_yield", "moderator")
class SetYield(Ruling):
    """Change what a territory yields each year."""

    EDITS = edits("territory", Territory, "yearly_yield")

    territory: TerritoryId
    yearly_yield: Yield

    def decide(self, scene: Scene) -> None:
        scene.record(YieldChanged(self.territory, self.yearly_yield))


@action("rename_territory", "moderator")
class RenameTerritory(Action):
    """Give a territory a new name."""

    EDITS = edits("territory", Territory, "name")

    territory: TerritoryId
    name: Name

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[Territory], self.name, self.territory)

    def decide(self, scene: Scene) -> None:
        scene.record(TerritoryRenamed(self.territory, self.name, scene.state[Territory][self.territory].name))
