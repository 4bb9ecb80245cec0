"""A promise of marriage, at any age, and what becomes of it."""

from typing import Literal

from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.records import Records, record
from domain.core.state import State
from domain.dynasty.control import Party
from domain.dynasty.marriage import children_in_words
from domain.dynasty.offers import Offer, OfferEnding, Reply
from domain.dynasty.people import Character, who
from domain.realm.treasury import Payment, purse_of

Ending = Literal["declined", "withdrawn", "lapsed", "wedding", "broken", "death", "vow", "other_marriage"]
Status = Literal["offered", "promised"] | Ending


@record("betrothal")
class Betrothal(Offer, frozen=True):
    suitor: int
    to: int
    status: Status
    # The year of the offer, and then of the promise.
    began: int
    childrens_dynasty: int | None = None
    terms: str | None = None
    dowry: int = 0
    payer: int | None = None
    # The one of the couple who is paid.
    payee: int | None = None
    # Those of the couple whose side has called for the wedding.
    ready: tuple[int, ...] = ()
    ended: int | None = None
    # What is still to be paid of the dowry, after the wedding.
    owed: int = 0

    @property
    def couple(self) -> tuple[int, int]:
        return self.suitor, self.to

    @property
    def identity(self) -> tuple[int, int]:
        return self.couple

    def other(self, partner: int) -> int:
        return self.to if partner == self.suitor else self.suitor

    @property
    def waiting(self) -> bool:
        return self.status == "offered"

    @property
    def maker(self) -> Party:
        return Party(self.suitor, "family")

    @property
    def asked(self) -> Party:
        return Party(self.to, "family")

    @property
    def pledged(self) -> tuple[Party, ...]:
        return (self.maker, Party(self.payer, "estate")) if self.payer and self.payee == self.to else (self.maker,)

    def agreed_in_words(self, records: Records) -> Telling:
        told = children_in_words(records, self.couple, self.childrens_dynasty)
        if self.payer and self.payee:
            dowry = (" a dowry of ", Amount(self.dowry), " at the wedding.")
            told += (" ", who(self.payer), " pays ", who(self.payee), *dowry)
        return (*told, f" Terms: {self.terms}") if self.terms else told

    def in_words(self, records: Records) -> Telling:
        return (who(self.suitor), " is offered in betrothal to ", who(self.to), ".", *self.agreed_in_words(records))

    def accepting(self) -> Reply:
        return Reply("accept_betrothal", {"suitor": self.suitor, "to": self.to, "betrothal": self.id})

    def declining(self, party: Party) -> Reply:
        return Reply("decline_betrothal", {"suitor": self.suitor, "to": self.to})

    def closed(self, how: OfferEnding) -> Fact:
        return BetrothalEnded(self.id, self.couple, how)

    def lapses_by(self, fact: Fact) -> bool:
        """The fact may name either of the couple first."""
        return isinstance(fact, BetrothalEnded) and (fact.id, fact.how) == (self.id, "lapsed")

    def still_holds(self, state: State) -> bool:
        return self.childrens_dynasty in (None, *(state[Character][id].dynasty for id in self.couple))


def betrothal_of(state: State, id: int) -> Betrothal | None:
    own = state[Betrothal].where("suitor", id) + state[Betrothal].where("to", id)
    return next((betrothal for betrothal in own if betrothal.status == "promised"), None)


@fact("betrothal_offered")
class BetrothalOffered(Fact, frozen=True):
    betrothal: Betrothal
    # One action gave both sides' consent, so the offer needs no line in the chronicle.
    agreed: bool = False

    def apply(self, state: State) -> None:
        state[Betrothal].put(self.betrothal)

    def tell(self) -> Telling | None:
        told = ("A betrothal of ", who(self.betrothal.suitor), " to ", who(self.betrothal.to), " was offered.")
        return None if self.agreed else told


@fact("betrothed")
class Betrothed(Fact, frozen=True):
    id: int
    couple: tuple[int, int]
    dowry: int = 0

    def apply(self, state: State) -> None:
        state[Betrothal].edit(self.id, status="promised", began=state.year)
        for one, other in (self.couple, self.couple[::-1]):
            state[Character].edit(one, betrothed=other, betrothed_house=state[Betrothal][self.id].childrens_dynasty)

    def tell(self) -> Telling:
        dowry = (", with a dowry of ", Amount(self.dowry)) if self.dowry else ()
        return (who(self.couple[0]), " was betrothed to ", who(self.couple[1]), *dowry, ".")


@fact("wedding_called_for")
class WeddingCalledFor(Fact, frozen=True):
    id: int
    by: int
    other: int

    def apply(self, state: State) -> None:
        state[Betrothal].edit(self.id, ready=(*state[Betrothal][self.id].ready, self.by))

    def tell(self) -> Telling:
        return (who(self.by), " is ready to marry ", who(self.other), ".")


@fact("wedding_call_lapsed")
class WeddingCallLapsed(Fact, frozen=True):
    id: int

    def apply(self, state: State) -> None:
        state[Betrothal].edit(self.id, ready=())


@fact("betrothal_ended")
class BetrothalEnded(Fact, frozen=True):
    id: int
    # The one who ended it comes first.
    couple: tuple[int, int]
    how: Ending
    reason: str | None = None

    def apply(self, state: State) -> None:
        betrothal = state[Betrothal][self.id]
        for id in self.couple if betrothal.status == "promised" else ():
            state[Character].edit(id, betrothed=None, betrothed_house=None)
        owed = betrothal.dowry if self.how == "wedding" else 0
        state[Betrothal].edit(self.id, status=self.how, ended=state.year, owed=owed)

    def tell(self) -> Telling | None:
        one, other = map(who, self.couple)
        told: dict[Ending, Telling] = {
            "declined": ("The offer to betroth ", one, " to ", other, " was declined"),
            "withdrawn": ("The offer to betroth ", one, " to ", other, " was withdrawn"),
            "broken": ("The family of ", one, " broke off the betrothal to ", other),
            "death": ("The betrothal of ", other, " ended with the death of ", one),
            "vow": ("The betrothal of ", other, " ended with the vows of ", one),
            "other_marriage": ("The betrothal of ", other, " ended when ", one, " married another"),
        }
        return (*told[self.how], f": {self.reason}" if self.reason else ".") if self.how in told else None


@fact("dowry_paid")
class DowryPaid(Payment, frozen=True):
    betrothal: int
    owed: int = 0

    def apply(self, state: State) -> None:
        Payment.apply(self, state)
        state[Betrothal].edit(self.betrothal, owed=self.owed)

    def tell(self) -> Telling:
        rest = (", and still owes ", Amount(self.owed)) if self.owed else ()
        payer, payee = purse_of(self.payer or 0), purse_of(self.payee or 0)
        return (payer, " paid ", Amount(self.amount), " in dowry to ", payee, *rest, ".")


@fact("dowry_lapsed")
class DowryLapsed(Fact, frozen=True):
    betrothal: int
    payee: int
    owed: int
    forgiven: bool = False

    def apply(self, state: State) -> None:
        state[Betrothal].edit(self.betrothal, owed=0)

    def tell(self) -> Telling:
        ending = " was forgiven." if self.forgiven else " will never be paid."
        return ("The ", Amount(self.owed), " of dowry that was owed to ", who(self.payee), ending)
