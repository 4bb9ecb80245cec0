"""Actions that need another player's consent. Such an action is held as an offer, and carried out once all agree.

It waits only if the actor does not play everyone whose consent it needs. `accept_offer` checks its rules again before
carrying it out. In logs of engines 1 and 2 it is carried out at once.

An offer that needs a record of its own extends `Offer` in `offers.py`, as `Proposal` in `marriage.py` does. Shared
code shows every offer as a notice with buttons, lists it in `offers`, and counts it towards its maker's limit.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, ClassVar, Literal

from domain.core.actions import Action, Way, action, action_of
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Ref
from domain.core.orders import Order
from domain.core.records import RECORDS, Key, Records, record
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import ONLY, RULEBOOK, State
from domain.dynasty.control import Party, player_for, require_authority, require_living, speaks_for
from domain.dynasty.offers import WAITING_OFFERS, Accepts, Declines, Offer, OfferEnding, Reply
from domain.dynasty.people import Character, Dynasty

Particulars = dict[str, int]


# An offer that is refused for one of these reasons waits, because money, goods and room can come later.
SHORTAGES = ("insufficient_funds", "insufficient_goods", "no_room")


class NeedsConsent(Action):
    """A subclass writes `check` as usual, and `carry_out` in place of `decide`. If it rolls, so does accepting."""

    AFFECTS: ClassVar[tuple[Way, ...]] = ("offer",)

    def maker(self, state: State, actor: Actor) -> Party:
        """The character or house for whom the actor makes the offer."""
        raise NotImplementedError

    def consents(self, state: State, actor: Actor) -> Iterable[Party]:
        """Everyone else who must agree. Those whom the actor speaks for have agreed already."""
        raise NotImplementedError

    def particulars(self, state: State) -> Particulars:
        """The terms that are not in the input, such as a liege's share. The offer lapses if they change.

        Give a record's id under the name of its kind, so that a change to that record is noticed at once.
        Give `deadly` as 1 if accepting can cost a life, so that a button asks again first.
        """
        return {}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        """All that accepting would mean, in whole sentences that suit any reader."""
        raise NotImplementedError

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        """Does the action once everyone has agreed. `actor` is whoever first asked for it."""
        raise NotImplementedError

    def awaited(self, state: State, actor: Actor) -> tuple[Party, ...]:
        """The parties who have yet to agree.

        Players are asked before the moderators, who answer for those whom nobody plays.
        """
        if state.engine < 3 or actor.moderates:
            return ()
        others = (party for party in dict.fromkeys(self.consents(state, actor)) if not speaks_for(state, actor, party))
        return tuple(sorted(others, key=lambda party: player_for(state, party) is None))

    def held(self, state: State, actor: Actor) -> "HeldAction":
        assert actor.member
        input = self.model_dump(mode="json", exclude={"on_behalf_of", "post"})
        asking = (self.maker(state, actor), self.awaited(state, actor), self.particulars(state))
        return HeldAction(state[HeldAction].next_id, self.NAME, input, actor.member, *asking)

    def admit(self, state: State, actor: Actor) -> None:
        super().admit(state, actor)
        if self.awaited(state, actor := self.acting(actor)):
            new = self.held(state, actor)
            again = any((old.action, old.input) == (new.action, new.input) for old in state[HeldAction])
            require(not again, "already_asked", "That offer is already waiting for an answer.")
            WAITING_OFFERS.require_room(state, actor)

    def decide(self, scene: Scene) -> None:
        if self.awaited(scene.state, actor := self.acting(scene.actor)):
            scene.record(OfferMade(self.held(scene.state, actor)))
        else:
            self.carry_out(scene, actor)


@contextmanager
def _despite_a_shortage() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if refusal.code not in SHORTAGES:
            raise


@record("offer")
class HeldAction(Offer, frozen=True):
    ONLY_ASKS: ClassVar[bool] = True

    action: str
    input: dict[str, Any]
    member: int
    made_by: Party
    parties: tuple[Party, ...]
    particulars: Particulars
    agreed: tuple[Party, ...] = ()

    @property
    def actor(self) -> Actor:
        return Actor("player", self.member)

    @property
    def held(self) -> NeedsConsent:
        held = action_of(Order(self.action, self.input, self.actor))
        assert isinstance(held, NeedsConsent)
        return held

    @property
    def grave(self) -> bool:
        return bool(self.particulars.get("deadly"))

    @property
    def unanswered(self) -> list[Party]:
        return [party for party in self.parties if party not in self.agreed]

    @property
    def maker(self) -> Party:
        return self.made_by

    @property
    def asked(self) -> Party:
        return self.unanswered[0]

    @property
    def pledged(self) -> tuple[Party, ...]:
        return (self.made_by, *self.agreed)

    def in_words(self, records: Records | None = None) -> Telling:
        return self.held.in_words(self.made_by, self.particulars)

    def accepting(self) -> Reply:
        return Reply(AcceptOffer.NAME, {"offer": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply(DeclineOffer.NAME, {"offer": self.id})

    def closed(self, how: OfferEnding) -> Fact:
        return OfferEnded(self, how)

    def require_possible(self, state: State) -> None:
        """Refuses unless the member who made the offer could still take the action, on the same terms."""
        self.held.require_allowed(state, self.actor)
        self._require_same_terms(state)

    def _require_same_terms(self, state: State) -> None:
        held = self.held
        now = (held.maker(state, self.actor), set(held.awaited(state, self.actor)), held.particulars(state))
        message = "Things have changed since that offer was made, so it must be made again."
        require(now == (self.made_by, set(self.parties), self.particulars), "new_terms", message)

    def still_holds(self, state: State) -> bool:
        if not any(key in state.journal for key in self._rests_on(state)):
            return True
        try:
            with _despite_a_shortage():
                self.held.require_allowed(state, self.actor)
            self._require_same_terms(state)
        except Refused:
            return False
        return True

    def _rests_on(self, state: State) -> Iterable[Key]:
        """The records that this offer depends on. It is checked again only when one of them changes.

        Checking every offer after every action would let one player's offers slow everyone.
        """
        yield RULEBOOK, ONLY
        yield from ((kind, id) for kind, id in self.particulars.items() if kind in RECORDS)
        for named in (*self.held.named, *(party.mention for party in (self.made_by, *self.parties))):
            yield named.kind, named.id
            person = state[Character].get(named.id) if named.kind == Character.KIND else None
            if person and person.dynasty:
                yield Dynasty.KIND, person.dynasty


@fact("offer_made")
class OfferMade(Fact, frozen=True):
    offer: HeldAction

    def apply(self, state: State) -> None:
        state[HeldAction].put(self.offer)

    def tell(self) -> Telling:
        return (*self.offer.in_words(), " It waits for the answer of ", self.offer.asked.mention, ".")


@fact("offer_agreed")
class OfferAgreed(Fact, frozen=True):
    """Some of those who were asked have accepted, and others have yet to answer."""

    id: int
    parties: tuple[Party, ...]

    def apply(self, state: State) -> None:
        state[HeldAction].edit(self.id, agreed=state[HeldAction][self.id].agreed + self.parties)

    def tell(self) -> Telling:
        return (self.parties[0].mention, " agreed to an offer, which now waits for another's answer.")


@fact("offer_ended")
class OfferEnded(Fact, frozen=True):
    offer: HeldAction
    how: OfferEnding | Literal["accepted"]

    def apply(self, state: State) -> None:
        state[HeldAction].remove(self.offer.id)

    def tell(self) -> Telling:
        maker, asked = self.offer.maker.mention, self.offer.asked.mention
        if self.how == "accepted":
            return (asked, " accepted the offer of ", maker, ".")
        ending = "has lapsed" if self.how == "lapsed" else f"was {self.how}"
        return ("This offer to ", asked, f" {ending}: ", *self.offer.in_words())


class OnHeldAction(Action):
    FIELD: ClassVar[str] = "offer"

    offer: Annotated[int, Ref("offer")]
    """The offer's number, from your notices or the list of offers."""

    def find_offer(self, state: State) -> HeldAction:
        return state[HeldAction][self.offer]


