"""Who counts as whose child: legitimation, adoption, and a true father whom few may know."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import CharacterId, Ref
from domain.core.limits import yearly
from domain.core.records import Record, SecretRecord, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.unsealing import Unsealing
from domain.dynasty.characters import check_parent
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, players_behind, require_control, require_free, require_living
from domain.dynasty.houses import HouseJoined
from domain.dynasty.kinship import LiveKin, descends_from
from domain.dynasty.people import Character, Dynasty, house, member, who
from domain.dynasty.players import played_for_their_house


@fact("legitimised")
class Legitimised(Fact, frozen=True):
    child: int
    by: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.child, legitimate=True)

    def tell(self) -> Telling:
        return (who(self.by), " legitimised ", who(self.child), ".")


@fact("adopted")
class Adopted(Fact, frozen=True):
    child: int
    by: int

    def apply(self, state: State) -> None:
        state[Character].edit(self.child, adopter=self.by, legitimate=True)

    def tell(self) -> Telling:
        return (who(self.by), " adopted ", who(self.child), ".")


@record("paternity", listed_as="paternities")
class Paternity(SecretRecord, frozen=True):
    """A child's true father, which is a secret."""

    PLURAL = "secret true fathers"

    child: int
    father: int
    # The position of the sealed event, which is needed to unseal it.
    event: int
    name: str = ""

    @property
    def owner(self) -> int:
        return self.child

    @property
    def seals(self) -> tuple[tuple[int, int], ...]:
        """The sealed parts to open: the order that named the father, and the fact that recorded him."""
        return ((self.id, 0), (self.event, 0))


@record("known_father", listed_as="known_fathers")
class KnownFather(Record, frozen=True):
    """A true father who has been unsealed. Its id is the child's."""

    PLURAL = "unsealed true fathers"

    father: int


@fact("true_father_named")
class TrueFatherNamed(Fact, frozen=True):
    id: int
    child: int
    father: int
    event: int
    audience: Audience

    def apply(self, state: State) -> None:
        name = f"{state[Character][self.father].name}, father of {state[Character][self.child].name}"
        state[Paternity].put(Paternity(self.id, self.audience, self.child, self.father, self.event, name))

    def tell(self) -> Telling:
        return ("The true father of ", who(self.child), " is ", who(self.father), ".")


@fact("father_made_known")
class FatherMadeKnown(Fact, frozen=True):
    child: int
    father: int

    def apply(self, state: State) -> None:
        state[KnownFather].put(KnownFather(self.child, self.father))

    def tell(self) -> Telling:
        return ("It came out that ", who(self.father), " fathered ", who(self.child), ".")


def _join_parents_house(scene: Scene, child: int, parent: int, cause: int) -> None:
    dynasty = scene.state[Character][parent].dynasty
    if dynasty and dynasty != scene.state[Character][child].dynasty:
        scene.record(HouseJoined(child, dynasty), cause)


class TakesAChild(NeedsConsent):
    """The child joins the parent's house, so the players of both houses are asked, and the child's own."""

    # A guest who is adopted leaves the house that had taken them in.
    AFFECTS = ("offer", "right")
    # Completes "Alys asks to ...".
    VERB: ClassVar[str]

    parent: CharacterId
    child: CharacterId

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.parent)

    def _house(self, state: State) -> int | None:
        """The house in which the child would be an heir."""
        return state[Character][self.parent].dynasty or state[Character][self.child].dynasty

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        child, dynasty = state[Character][self.child], self._house(state)
        yield Party(child.id, "family")
        if dynasty != child.dynasty:
            yield from (Party(headed.id, "house") for headed in state[Dynasty].where("head", child.id))
        if dynasty and (dynasty != child.dynasty or player_for(state, Party(dynasty, "house"))):
            yield Party(dynasty, "house")

    def particulars(self, state: State) -> Particulars:
        child, dynasty = state[Character][self.child], self._house(state)
        if dynasty is None:
            return {}
        houses_player = player_for(state, Party(dynasty, "house"))
        follows = child.player is None or (dynasty != child.dynasty and played_for_their_house(state, child))
        if houses_player and houses_player != child.player and follows:
            return {Dynasty.KIND: dynasty, "goes_to": houses_player}
        if child.player and houses_player != child.player:
            return {Dynasty.KIND: dynasty, "keeps": child.player}
        return {Dynasty.KIND: dynasty}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        child, told = who(self.child), (who(self.parent), f" asks to {self.VERB} ", who(self.child), ".")
        if Dynasty.KIND not in particulars:
            return told
        joins = (" ", child, " would be an heir in ", house(particulars[Dynasty.KIND]))
        if "keeps" in particulars:
            warning = (". If they ever inherit its seat, the ", Term("house"), " passes to that player.")
            return (*told, *joins, ", and still be played by ", member(particulars["keeps"]), *warning)
        if "goes_to" in particulars:
            return (*told, *joins, ", and be played by ", member(particulars["goes_to"]), " from then on.")
        return (*told, *joins, ".")


