"""Wards and hostages, who live with a guardian for a time. Unlike captives, they can still act."""

from typing import Annotated, ClassVar, Literal

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import CalendarYear, Fact, Telling, fact
from domain.core.fields import CharacterId, Line, Ref, Year
from domain.core.limits import yearly
from domain.core.records import Records, record
from domain.core.refusals import Forbidden, Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, require_living, require_voice, speaks_for
from domain.dynasty.module import FamilyRules
from domain.dynasty.offers import WAITING_OFFERS, Accepts, Declines, Offer, OfferEnding, Reply
from domain.dynasty.people import Character, who
from domain.ties.betrothing import family

Kind = Literal["ward", "hostage"]
Ending = Literal[
    "declined", "lapsed", "majority", "term", "released", "recalled", "death", "guardians_death", "capture", "handed_on"
]
Status = Literal["offered", "kept"] | Ending


@record("wardship")
class Wardship(Offer, frozen=True):
    ward: int
    guardian: int
    kind: Kind
    status: Status
    began: int
    # It ends in the turn that begins this year.
    until: int | None = None
    terms: str | None = None
    # The ward or the guardian, whichever has yet to accept the offer.
    awaits: int | None = None
    ended: int | None = None

    @property
    def identity(self) -> int:
        return self.ward

    @property
    def waiting(self) -> bool:
        return self.status == "offered"

    @property
    def maker(self) -> Party:
        return family(self.guardian if self.awaits == self.ward else self.ward)

    @property
    def asked(self) -> Party:
        return family(self.awaits or self.ward)

    def in_words(self, records: Records) -> Telling:
        no_term = "of age" if self.kind == "ward" else "released"
        until = no_term if self.until is None else CalendarYear(self.until)
        told = ("The family of ", self.maker.mention, " proposes that ", who(self.ward), f" be the {self.kind} of ")
        leaving = "Only the guardian can release a hostage" if self.kind == "hostage" else "Either side can end this"
        agreed = f" Terms: {self.terms}" if self.terms else ""
        return (*told, who(self.guardian), ", until ", until, f". {leaving} sooner.", agreed)

    def accepting(self) -> Reply:
        return Reply(AcceptWardship.NAME, {"ward": self.ward, "guardian": self.guardian, "wardship": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply(DeclineWardship.NAME, {"ward": self.ward, "guardian": self.guardian})

    def closed(self, how: OfferEnding) -> Fact:
        return WardshipEnded(self.id, self.ward, self.guardian, self.kind, "lapsed" if how == "lapsed" else "declined")


def keeping_of(state: State, ward: int) -> Wardship | None:
    return next((each for each in state[Wardship].where("ward", ward) if each.status == "kept"), None)


@fact("wardship_set")
class WardshipSet(Fact, frozen=True):
    wardship: Wardship

    def apply(self, state: State) -> None:
        state[Wardship].put(self.wardship)

    def tell(self) -> Telling:
        tie = self.wardship
        until = (".",) if tie.until is None else (", until ", CalendarYear(tie.until), ".")
        if tie.status == "offered":
            return ("It was proposed that ", who(tie.ward), f" be the {tie.kind} of ", who(tie.guardian), *until)
        return (who(tie.ward), f" became the {tie.kind} of ", who(tie.guardian), *until)


@fact("wardship_ended")
class WardshipEnded(Fact, frozen=True):
    id: int
    ward: int
    guardian: int
    kind: Kind
    how: Ending

    def apply(self, state: State) -> None:
        state[Wardship].edit(self.id, status=self.how, ended=state.year, awaits=None)

    def tell(self) -> Telling | None:
        ward, guardian = who(self.ward), who(self.guardian)
        told: dict[Ending, Telling] = {
            "declined": (ward, f" will not be the {self.kind} of ", guardian, " after all."),
            "majority": (ward, " came of age, and left the household of ", guardian, "."),
            "term": (ward, f" went home, having served the agreed years as the {self.kind} of ", guardian, "."),
            "released": (guardian, f" sent the {self.kind} ", ward, " home."),
            "recalled": (ward, " was called home from the household of ", guardian, "."),
            "guardians_death": (ward, " went home after the death of ", guardian, "."),
            "capture": (ward, f", now a captive, is no longer the {self.kind} of ", guardian, "."),
        }
        return told.get(self.how)


def end_wardship(scene: Scene, tie: Wardship, how: Ending, cause: int | None = None) -> None:
    scene.record(WardshipEnded(tie.id, tie.ward, tie.guardian, tie.kind, how), cause)


def of_age(state: State, person: Character) -> bool:
    age = person.age_in(state.year)
    return age is None or age >= FamilyRules.of(state).majority


def require_keepable(state: State, ward: int, guardian: int, kind: Kind, until: int | None) -> None:
    child, keeper = require_living(state, ward, "ward"), require_living(state, guardian, "guardian")
    require(ward != guardian, "own_guardian", "No one is their own guardian. Choose someone else.", "guardian")
    message = f"{keeper.name} is not of age. Choose an adult as the guardian."
    require(of_age(state, keeper), "under_age", message, "guardian")
    message = f"{child.name} is of age, and can be a hostage but not a ward."
    require(kind == "hostage" or not of_age(state, child), "of_age", message, "ward")
    require(child.captor is None, "captive", f"{child.name} is a captive.", "ward")
    message = f"{child.name} is already a ward or a hostage. They must be sent home first."
    require(not keeping_of(state, ward), "already_kept", message, "ward")
    message = f"Give a year after {state.rules.words.year(state.year)}."
    require(until is None or until > state.year, "past_year", message, "until")


def _keep(scene: Scene, id: int, tie: "Wardship | OfferWardship") -> None:
    state = scene.state
    kept = scene.record(
        WardshipSet(Wardship(id, tie.ward, tie.guardian, tie.kind, "kept", state.year, tie.until, tie.terms))
    )
    for other in state[Wardship].where("ward", tie.ward):
        if other.status == "offered":
            end_wardship(scene, other, "lapsed", kept)


def _offer(state: State, ward: int, guardian: int) -> Wardship | None:
    return next(
        (w for w in state[Wardship].where("ward", ward) if (w.guardian, w.status) == (guardian, "offered")), None
    )


@action("offer_wardship", "player", label="Offer a ward or hostage")
class OfferWardship(Action):
    """Offer to send or to take a ward or a hostage. The other side accepts, or a moderator if it has no player.

    A ward must be under age, and a hostage can be of any age. The guardian or the family can send a ward home, but only
    the guardian can release a hostage. If the guardian dies, a ward goes home, and a hostage stays with the head of the
    guardian's house.

    The arrangement ends if the ward or hostage dies or is taken captive. To punish a broken pledge, a moderator takes
    them captive.
    """

    AFFECTS = ("offer",)
    LIMITS = (WAITING_OFFERS, yearly(200, "offers of wardship", "offer_wardship"))
    EASIEST_BY_DEFAULT = ("until",)
    PHRASE = "Offer that {ward} goes to {guardian} as a {kind}[ until {until:year}]"

    ward: CharacterId
    """The ward or hostage who is sent."""
    guardian: CharacterId
    """Who keeps them."""
    kind: Kind = "ward"
    """A ward goes home on coming of age, and can be called home sooner. A hostage stays until released."""
    until: Year | None = None
    """The year in which they go home in any case."""
    terms: Line | None = None
    """Everyone can read this."""

    def _awaits(self, state: State, actor: Actor) -> int | None:
        return next((id for id in (self.ward, self.guardian) if not speaks_for(state, actor, family(id))), None)

    def check(self, state: State, actor: Actor) -> None:
        require_voice(state, actor, "ward", family(self.ward), family(self.guardian))
        require_keepable(state, self.ward, self.guardian, self.kind, self.until)
        waiting = self._awaits(state, actor) and _offer(state, self.ward, self.guardian)
        require(not waiting, "already_asked", "That offer is waiting. Answer it, or withdraw it.", "ward")

    def decide(self, scene: Scene) -> None:
        state, id = scene.state, scene.state[Wardship].next_id
        if awaits := self._awaits(state, self.acting(scene.actor)):
            terms = (self.until, self.terms, awaits)
            scene.record(WardshipSet(Wardship(id, self.ward, self.guardian, self.kind, "offered", state.year, *terms)))
        else:
            _keep(scene, id, self)


class OnOfferedWardship(Action):
    FIELD: ClassVar[str] = "ward"

    ward: CharacterId
    guardian: CharacterId

    def find_offer(self, state: State) -> Wardship:
        if offer := _offer(state, self.ward, self.guardian):
            return offer
        raise Refused("no_offer", "There is no such offer. It may have been answered or withdrawn.", "ward")


@action("accept_wardship", "player", label="Accept a ward or hostage")
class AcceptWardship(OnOfferedWardship, Accepts):
    """Accept an offer to send or to take a ward or a hostage."""

    PHRASE = "Agree that {ward} goes to {guardian}[, on the terms of {wardship}]"

    wardship: Annotated[int, Ref("wardship")] | None = None
    """The offer that you read. If another has replaced it, nothing is accepted."""

    @property
    def offer_read(self) -> int | None:
        return self.wardship

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        offer = self.find_offer(state)
        require_keepable(state, offer.ward, offer.guardian, offer.kind, offer.until)

    def decide(self, scene: Scene) -> None:
        offer = self.find_offer(scene.state)
        _keep(scene, offer.id, offer)


@action("decline_wardship", "player", label="Decline or withdraw an offer of a ward")
class DeclineWardship(OnOfferedWardship, Declines):
    """Decline the offer of a ward or a hostage, or withdraw your own."""

    PHRASE = "Decline or withdraw the offer that {ward} goes to {guardian}"


@action("send_home", "player", label="Send a ward or hostage home")
class SendHome(Action):
    """Release a ward or a hostage in your keeping, or call a ward of your own family home."""

    AFFECTS = ("right",)
    PHRASE = "Send {ward} home"

    ward: CharacterId

    def keeping(self, state: State) -> Wardship:
        if tie := keeping_of(state, self.ward):
            return tie
        raise Refused("not_kept", f"{state[Character][self.ward].name} is neither a ward nor a hostage.", "ward")

    def check(self, state: State, actor: Actor) -> None:
        tie = self.keeping(state)
        require_voice(state, actor, "ward", family(tie.ward), family(tie.guardian))
        if tie.kind == "hostage" and not speaks_for(state, actor, family(tie.guardian)):
            raise Forbidden("not_yours", f"Only {state[Character][tie.guardian].name} can release a hostage.", "ward")

    def decide(self, scene: Scene) -> None:
        tie = self.keeping(scene.state)
        released = speaks_for(scene.state, self.acting(scene.actor), family(tie.guardian))
        end_wardship(scene, tie, "released" if released else "recalled")
