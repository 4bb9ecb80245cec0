"""A sealed march is opened a leg at a time, and loses no day by that."""

import pytest

from domain.orders.records import Envelope, OrderOpened, StandingOrder
from domain.war.marching import ArmyMoved
from tests.support.game import MODERATOR, facts, refused
from tests.support.sealed_war import ANN, BO, EAST, EDDA, FAR, MIDDLE, WEST, WHY, WULF, SealedWar


def test_only_the_months_leg_is_opened():
    game = SealedWar().with_armies()
    game.seal(ANN, "march_army", army=1, to=FAR)
    (leg,) = facts(game.next_month(), OrderOpened)
    assert leg.terms.input["to"] == EAST and (game.army(1).place, game.army(1).path) == (MIDDLE, (EAST,))


def test_marches_to_different_goals_look_alike_while_they_share_a_road():
    def seen(goal):
        game = SealedWar().with_armies()
        game.seal(ANN, "march_army", army=1, to=goal)
        return [(event.fact, len(event.sealed)) for event in game.next_month()]

    assert seen(EAST) == seen(FAR)


@pytest.mark.parametrize("early_turn", [False, True])
def test_secrecy_costs_no_day(early_turn):
    sealed, open = SealedWar().with_armies(), SealedWar().with_armies()
    sealed.seal(ANN, "march_army", army=1, to=FAR)
    open.act("march_army", MODERATOR, army=1, to=FAR)
    for _ in range(1 if early_turn else 5):
        moves = [facts(game.advance() if early_turn else game.next_month(), ArmyMoved) for game in (sealed, open)]
        assert [(m.place, m.progress) for m in moves[0]] == [(m.place, m.progress) for m in moves[1]]
    sealed.next_month()
    assert sealed.army(1).place == FAR and not sealed.state[StandingOrder] and sealed.audits()


def test_a_new_march_replaces_the_old_one():
    game = SealedWar().with_armies()
    first = game.seal(ANN, "march_army", army=1, to=FAR)
    game.seal(ANN, "march_army", army=1, to=MIDDLE)
    for _ in range(3):
        game.next_month()
    assert game.state[Envelope][first].status == "withdrawn" and game.army(1).place == MIDDLE


def test_an_army_can_be_told_to_stop_at_the_end_of_its_leg():
    game = SealedWar().with_armies()
    game.seal(ANN, "march_army", army=1, to=FAR)
    game.next_month()
    order = game.seal(ANN, "march_army", army=1, to=EAST)
    for _ in range(3):
        game.next_month()
    assert game.result(order).outcome == "already_so" and (game.army(1).place, game.army(1).path) == (EAST, ())


def test_a_march_does_not_repeat():
    with refused("no_repeat"):
        SealedWar().with_armies().seal(ANN, "march_army", army=1, to=FAR, repeat=True)


def test_a_march_ends_when_its_army_is_moved_or_sent_home():
    game = SealedWar().with_armies()
    game.seal(ANN, "march_army", army=1, to=FAR)
    game.seal(BO, "march_army", army=2, to=WEST)
    game.next_month()
    game.act("amend_army", army=1, place=WEST, **WHY)
    game.act("dismiss_army", BO, army=2)
    assert not facts(game.next_month(), OrderOpened) and not game.state[StandingOrder] and game.audits()


def test_an_order_for_an_army_that_is_gone_says_so():
    game = SealedWar().with_armies()
    order = game.seal(ANN, "march_army", army=1, to=FAR)
    game.act("dismiss_army", ANN, army=1)
    game.advance()
    assert game.result(order).why == "The army that it names no longer exists." and game.audits()


def test_a_beaten_army_does_not_march_back_and_a_victor_goes_on():
    ends = set()
    for seed in range(8):
        game = SealedWar(seed).with_armies()
        game.act("declare_war", ANN, character=WULF, on=EDDA)
        game.seal(ANN, "march_army", army=1, to=FAR)
        for _ in range(3):
            game.next_month()
        won = game.state.tables["battle"][1].winner == 0
        assert (game.army(1).place, game.army(1).path) == ((EAST, (FAR,)) if won else (MIDDLE, ()))
        ends.add(won)
        if len(ends) == 2:
            return
    raise AssertionError("no seed gave both ends")


def test_an_army_that_passes_through_a_land_is_told_of():
    game = SealedWar().with_armies()
    game.seal(ANN, "march_army", army=1, to=FAR)
    entered, further = facts(game.next_month(), ArmyMoved)
    assert " entered " in entered.tell() and further.tell() is None


def test_no_place_is_named_before_the_army_gets_there_if_each_route_takes_a_month():
    game = SealedWar().with_armies()
    game.act("dismiss_army", BO, army=2)
    game.act("declare_war", ANN, character=WULF, on=EDDA)
    for territory in (WEST, MIDDLE, EAST):
        game.act("set_route", territory=territory, to=territory + 1, days=30)
    game.seal(ANN, "march_army", army=1, to=FAR)
    for place in (MIDDLE, EAST, FAR):
        (leg,) = facts(game.next_month(), OrderOpened)
        assert (leg.terms.input["to"], game.army(1).place, game.army(1).path) == (place, place, ())
    assert not game.state.tables["siege"] and game.audits()