@action("legitimise", "player")
class Legitimise(TakesAChild):
    """Acknowledge a child born outside marriage, who joins your house and may then inherit.

    If the child or the house is another player's, it waits for their consent.
    """

    VERB = "legitimise"
    PHRASE = "Have {parent} acknowledge {child} as legitimate"

    def check(self, state: State, actor: Actor) -> None:
        parent = require_free(state, actor, self.parent, "parent")
        child = require_living(state, self.child, "child")
        require(not child.legitimate, "no_change", f"{child.name} is already legitimate.", "child")
        require(parent.id in child.parents, "not_parent", f"{parent.name} is not {child.name}'s parent.", "parent")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        _join_parents_house(scene, self.child, self.parent, scene.record(Legitimised(self.child, self.parent)))


@action("adopt", "player")
class Adopt(TakesAChild):
    """Adopt someone into your line and house. If they or the house are another player's, it waits for their consent.

    An adopted child ranks by age among your children. An auxiliary who is adopted or moved into another player's house
    goes to that player. A main character stays with their own player.
    """

    VERB = "adopt"
    PHRASE = "Have {parent} adopt {child}"

    def check(self, state: State, actor: Actor) -> None:
        parent = require_free(state, actor, self.parent, "parent")
        if state.engine < 3:
            require_control(state, actor, self.child, "child")
        child = require_living(state, self.child, "child")
        require(child.approved, "unapproved", f"A moderator must approve {child.name} first.", "child")
        require(parent.id not in child.parents, "no_change", f"{child.name} is their child already.", "child")
        require(child.adopter is None, "already_adopted", f"{child.name} has already been adopted.", "child")
        looped = parent.id == child.id or descends_from(LiveKin(state), parent.id, child.id)
        require(not looped, "own_ancestor", "No one may become their own ancestor.", "child")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        _join_parents_house(scene, self.child, self.parent, scene.record(Adopted(self.child, self.parent)))


@action("name_true_father", "player")
class NameTrueFather(Action):
    """Record under seal who really fathered a child. It changes no succession."""

    LIMITS = (yearly(100, "true fathers named", "name_true_father"),)
    MAY_BE_SECRET = True

    child: CharacterId
    father: CharacterId

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        people = state[Character]
        mother = people.get(people[self.child].mother)
        legal_father = people.get(people[self.child].father)
        lovers = (mother.player if mother else None, people[self.father].player)
        family = (self.child, self.father, *(parent.id for parent in (mother, legal_father) if parent))
        stakes = tuple(player for id in family for player in players_behind(state, id))
        asker = self.acting(actor)
        judges = Audience.of(involved=stakes).judged_by(asker)
        return Audience.of(*lovers, None if judges else asker.member, involved=stakes)

    def check(self, state: State, actor: Actor) -> None:
        check_parent(state, self.father, None, "father")  # first, so that a page need not try every child
        child = state[Character][self.child]
        require_control(state, actor, child.mother or child.id, "child")
        check_parent(state, self.father, child.born, "father")
        message = "He is the legal father. Name a true father only if he is someone else."
        require(self.father != child.father, "no_change", message, "father")
        looped = self.father == child.id or descends_from(LiveKin(state), self.father, child.id)
        require(not looped, "own_ancestor", "No one may be their own ancestor.", "father")

    def decide(self, scene: Scene) -> None:
        audience = self.sealed_for(scene.state, scene.actor)
        scene.seal(audience, TrueFatherNamed(scene.action, self.child, self.father, scene.position, audience))


@action("unseal_father", "moderator")
class UnsealFather(Unsealing):
    """Make a child's true father public. It changes no succession."""

    paternity: Annotated[int, Ref("paternity")]
    """The secret record that names the true father."""

    def find(self, state: State) -> Paternity:
        return state[Paternity][self.paternity]

    def decide(self, scene: Scene) -> None:
        super().decide(scene)
        paternity = self.secret(scene.state)
        assert isinstance(paternity, Paternity)
        scene.record(FatherMadeKnown(paternity.child, paternity.father))
