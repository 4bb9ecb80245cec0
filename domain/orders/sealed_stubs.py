"""Sealing and withdrawing, as the public can check them. Whose order it is, and what it says, are unknown."""

from domain.core.facts import Sealed
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub, bound
from domain.core.state import State
from domain.core.years import month_of, months_in_year
from domain.orders.locking import was_played
from domain.orders.records import (
    ChangeOfOrders,
    Envelope,
    OrderSealed,
    OrdersRenewed,
    OrderWithdrawn,
    StandingOrderEnded,
)
from domain.orders.standing import coming_dates

_PART = Sealed(UNKNOWN, Blank())


class OrdersStub(SealedActionStub):
    def decide(self, scene: Scene) -> None:
        state, renewing = scene.state, self._claims.first(OrdersRenewed)
        # Only the host seals for later months, before a turn that comes early.
        dates = coming_dates(state, months_in_year(state) - month_of(state) + 1 if renewing else 1)
        if renewing:
            scene.record(OrdersRenewed())
        for fact in (event.fact for event in self._claims.events):
            if isinstance(fact, OrderSealed):
                bound(fact.due in dates, "It seals an order for a month that is not the next.")
                bound(not was_played(state, fact.due), "It seals an order for a month whose orders have been seen.")
                scene.record(OrderSealed(state[Envelope].next_id, scene.position, fact.due), sealed=(_PART, _PART))
            elif isinstance(fact, OrderWithdrawn):
                envelope = state[Envelope].get(fact.id)
                bound(envelope and envelope.status == "waiting", f"It withdraws order {fact.id}, which is not waiting.")
                scene.record(fact, sealed=(_PART,))
            elif isinstance(fact, StandingOrderEnded):
                scene.record(fact, sealed=(_PART,))


def a_change_of_orders(state: State, claims: Claims) -> SealedActionStub | None:
    """No correction plays one again."""
    return OrdersStub.of(claims) if claims.first(ChangeOfOrders) and not claims.before else None
