"""Marriage by consent or by ruling, until death or divorce."""

from typing import Annotated, ClassVar, Literal

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, DynastyId, Ref
from domain.core.limits import yearly
from domain.core.records import Record, Records, record
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, players_behind, require_free, require_living
from domain.dynasty.death import deaths_in
from domain.dynasty.kinship import KINSHIPS, LiveKin, barred_kin, too_close_to_wed
from domain.dynasty.module import FamilyRules
from domain.dynasty.offers import WAITING_OFFERS, Accepts, Declines, Offer, OfferEnding, Reply
from domain.dynasty.people import Character, house, who

Ending = Literal["death", "divorce"]


@record("marriage", listed_as="marriages")
class Marriage(Record, frozen=True):
    """A marriage, past or present, with its partners and the house that its children join."""

    partners: tuple[int, int]
    # None when the marriage came with a roster.
    began: int | None
    childrens_dynasty: int | None
    ended: int | None = None
    ended_by: Ending | None = None

    def other(self, partner: int) -> int:
        return self.partners[1] if self.partners[0] == partner else self.partners[0]


@record("proposal", listed_as="proposals")
class Proposal(Offer, frozen=True):
    """A proposal of marriage that waits for an answer."""

    suitor: int
    to: int
    childrens_dynasty: int | None

    @property
    def maker(self) -> Party:
        return Party(self.suitor)

    @property
    def asked(self) -> Party:
        return Party(self.to)

    def in_words(self, records: Records) -> Telling:
        children = children_in_words(records, (self.suitor, self.to), self.childrens_dynasty)
        return (who(self.suitor), " asks to marry ", who(self.to), ".", *children)

    def accepting(self) -> Reply:
        return Reply(AcceptMarriage.NAME, {"suitor": self.suitor, "to": self.to, "proposal": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply(DeclineMarriage.NAME, {"suitor": self.suitor, "to": self.to})

    def closed(self, how: OfferEnding) -> Fact:
        return ProposalClosed(self.id, "lapsed" if how == "lapsed" else "declined")

    def still_holds(self, state: State) -> bool:
        return self.childrens_dynasty in (None, *(state[Character][id].dynasty for id in (self.suitor, self.to)))


@fact("marriage_proposed")
class MarriageProposed(Fact, frozen=True):
    id: int
    suitor: int
    to: int
    childrens_dynasty: int | None

    def apply(self, state: State) -> None:
        state[Proposal].put(Proposal(self.id, self.suitor, self.to, self.childrens_dynasty))

    def tell(self) -> Telling:
        return (who(self.suitor), " asked for the hand of ", who(self.to), ".")


@fact("proposal_closed")
class ProposalClosed(Fact, frozen=True):
    id: int
    how: Literal["accepted", "declined", "lapsed"]

    def apply(self, state: State) -> None:
        state[Proposal].remove(self.id)


@fact("married")
class Married(Fact, frozen=True):
    id: int
    partners: tuple[int, int]
    childrens_dynasty: int | None
    imported: bool = False
    # The matchmaker's roll, if the turn arranged this marriage.
    roll: int | None = None

    def apply(self, state: State) -> None:
        marriage = Marriage(self.id, self.partners, None if self.imported else state.year, self.childrens_dynasty)
        state[Marriage].put(marriage)
        for person in (state[Character][id] for id in self.partners):
            spouses = (*person.spouses, marriage.other(person.id))
            state[Character].edit(person.id, spouses=spouses, marriages=(*person.marriages, self.id))

    def tell(self) -> Telling | None:
        return None if self.imported else (who(self.partners[0]), " married ", who(self.partners[1]), ".")


@fact("marriage_ended")
class MarriageEnded(Fact, frozen=True):
    id: int
    partners: tuple[int, int]
    by: Ending
    # The marriage had already ended when it was imported. The year in which it ended may be unknown.
    of_old: bool = False

    def apply(self, state: State) -> None:
        people = [state[Character][id] for id in self.partners]
        deaths = [person.died for person in people if person.died is not None and self.by == "death"]
        state[Marriage].edit(self.id, ended=min(deaths, default=None) if self.of_old else state.year, ended_by=self.by)
        for person in people:
            state[Character].edit(person.id, spouses=tuple(id for id in person.spouses if id not in self.partners))

    def tell(self) -> Telling | None:
        if self.by == "death" or self.of_old:
            return None
        return (who(self.partners[0]), " and ", who(self.partners[1]), " divorced.")


def marriages_of(state: State, person: Character) -> list[Marriage]:
    """A character's marriages that have not ended."""
    return [marriage for id in person.marriages if not (marriage := state[Marriage][id]).ended_by]


def childrens_house(one: Character, other: Character) -> int | None:
    """The house that a couple's children belong to: the father's, or the mother's if he has none."""
    father, mother = (other, one) if other.sex == "M" and one.sex != "M" else (one, other)
    return father.dynasty or mother.dynasty


def promised_house(one: Character, other: Character) -> int | None:
    """The house that a betrothed couple agreed on for their children, while one of them still belongs to it."""
    agreed = one.betrothed_house if one.betrothed == other.id else None
    return agreed if agreed in (one.dynasty, other.dynasty) else None


def house_to_offer(state: State, couple: tuple[int, int], chosen: int | None) -> int | None:
    """The children's house is fixed when an offer is made, so that founding a house cannot change its terms."""
    one, other = (state[Character][id] for id in couple)
    return chosen if chosen or state.engine < 3 else promised_house(one, other) or childrens_house(one, other)


def children_in_words(records: Records, couple: tuple[int, int], dynasty: int | None) -> Telling:
    one, other = (records.get(Character, id) for id in couple)
    if not (one and other):  # an offer that has lapsed may name someone whom a ruling has since removed
        return ()
    theirs = dynasty or promised_house(one, other) or childrens_house(one, other)
    if theirs is None:
        return ()
    unlike: Telling = (", and not of ", house(other.dynasty)) if other.dynasty and other.dynasty != theirs else ()
    return (" The children would be of ", house(theirs), *unlike, ".")


def _require_agreed_terms(state: State, suitor: int, to: int, dynasty: int | None) -> None:
    one, other = state[Character][suitor], state[Character][to]
    if state.engine >= 3 and dynasty and one.betrothed == other.id:
        message = "Their betrothal puts the children in the other house. To change that, break it off first."
        agreed = promised_house(one, other) or childrens_house(one, other)
        require(dynasty == agreed, "agreed_terms", message, "childrens_dynasty")


def check_match(state: State, ids: tuple[int, int], fields: tuple[str, str], ruled: bool = False) -> None:
    rules = FamilyRules.of(state)
    one, other = couple = [require_living(state, id, field) for id, field in zip(ids, fields, strict=True)]
    require(other.id not in one.spouses, "already_married", "They are already married.", fields[1])
    for person, field in zip(couple, fields, strict=True):
        age = person.age_in(state.year)
        message = f"{person.name}'s birth year must be set first. A moderator can set it."
        require(age is not None, "age_unknown", message, field)
        message = f"{person.name} is not yet {rules.wedding_age}. The wedding must wait until then."
        require((age or 0) >= rules.wedding_age, "under_age", message, field)
        free = len(person.spouses) < rules.spouses_for(person.sex)
        require(free, "already_married", f"{person.name} is already married.", field)
    nearest = min(rules.nearest_match, rules.nearest_by_ruling if ruled else rules.nearest_match, key=KINSHIPS.index)
    close = too_close_to_wed(LiveKin(state), one, other, nearest)
    require(not close, "close_kin", f"No one marries {barred_kin(nearest)}.", fields[1])


def _require_a_parents_house(state: State, ids: tuple[int, int], dynasty: int | None) -> None:
    one, other = (state[Character][id] for id in ids)
    message = "The children belong to the house of one of their parents. Choose one of those two."
    require(dynasty in (None, one.dynasty, other.dynasty), "foreign_house", message, "childrens_dynasty")


def wed(
    scene: Scene, one: int, other: int, dynasty: int | None, cause: int | None = None, roll: int | None = None
) -> None:
    people = scene.state[Character]
    agreed = promised_house(people[one], people[other]) if scene.state.engine >= 3 else None
    dynasty = dynasty or agreed or childrens_house(people[one], people[other])
    wedding = scene.record(Married(scene.state[Marriage].next_id, (one, other), dynasty, roll=roll), cause)
    for proposal in scene.state[Proposal]:
        pair = {proposal.suitor, proposal.to}
        if pair == {one, other}:
            scene.record(ProposalClosed(proposal.id, "accepted"), wedding)
        elif any(len(people[id].spouses) >= FamilyRules.of(scene.state).spouses_for(people[id].sex) for id in pair):
            scene.record(ProposalClosed(proposal.id, "lapsed"), wedding)


def _proposal(state: State, suitor: int, to: int) -> Proposal | None:
    return next((proposal for proposal in state[Proposal].where("to", to) if proposal.suitor == suitor), None)


def part_the_dead(scene: Scene) -> None:
    state = scene.state
    for id, death in deaths_in(scene).items():
        for marriage in marriages_of(state, state[Character][id]):
            scene.record(MarriageEnded(marriage.id, marriage.partners, "death"), death)
        for proposal in state[Proposal].where("suitor", id) + state[Proposal].where("to", id):
            scene.record(ProposalClosed(proposal.id, "lapsed"), death)


@action("propose_marriage", "player", label="Propose a marriage")
class ProposeMarriage(Action):
    """Ask for a hand. The other player accepts, or a moderator does if there is none.

    In the steppe game, both must be at least 15, and nobody may marry an ancestor, a descendant or a sibling. The
    proposal says how the two are related.

    The children's house is fixed now. If neither partner has a house, a child takes the one that they have by its
    birth. A betrothed couple who marry in this way keep the terms of their betrothal.
    """

    AFFECTS = ("offer",)
    LIMITS = (WAITING_OFFERS, yearly(200, "proposals of marriage", "propose_marriage"))
    SLASH_COMMAND = "propose"
    PHRASE = "Propose that {suitor} marries {to}[, with their children in {childrens_dynasty}]"

    suitor: CharacterId
    """Your own character."""
    to: CharacterId
    """The one whom they would marry."""
    childrens_dynasty: DynastyId | None = None
    """By default the father's house, or the mother's if he has none."""

    def check(self, state: State, actor: Actor) -> None:
        require_free(state, actor, self.suitor, "suitor")
        check_match(state, (self.suitor, self.to), ("suitor", "to"))
        _require_a_parents_house(state, (self.suitor, self.to), self.childrens_dynasty)
        _require_agreed_terms(state, self.suitor, self.to, self.childrens_dynasty)
        message = "That proposal has been made already. Wait for its answer, or withdraw it."
        require(not _proposal(state, self.suitor, self.to), "already_asked", message, "to")

    def decide(self, scene: Scene) -> None:
        id = scene.state[Proposal].next_id
        dynasty = house_to_offer(scene.state, (self.suitor, self.to), self.childrens_dynasty)
        scene.record(MarriageProposed(id, self.suitor, self.to, dynasty))


class OnProposal(Action):
    FIELD: ClassVar[str] = "to"

    suitor: CharacterId
    """The one who proposed."""
    to: CharacterId
    """The one who was asked."""

    def find_offer(self, state: State) -> Proposal:
        if proposal := _proposal(state, self.suitor, self.to):
            return proposal
        raise Refused("no_proposal", "There is no such proposal. It may have been answered or withdrawn.", "suitor")


@action("accept_marriage", "player")
class AcceptMarriage(OnProposal, Accepts):
    """Accept a proposal made to a character of yours. The wedding is at once."""

    PHRASE = "Accept the proposal of {suitor} to {to}[, on the terms of {proposal}]"

    proposal: Annotated[int, Ref("proposal")] | None = None
    """The proposal that you read. If another has replaced it, nothing is accepted."""

    @property
    def offer_read(self) -> int | None:
        return self.proposal

    def check(self, state: State, actor: Actor) -> None:
        require_free(state, actor, self.to, "to")
        super().check(state, actor)
        dynasty = self.find_offer(state).childrens_dynasty
        check_match(state, (self.suitor, self.to), ("suitor", "to"))
        _require_a_parents_house(state, (self.suitor, self.to), dynasty)
        _require_agreed_terms(state, self.suitor, self.to, dynasty)

    def decide(self, scene: Scene) -> None:
        wed(scene, self.suitor, self.to, self.find_offer(scene.state).childrens_dynasty)


@action("decline_marriage", "player", label="Decline or withdraw a proposal")
class DeclineMarriage(OnProposal, Declines):
    """Decline a proposal, or withdraw your own."""

    SLASH_COMMAND = "withdraw-proposal"
    PHRASE = "Decline or withdraw the proposal of {suitor} to {to}"


@action("marry", "moderator")
class Marry(Ruling):
    """Marry two characters by ruling, without waiting for consent."""

    character: CharacterId
    spouse: CharacterId
    childrens_dynasty: DynastyId | None = None
    """By default the father's house, or the mother's if he has none."""

    def check(self, state: State, actor: Actor) -> None:
        check_match(state, (self.character, self.spouse), ("character", "spouse"), ruled=True)
        _require_a_parents_house(state, (self.character, self.spouse), self.childrens_dynasty)
        if self.on_behalf_of and state.engine >= 2:
            concerned = (*players_behind(state, self.character), *players_behind(state, self.spouse))
            message = "That player has neither of the couple, nor their houses."
            require(self.on_behalf_of in concerned, "not_theirs", message, "on_behalf_of")

    def decide(self, scene: Scene) -> None:
        wed(scene, self.character, self.spouse, self.childrens_dynasty)


@action("divorce", "player")
class Divorce(Action):
    """End a marriage. Either partner may."""

    AFFECTS = ("right",)
    PHRASE = "Have {character} divorce {spouse}"

    character: CharacterId
    spouse: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = require_free(state, actor, self.character, "character")
        message = f"{person.name} is not married to {state[Character][self.spouse].name}."
        require(self.spouse in person.spouses, "not_married", message, "spouse")

    def decide(self, scene: Scene) -> None:
        for marriage in marriages_of(scene.state, scene.state[Character][self.character]):
            if marriage.other(self.character) == self.spouse:
                scene.record(MarriageEnded(marriage.id, marriage.partners, "divorce"))
