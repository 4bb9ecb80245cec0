"""Sealing, changing, withdrawing and repeating orders, and what happens when they are opened."""

import pytest

from domain.core.actors import HOST, Actor
from domain.core.refusals import Invalid
from domain.orders.records import Envelope, OrderRun, SealedOrder, StandingOrder
from domain.realm.treasury import balance
from domain.war.armies import Army
from tests.support.fair_game import FairGame
from tests.support.game import MODERATOR, facts, refused
from tests.support.sealed_war import ANN, BO, CY, EAST, EDDA, FAR, FINN, MIDDLE, WEST, WHY, WULF, SealedWar, lay_out


def pay(game, by=ANN, payer=WULF, to=EDDA, amount=100, **more):
    return game.seal(by, "transfer", payer=payer, payee=to, amount=amount, **WHY, **more)


def test_an_order_does_nothing_until_the_month_begins():
    game = SealedWar()
    order = game.seal(ANN, "raise_army", territory=WEST, name="Night raiders")
    assert not game.state[Army] and b"Night raiders" not in b"".join(game.public_lines)
    game.next_month()
    assert game.army(1).name == "Night raiders" and game.result(order).outcome == "carried_out"
    game.next_month()
    assert len(game.state[Army]) == 1 and game.audits()


def test_in_a_game_without_months_orders_open_in_the_turn():
    game = SealedWar(game="steppe", geography=True, war=True)
    order = game.seal(ANN, "raise_army", territory=WEST)
    assert game.state[Envelope][order].due == (1201, 1)
    game.advance()
    assert game.army(1) and game.audits()


def test_it_is_off_until_a_moderator_switches_it_on():
    game = FairGame(1)
    with refused("game_off"):
        game.act("seal_order", ANN, action="roll", input={"expression": "d6"})
    game.act("set_rules", rules={"sealed_orders": True})
    game.act("seal_order", ANN, action="roll", input={"expression": "d6"})


def test_orders_that_wait_are_opened_even_if_the_module_is_switched_off():
    game = SealedWar()
    order = pay(game, repeat=True)
    game.act("set_rules", rules={"sealed_orders": False})
    game.next_month()
    game.next_month()
    assert game.result(order).outcome == "carried_out" and balance(game.state, EDDA) == 10_100 and game.audits()


def test_an_order_can_be_changed_and_withdrawn():
    game = SealedWar()
    first, other = pay(game), pay(game, to=FINN)
    second = pay(game, amount=7, replaces=first)
    game.act("withdraw_order", ANN, order=other)
    with refused("not_waiting"):
        game.act("withdraw_order", ANN, order=other)
    game.next_month()
    assert [each.status for each in game.state[Envelope]] == ["withdrawn", "withdrawn", "opened"]
    assert (balance(game.state, EDDA), balance(game.state, FINN)) == (10_007, 10_000)
    with refused("not_waiting"):
        pay(game, replaces=second)
    assert game.audits()


@pytest.mark.parametrize("other", [BO, MODERATOR, HOST])
def test_to_anyone_else_an_order_does_not_exist(other):
    game = SealedWar()
    order = pay(game)
    assert not game.state[SealedOrder][order].audience.admits(other)
    for behalf in ({}, {"on_behalf_of": 1}) if other.moderates else ({},):
        with refused("not_found"):
            game.act("withdraw_order", other, order=order, **behalf)
    with refused("not_found"):
        pay(game, other, EDDA, WULF, replaces=order)


def test_a_moderator_can_neither_reverse_nor_amend_an_order():
    game = SealedWar()
    sealed_by = game.state[Envelope][pay(game)].sealed_by
    with refused("final"):
        game.act("reverse_action", MODERATOR, action=sealed_by, **WHY)
    with refused("final"):
        game.act("amend_action", MODERATOR, action=sealed_by, changes={"repeat": True}, **WHY)


def test_a_moderator_who_enters_an_order_shares_it_and_has_only_the_players_rights():
    game = SealedWar().with_armies()
    own = game.seal(ANN, "march_army", army=1, to=FAR)
    entered = game.seal(MODERATOR, "march_army", army=1, to=MIDDLE, on_behalf_of=1)
    audience = game.state[SealedOrder][entered].audience
    assert audience.admits(ANN) and audience.admits(MODERATOR) and not audience.admits(Actor("moderator", 101))
    assert game.state[Envelope][own].status == "waiting", "a withdrawal would tell the moderator of the player's order"
    with refused("not_yours"):
        game.seal(MODERATOR, "march_army", army=2, to=MIDDLE, on_behalf_of=1)


def test_an_order_that_is_no_longer_allowed_fails_alone():
    game = SealedWar()
    dear, cheap = pay(game, amount=9_000), pay(game, BO, EDDA, FINN)
    game.act("transfer", ANN, payer=WULF, payee=FINN, amount=5_000, **WHY)
    game.next_month()
    assert game.result(dear).outcome == "failed" and "5,000" in game.result(dear).why
    assert game.result(cheap).outcome == "carried_out" and game.audits()


