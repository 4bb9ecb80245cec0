"""One member never speaks for both sides, and a levy never fights its own holder."""

import pytest

from domain.war.armies import ready_in
from domain.war.sieges import Siege
from domain.war.wars import War, hostile
from tests.support.battlefield import ANN, ATTACKERS_WIN, BO, CY, EAST, FAR, MIDDLE, WEST, WHY, Marches, war_is_sound
from tests.support.game import player, refused


def sides(game):
    war_is_sound(game.state)
    return game.state[War][1].sides


def test_a_player_cannot_declare_war_on_their_own_character_or_join_the_enemy():
    game = Marches().at_war()
    second = game.person("Second", dynasty="Other", player=1)
    with refused("both_sides"):
        game.act("declare_war", ANN, character=game.wulf, on=second)
    with refused("both_sides"):
        game.act("join_war", ANN, war=1, character=second, beside=game.edda)
    with refused("both_sides"):
        game.act("join_war", war=1, character=second, beside=game.edda)


def test_a_vassal_whose_player_is_the_enemy_is_not_called():
    game = Marches().at_war()
    second = game.person("Second", dynasty="Other", player=1)
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=EAST, vassal=second, may_command=True)
    with refused("no_vassals"):
        game.act("call_vassals", BO, war=1, liege=game.edda, vassals=[second])


def test_a_call_lapses_when_the_vassals_player_takes_the_other_side():
    game = Marches().at_war()
    game.act("swear_fealty", dynasty=game.house("Farling").id, liege=game.house("Westing").id)
    game.act("call_vassals", ANN, war=1, liege=game.wulf)
    game.act("join_war", war=1, character=game.person("Second", dynasty="Other", player=3), beside=game.edda)
    with refused("not_found"):
        game.act("answer_call", CY, call=1)


def test_a_head_does_not_take_another_players_cousin_to_war():
    game = Marches().at_war()
    cousin, own = (game.person(name, dynasty="Easting", player=n) for name, n in (("Cousin", 1), ("Own", 2)))
    assert hostile(game.state, own, game.wulf) and not hostile(game.state, cousin, game.wulf)


def test_a_player_cannot_ride_with_the_enemy_or_with_both_sides():
    game = Marches().at_war()
    game.act("raise_army", ANN, territory=WEST)
    game.act("raise_army", BO, territory=EAST)
    with refused("enemy"):
        game.act("ride_with", ANN, character=game.person("Spy", dynasty="Other", player=1), army=2)
    game.act("ride_with", character=game.finn, army=1)
    with refused("both_sides"):
        game.act("ride_with", CY, character=game.person("Second", dynasty="Other", player=3), army=2)


def test_a_player_whose_riders_find_themselves_on_both_sides_leaves_both():
    game = Marches()
    for army, (land, rider) in enumerate(
        ((WEST, game.finn), (EAST, game.person("Second", dynasty="Other", player=3))), 1
    ):
        game.act("raise_army", territory=land)
        game.act("give_command", army=army, commander=rider)
    game.at_war()
    assert (game.army(1).named, game.army(2).named) == ((game.wulf,), (game.edda,))


def test_an_heir_whose_player_is_the_enemy_does_not_take_up_the_war():
    game = Marches().at_war()
    game.person("Cousin", dynasty="Easting", mother=game.edda, age=5, player=1)
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("kill_character", character=game.edda, **WHY)
    assert sides(game) == ((game.wulf,), (game.finn,))


def test_an_ally_who_is_handed_to_the_enemys_player_leaves_the_war():
    game = Marches().at_war()
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    told = game.told(game.act("hand_over_house", dynasty=game.house("Farling").id, player=1, **WHY))
    assert "Finn left Wulf's War on Edda, because no player may be on both sides." in told
    assert sides(game) == ((game.wulf,), (game.edda,))


def test_a_war_ends_when_one_player_is_handed_both_leaders():
    game = Marches()
    game.act("declare_war", ANN, character=game.wulf, on=game.finn)
    game.act("hand_over_house", dynasty=game.house("Farling").id, player=1, **WHY)
    assert not game.state[War][1].raging


