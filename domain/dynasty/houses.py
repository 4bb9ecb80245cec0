"""Founding and directing a house."""

import re
from typing import Annotated, ClassVar

from pydantic import Field

from domain.core.actions import Action, Ruling, Way, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, edits, record_in
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import CharacterId, DynastyId, Name
from domain.core.limits import yearly
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, player_for, require_free, require_house
from domain.dynasty.descendants import ChildrensHouseChanged, following
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law, house, who
from domain.dynasty.succession import seat

NameList = Annotated[list[Name], Field(max_length=200)]


@fact("house_founded")
class HouseFounded(Fact, frozen=True):
    id: int
    name: str
    law: Law = DEFAULT_LAW
    player: int | None = None
    imported: bool = False

    def apply(self, state: State) -> None:
        state[Dynasty].put(Dynasty(self.id, self.name, state.year, self.law, player=self.player))

    def tell(self) -> Telling | None:
        return None if self.imported else (house(self.id), " was founded.")


@fact("house_joined")
class HouseJoined(Fact, frozen=True):
    character: int
    dynasty: int | None

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, dynasty=self.dynasty)

    def tell(self) -> Telling:
        if self.dynasty is None:
            return (who(self.character), " now belongs to no ", Term("house"), ".")
        return (who(self.character), " joined ", house(self.dynasty), ".")


@fact("house_renamed")
class HouseRenamed(Fact, frozen=True):
    dynasty: int
    name: str
    was: str

    def apply(self, state: State) -> None:
        former = (*state[Dynasty][self.dynasty].former_names, self.was)
        state[Dynasty].edit(self.dynasty, name=self.name, former_names=former)

    def tell(self) -> Telling:
        return (Term("House"), f" {self.was} took the name ", house(self.dynasty), ".")


@fact("law_adopted")
class LawAdopted(Fact, frozen=True):
    dynasty: int
    law: Law

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, law=self.law)

    def tell(self) -> Telling:
        return (house(self.dynasty), f" adopted the law of {self.law.replace('_', ' ')}.")


@fact("name_lists_set")
class NameListsSet(Fact, frozen=True):
    dynasty: int
    sons: tuple[str, ...]
    daughters: tuple[str, ...]

    def apply(self, state: State) -> None:
        state[Dynasty].edit(self.dynasty, sons_names=self.sons, daughters_names=self.daughters)


def house_named(state: State, name: str) -> Dynasty | None:
    return next((dynasty for dynasty in state[Dynasty] if dynasty.name.casefold() == name.casefold()), None)


def bare_name(state: State, typed: str) -> str:
    """The name without a leading "House", because pages add that word themselves."""
    return re.sub(r"(?i)^(the )?house (of )?", "", typed) if state.engine >= 2 else typed


def bring_descendants(scene: Scene, actor: Actor, founder: int, former: int | None, cause: int | None = None) -> None:
    """Moves a founder's descendants into the house that the founder now belongs to."""
    person = scene.state[Character][founder]
    assert person.dynasty
    people, marriages = following(scene.state, person, former, actor)
    for descendant in people:
        scene.record(HouseJoined(descendant.id, person.dynasty), cause)
    for marriage in marriages:
        scene.record(ChildrensHouseChanged(marriage.id, marriage.partners, person.dynasty), cause)


def _require_new_name(state: State, name: str, own: int | None = None) -> None:
    taken = house_named(state, name)
    message = f"There is already a House {name}. Choose another name."
    require(not taken or taken.id == own, "name_taken", message, "name")


@action("found_dynasty", "player", label="Found a house")
class FoundDynasty(Action):
    """Found a house, with a character of yours at its head.

    Only legitimate descendants join the new house. It takes nobody from another player's house or from an unplayed one.

    A house changes player only if its player gives it up, a moderator hands it over or ends their access, or another
    player's character inherits its seat. Such a character can join your house only if you or a moderator agree, and you
    keep the characters whom you already play. A house that nobody plays goes to whoever plays its head.
    """

    AFFECTS: ClassVar[tuple[Way, ...]] = ("right",)
    LIMITS = (yearly(20, "houses founded", "found_dynasty", "found_cadet_branch"),)

    name: Name
    founder: CharacterId
    law: Law = DEFAULT_LAW
    """How the house chooses its next head."""
    with_descendants: bool = True
    """The founder's descendants join it, and so will later children. None is taken from another player."""

    def check(self, state: State, actor: Actor) -> None:
        founder = require_free(state, actor, self.founder, "founder")
        require(founder.approved, "unapproved", f"A moderator must approve {founder.name} first.", "founder")
        headed = state[Dynasty].where("head", founder.id)
        require(not headed, "already_head", f"{founder.name} already heads a house. Choose another founder.", "founder")
        _require_new_name(state, bare_name(state, self.name))

    def decide(self, scene: Scene) -> None:
        self.found(scene, self.acting(scene.actor))

    def found(self, scene: Scene, actor: Actor) -> None:
        state = scene.state
        id, founder = state[Dynasty].next_id, state[Character][self.founder]
        founded = scene.record(HouseFounded(id, bare_name(state, self.name), self.law, founder.player))
        scene.record(HouseJoined(self.founder, id), founded)
        seat(scene, id, self.founder, "founding it", founded)
        if self.with_descendants and state.engine >= 2:
            bring_descendants(scene, actor, self.founder, founder.dynasty, founded)


