"""What is known of a sealed order: to everyone, to its author alone, and once it has been opened.

All but an order's result is lasting. No correction unseals, drops or changes an order, and a month that is played
again runs the same ones.
"""

from typing import Any, Literal

from msgspec import Struct

from domain.core.action_labels import label_of
from domain.core.actions import Action, action_of
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Mention, Prose, Telling, fact
from domain.core.orders import Order
from domain.core.records import Record, SecretRecord, record
from domain.core.state import State
from domain.core.years import Date


class Terms(Struct, frozen=True):
    """An action as it will be taken."""

    action: str
    input: dict[str, Any]
    # With the rights that apply to it.
    actor: Actor

    @property
    def author(self) -> int | None:
        """The member whose order it is. With None, it is the host's own."""
        return self.input.get("on_behalf_of") or self.actor.member

    @property
    def asked(self) -> Action:
        return action_of(Order(self.action, self.input, self.actor))


@record("envelope", listed_as="envelopes", lasting=True)
class Envelope(Record, frozen=True):
    """The public side of a sealed order. Its id is the order's number."""

    # The action that sealed it, and the event whose first sealed part is the order.
    sealed_by: int
    event: int
    due: Date
    status: Literal["waiting", "withdrawn", "opened"] = "waiting"
    # Once it is opened: the action that first did that, and what the order says.
    opened_by: int | None = None
    terms: Terms | None = None
    # The ids of what it made, by kind. It makes them with the same ids if its month is reversed and played again.
    made: dict[str, tuple[int, ...]] = {}

    @property
    def title(self) -> str:
        return f"order {self.id}"

    @property
    def still_open(self) -> bool:
        return self.status == "waiting"

    @property
    def opened_in(self) -> Date | None:
        return self.due if self.terms else None

    @property
    def owner(self) -> int | None:
        return self.terms.author if self.terms else None


@record("sealed_order", lasting=True, watched=("withdrawn",))
class SealedOrder(SecretRecord, frozen=True):
    """It has its envelope's id."""

    due: Date
    terms: Terms
    # The standing order that it is one month of.
    standing: int | None = None
    withdrawn: bool = False

    @property
    def title(self) -> str:
        return f"order {self.id}"

    @property
    def owner(self) -> int | None:
        return self.terms.author

    @property
    def on_list(self) -> tuple[int | None, Date] | None:
        return None if self.withdrawn else (self.terms.author, self.due)


@record("standing_order", lasting=True)
class StandingOrder(SecretRecord, frozen=True):
    """An order that repeats, or one with a secret goal. It has the id of its first month's order."""

    # The whole order, with its goal.
    terms: Terms
    # The order that was sealed for it last.
    latest: int

    @property
    def owner(self) -> int | None:
        return self.terms.author


@record("order_result")
class OrderResult(Record, frozen=True):
    """It has its order's id."""

    # The month or the turn that ran it.
    action: int
    year: int
    # The name of the action that was ordered.
    name: str
    author: int | None
    outcome: Literal["carried_out", "already_so", "failed"]
    why: str = ""

    @property
    def owner(self) -> int | None:
        return self.author

    @property
    def counted_as(self) -> tuple[int | None, str, int] | None:
        return (self.author, self.name, self.year) if self.outcome == "carried_out" else None


class ChangeOfOrders(Fact, frozen=True):
    """The public side of sealing or withdrawing."""

    LASTING = True

    def apply(self, state: State) -> None:
        state.amend(state.current.id, lasting=True)


@fact("order_sealed")
class OrderSealed(ChangeOfOrders, frozen=True):
    """Its first part is an `OrderGiven`, which will be opened. Its second is an `OrderFiled`, which never is."""

    id: int
    event: int
    due: Date

    def apply(self, state: State) -> None:
        super().apply(state)
        state[Envelope].put(Envelope(self.id, state.current.id, self.event, self.due))


@fact("order_given")
class OrderGiven(Fact, frozen=True):
    id: int
    terms: Terms