def test_the_enemy_does_not_become_regent_of_a_lord_who_named_them_in_peace():
    game = Marches()
    game.act("nominate_regent", dynasty=game.house("Easting").id, regent=game.wulf)
    game.at_war().act("take_captive", captive=game.edda, captor=game.wulf, **WHY)
    assert game.house("Easting").regent is None and game.state[War][1].raging
    with refused("not_yours"):
        game.act("raise_army", ANN, territory=EAST)


def with_a_vassal():
    """Finn holds Middle of Wulf, who has kept its command."""
    game = Marches()
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=MIDDLE, vassal=game.finn)
    return game


@pytest.mark.parametrize("through_another", [False, True])
def test_a_liege_cannot_raise_the_levy_of_a_vassal_whom_they_fight(through_another):
    game = with_a_vassal()
    game.act(
        "declare_war",
        character=game.person("Second", dynasty="Other", player=1) if through_another else game.wulf,
        on=game.finn,
    )
    with refused("own_holder"):
        game.act("raise_army", ANN, territory=MIDDLE)


def test_a_levy_that_was_raised_in_peace_goes_home_when_the_liege_turns_on_its_holder():
    game = with_a_vassal()
    game.act("raise_army", ANN, territory=MIDDLE)
    game.act("declare_war", ANN, character=game.wulf, on=game.finn)
    assert (game.army(1), ready_in(game.state, MIDDLE)) == (None, 1_000) and not game.state[Siege]


def test_warriors_whose_home_was_conquered_do_not_fight_its_new_holder():
    game = Marches().at_war()
    game.act("raise_army", ANN, territory=WEST)
    game.act("conquer", territory=WEST, conqueror=game.edda, **WHY)
    assert (game.army(1), ready_in(game.state, WEST)) == (None, 1_000) and not game.state[Siege]


def test_an_heir_of_another_player_and_house_is_not_left_an_army_to_pay():
    game = Marches()
    heir = game.person("Heir", father=game.finn, age=5, dynasty="Other", player=4)
    game.act("raise_army", CY, territory=FAR)
    game.act("kill_character", character=game.finn, **WHY)
    game.act("raise_army", player(4), territory=FAR)
    assert (game.army(1), game.army(2).lord) == (None, heir)


def lent_to_finn():
    """Finn holds Middle of Wulf, and has raised its levy as army 1."""
    game = Marches()
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=MIDDLE, vassal=game.finn, may_command=True, may_grant=True)
    game.act("raise_army", CY, territory=MIDDLE)
    return game


@pytest.mark.parametrize("action", ["revoke_grant", "renounce_grant", "change_terms", "cede"])
def test_warriors_go_home_when_the_command_of_their_land_ends(action):
    game = lent_to_finn()
    whom = {"character": game.finn, "to": game.edda} if action == "cede" else {"vassal": game.finn}
    game.act(action, territory=MIDDLE, **whom)
    assert (game.army(1), ready_in(game.state, MIDDLE)) == (None, 1_000)


def test_warriors_who_were_merged_into_an_allys_army_serve_until_their_raiser_loses_the_command():
    game = lent_to_finn()
    game.act("declare_war", BO, character=game.edda, on=game.person("Stranger"))
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("raise_army", BO, territory=EAST)
    game.act("amend_army", army=1, place=EAST, **WHY)
    game.act("join_armies", army=1, into=2)
    game.act("split_army", BO, army=2, size=1_000)
    assert [game.army(id).troops for id in (2, 3)] == [{EAST: 500, MIDDLE: 500}] * 2
    game.act("revoke_grant", ANN, territory=MIDDLE, vassal=game.finn)
    assert [game.army(id).troops for id in (2, 3)] == [{EAST: 500}] * 2


def test_a_revocation_does_not_dissolve_an_army_until_its_waiting_battle_is_fought():
    game = lent_to_finn()
    game.act("declare_war", BO, character=game.edda, on=game.finn)
    game.act("raise_army", BO, territory=EAST)
    game.act("amend_army", army=1, place=EAST, **WHY)
    game.act("revoke_grant", ANN, territory=MIDDLE, vassal=game.finn)
    assert game.battle().status == "waiting" and game.army(1).size == 1_000
    game.act("fight_battle", battle=1, dice=ATTACKERS_WIN)
    assert game.battle().winner == 0 and game.army(1) is None
    war_is_sound(game.state)
