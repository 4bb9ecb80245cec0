"""Betrothals, wards and hostages begin by consent and end by themselves."""

import pytest

from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from tests.support.game import refused
from tests.support.kingdom import ANN, BO, CY, Kingdom
from tests.support.realm import purses

WHY = {"reason": "So it was played"}


def betrothed(dowry=500):
    game = Kingdom()
    couple = {"suitor": game.princess, "to": game.squire}
    game.act("offer_betrothal", ANN, **couple, dowry=dowry, payer=game.king, childrens_dynasty=game.vane)
    game.act("accept_betrothal", BO, **couple)
    return game


def wed(game):
    game.advance(), game.advance()
    game.act("hold_wedding", BO, character=game.squire)
    assert not game[game.squire].spouses
    game.act("hold_wedding", ANN, character=game.princess)


def statuses(game, kind):
    return [tie.status for tie in game.state[kind]]


def test_the_wedding_waits_for_majority_and_both_families_and_then_the_dowry_is_paid():
    game = betrothed()
    with refused("under_age"):
        game.act("hold_wedding", ANN, character=game.princess)
    wed(game)
    assert (game[game.squire].spouses, game[game.squire].betrothed) == ((game.princess,), None)
    assert (purses(game)[game.king], purses(game)[game.squire]) == (1_500, 500)


def test_what_cannot_be_paid_of_a_dowry_is_owed_and_outlives_its_payer():
    game = betrothed(dowry=2_600)
    wed(game)
    assert game.state[Betrothal][1].owed == 600
    game.kill(game.king)
    game.advance(), game.advance()
    assert (game.state[Betrothal][1].owed, purses(game)[game.squire], purses(game)[game.prince]) == (0, 2_600, 1_400)


def test_nobody_pledges_anothers_purse():
    game = Kingdom()
    couple = {"suitor": game.princess, "to": game.squire, "dowry": 5}
    with refused("not_family"):
        game.act("offer_betrothal", ANN, **couple, payer=game.baron)
    game.act("assign_character", character=game.duke, player=3)
    game.act("offer_betrothal", ANN, **couple, payer=game.duke)
    game.act("accept_betrothal", BO, suitor=game.princess, to=game.squire)
    assert game[game.princess].betrothed is None
    with refused("not_yours"):
        game.accept(BO)
    game.accept(CY)
    assert game[game.princess].betrothed == game.squire


def test_an_answer_from_a_stale_page_accepts_no_new_terms():
    game = Kingdom()
    couple = {"suitor": game.princess, "to": game.squire}
    game.act("offer_betrothal", ANN, **couple)
    game.act("decline_betrothal", ANN, **couple)
    game.act("offer_betrothal", ANN, **couple, dowry=900, payer=game.duke)
    with refused("new_terms"):
        game.act("accept_betrothal", BO, **couple, betrothal=1)


def test_the_betrothed_marry_no_other_until_it_is_broken_off():
    game = betrothed()
    game.advance()
    with refused("betrothed"):
        game.act("propose_marriage", CY, suitor=game.baron, to=game.princess)
    game.act("break_betrothal", BO, character=game.squire)
    game.act("propose_marriage", CY, suitor=game.baron, to=game.princess)
    assert game.squire not in purses(game)


@pytest.mark.parametrize("how", ["death", "vow", "other_marriage"])
def test_a_betrothal_ends_by_itself(how):
    game = betrothed()
    game.advance()
    {
        "death": lambda: game.kill(game.princess),
        "vow": lambda: game.act("take_vow", character=game.princess, order="the Veil"),
        "other_marriage": lambda: game.act("marry", character=game.baron, spouse=game.princess, **WHY),
    }[how]()
    assert (statuses(game, Betrothal), game[game.squire].betrothed) == ([how], None)


def test_only_a_couple_whom_nobody_plays_marries_in_the_turn():
    game = betrothed()
    boy, girl = game.person("Boy", age=13, dynasty="Ash"), game.person("Girl", "F", age=14, dynasty="Elm")
    game.act("offer_betrothal", suitor=boy, to=girl)
    game.advance()
    assert not game[boy].spouses
    game.advance()
    assert (game[boy].spouses, game[game.squire].spouses) == ((girl,), ())


def kept(kind, **terms):
    game = Kingdom()
    pair = {"ward": game.squire, "guardian": game.king}
    game.act("offer_wardship", ANN, **pair, kind=kind, **terms)
    with refused("not_yours"):
        game.act("accept_wardship", ANN, **pair)
    game.act("accept_wardship", BO, **pair)
    return game


def test_a_ward_goes_home_at_majority_and_a_hostage_in_the_agreed_year():
    ward, hostage = kept("ward"), kept("hostage", until=1203)
    for year, expected in ((1201, ["kept", "kept"]), (1202, ["majority", "kept"]), (1203, ["majority", "term"])):
        ward.advance(), hostage.advance()
        assert statuses(ward, Wardship) + statuses(hostage, Wardship) == expected, year


def test_a_hostage_can_act_but_cannot_be_called_home():
    game = kept("hostage")
    game.act("grant_money", character=game.squire, amount=5, **WHY)
    game.act("transfer", BO, payer=game.squire, payee=game.duke, amount=5)
    with refused("not_yours"):
        game.act("send_home", BO, ward=game.squire)
    game.act("send_home", ANN, ward=game.squire)
    assert statuses(game, Wardship) == ["released"]


def test_a_guardians_death_sends_a_ward_home_and_leaves_a_hostage_with_the_next_head():
    ward, hostage = kept("ward"), kept("hostage")
    ward.kill(ward.king), hostage.kill(hostage.king)
    assert statuses(ward, Wardship) == ["guardians_death"]
    assert [(w.guardian, w.status) for w in hostage.state[Wardship]][1:] == [(hostage.prince, "kept")]


def test_a_hostage_who_is_taken_captive_is_a_hostage_no_more():
    game = kept("hostage")
    game.act("take_captive", captive=game.squire, captor=game.baron, **WHY)
    assert statuses(game, Wardship) == ["capture"]