@action("accept_offer", "player", label="Accept an offer")
class AcceptOffer(OnHeldAction, Accepts):
    """Accept an offer, such as a grant of land or an adoption. It is carried out once everyone who was asked has.

    Nobody is asked if you play both sides, and the moderators answer for characters whom nobody plays. The maker can
    withdraw an offer until it is accepted. It lapses if one of its people dies, if its maker changes player, or if it
    can no longer be carried out on the same terms. An offer never holds up the game: time moves on, and it still waits.
    """

    ASKS_FIRST = True
    PHRASE = "Accept {offer}"

    def rolls(self, state: State) -> bool:
        offer = state[HeldAction].get(self.offer)
        return offer is not None and offer.held.rolls(state)

    def question(self, state: State) -> str | None:
        return self.find_offer(state).held.question(state)

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        offer = self.find_offer(state)
        if offer.asked.matter != "house":
            require_living(state, offer.asked.id, "offer")
        if offer.asked.matter == "estate" and not actor.moderates:
            require_authority(state, actor, offer.asked.id, "offer")
        try:
            offer.require_possible(state)
        except Refused as refusal:
            lapsed = "" if refusal.code in SHORTAGES else "That offer can no longer be carried out. "
            raise Refused(refusal.code, f"{lapsed}{refusal}", "offer") from None

    def decide(self, scene: Scene) -> None:
        state, offer = scene.state, self.find_offer(scene.state)
        # One acceptance covers the parties of one player, or those whom nobody plays. That holds for a moderator too.
        answered = tuple(p for p in offer.unanswered if player_for(state, p) == player_for(state, offer.asked))
        if len(answered) < len(offer.unanswered):
            scene.record(OfferAgreed(offer.id, answered))
        else:
            scene.record(OfferEnded(offer, "accepted"))
            offer.held.carry_out(scene, offer.actor)


@action("decline_offer", "player", label="Decline or withdraw an offer")
class DeclineOffer(OnHeldAction, Declines):
    """Decline an offer, or withdraw your own."""

    PHRASE = "Decline or withdraw {offer}"
