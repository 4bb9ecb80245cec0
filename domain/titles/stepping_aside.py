"""Leaving a succession alive: by abdication, by being disinherited, or by a vow."""

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import CharacterId, Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_free, require_house, require_living
from domain.dynasty.marriage import AcceptMarriage, Marry, Proposal, ProposalClosed, ProposeMarriage
from domain.dynasty.people import Character, Dynasty, house, who
from domain.dynasty.succession import next_head, seat
from domain.realm.tenure import lands_of, pass_lands, untie_loops
from domain.titles.lands import Appanage
from domain.titles.passing import pass_by_its_terms
from domain.titles.titles import Title, TitleId, title


@fact("abdicated")
class Abdicated(Fact, frozen=True):
    """Someone gave up one title, or else their house's seat.

    Giving up the seat also bars them from inheriting anything.
    """

    character: int
    dynasty: int | None = None
    title_id: int | None = None

    def apply(self, state: State) -> None:
        if self.dynasty:
            state[Character].edit(self.character, abdicated=True)

    def tell(self) -> Telling:
        if self.dynasty:
            return (who(self.character), " abdicated as ", Term("head"), " of ", house(self.dynasty), ".")
        return (who(self.character), " laid down the title of ", title(self.title_id or 0, self.character), ".")


@fact("disinherited")
class Disinherited(Fact, frozen=True):
    character: int
    dynasty: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, disinherited=True)

    def tell(self) -> Telling:
        return (house(self.dynasty), " disinherited ", who(self.character), ".")


@fact("reinstated")
class Reinstated(Fact, frozen=True):
    character: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, disinherited=False, abdicated=False)

    def tell(self) -> Telling:
        return (who(self.character), " was restored to the succession.")


@fact("vow_changed")
class VowChanged(Fact, frozen=True):
    character: int
    order: str
    released: bool = False

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, vow=None if self.released else self.order)

    def tell(self) -> Telling:
        if self.released:
            return (who(self.character), f" was released from the vows of {self.order}.")
        return (who(self.character), f" took the vows of {self.order}, and will neither marry nor inherit.")


@action("abdicate", "player")
class Abdicate(Action):
    """Give up the seat of a house to its heir, and inherit nothing again. Or lay down one title, and keep the rest.

    A title that is laid down passes by its own terms, and never returns to them by law.
    """

    AFFECTS = ("right",)
    PHRASE = "Have {character} abdicate[ from {title}][, but keep the lands{keep_lands}]"

    character: CharacterId
    title: TitleId | None = None
    """Leave empty to give up the seat, with the titles that go with it."""
    keep_lands: bool = False
    """Keep the lands that go with no title. Otherwise they follow the seat. The purse is always kept."""

    def check(self, state: State, actor: Actor) -> None:
        person = require_free(state, actor, self.character, "character")
        if held := state[Title].get(self.title):
            message = f"{person.name} does not hold the title of {held.name}. Choose a title that they hold."
            require(held.holder == person.id, "not_holder", message, "title")
            message = "That title goes with the seat of the house. Leave this empty to give up both."
            require(held.passes != "seat", "goes_with_seat", message, "title")
            return
        headed = state[Dynasty].where("head", person.id)
        require(headed, "not_head", f"{person.name} heads no house. Name a title to lay down.", "title")
        message = f"House {headed[0].name} has no heir. Name one first."
        require(next_head(state, headed[0]), "no_heir", message, "character")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        if held := state[Title].get(self.title):
            pass_by_its_terms(scene, held, "abdication", scene.record(Abdicated(self.character, title_id=held.id)))
            return
        (dynasty,) = state[Dynasty].where("head", self.character)
        heir = next_head(state, dynasty)
        assert heir
        cause = scene.record(Abdicated(self.character, dynasty.id))
        seat(scene, dynasty.id, heir.id, "succession", cause)
        if not self.keep_lands:
            titled = {carried.territory for carried in state[Appanage].where("lord", self.character)}
            own = [id for id in lands_of(state, self.character) if id not in titled]
            pass_lands(scene, own, self.character, heir.id, "abdication", cause)
            untie_loops(scene, heir.id, cause)


