"""Offers in war, and what keeps a war or a tourney from being stalled."""

from domain.titles.lands import Appanage
from domain.tourneys.tourneys import Tourney
from domain.war.battles import Battle
from domain.war.wars import War
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MIDDLE, WEST, WHY, Marches


def play():
    game = Marches(matchmaking="off").at_war()
    game.act("create_title", name="Lady of the East", rank="lord", holder=game.edda, territories=[EAST])
    open_the_lists(game)
    call_and_ally(game)
    race_and_fight(game)
    sue_for_peace(game)
    return game


def open_the_lists(game):
    game.act("announce_tourney", ANN, name="The Idle Lists", host=game.wulf, prize=100)
    game.act("enter_tourney", tourney=1, characters=[game.wulf, game.edda, game.finn])
    game.act("run_tourney", ANN, tourney=1, through="the_draw")
    game.act("leave_tourney", CY, tourney=1, character=game.finn)


def call_and_ally(game):
    game.act("close_route", territory=EAST, to=FAR)
    game.act("swear_fealty", dynasty=game.house("Farling").id, liege=game.house("Westing").id)
    game.act("call_vassals", ANN, war=1, liege=game.wulf)
    game.act("answer_call", ANN, call=1, comes=False)
    game.act("call_vassals", ANN, war=1, liege=game.wulf, rally=MIDDLE)
    game.act("answer_call", CY, call=2, share=10)
    game.act("make_peace", CY, war=1, character=game.finn)
    game.act("join_war", CY, war=1, character=game.finn, beside=game.wulf)
    game.accept(ANN)
    game.act("raise_army", ANN, territory=MIDDLE, size=900)
    game.act("amend_army", army=1, place=MIDDLE, **WHY)
    game.act("join_armies", CY, army=1, into=2)
    game.accept(ANN)
    game.act("ride_with", ANN, character=game.finn)
    game.act("ride_with", CY, character=game.finn, army=2)
    game.act("give_command", ANN, army=2, commander=game.finn)
    # Nobody is left to roll for their life, so the rest of the story does not depend on the dice.
    for rider in (game.finn, game.wulf):
        game.act("ride_with", ANN, character=rider)


def race_and_fight(game):
    game.act("raise_army", BO, territory=EAST)
    game.act("ride_with", BO, character=game.edda)
    game.act("march_army", ANN, army=2, to=EAST)
    game.act("march_army", BO, army=3, to=MIDDLE)
    assert game.rolls(game.advance(), "march_order")
    game.act("hold_battle", battle=1, **WHY)
    game.advance(carry_over=True)
    assert game.battle().status == "waiting" and game.state[Tourney][1].champion
    game.act("hold_battle", battle=1, held=False, **WHY)
    game.act("raise_army", ANN, territory=WEST)
    game.act("dismiss_army", ANN, army=4, size=1)
    game.advance()
    assert game.state[Battle][1].status == "fought"


def sue_for_peace(game):
    for army in game.state.tables["army"]:
        game.act("dismiss_army", army=army.id)
    game.advance()
    game.act("assign_territory", territory=EAST, holder=game.wulf, **WHY)
    game.act("cede", ANN, territory=EAST, character=game.wulf, to=game.edda)
    game.accept(BO)
    assert game.state[Appanage]
    game.act("raise_army", ANN, territory=WEST, size=500)
    game.act("amend_army", army=5, place=EAST, **WHY)
    game.act("raise_army", BO, territory=EAST, size=1)
    game.act("make_peace", ANN, war=1, character=game.wulf)
    game.act("make_peace", BO, war=1, character=game.edda, decline=True)
    game.act("make_peace", ANN, war=1, character=game.wulf)
    game.act("hand_over_house", dynasty=game.house("Westing").id, player=4, **WHY)
    for house in ("Farling", "Westing"):
        game.act("hand_over_house", dynasty=game.house(house).id, player=2, **WHY)
    assert not game.state[War][1].raging