@action("bring_descendants", "player", label="Bring descendants into the house")
class BringDescendants(Action):
    """Bring the head's descendants into the house, and their later children. None is taken from another player."""

    dynasty: DynastyId

    def check(self, state: State, actor: Actor) -> None:
        dynasty = require_house(state, actor, self.dynasty, "dynasty", regent_may=False)
        require(dynasty.head, "no_head", f"House {dynasty.name} has no head. A moderator can appoint one.", "dynasty")
        head = state[Character][dynasty.head or 0]
        message = f"{head.name} has no descendants who are free to join."
        require(any(following(state, head, None, actor)), "no_change", message, "dynasty")

    def decide(self, scene: Scene) -> None:
        bring_descendants(scene, self.acting(scene.actor), scene.state[Dynasty][self.dynasty].head or 0, None)


@action("rename_dynasty", "player", label="Rename a house")
class RenameDynasty(Action):
    """Give your house a new name. The old one stays searchable."""

    AFFECTS = ("right",)
    EDITS = edits("dynasty", Dynasty, "name")
    LIMITS = (yearly(20, "new names for houses", "rename_dynasty"),)

    dynasty: DynastyId
    name: Name

    def check(self, state: State, actor: Actor) -> None:
        dynasty = require_house(state, actor, self.dynasty, "dynasty")
        name = bare_name(state, self.name)
        require(dynasty.name != name, "no_change", "That is its name already.", "name")
        _require_new_name(state, name, dynasty.id)

    def decide(self, scene: Scene) -> None:
        name = bare_name(scene.state, self.name)
        scene.record(HouseRenamed(self.dynasty, name, scene.state[Dynasty][self.dynasty].name))


@action("set_succession_law", "player")
class SetSuccessionLaw(Action):
    """Change how your house chooses its next head.

    The law chooses among the house's living, legitimate members. Male preference puts sons before daughters, eldest
    first. Absolute takes the eldest child, and ultimogeniture the youngest. Male only takes men, and only through men.
    Seniority takes the eldest member of the house. Under appointment, a moderator chooses.

    All but the last two follow each line to its end. After the head's descendants come the head's siblings and their
    descendants, then the parent, and then the generation above. Relatives in another house are passed over. Children of
    the same year go by their recorded birth order, which a moderator can correct.

    With no heir, the seat is vacant until a moderator appoints someone, and the head's land, purse, items and vassals
    wait for the next head. With no living member, the house is extinct.
    """

    EDITS = edits("dynasty", Dynasty, "law")
    PHRASE = "Change the law of succession of {dynasty} to {law}"

    dynasty: DynastyId
    law: Law

    def check(self, state: State, actor: Actor) -> None:
        dynasty = require_house(state, actor, self.dynasty, "dynasty", regent_may=False)
        require(dynasty.law != self.law, "no_change", "That is its law already.", "law")

    def decide(self, scene: Scene) -> None:
        scene.record(LawAdopted(self.dynasty, self.law))


def _current_names(records: VisibleRecords, given: Input) -> Input:
    """The name lists that the form opens with: those of the given house, or else of the viewer's own."""
    house, member = record_in(records, Dynasty, given.get("dynasty")), records.viewer.member
    if member and not given.get("dynasty"):
        house = next((d for d in records.all(Dynasty) if player_for(records, Party(d.id, "house")) == member), None)
    return {"dynasty": house.id, "sons": house.sons_names, "daughters": house.daughters_names} if house else {}


@action("set_name_lists", "player", label="Choose children's names")
class SetNameLists(Action):
    """List the names that children of your house get when no other was asked for.

    A name is passed over while someone living in the house bears it.
    """

    AFFECTS = ("right",)
    EDITS = Edits(_current_names)

    dynasty: DynastyId
    sons: NameList = []
    """Names for boys."""
    daughters: NameList = []
    """Names for girls."""

    def check(self, state: State, actor: Actor) -> None:
        require_house(state, actor, self.dynasty, "dynasty")

    def decide(self, scene: Scene) -> None:
        scene.record(NameListsSet(self.dynasty, tuple(self.sons), tuple(self.daughters)))


@action("move_to_dynasty", "moderator", label="Move to a house")
class MoveToDynasty(Ruling):
    """Move a character into a house, or out of any. A head who leaves is succeeded."""

    EDITS = edits("character", Character, "dynasty")

    character: CharacterId
    dynasty: DynastyId | None = None
    """Leave empty to put them in no house."""

    def check(self, state: State, actor: Actor) -> None:
        message = "Nothing would change, because that is where the character belongs already."
        require(state[Character][self.character].dynasty != self.dynasty, "no_change", message)

    def decide(self, scene: Scene) -> None:
        scene.record(HouseJoined(self.character, self.dynasty))
