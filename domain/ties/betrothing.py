"""Offering a betrothal, answering it, holding the wedding and breaking off."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Amount, Telling
from domain.core.fields import CharacterId, DynastyId, Line, Money, Ref
from domain.core.limits import yearly
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import NeedsConsent, Particulars
from domain.dynasty.control import Party, player_for, require_authority, require_living, require_voice, speaks_for
from domain.dynasty.kinship import LiveKin, barred_kin, too_close_to_wed
from domain.dynasty.marriage import AcceptMarriage, ProposeMarriage, check_match, house_to_offer, wed
from domain.dynasty.module import FamilyRules
from domain.dynasty.offers import WAITING_OFFERS, Accepts, Declines
from domain.dynasty.people import Character, who
from domain.realm.module import RealmRules
from domain.ties.betrothals import (
    Betrothal,
    BetrothalEnded,
    BetrothalOffered,
    Betrothed,
    WeddingCalledFor,
    betrothal_of,
)


def require_free_to_promise(
    state: State, couple: tuple[int, int], dynasty: int | None, fields: tuple[str, str]
) -> None:
    one, other = people = [require_living(state, id, field) for id, field in zip(couple, fields, strict=True)]
    for person, field in zip(people, fields, strict=True):
        message = f"{person.name}'s birth year must be set first. A moderator can set it."
        require(person.born is not None, "age_unknown", message, field)
        message = f"{person.name} is already betrothed. That betrothal must be broken off first."
        require(person.betrothed is None, "betrothed", message, field)
        message = f"{person.name} has taken the vows of {person.vow}. Only a moderator can release them."
        require(person.vow is None, "vowed", message, field)
        single = len(person.spouses) < FamilyRules.of(state).spouses_for(person.sex) and other.id not in one.spouses
        require(single, "already_married", f"{person.name} is already married.", field)
    nearest = FamilyRules.of(state).nearest_match
    message = f"No one is betrothed to {barred_kin(nearest)}."
    require(not too_close_to_wed(LiveKin(state), one, other, nearest), "close_kin", message, fields[1])
    message = "The children belong to the house of one of their parents. Choose one of those two."
    require(dynasty in (None, one.dynasty, other.dynasty), "foreign_house", message, "childrens_dynasty")


def dowry_goes_to(state: State, couple: tuple[int, int], payer: int) -> int:
    """The one of the couple who receives the dowry. That is the one who is not of the payer's family."""
    people, house = [state[Character][id] for id in couple], state[Character][payer].dynasty
    closest = [p for p in people if payer in (p.id, *p.parents)] or [p for p in people if house and p.dynasty == house]
    message = "A dowry is paid by one of the couple, a parent, or someone of the house of just one of them."
    require(len(closest) == 1, "not_family", message, "payer")
    return couple[1] if closest[0].id == couple[0] else couple[0]


def _offer(state: State, suitor: int, to: int) -> Betrothal | None:
    return next((b for b in state[Betrothal].where("to", to) if b.suitor == suitor and b.status == "offered"), None)


def promise(scene: Scene, betrothal: Betrothal) -> None:
    promised = scene.record(Betrothed(betrothal.id, betrothal.couple, betrothal.dowry))
    for offer in scene.state[Betrothal].where("status", "offered"):
        if set(offer.couple) & set(betrothal.couple):
            scene.record(BetrothalEnded(offer.id, offer.couple, "lapsed"), promised)


def family(id: int) -> Party:
    return Party(id, "family")


def voice_of(state: State, id: int) -> int | None:
    return player_for(state, family(id), state.engine)


def _require_payer(state: State, actor: Actor, payer: int, field: str) -> None:
    """Checks who pays the dowry. From engine 3, it may be another player's character, whose consent is then asked."""
    if state.engine < 3 or speaks_for(state, actor, Party(payer, "estate")):
        require_authority(state, actor, payer, field)


def _pledge_in_words(payer: int, dowry: int, couple: tuple[int, int]) -> Telling:
    match = (" if ", who(couple[0]), " marries ", who(couple[1]), ".")
    return (who(payer), " is asked to pay a dowry of ", Amount(dowry), *match, " What cannot be paid then is owed.")


