"""Two players who only pretend to fight cannot rob, bind or stall a third."""

import pytest

from domain.realm.tenure import lords_of
from domain.war.sieges import Siege, TerritoryLooted, sieges_of
from domain.war.wars import War, hostile
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MIDDLE, MONTHS, WEST, WHY, Marches, war_is_sound
from tests.support.game import facts

STORM = {"besiegers": 20, "garrison": 1}
ONE_BREACH = {"besiegers": 14, "garrison": 10}


def camp(game, home, place, size=None):
    game.act("raise_army", territory=home, size=size)
    game.act("amend_army", army=game.state.last_ids["army"], place=place, **WHY)


def test_land_that_is_ceded_to_a_players_second_house_stays_in_the_war():
    game = Marches().at_war()
    game.act("cede", BO, territory=EAST, character=game.edda, to=game.person("Second", dynasty="Other", player=2))
    camp(game, WEST, EAST)
    assert game.state[Siege][EAST].war == 1


def test_an_outsider_who_inherits_no_land_takes_up_no_war():
    game = Marches()
    game.act("declare_war", BO, character=game.edda, on=game.wulf)
    game.act("abdicate", ANN, character=game.wulf)
    game.act("designate_heir", ANN, character=game.wulf, heir=game.finn)
    game.accept(CY)
    game.act("kill_character", character=game.wulf, **WHY)
    assert game.state[War][1].raging and game.state[War][1].sides == ((game.edda,), (game.son,))


def test_an_outsider_who_inherits_land_takes_up_its_defence():
    game = Marches().at_war()
    heir = game.person("Heir", mother=game.edda, age=5, dynasty="Other", player=4)
    game.act("kill_character", character=game.edda, **WHY)
    assert game.state[War][1].sides == ((game.wulf,), (heir,))


def months(game, count, dice=()):
    return [event for _ in range(count) for event in game.next_month(dice)]


def shielded():
    """Edda's friend Finn has besieged East for a month when Wulf arrives with as many."""
    game = Marches().with_rules(months=MONTHS).at_war()
    game.act("grant_money", character=game.finn, amount=10_000, **WHY)
    game.act("declare_war", CY, character=game.finn, on=game.edda)
    camp(game, FAR, EAST)
    game.next_month()
    camp(game, WEST, EAST)
    return game


def progress(game):
    return [(siege.besieger, siege.breaches, siege.days) for siege in sieges_of(game.state, EAST)]


def test_each_war_has_its_own_siege_of_a_place_and_one_outlasts_the_other():
    game = shielded()
    months(game, 2, ONE_BREACH)
    assert progress(game) == [(game.finn, 1, 0), (game.wulf, 0, 60)]
    game.act("dismiss_army", CY, army=1)
    assert progress(game) == [(game.wulf, 0, 60)]


def test_a_friend_who_storms_the_place_first_must_fight_the_real_besieger_whose_siege_goes_on():
    game = shielded()
    months(game, 5, ONE_BREACH)
    assert lords_of(game.state, EAST) == [game.finn] and progress(game) == [(game.wulf, 1, 60)]
    assert hostile(game.state, game.wulf, game.finn) and game.battle().status == "waiting"
    war_is_sound(game.state)


def test_a_token_siege_does_not_take_the_place_from_whoever_stormed_it():
    game = Marches().with_rules(months=MONTHS).at_war()
    game.act("set_levy", territory=EAST, size=0, **WHY)
    game.act("declare_war", CY, character=game.finn, on=game.edda)
    camp(game, WEST, EAST)
    camp(game, FAR, EAST, size=50)
    game.advance(STORM)
    assert lords_of(game.state, EAST) == [game.wulf] and not game.state[Siege] and game.army(2) is None


def test_an_army_at_war_with_a_liege_and_a_vassal_lays_one_siege():
    game = Marches().at_war()
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=EAST, vassal=game.finn)
    camp(game, WEST, EAST)
    game.act("declare_war", ANN, character=game.wulf, on=game.finn)
    assert progress(game) == [(game.wulf, 0, 0)]


def test_a_battle_between_strangers_holds_up_no_siege():
    game = Marches().at_war()
    game.act("assign_territory", territory=MIDDLE, holder=(stranger := game.person("Stranger")), **WHY)
    game.act("declare_war", CY, character=game.finn, on=stranger)
    for home in (FAR, MIDDLE, WEST):
        camp(game, home, EAST)
    assert game.battle().status == "waiting" and progress(game) == [(game.wulf, 0, 0)]


def granted_to_finn(enemy):
    """Finn holds East of Edda, and Wulf besieges it in a war on one of them."""
    game = Marches()
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=EAST, vassal=game.finn)
    game.act("declare_war", ANN, character=game.wulf, on=getattr(game, enemy))
    camp(game, WEST, EAST)
    return game


def test_a_neutral_vassal_loses_the_grant_and_the_liege_at_war_pays_the_loot():
    game = granted_to_finn("edda")
    assert [(loot.payer, loot.amount) for loot in facts(game.advance(STORM), TerritoryLooted)] == [(game.edda, 2_000)]
    assert lords_of(game.state, EAST) == [game.wulf]


def test_a_neutral_vassal_can_defend_the_land_without_the_lieges_leave():
    game = granted_to_finn("edda")
    game.act("declare_war", CY, character=game.finn, on=game.wulf)
    camp(game, FAR, EAST)
    assert game.battle().status == "waiting"


def test_an_oath_puts_no_land_at_stake():
    game = Marches().at_war()
    game.act("swear_fealty", dynasty=game.house("Farling").id, liege=game.house("Easting").id)
    camp(game, WEST, FAR)
    assert not game.state[Siege]


@pytest.mark.parametrize("at_war", [False, True])
def test_a_liege_loses_their_place_only_if_they_are_at_war_with_the_besieger(at_war):
    game = granted_to_finn("finn")
    if at_war:
        game.at_war()
    game.advance(STORM)
    assert lords_of(game.state, EAST) == ([game.wulf] if at_war else [game.edda, game.wulf])


@pytest.mark.parametrize("at_war", [False, True])
def test_a_revocation_lifts_a_siege_only_if_the_liege_is_at_peace_with_the_besieger(at_war):
    game = granted_to_finn("finn")
    if at_war:
        game.at_war()
    game.act("revoke_grant", BO, territory=EAST, vassal=game.finn)
    assert [siege.war for siege in game.state[Siege]] == [1] * at_war


def test_a_friend_who_becomes_the_liege_during_a_siege_does_not_save_the_land():
    game = Marches().at_war()
    game.act("declare_state", name="The Marches")
    camp(game, WEST, EAST)
    game.act("cede", territory=EAST, character=game.edda, to=game.finn)
    game.act("grant_land", territory=EAST, vassal=game.edda)
    game.advance(STORM)
    assert lords_of(game.state, EAST) == [game.wulf]