def test_sealing_refuses_what_the_action_would_refuse_today():
    game = SealedWar()
    with refused("not_yours"):
        game.seal(ANN, "raise_army", territory=EAST)
    with pytest.raises(Invalid) as invalid:
        game.seal(ANN, "raise_army", territory=WEST, size=-1)
    assert [problem.where for problem in invalid.value.problems] == ["size"]
    with refused("no_luck"):
        game.seal(ANN, "roll", expression="d6", luck="Fortune")


@pytest.mark.parametrize("name", ["file_plot", "roll_blind", "seal_order", "grant_money", "dispute_roll", "no_such"])
def test_secret_actions_and_rulings_cannot_be_sealed(name):
    with refused("invalid_input"):
        SealedWar().seal(MODERATOR, name)


def test_the_house_rule_binds_players_and_not_moderators():
    game = SealedWar()
    for by, behalf in ((ANN, {}), (MODERATOR, {"on_behalf_of": 1})):
        with refused("only_sealed"):
            game.act("raise_army", by, territory=WEST, **behalf)
    game.act("raise_army", MODERATOR, territory=WEST)
    for name in ("file_plot", "marhc_army"):
        with refused("not_sealable"):
            game.act("set_rules", rules={"only_sealed": [name]})
    game.act("set_rules", rules={"only_sealed": []})
    game.act("raise_army", ANN, territory=MIDDLE)


def test_an_order_that_needs_consent_becomes_an_offer():
    game = SealedWar()
    game.seal(ANN, "cede", territory=MIDDLE, character=WULF, to=EDDA)
    game.next_month()
    assert game.state.tables["territory"][MIDDLE].holder == WULF
    game.act("accept_offer", BO, offer=1)
    assert game.state.tables["territory"][MIDDLE].holder == EDDA and game.audits()


def test_a_repeating_order_runs_each_month_until_it_is_withdrawn():
    game = SealedWar()
    order = pay(game, repeat=True)
    for _ in range(3):
        game.next_month()
    game.act("withdraw_order", ANN, order=order)
    game.next_month()
    assert balance(game.state, EDDA) == 10_300 and b"repeat" not in b"".join(game.public_lines) and game.audits()


def test_a_turn_that_comes_early_runs_a_repeating_order_in_each_month_that_it_plays():
    game = SealedWar()
    pay(game, repeat=True)
    assert [run.outcome for run in facts(game.advance(), OrderRun)] == ["carried_out"] * 12 and game.audits()


def test_after_a_hand_over_the_former_players_orders_fail_and_stop_repeating():
    game = SealedWar()
    order = pay(game, repeat=True)
    game.act("hand_over_house", dynasty=1, player=4, **WHY)
    game.next_month()
    assert "not your character" in game.result(order).why
    assert not facts(game.next_month(), OrderRun) and not game.state[StandingOrder]
    assert balance(game.state, EDDA) == 10_000 and game.audits()


def test_a_dead_lords_orders_fail():
    game = SealedWar()
    order = pay(game, CY, FINN, repeat=True)
    game.act("kill_character", character=FINN, **WHY)
    game.next_month()
    assert game.result(order).outcome == "failed" and not facts(game.next_month(), OrderRun) and game.audits()


def test_a_moderator_who_plays_seals_with_a_players_rights_where_those_are_enough():
    game = FairGame(1, "crowns", sealed_orders=True)
    lay_out(game.act, players=(100, 2, None))
    own, unplayed = ({"action": "raise_army", "input": {"territory": land}} for land in (WEST, FAR))
    game.act("seal_order", MODERATOR, **own)
    game.act("seal_order", MODERATOR, **unplayed)
    with refused("no_repeat"):
        game.act("seal_order", MODERATOR, **unplayed, repeat=True)
    game.act("hand_over_house", dynasty=1, player=4, **WHY)
    game.act("next_month", from_year=1200, from_month=1)
    assert [army.place for army in game.state[Army]] == [FAR]


@pytest.mark.parametrize(("replaced", "outcome"), [(False, "carried_out"), (True, "failed")])
def test_a_sealed_acceptance_holds_only_for_the_offer_that_was_read(replaced, outcome):
    game, couple = SealedWar(), {"suitor": WULF, "to": EDDA}
    game.act("propose_marriage", ANN, **couple, childrens_dynasty=2)
    order = game.seal(BO, "accept_marriage", **couple)
    if replaced:
        game.act("decline_marriage", ANN, **couple)
        game.act("propose_marriage", ANN, **couple, childrens_dynasty=1)
    game.next_month()
    assert game.result(order).outcome == outcome and game.audits()
