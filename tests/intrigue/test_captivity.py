from fractions import Fraction

import pytest

from domain.dynasty.people import Character
from domain.intrigue.captivity import Captive
from domain.realm.treasury import balance
from tests.support.feud import CAUGHT, FAILS, approve, main, modifier, plot
from tests.support.game import Game, player, refused

CAPTIVE, CAPTOR, SON = 1, 2, 3


def imprisoned(game):
    main(game, "Ambaghai", 1, age=38, survival=3, dynasty="Tayichiud")
    main(game, "Xizong", 2)
    main(game, "Qadaan", 3, age=18, father=CAPTIVE, dynasty="Tayichiud")
    game.act("take_captive", captive=CAPTIVE, captor=CAPTOR, reason="Betrayed at a wedding")
    return game


@pytest.fixture
def game(game):
    return imprisoned(game)


def test_a_captive_cannot_act_and_a_regent_rules_until_release(game):
    game.act("assign_character", character=SON, player=1)
    with refused("captive"):
        plot(game, CAPTIVE, CAPTOR)
    assert game.house("Tayichiud").regent == SON
    with refused("not_yours"):
        game.act("release_captive", player(1), captive=CAPTIVE)
    game.act("release_captive", player(2), captive=CAPTIVE)
    assert (game[CAPTIVE].captor, game.house("Tayichiud").regent, len(game.state[Captive])) == (None, None, 0)


@pytest.mark.parametrize(("counts", "bribe", "twentieths"), [(True, 0, 4), (False, 0, 1), (False, 5, 6)])
def test_a_prison_break_is_one_in_twenty_with_survival_and_the_moderators_modifiers(counts, bribe, twentieths):
    game = imprisoned(Game(prison_survival=counts))
    odds = game.odds(
        "attempt_escape", lambda state, _: state[Character][CAPTIVE].captor, captive=CAPTIVE, modifiers=modifier(bribe)
    )
    assert odds[None] == Fraction(twentieths, 20)


def test_a_captive_gets_one_roll_a_year_and_adds_no_modifiers(game):
    with refused("role"):
        game.act("attempt_escape", player(1), captive=CAPTIVE, modifiers=modifier(19))
    game.act("attempt_escape", player(1), captive=CAPTIVE)
    with refused("once_a_year"):
        game.act("attempt_escape", player(1), captive=CAPTIVE)
    game.advance()
    game.act("attempt_escape", player(1), dice=[4], captive=CAPTIVE)
    assert game[CAPTIVE].captor is None


@pytest.mark.parametrize("payer", [CAPTIVE, SON])
def test_paying_the_ransom_as_demanded_frees_the_captive_at_once(game, payer):
    game.act("grant_money", character=payer, amount=500, reason="Herds")

    def pay(amount):
        game.act("pay_ransom", player(game[payer].player), captive=CAPTIVE, payer=payer, amount=amount)

    with refused("no_ransom"):
        pay(300)
    game.act("demand_ransom", player(2), captive=CAPTIVE, amount=501)
    with refused("wrong_amount"):
        pay(300)
    with refused("insufficient_funds"):
        pay(501)
    game.act("demand_ransom", player(2), captive=CAPTIVE, amount=300)
    pay(300)
    assert (game[CAPTIVE].captor, balance(game.state, payer), balance(game.state, CAPTOR)) == (None, 200, 300)


def test_an_execution_leads_to_succession(game):
    with refused("not_yours"):
        game.act("execute_captive", player(3), captive=CAPTIVE)
    with refused("not_captive"):
        game.act("execute_captive", player(2), captive=SON)
    game.act("execute_captive", player(2), captive=CAPTIVE)
    assert (game[CAPTIVE].cause_of_death, game.house("Tayichiud").head) == ("by execution", SON)
    assert not game.state[Captive]


def test_a_captive_can_die_of_old_age(game):
    elder = game.person("Elder", age=70)
    game.act("take_captive", captive=elder, captor=CAPTOR, reason="A hostage")
    game.outlive(elder)
    assert elder not in game.state[Captive]


@pytest.mark.parametrize(("action", "lives"), [("release_captive", True), ("execute_captive", False)])
def test_a_moderator_settles_the_fate_of_a_captives_captive(game, action, lives):
    game.act("take_captive", captive=CAPTOR, captor=SON, reason="Ambushed")
    with refused("captive"):
        game.act(action, player(2), captive=CAPTIVE)
    game.act(action, captive=CAPTIVE)
    assert (game[CAPTIVE].alive, game[CAPTIVE].captor) == (lives, None)


def test_whoever_is_caught_attacking_a_captive_is_held_by_the_captor(game):
    assassin = main(game, "Jamukha", 4)
    id = plot(game, assassin, CAPTIVE, guards=5)
    with refused("captive"):
        game.act("review_plot", plot=id, captor=CAPTIVE)
    approve(game, id, FAILS | CAUGHT)
    assert game[assassin].captor == CAPTOR


def test_a_captor_who_fails_to_kill_his_captive_is_nobodys_prisoner(game):
    approve(game, plot(game, CAPTOR, CAPTIVE, guards=5), FAILS | CAUGHT)
    assert (game[CAPTOR].captor, game[CAPTIVE].captor) == (None, CAPTOR)
