"""Offers: whatever waits for another player's yes or no. Every kind is answered, limited and lapsed from here."""

from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple

from domain.core.actions import Action, Way
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling
from domain.core.limits import Limit
from domain.core.records import RECORDS, Record, Records
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import Party, player_for, require_voice, speaks_for
from domain.dynasty.death import deaths_in
from domain.dynasty.players import PlayerReleased, changed_player, houses_that_changed_player

OfferEnding = Literal["declined", "withdrawn", "lapsed"]


class Reply(NamedTuple):
    """An action with its input, as a button sends it."""

    action: str
    input: dict[str, Any]


class Offer(Record, frozen=True):
    """The base of every kind of record that can wait for an answer."""

    # Accepting can cost a life, so a button asks again first.
    GRAVE: ClassVar[bool] = False
    # What the button that accepts it says.
    VERB: ClassVar[str] = "Accept"

    @property
    def grave(self) -> bool:
        return self.GRAVE

    @property
    def waiting(self) -> bool:
        """False for a record that stays after it is answered, such as a betrothal."""
        return True

    @property
    def maker(self) -> Party:
        raise NotImplementedError

    @property
    def asked(self) -> Party:
        raise NotImplementedError

    @property
    def pledged(self) -> tuple[Party, ...]:
        """Everyone who has agreed to the offer so far. It lapses if one of them changes player."""
        return (self.maker,)

    @property
    def needs_approval(self) -> bool:
        """Whether a moderator must allow the offer before it can be accepted."""
        return False

    def in_words(self, records: Records) -> Telling:
        """All that accepting would mean, in whole sentences that suit any reader."""
        raise NotImplementedError

    def accepting(self) -> Reply:
        raise NotImplementedError

    def declining(self, party: Party) -> Reply:
        """The action that declines the offer. If the maker takes it, the offer is withdrawn."""
        raise NotImplementedError

    def closed(self, how: OfferEnding) -> Fact:
        raise NotImplementedError

    def lapses_by(self, fact: Fact) -> bool:
        """Whether this is the fact that records its lapse."""
        return fact == self.closed("lapsed")

    def still_holds(self, state: State) -> bool:
        """Whether the offer is still valid.

        It is called after each action, for kinds of offer that have their own reasons to lapse.
        """
        return True


@cache
def offer_kinds() -> list[type[Offer]]:
    return [kind for kind in RECORDS.values() if issubclass(kind, Offer)]


def waiting_offers(state: State) -> list[Offer]:
    return [offer for kind in offer_kinds() for offer in state[kind].where("waiting", True)]


WAITING_OFFERS = Limit(
    100,
    "offers waiting for an answer",
    lambda state, member: sum(player_for(state, offer.maker) == member for offer in waiting_offers(state)),
    "Withdraw some of them first.",
)


def lapse_offers(scene: Scene) -> None:
    """Ends the offers that can no longer be accepted.

    A new player is not bound by what the former player offered. An offer to a character who changes player goes to the
    new player.
    """
    state = scene.state
    if state.engine < 3 or not (offers := waiting_offers(state)):
        return
    people, houses = changed_player(state), {dynasty.id for dynasty in houses_that_changed_player(state)}
    died, released = deaths_in(scene), {each.player for each in scene.recorded(PlayerReleased).values()}
    for offer in offers:
        dead = any(party.id in died for party in (*offer.pledged, offer.asked) if party.matter != "house")
        handed_over = any(party.id in (houses if party.matter == "house" else people) for party in offer.pledged)
        left = released and player_for(state, offer.maker) in released
        if dead or handed_over or left or not offer.still_holds(state):
            scene.record(offer.closed("lapsed"))


class AnswersOffer(Action):
    AFFECTS: ClassVar[tuple[Way, ...]] = ("offer",)
    # The field that a refusal points at.
    FIELD: ClassVar[str]

    def find_offer(self, state: State) -> Offer:
        """The waiting offer that the input names, or a refusal."""
        raise NotImplementedError


class Accepts(AnswersOffer):
    """The base of actions that accept an offer. A subclass checks again the rules of its own kind of offer."""

    @property
    def offer_read(self) -> int | None:
        """The id of the offer whose terms the actor saw, for actions that name an offer by its people and not by its
        id.
        """
        return None

    def check(self, state: State, actor: Actor) -> None:
        offer = self.find_offer(state)
        require_voice(state, actor, self.FIELD, offer.asked)
        require(self.offer_read in (None, offer.id), "new_terms", "The offer has changed. Read it again.", self.FIELD)

    def pinned(self, state: State) -> dict[str, Any]:
        offer = self.find_offer(state)
        return {offer.KIND: offer.id} if offer.KIND in type(self).model_fields else {}


class Declines(AnswersOffer):
    DONE = "That is done. The offer is no longer waiting."

    def check(self, state: State, actor: Actor) -> None:
        offer = self.find_offer(state)
        require_voice(state, actor, self.FIELD, offer.asked, *offer.pledged)

    def decide(self, scene: Scene) -> None:
        offer = self.find_offer(scene.state)
        declined = speaks_for(scene.state, self.acting(scene.actor), offer.asked)
        scene.record(offer.closed("declined" if declined else "withdrawn"))
