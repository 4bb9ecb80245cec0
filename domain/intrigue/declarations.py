"""What a player has said in public about a character: the armour that they wear, and where they are."""

from typing import Annotated

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, record_in, values_of
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import FOR_MODERATORS, CharacterId, Line
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_free, require_moderator
from domain.dynasty.people import Character, who
from domain.intrigue.items import Item, ItemId, require_item
from domain.intrigue.moments import Instant, Moment, as_posted, require_within


class Declared(Record, frozen=True):
    character: int
    year: int
    since: Moment

    @property
    def owner(self) -> int:
        return self.character


@record("armour_worn", listed_as="armour_declarations")
class ArmourWorn(Declared, frozen=True):
    """The armour that a character is declared to wear.

    It holds until the next declaration, or until the armour changes hands.
    """

    PLURAL = "declarations of armour worn"

    item: int | None

    def covers(self, armour: Item, until: Moment | None = None) -> bool:
        later = (holder for since, holder in armour.holders if self.since < since and (not until or since < until))
        return armour.id == self.item and all(holder == self.character for holder in later)


@record("whereabouts", listed_as="whereabouts")
class Whereabouts(Declared, frozen=True):
    """Where a character is declared to be. It holds until the next declaration, or until the year ends."""

    PLURAL = "declarations of whereabouts"

    place: str
    alone: bool


@fact("armour_declared")
class ArmourDeclared(Fact, frozen=True):
    worn: ArmourWorn
    name: str | None

    def apply(self, state: State) -> None:
        state[ArmourWorn].put(self.worn)

    def tell(self) -> Telling:
        return (who(self.worn.character), f" put on {self.name}." if self.name else " went unarmoured.")


@fact("whereabouts_declared")
class WhereaboutsDeclared(Fact, frozen=True):
    whereabouts: Whereabouts

    def apply(self, state: State) -> None:
        state[Whereabouts].put(self.whereabouts)

    def tell(self) -> Telling:
        found = self.whereabouts
        return (who(found.character), f" was {'alone ' if found.alone else ''}at “{found.place}”.")


class Declaration(Action):
    LIMITS = (yearly(500, "declarations of armour or whereabouts", "declare_armour", "declare_whereabouts"),)

    character: CharacterId
    posted_at: Annotated[Instant | None, FOR_MODERATORS] = None
    """For moderators: when the post that said so was made, if it should count from then."""

    def check(self, state: State, actor: Actor) -> None:
        require_free(state, actor, self.character, "character")
        if self.posted_at:
            require_moderator(self, actor, "Only a moderator may confirm the time of a post.", "posted_at")
        require_within(state, state.year, self.posted_at)


def _current_armour(records: VisibleRecords, given: Input) -> Input:
    person = record_in(records, Character, given.get("character"))
    if person is None:
        return {}
    worn = max(records.owned(ArmourWorn, person.id), key=lambda each: (each.since, each.id), default=None)
    item = records.get(Item, worn.item if worn else None)
    still_worn = worn and item and item.holder == worn.character and worn.covers(item)
    return {"character": person.id, "armour": item.id if item and still_worn else None}


@action("declare_armour", "player")
class DeclareArmour(Declaration):
    """Say that a character wears their armour, or has taken it off. It counts only against plots filed later."""

    EDITS = Edits(_current_armour)
    PHRASE = "Declare the armour of {character}[ as {armour}]"

    armour: ItemId | None = None
    """Leave empty to take it off."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        if self.armour:
            require_item(state, self.armour, {self.character}, "armour", "armour")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        since, armour = as_posted(state, self.posted_at), state[Item].get(self.armour)
        worn = ArmourWorn(state[ArmourWorn].next_id, self.character, state.year, since, self.armour)
        scene.record(ArmourDeclared(worn, armour.name if armour else None))


def _current_whereabouts(records: VisibleRecords, given: Input) -> Input:
    """The values that the form opens with. A declaration from an earlier year has expired, so it is not used."""
    person = record_in(records, Character, given.get("character"))
    said = [one for one in records.owned(Whereabouts, person.id) if one.year == records.year] if person else []
    return values_of(max(said, key=lambda one: (one.since, one.id)), "character", "place", "alone") if said else {}


@action("declare_whereabouts", "player")
class DeclareWhereabouts(Declaration):
    """Say where a character is, and acknowledge whether they are alone. Moving does not escape a plot already filed."""

    EDITS = Edits(_current_whereabouts)
    PHRASE = "Declare that {character} is at {place}[, alone{alone}]"

    place: Line
    """The place in your own words."""
    alone: bool = False
    """No guards or witnesses are present. A secret open assassination needs this word from its target."""

    def decide(self, scene: Scene) -> None:
        state = scene.state
        id, since = state[Whereabouts].next_id, as_posted(state, self.posted_at)
        scene.record(WhereaboutsDeclared(Whereabouts(id, self.character, state.year, since, self.place, self.alone)))
