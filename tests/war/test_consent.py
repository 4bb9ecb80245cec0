"""Offers in war, what a hand-over or a death does to them, and each player's limits."""

import pytest

from domain.dynasty.offers import waiting_offers
from domain.tourneys.hosting import HOSTED, MAX_ENTRIES
from domain.tourneys.tourneys import Tourney
from domain.war.calling import Call
from domain.war.declaring import WARS
from domain.war.raising import ARMIES
from domain.war.wars import War
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from tests.golden.corpus import lines_of
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MIDDLE, WEST, WHY, Marches, war_is_sound
from tests.support.game import Game, player, refused

DEE = player(4)


def hand_over(game, house, to=4):
    return game.act("hand_over_house", dynasty=game.house(house).id, player=to, **WHY)


def test_an_ally_joins_only_when_the_sides_leader_accepts():
    game = Marches().at_war()
    game.act("join_war", CY, war=1, character=game.finn, beside=game.edda)
    assert game.state[War][1].sides[1] == (game.edda,)
    for by in (ANN, CY):
        with refused("not_yours"):
            game.accept(by)
    game.accept(BO)
    assert game.state[War][1].sides[1] == (game.edda, game.finn)


def test_an_offer_to_join_lapses_once_its_maker_has_joined_the_other_side():
    game = Marches().at_war()
    for leader in (game.edda, game.wulf):
        game.act("join_war", CY, war=1, character=game.finn, beside=leader)
    game.accept(ANN)
    assert not waiting_offers(game.state)


def allies():
    """Edda's army 1 has no commander. Finn, her ally, leads army 2 beside it."""
    game = Marches().at_war()
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("raise_army", BO, territory=EAST, size=900)
    game.act("ride_with", BO, character=game.edda)
    game.act("raise_army", CY, territory=FAR, size=10)
    game.act("amend_army", army=2, place=EAST, **WHY)
    return game


def test_a_merge_waits_for_the_lord_who_will_pay_and_never_changes_the_commander():
    game = allies()
    assert game.told(game.act("join_armies", CY, army=2, into=1)) == [
        "Finn offers to merge Host of Far, with 10 warriors, into Host of East. Edda would pay 10 a year more in "
        "upkeep. Finn would ride with it. Its commander would stay the same. It waits for the answer of Edda."
    ]
    assert game.army(1).size == 900
    game.accept(BO)
    assert (game.army(1).size, game.army(1).commander, game.army(1).companions) == (910, None, (game.finn,))
    with refused("not_yours"):
        game.act("march_army", CY, army=1, to=FAR)


def test_an_army_cannot_be_made_larger_behind_an_offer_to_merge_it():
    game = allies()
    game.act("join_armies", CY, army=2, into=1)
    game.act("raise_army", CY, territory=FAR)
    game.act("amend_army", army=3, place=EAST, **WHY)
    game.act("join_armies", CY, army=3, into=2)
    assert not waiting_offers(game.state) and game.army(1).size == 900


def with_a_guest():
    game = Marches()
    game.act("raise_army", ANN, territory=WEST)
    game.act("ride_with", CY, character=game.finn, army=1)
    assert game.army(1).named == (game.wulf,)
    game.accept(ANN)
    return game


def test_a_lord_accepts_another_players_rider_and_can_send_them_away():
    game = with_a_guest()
    assert game.army(1).companions == (game.finn,)
    for by, rider in ((BO, game.finn), (CY, game.wulf)):
        with refused("not_yours"):
            game.act("ride_with", by, character=rider)
    game.act("ride_with", ANN, character=game.finn)
    with refused("not_yours"):
        game.act("give_command", ANN, army=1, commander=game.finn)


def test_a_guest_who_is_murdered_on_the_field_does_not_shake_the_army():
    game = with_a_guest().at_war()
    game.act("raise_army", BO, territory=EAST)
    game.act("amend_army", army=1, place=EAST, **WHY)
    plot = game.act("file_plot", BO, assassin=game.edda, target=game.finn, location="outdoors", reason="War")[0]
    game.act("review_plot", plot=plot.position, battle="the Battle of East", rank="king")
    game.act("approve_plot", plot=plot.position, dice={"assassination": 1, "escape": 1}, **WHY)
    assert not game[game.finn].alive and game.battle().terms.shaken == ((), ())


def test_nobody_rides_in_to_take_command_of_a_battle_that_waits():
    game = Marches().drawn_up()
    with refused("in_battle"):
        game.act("ride_with", ANN, character=game.son, army=1)


@pytest.mark.parametrize("house", ["Westing", "Farling"])
def test_a_hand_over_of_either_house_ends_another_players_command(house):
    game = with_a_guest()
    game.act("give_command", ANN, army=1, commander=game.finn)
    hand_over(game, house)
    assert game.army(1).named == (game.wulf,)


def test_a_hand_over_withdraws_an_agreement_to_fight():
    game = Marches().drawn_up()
    game.act("fight_battle", ANN, battle=1, side="attackers")
    hand_over(game, "Westing")
    assert not game.rolls(game.act("fight_battle", BO, battle=1, side="defenders"))


