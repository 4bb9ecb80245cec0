"""Two players who only pretend to fight cannot rob, bind or stall a third."""

from domain.war.sieges import Siege
from domain.war.wars import War
from tests.support.battlefield import ANN, BO, CY, EAST, WEST, WHY, Marches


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