@action("offer_betrothal", "player", label="Offer a betrothal")
class OfferBetrothal(NeedsConsent):
    """Promise one of your family in marriage, at any age. The other family's player accepts, or a moderator.

    The dowry's payer is one of the couple, a parent, or someone of the house of just one of them. If another player
    controls that purse, they are asked too. A payer who dies pays what they can before anyone inherits. The head of
    their house owes the rest only if the same player plays both. The debt ends when the one that it is owed to dies.

    If the payer is short at the wedding, the dowry comes from that player's other purses in the house. The rest is a
    debt, which is collected in each turn.

    A child whom nobody plays is spoken for by the player of a parent in the same house, or else by the moderators. A
    couple with no players marry by themselves once both are of age. A death or a vow ends the betrothal.
    """

    LIMITS = (WAITING_OFFERS, yearly(200, "offers of betrothal", "offer_betrothal"))
    SLASH_COMMAND = "betroth"
    PHRASE = (
        "Offer to betroth {suitor} to {to}[, with a dowry of {dowry:money}][ paid by {payer}]"
        "[, with their children in {childrens_dynasty}]"
    )

    suitor: CharacterId
    """The one of your family."""
    to: CharacterId
    """The one of the other family."""
    childrens_dynasty: DynastyId | None = None
    """By default the father's house, or the mother's if he has none."""
    dowry: Money | None = None
    """Paid at the wedding, to the one of the couple who is of the other family."""
    payer: CharacterId | None = None
    """Who pays the dowry, from either family."""
    terms: Line | None = None
    """Anything else that is agreed. Everyone can read this."""

    def _payee(self, state: State) -> int | None:
        return dowry_goes_to(state, (self.suitor, self.to), self.payer) if self.payer else None

    def check(self, state: State, actor: Actor) -> None:
        require_voice(state, actor, "suitor", family(self.suitor))
        require_free_to_promise(state, (self.suitor, self.to), self.childrens_dynasty, ("suitor", "to"))
        agreed = speaks_for(state, actor, family(self.to))
        waiting = _offer(state, self.suitor, self.to) and not agreed
        require(not waiting, "already_asked", "That offer is waiting. Withdraw it to change its terms.", "to")
        if self.payer:
            message = "This campaign plays without money. Leave the dowry empty."
            require(RealmRules.of(state).realm, "game_off", message, "dowry")
            payer = require_living(state, self.payer, "payer")
            message = f"A moderator must approve {payer.name} first."
            require(payer.approved or state.engine < 3, "unapproved", message, "payer")
            if self._payee(state) == self.to or agreed:
                _require_payer(state, actor, self.payer, "payer")
        require(bool(self.dowry) == bool(self.payer), "no_payer", "Give both a dowry and who pays it.", "payer")

    def maker(self, state: State, actor: Actor) -> Party:
        return family(self.suitor)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        """Asks the dowry's payer.

        A payer from the other family is asked later, when that family accepts, unless one player has both.
        """
        if self.payer and (speaks_for(state, actor, family(self.to)) or self._payee(state) == self.to):
            yield Party(self.payer, "estate")

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        return _pledge_in_words(self.payer or 0, self.dowry or 0, (self.suitor, self.to))

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        state = scene.state
        dynasty = house_to_offer(state, (self.suitor, self.to), self.childrens_dynasty)
        terms = (dynasty, self.terms, self.dowry or 0, self.payer, self._payee(state))
        betrothal = Betrothal(state[Betrothal].next_id, self.suitor, self.to, "offered", state.year, *terms)
        agreed = speaks_for(state, actor, family(self.to))
        scene.record(BetrothalOffered(betrothal, agreed))
        if agreed:
            promise(scene, betrothal)


class OnOfferedBetrothal(Action):
    FIELD: ClassVar[str] = "to"

    suitor: CharacterId
    """The one whose family made the offer."""
    to: CharacterId
    """The one whose family was asked."""

    def find_offer(self, state: State) -> Betrothal:
        if offer := _offer(state, self.suitor, self.to):
            return offer
        raise Refused("no_offer", "There is no such offer. It may have been answered or withdrawn.", "suitor")


