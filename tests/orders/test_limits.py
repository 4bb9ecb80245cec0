"""Sealing is no way round an action's own yearly limit."""

import pytest

from domain.core.limits import yearly
from domain.custom_fields.values import CellAction
from domain.realm.treasury import Transfer
from tests.support.game import refused
from tests.support.sealed_war import ANN, BO, EDDA, WHY, WULF, SealedWar

GIFT = {"payer": WULF, "payee": EDDA, "amount": 1}


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(Transfer, "LIMITS", (yearly(3, "payments", "transfer"),))
    monkeypatch.setattr(CellAction, "LIMITS", (yearly(2, "changes to fields", "set_field"),))
    return SealedWar()


def outcomes(game, orders):
    return sorted(game.result(order).outcome for order in orders)


def test_open_and_sealed_actions_share_the_limit_until_the_next_year(game):
    game.act("transfer", ANN, **GIFT)
    orders = [game.seal(ANN, "transfer", **GIFT) for _ in range(3)]
    game.next_month()
    assert outcomes(game, orders) == ["carried_out", "carried_out", "failed"]
    with refused("limit"):
        game.act("transfer", ANN, **GIFT)
    with refused("limit"):
        game.seal(ANN, "transfer", **GIFT)
    game.act("transfer", BO, payer=EDDA, payee=WULF, amount=1)
    game.advance()
    game.act("transfer", ANN, **GIFT)
    assert game.audits()


def test_a_correction_lets_no_order_past_the_limit(game):
    slip = game.act("grant_money", character=EDDA, amount=5, **WHY)
    orders = [game.seal(ANN, "transfer", **GIFT) for _ in range(4)]
    game.next_month()
    game.reverse(slip)
    assert outcomes(game, orders) == ["carried_out"] * 3 + ["failed"] and game.audits()


def test_secret_actions_do_not_decide_an_orders_fate(game):
    for name, seen_by in (("Motto", "everyone"), ("Hoard", "its_player")):
        game.act("define_field", name=name, seen_by=seen_by, set_by_players=True)
    hoard = game.state.last_ids["own_field"]
    order = game.seal(ANN, "set_field", field=hoard - 1, character=WULF, value="Onward")
    for value in ("Little", "Much"):
        game.act("set_field", ANN, field=hoard, character=WULF, value=value)
    game.next_month()
    assert game.result(order).outcome == "carried_out" and game.audits()
