"""Whatever can be sealed can be opened. An order that broke its month would stall the whole campaign.

SEALINGS=40 pytest tests/orders/test_any_order.py searches at length.
"""

import os
from contextlib import suppress

import pytest

from domain.core.refusals import Refused
from domain.core.years import month_of
from domain.orders.phases import is_sealable
from domain.orders.records import Envelope, OrderResult
from domain.orders.sealing import SealOrder
from tests.support.battlefield import take_the_field, war_is_sound
from tests.support.fair_game import FairGame
from tests.support.sealed_war import WHY, SealedWar


class Sealer(FairGame):
    """Once it is `sealing`, it seals whatever it can."""

    sealing = False
    public_lines, audits = SealedWar.public_lines, SealedWar.audits

    def take(self, action, by):
        if self.sealing and is_sealable(type(action)):
            order = {"action": action.NAME, "input": action.input(), "repeat": self.random.random() < 0.2}
            action = SealOrder.parse(order)
        return super().take(action, by)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEALINGS", "2"))))
def test_random_orders_all_run_and_audit_through_corrections(seed):
    game = Sealer(seed, "crowns", sealed_orders=True)
    game.settle_the_steppe()
    take_the_field(game)
    for _ in range(3):
        game.sealing = False
        game.improvise(25, is_sealable)
        game.sealing = True
        game.improvise(50, is_sealable)
        game.act("next_month", from_year=game.state.year, from_month=month_of(game.state))
        with suppress(Refused):
            earlier = game.random.choice([past for past in game.state.history[-90:] if not past.secret])
            game.act("reverse_action", action=earlier.id, **WHY)
        war_is_sound(game.state)
    game.advance()
    assert all(each.id in game.state[OrderResult] or each.status == "withdrawn" for each in game.state[Envelope])
    assert len({each.terms.action for each in game.state[Envelope] if each.terms}) > 10 and game.audits()