def test_a_hand_over_withdraws_an_entry_that_could_kill():
    game = Marches()
    for number, contest in enumerate(("sharp steel", "melee"), 1):
        game.act("announce_tourney", ANN, name=contest, host=game.wulf, contest=contest)
        game.act("enter_tourney", CY, tourney=number, characters=[game.finn])
    hand_over(game, "Farling")
    assert [held.entrants for held in game.state[Tourney]] == [(), (game.finn,)]


ENDINGS = {
    "declined": lambda game: game.act("make_peace", BO, war=1, character=game.edda, decline=True),
    "taken back": lambda game: game.act("make_peace", ANN, war=1, character=game.wulf, take_back=True),
    "its maker dies": lambda game: game.act("kill_character", character=game.wulf, **WHY),
    "its maker changes player": lambda game: hand_over(game, "Westing"),
    "its maker's player leaves": lambda game: game.act("release_player", player=1, **WHY),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_offer_of_peace_that_has_ended_cannot_be_accepted(ending):
    game = Marches().at_war()
    game.act("make_peace", ANN, war=1, character=game.wulf)
    assert waiting_offers(game.state) == [game.state[War][1]]
    ENDINGS[ending](game)
    with refused("no_offer"):
        game.act("make_peace", BO, war=1, character=game.edda, decline=True)
    game.act("make_peace", BO, war=1, character=game.edda)
    assert (game.state[War][1].raging, game.state[War][1].suing) == (True, 1)


def called():
    game = Marches().at_war()
    game.act("swear_fealty", dynasty=game.house("Farling").id, liege=game.house("Westing").id)
    game.act("call_vassals", ANN, war=1, liege=game.wulf)
    return game


def test_a_liege_can_withdraw_a_call_and_nobody_else_can():
    game = called()
    with refused("not_yours"):
        game.act("answer_call", BO, call=1, comes=False)
    told = game.told(game.act("answer_call", ANN, call=1, comes=False))
    assert told == ["Wulf no longer calls Finn to Wulf's War on Edda."] and not game.state[Call]


def test_a_call_lapses_with_its_lieges_player_and_passes_to_its_vassals_next():
    game = called()
    hand_over(game, "Westing")
    assert not game.state[Call]
    game = called()
    hand_over(game, "Farling")
    game.act("answer_call", DEE, call=1)
    assert game.army(1).lord == game.finn


def test_a_call_and_a_peace_that_the_last_release_left_waiting_can_be_accepted():
    game = Game.__new__(Game)
    game.head, game.lines = Head(), lines_of("left_waiting")
    for step in in_steps(map(read_entry, game.lines)):
        game.head.replay(step)
    call, strife = next(iter(game.state[Call])), game.state[War][1]
    for offer in (call, strife):
        reply = offer.accepting()
        game.act(reply.action, **reply.input)
    assert game.state[War][call.war].side_of(call.vassal) is not None and not game.state[War][1].raging


def test_another_players_heir_takes_up_a_defence_but_not_a_war_that_the_dead_began():
    game = Marches()
    heir = game.person("Heir", father=game.finn, age=5, dynasty="Other", player=4)
    game.act("declare_war", CY, character=game.finn, on=game.edda)
    game.act("declare_war", ANN, character=game.wulf, on=game.finn)
    game.act("kill_character", character=game.finn, **WHY)
    assert not game.state[War][1].raging and game.state[War][2].leaders == (game.wulf, heir)


def test_each_player_has_a_limit_of_armies_that_nobody_else_can_use_up():
    game = with_a_guest()
    game.act("give_command", ANN, army=1, commander=game.finn)
    for by, room in ((CY, ARMIES.most // 2 - 1), (ANN, ARMIES.most // 2)):
        for _ in range(room):
            game.act("split_army", by, army=1, size=1)
        with refused("limit"):
            game.act("split_army", by, army=1, size=1)
    with refused("limit"):
        game.act("raise_army", ANN, territory=MIDDLE)
    game.act("raise_army", BO, territory=EAST)
    war_is_sound(game.state)


def crowd(game, count, **details):
    first = len(game.state.tables["character"]) + 1
    game.act("import_roster", people=[{"ref": f"k{n}", "name": f"K{n}", "born": 1180} | details for n in range(count)])
    return list(range(first, first + count))


def test_each_player_has_a_limit_of_wars_which_their_enemies_do_not_use_up():
    game = Marches()
    *foes, last = crowd(game, WARS.most)
    for foe in (*foes, game.edda):
        game.act("declare_war", ANN, character=game.wulf, on=foe)
    with refused("limit"):
        game.act("declare_war", ANN, character=game.wulf, on=last)
    game.act("declare_war", CY, character=game.finn, on=game.wulf)


def test_each_player_has_limits_of_tourneys_and_of_entries():
    game = Marches()
    for number in range(HOSTED.most):
        game.act("announce_tourney", ANN, name=f"Lists {number}", host=game.wulf)
    with refused("limit"):
        game.act("announce_tourney", ANN, name="One more", host=game.wulf)
    game.act("announce_tourney", BO, name="One more", host=game.edda)
    game.act("enter_tourney", ANN, tourney=1, characters=crowd(game, MAX_ENTRIES, player=1))
    with refused("limit"):
        game.act("enter_tourney", ANN, tourney=1, characters=[game.wulf])
    game.act("enter_tourney", BO, tourney=1, characters=[game.edda])