@action("accept_betrothal", "player", label="Accept a betrothal")
class AcceptBetrothal(OnOfferedBetrothal, Accepts, NeedsConsent):
    """Accept a betrothal that was offered to one of your family, on its terms."""

    PHRASE = "Accept the betrothal of {suitor} to {to}[, on the terms of {betrothal}]"

    betrothal: Annotated[int, Ref("betrothal")] | None = None
    """The offer that you read. If another has replaced it, nothing is accepted."""

    @property
    def offer_read(self) -> int | None:
        return self.betrothal

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        offer = self.find_offer(state)
        require_free_to_promise(state, offer.couple, offer.childrens_dynasty, ("suitor", "to"))
        for payer in self.consents(state, actor):
            _require_payer(state, actor, payer.id, "to")

    def maker(self, state: State, actor: Actor) -> Party:
        return family(self.to)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        offer = self.find_offer(state)
        if offer.payer and offer.payee == offer.suitor:
            yield Party(offer.payer, "estate")

    def particulars(self, state: State) -> Particulars:
        offer = self.find_offer(state)
        return {Betrothal.KIND: offer.id, "payer": offer.payer or 0, "dowry": offer.dowry}

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        return _pledge_in_words(particulars["payer"], particulars["dowry"], (self.suitor, self.to))

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        promise(scene, self.find_offer(scene.state))


@action("decline_betrothal", "player", label="Decline or withdraw an offer of betrothal")
class DeclineBetrothal(OnOfferedBetrothal, Declines):
    """Decline the offer of a betrothal, or withdraw your own."""

    PHRASE = "Decline or withdraw the betrothal of {suitor} to {to}"


class Promised(Action):
    AFFECTS = ("right",)

    character: CharacterId
    """The one of the couple who is of your family."""

    def betrothal(self, state: State) -> Betrothal:
        if betrothal := betrothal_of(state, self.character):
            return betrothal
        raise Refused("not_betrothed", f"{state[Character][self.character].name} is not betrothed.", "character")

    def check(self, state: State, actor: Actor) -> None:
        require_voice(state, actor, "character", family(self.character))
        self.betrothal(state)


def require_weddable(state: State, betrothal: Betrothal) -> None:
    check_match(state, betrothal.couple, ("character", "character"))
    for person in (state[Character][id] for id in betrothal.couple):
        require(person.captor is None, "captive", f"{person.name} is a captive.", "character")


def hold_wedding(scene: Scene, betrothal: Betrothal) -> None:
    """Marries the couple. The house agreed for the children is used only if one of the couple still belongs to it."""
    houses = {scene.state[Character][id].dynasty for id in betrothal.couple}
    wed(scene, *betrothal.couple, betrothal.childrens_dynasty if betrothal.childrens_dynasty in houses else None)


@action("hold_wedding", "player", label="Hold a betrothed couple's wedding")
class HoldWedding(Promised):
    """Call for the wedding of a betrothed couple who are of age. It is held once each family with a player has."""

    PHRASE = "Hold the wedding of {character}"

    def _awaits_the_other(self, state: State) -> bool:
        betrothal = self.betrothal(state)
        other = betrothal.other(self.character)
        return voice_of(state, other) not in (None, voice_of(state, self.character)) and other not in betrothal.ready

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        require_weddable(state, self.betrothal(state))
        again = self.character in self.betrothal(state).ready and self._awaits_the_other(state)
        message = "You have agreed already. The wedding waits for the other family to agree too."
        require(not again, "already_asked", message, "character")

    def decide(self, scene: Scene) -> None:
        betrothal = self.betrothal(scene.state)
        if self._awaits_the_other(scene.state):
            scene.record(WeddingCalledFor(betrothal.id, self.character, betrothal.other(self.character)))
        else:
            hold_wedding(scene, betrothal)


@action("break_betrothal", "player", label="Break off a betrothal")
class BreakBetrothal(Promised):
    """Break off a betrothal. Either family may, and no dowry is paid."""

    PHRASE = "Break the betrothal of {character}"

    reason: Line | None = None
    """Everyone can read this."""

    def decide(self, scene: Scene) -> None:
        betrothal = self.betrothal(scene.state)
        couple = (self.character, betrothal.other(self.character))
        scene.record(BetrothalEnded(betrothal.id, couple, "broken", self.reason))


def the_betrothed_marry_no_other(state: State, action: Action, actor: Actor) -> None:
    """Refuses to marry someone who is betrothed to another.

    A moderator's ruling can still do so, and that ends the betrothal.
    """
    if isinstance(action, ProposeMarriage | AcceptMarriage) and "ties" not in state.rules.subjects_off:
        for id, field in ((action.suitor, "suitor"), (action.to, "to")):
            person = state[Character][id]
            message = f"{person.name} is betrothed to another. That must be broken off first."
            require(person.betrothed in (None, action.suitor, action.to), "betrothed", message, field)
