"""Riders who change sides or fall, moderators who are a party, and disputes over every roll."""

import pytest

from domain.core.actors import Actor
from domain.core.orders import Ruled
from domain.core.undoing import StruckRoll
from domain.geography.routes import Route
from tests.support.battlefield import ANN, BO, CY, EAST, MIDDLE, WEST, WHY, Marches, war_is_sound
from tests.support.game import facts, refused

# Ann, who plays Wulf, moderates beside member 100.
ANN_JUDGING = Actor("moderator", 1, (1, 100))


def under_finn():
    game = Marches().at_war()
    game.act("raise_army", ANN, territory=WEST)
    game.act("ride_with", CY, character=game.finn, army=1)
    game.act("give_command", ANN, army=1, commander=game.finn)
    return game


def test_a_commander_who_goes_over_to_the_enemy_does_not_take_the_army_along():
    game = under_finn()
    game.act("join_war", CY, war=1, character=game.finn, beside=game.edda)
    told = game.told(game.accept(BO))
    assert told[-1] == "Finn no longer leads Host of West." and game.army(1).named == (game.wulf,)
    with refused("not_yours"):
        game.act("march_army", CY, army=1, to=EAST)
    orders = {"give_command": {"army": 1}, "split_army": {"army": 1, "size": 1}, "raise_army": {"territory": MIDDLE}}
    for action, input in orders.items():
        with refused("enemy"):
            game.act(action, commander=game.finn, **input)


def test_the_chronicle_says_when_an_army_loses_a_commander_of_another_house():
    leaving = {"ride_with": {}, "kill_character": WHY}
    for action, input in leaving.items():
        game = under_finn()
        events = game.act(action, character=game.finn, **input)
        assert "Finn no longer leads Host of West." in game.told(e for e in events if type(e.fact) is not Ruled)


def test_a_route_that_is_drawn_again_with_no_length_keeps_its_own():
    game = Marches()
    with refused("no_change"):
        game.act("set_route", territory=EAST, to=MIDDLE)
    assert game.state[Route][2].days == 60


def test_a_moderators_ruling_on_a_war_that_they_fight_is_flagged():
    game = Marches().drawn_up()
    rulings = {"set_battle_terms": {"battle": 1}, "amend_army": {"army": 2, "place": 4}, "end_war": {"war": 1}}
    for action, input in rulings.items():
        (ruled,) = facts(game.act(action, ANN_JUDGING, **input, **WHY), Ruled)
        assert ruled.own_interest, action
    (ruled,) = facts(game.act("amend_army", ANN_JUDGING, army=2, place=EAST, **WHY), Ruled)
    assert not ruled.own_interest


def battle(game):
    return game.drawn_up().act("fight_battle", battle=1, dice={"/attackers": 17, "/defenders": 10})


def siege(game):
    game.at_war().act("raise_army", ANN, territory=WEST)
    game.act("march_army", ANN, army=1, to=EAST)
    return game.advance({"besiegers": 1})


def tourney(game):
    game.act("announce_tourney", CY, name="The Lists", host=game.finn, contest="sharp steel")
    game.act("enter_tourney", tourney=1, characters=[game.wulf, game.edda])
    return game.act("run_tourney", tourney=1)


@pytest.mark.parametrize("play", [battle, siege, tourney])
def test_a_moderator_does_not_judge_their_opponents_roll(play):
    game = Marches()
    roll = next(roll for roll in game.rolls(play(game)) if roll.character == game.edda)
    game.act("dispute_roll", BO, roll=roll.id, reason="Wrong", findings={"character": roll.character})
    with refused("involved"):
        game.act("void_roll", ANN_JUDGING, dispute=1, **WHY)
    game.act("void_roll", Actor("moderator", 100, (1, 100)), dispute=1, **WHY)


ROLLS = {
    battle: ("battle_ambush", "battle_round", "battle_retreat", "battle_fate"),
    siege: ("siege_assault", "siege_attrition"),
    tourney: ("tourney_draw", "tourney_bout", "tourney_tie", "tourney_fall"),
}


@pytest.mark.parametrize(("play", "purpose"), [(play, purpose) for play in ROLLS for purpose in ROLLS[play]])
def test_every_kind_of_roll_can_be_voided_and_is_then_made_again_on_a_new_die(play, purpose):
    game = Marches()
    old = game.rolls(play(game), purpose)[0]
    game.act("dispute_roll", BO, roll=old.id, reason="Wrong")
    face = 2 if old.dice[0].value == 1 else 1
    game.act("void_roll", dispute=1, dice={old.dice[0].key: face}, **WHY)
    rolls = (roll for past in game.state.history for roll in past.rolls if roll.id not in game.state[StruckRoll])
    (new,) = (roll for roll in rolls if roll.dice[0].key == old.dice[0].key)
    assert new.dice[0].value == face
    war_is_sound(game.state)