def _require_their_house(state: State, actor: Actor, id: int) -> Character:
    """Refuses unless the actor plays this character's house. A regent may not, because this changes the succession."""
    person = require_living(state, id, "character")
    require(person.dynasty, "no_house", f"{person.name} is of no house.", "character")
    require_house(state, actor, person.dynasty or 0, "character", regent_may=False)
    return person


@action("disinherit", "player")
class Disinherit(Action):
    """Bar a member of your house from inheriting a seat, a title or an estate. Their children keep their place.

    A regent cannot do this.

    Someone who is disinherited cannot inherit even as a named heir.
    """

    AFFECTS = ("right",)
    PHRASE = "Disinherit {character}"

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = _require_their_house(state, actor, self.character)
        message = "A head cannot be disinherited. They can abdicate instead."
        require(not state[Dynasty].where("head", person.id), "head", message, "character")
        require(not person.disinherited, "no_change", f"{person.name} is already disinherited.", "character")

    def decide(self, scene: Scene) -> None:
        scene.record(Disinherited(self.character, scene.state[Character][self.character].dynasty or 0))


@action("reinstate", "player", label="Restore to the succession")
class Reinstate(Action):
    """Let a member of your house inherit again, after they were disinherited or abdicated."""

    AFFECTS = ("right",)
    PHRASE = "Let {character} inherit again"

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = state[Character][self.character]
        if not actor.moderates:
            _require_their_house(state, actor, person.id)
        message = "They are not disinherited and have not abdicated, so there is nothing to restore."
        require(person.disinherited or person.abdicated, "no_change", message, "character")

    def decide(self, scene: Scene) -> None:
        scene.record(Reinstated(self.character))


@action("take_vow", "player", label="Take vows")
class TakeVow(Action):
    """Join an order whose members neither marry nor inherit. Only a moderator can release them.

    They must be unmarried, and hold no seat or hereditary title. They can still hold an office.
    """

    AFFECTS = ("right",)
    PHRASE = "Have {character} join {order}"

    character: CharacterId
    order: Name
    """Completes “took the vows of…”, as in “the Grey Brothers”."""

    def check(self, state: State, actor: Actor) -> None:
        person = require_free(state, actor, self.character, "character")
        require(person.vow is None, "vowed", f"{person.name} has already taken vows.", "character")
        require(not person.spouses, "married", f"{person.name} is married, and must divorce first.", "character")
        hereditary = [held for held in state[Title].where("holder", person.id) if held.passes != "appointment"]
        message = f"{person.name} must first abdicate from any seat or hereditary title."
        require(not (hereditary or state[Dynasty].where("head", person.id)), "rules", message, "character")

    def decide(self, scene: Scene) -> None:
        vowed, proposals = scene.record(VowChanged(self.character, self.order)), scene.state[Proposal]
        for proposal in proposals.where("suitor", self.character) + proposals.where("to", self.character):
            scene.record(ProposalClosed(proposal.id, "lapsed"), vowed)


@action("release_from_vow", "moderator", label="Release from vows")
class ReleaseFromVow(Ruling):
    """Let someone who took vows marry and inherit again. What passed them by meanwhile stays where it is."""

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = require_living(state, self.character, "character")
        require(person.vow, "no_change", f"{person.name} is under no vow.", "character")

    def decide(self, scene: Scene) -> None:
        scene.record(VowChanged(self.character, scene.state[Character][self.character].vow or "", released=True))


def the_vowed_do_not_marry(state: State, action: Action, actor: Actor) -> None:
    if isinstance(action, ProposeMarriage | AcceptMarriage | Marry):
        for person in (state[Character][named.id] for named in action.named if named.kind == Character.KIND):
            message = f"{person.name} has taken the vows of {person.vow}. Only a moderator can release them."
            require(person.vow is None, "vowed", message)
