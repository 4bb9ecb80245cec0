"""The module of sealed orders."""

from dataclasses import dataclass
from typing import Annotated

from domain.core.rules import YEARS, Module, Rules, rule, switch

GROUP = "Sealed orders"


@dataclass(frozen=True, kw_only=True)
class OrderRules(Rules):
    sealed_orders: Annotated[
        bool, switch("Players can seal orders, which stay secret until they are all opened as time moves on.")
    ] = False
    only_sealed: Annotated[
        tuple[str, ...],
        rule(GROUP, "The actions that players can give only as sealed orders, such as raise_army and march_army."),
    ] = ()
    begin_when_ready: Annotated[
        bool,
        rule(
            GROUP, "The next month or turn begins as soon as every player is ready. The next deadline is then skipped."
        ),
    ] = False


ORDERS = Module("sealed_orders", "Sealed orders", OrderRules, needs=(YEARS,))
