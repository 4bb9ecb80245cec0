"""Corrections run the same opened orders again, and taking time back lets nobody change theirs."""

import pytest

from domain.core.dice import Rolled
from domain.core.rewinding import ActionDropped
from domain.disputes.filing import Dispute
from domain.orders.records import Envelope, OrderRun
from domain.realm.treasury import balance
from domain.war.armies import Army
from tests.support.game import MODERATOR, facts, refused
from tests.support.sealed_war import ANN, BO, CY, EAST, EDDA, FAR, FINN, MIDDLE, WEST, WHY, WULF, SealedWar


def what_happened(game, events):
    return facts(events, OrderRun), [roll.dice for roll in facts(events, Rolled)], list(game.state[Army])


def with_orders(game):
    game.seal(ANN, "march_army", army=1, to=FAR)
    game.seal(BO, "roll", expression="d1000", repeat=True)
    game.seal(CY, "raise_army", territory=FAR)
    return game


def test_a_correction_runs_the_opened_orders_again_and_leaves_the_sealed_ones_sealed():
    game = SealedWar()
    grant = game.act("grant_money", character=WULF, amount=5_000, **WHY)
    dear = game.seal(ANN, "transfer", payer=WULF, payee=EDDA, amount=12_000, **WHY)
    game.next_month()
    waiting = game.seal(BO, "raise_army", territory=EAST)
    assert game.result(dear).outcome == "carried_out"
    assert not facts(game.reverse(grant), ActionDropped)
    assert game.result(dear).outcome == "failed" and balance(game.state, EDDA) == 10_000
    assert game.state[Envelope][waiting].status == "waiting"
    game.next_month()
    assert game.result(waiting).outcome == "carried_out" and game.audits()


@pytest.mark.parametrize("whole_year", [False, True])
def test_time_that_is_taken_back_runs_the_same_orders_on_the_same_dice(whole_year):
    game = with_orders(SealedWar().with_armies())
    move_on = game.advance if whole_year else game.next_month
    month = move_on()
    first = what_happened(game, month)
    game.reverse(month)
    assert len(game.state[Army]) == 2
    with refused("orders_locked"):
        game.seal(BO, "march_army", army=2, to=WEST)
    with refused("not_waiting"):
        game.act("withdraw_order", CY, order=3)
    game.act("withdraw_order", BO, order=2)  # it stops repeating, but those that were opened stand
    assert what_happened(game, move_on()) == first
    game.seal(BO, "march_army", army=2, to=WEST)
    assert game.audits()


def test_a_month_that_had_no_orders_takes_none_after_it_was_seen():
    game = SealedWar()
    game.reverse(game.next_month())
    with refused("orders_locked"):
        game.seal(ANN, "raise_army", territory=WEST)


def test_nobody_can_spoil_their_own_order_before_it_runs_again():
    game = SealedWar()
    game.seal(ANN, "raise_army", territory=MIDDLE)
    month = game.next_month()
    game.act("cede", ANN, territory=MIDDLE, character=WULF, to=EDDA)
    (fallen,) = facts(game.reverse(month), ActionDropped)
    assert "is named in sealed order 1" in fallen.why
    with refused("orders_locked"):
        game.act("cede", ANN, territory=MIDDLE, character=WULF, to=EDDA)
    game.act("cede", ANN, territory=WEST, character=WULF, to=FINN)
    assert game.audits()


def test_later_orders_still_find_the_army_that_a_reversed_month_raised():
    game = SealedWar()
    game.seal(ANN, "raise_army", territory=WEST)
    first = game.next_month()
    game.seal(ANN, "march_army", army=1, to=MIDDLE)
    game.next_month()
    waiting = game.seal(ANN, "split_army", army=1, size=10)
    game.reverse(first)
    for _ in range(3):
        game.next_month()
    assert game.army(1).place == MIDDLE and game.result(waiting).outcome == "carried_out" and game.audits()


def test_overruling_an_orders_roll_undoes_that_order_alone():
    game = with_orders(SealedWar().with_armies())
    _, roll = facts(game.next_month(), Rolled)
    game.act("dispute_roll", ANN, roll=roll.id, **WHY)
    game.act("overrule_roll", MODERATOR, dispute=max(game.state[Dispute].rows), outcome="It is 1", **WHY)
    assert [game.result(id).outcome for id in (1, 2, 3)] == ["carried_out", "failed", "carried_out"]
    assert game.audits()


def test_an_order_is_barred_by_other_subjects_when_it_is_sealed_opened_and_replayed():
    game = SealedWar()
    game.act("import_roster", people=[{"ref": "Odo", "name": "Odo", "sex": "M", "born": 1175, "player": 1}])
    grant = game.act("grant_money", character=WULF, amount=1, **WHY)
    order = game.seal(ANN, "propose_marriage", suitor=4, to=EDDA)
    game.act("take_vow", ANN, character=4, order="the Grey Brothers")
    with refused("vowed"):
        game.seal(ANN, "propose_marriage", suitor=4, to=EDDA)
    game.next_month()
    first = game.result(order)
    game.reverse(grant)
    assert game.result(order) == first and first.outcome == "failed" and game.audits()