@fact("order_filed")
class OrderFiled(Fact, frozen=True):
    LASTING = True

    order: SealedOrder
    standing: StandingOrder | None = None
    # The month in which it will be opened, in words.
    when: Prose = ""

    def apply(self, state: State) -> None:
        state[SealedOrder].put(self.order)
        if self.standing:
            state[StandingOrder].put(self.standing)

    def tell(self) -> Telling:
        label = label_of(self.order.terms.action)
        return (f"Order {self.order.id} ({label}) is sealed. It will be opened when {self.when} begins.",)


@fact("order_withdrawn")
class OrderWithdrawn(ChangeOfOrders, frozen=True):
    """Its one part is an `OrderEnded`."""

    id: int

    def apply(self, state: State) -> None:
        super().apply(state)
        state[Envelope].edit(self.id, status="withdrawn")


@fact("standing_order_ended")
class StandingOrderEnded(ChangeOfOrders, frozen=True):
    """No order of it was waiting, so there is none to withdraw. Its one part is an `OrderEnded`."""


@fact("orders_renewed")
class OrdersRenewed(ChangeOfOrders, frozen=True):
    """The host is sealing the standing orders for the coming month, if there are any."""


@fact("order_ended")
class OrderEnded(Fact, frozen=True):
    LASTING = True

    order: int | None
    standing: int | None = None

    def apply(self, state: State) -> None:
        if self.order:
            state[SealedOrder].edit(self.order, withdrawn=True)
        if self.standing:
            state[StandingOrder].remove(self.standing)

    def tell(self) -> Telling:
        if self.order:
            return ("Sealed ", Mention(Envelope.KIND, self.order), " is withdrawn.")
        return ("The standing order that began with ", Mention(Envelope.KIND, self.standing or 0), " has ended.")


@fact("order_opened")
class OrderOpened(Fact, frozen=True):
    """It follows the unsealing of the order's part. `due` is the month that has just begun."""

    id: int
    due: Date
    terms: Terms

    def apply(self, state: State) -> None:
        state[Envelope].edit(self.id, status="opened", due=self.due, opened_by=state.current.id, terms=self.terms)


@fact("order_run")
class OrderRun(Fact, frozen=True):
    """The events up to the next of these, or to `OrdersDone`, are what the order did."""

    id: int
    name: str
    author: int | None
    outcome: Literal["carried_out", "already_so", "failed"]
    why: Prose = ""

    def apply(self, state: State) -> None:
        result = OrderResult(self.id, state.current.id, state.year, self.name, self.author, self.outcome, self.why)
        state[OrderResult].put(result)

    def tell(self) -> Telling:
        ending = {"carried_out": "was opened.", "already_so": "changed nothing:", "failed": "failed:"}[self.outcome]
        author = Mention("member", self.author) if self.author else "the moderators"
        order = ("Sealed ", Mention(Envelope.KIND, self.id), " from ", author)
        return (*order, f" ({label_of(self.name)}) {ending} {self.why}".rstrip())


@fact("order_made")
class OrderMade(Fact, frozen=True):
    id: int
    made: dict[str, tuple[int, ...]]

    def apply(self, state: State) -> None:
        state[Envelope].edit(self.id, made=self.made)


@fact("orders_done")
class OrdersDone(Fact, frozen=True):
    count: int

    def tell(self) -> Telling:
        return (
            "That was the only sealed order." if self.count == 1 else f"Those were all {self.count:,} sealed orders.",
        )


def waiting_envelopes(state: State) -> list[Envelope]:
    return state[Envelope].where("status", "waiting")


def times_carried_out(state: State, member: int, name: str) -> int:
    return len(state[OrderResult].where("counted_as", (member, name, state.year)))


def audience_of(terms: Terms) -> Audience:
    """A moderator who entered an order has read it. The host's own orders are for the moderators."""
    return Audience.only(terms.author, terms.actor.member) if terms.author else Audience()
