"""Tourneys."""

from collections import Counter
from fractions import Fraction

from domain.realm.treasury import balance
from domain.tourneys.module import Contest, TourneyTables
from domain.tourneys.tourneys import Tourney
from tests.support.battlefield import ANN, BO, WHY, Marches
from tests.support.game import refused


def announced(game=None, entrants=None, **terms):
    game = game or Marches()
    game.act("announce_tourney", ANN, name="The Spring Lists", host=game.wulf, prize=300, **terms)
    game.act("enter_tourney", tourney=1, characters=entrants or [game.wulf, game.edda, game.finn])
    return game


def test_a_tourney_of_33_runs_in_one_action_and_kills_nobody():
    game = Marches()
    game.act("import_roster", people=[{"ref": f"k{n}", "name": f"Knight {n}", "born": 1180} for n in range(33)])
    knights = list(range(5, 38))
    events = announced(game, knights).act("run_tourney", ANN, tourney=1, dice=[n * 7 % 20 + 1 for n in range(200)])
    held = game.state[Tourney][1]
    fought = [bout for bout in held.bouts if bout.rolls]
    losers = Counter(id for bout in fought for id in bout.pair if id != bout.winner)
    assert losers == Counter(set(knights) - {held.champion}) and len(fought) == 32 and held.rounds == 6
    assert all(bout.totals[bout.pair.index(bout.winner)] == max(bout.totals) for bout in fought)
    assert all(game[id].alive for id in knights)
    assert (balance(game.state, held.champion), balance(game.state, game.wulf)) == (300, 9_700)
    assert game.told(events)[-1] == f"{game[held.champion].name} won The Spring Lists, and 300."


def test_it_can_be_run_a_round_at_a_time_and_a_second_click_fights_no_more():
    game = announced()
    with refused("not_yours"):
        game.act("run_tourney", BO, tourney=1)
    game.act("run_tourney", ANN, tourney=1, through="one_round", round=1, dice={"lot/3": 1, "/1/2": 1})
    with refused("wrong_round"):
        game.act("run_tourney", ANN, tourney=1, through="one_round", round=1)
    with refused("lists_closed"):
        game.act("cancel_tourney", ANN, tourney=1)
    game.act("kill_character", character=game.wulf, **WHY)
    assert game.state[Tourney][1].host == game.son
    assert game.told(game.act("run_tourney", tourney=1)) == [
        "Finn went through in the final of The Spring Lists, as Wulf could not appear.",
        "Finn won The Spring Lists, and 300.",
    ]


def test_a_bout_goes_by_the_skill_that_the_game_names():
    tables = TourneyTables({"riddles": Contest("Cunning", per=2, sides=6)})
    game = announced(Marches(wulf={"cunning": 3, "melee": 3}).with_rules(tourney_tables=tables), [1, 2])
    game.act("run_tourney", tourney=1, through="the_draw")
    # With +1 on a d6, 21 of 36 falls win and 5 tie.
    odds = game.odds("run_tourney", lambda state, _: state[Tourney][1].champion, tourney=1)
    assert odds == {game.wulf: Fraction(47, 72), game.edda: Fraction(25, 72)}


def test_a_deadly_bout_kills_and_a_correction_turns_it():
    game = announced(entrants=[1, 2], contest="Sharp Steel")
    events = game.act("run_tourney", tourney=1, dice={"1/1/1/fall": 3, "1/1/1": 9, "1/1/2": 10})
    assert not game[game.wulf].alive and balance(game.state, game.edda) == 10_300
    (roll,) = (roll for roll in game.rolls(events, "tourney_bout") if roll.character == game.wulf)
    game.act("dispute_roll", roll=roll.id, reason="His sword")
    game.act("correct_roll", dispute=1, modifier={"name": "Sword", "value": 2, "reason": "Missed"}, **WHY)
    assert game[game.wulf].alive and game.state[Tourney][1].champion == game.wulf
    assert balance(game.state, game.wulf) == balance(game.state, game.edda) == 10_000


def test_a_prize_must_be_there_and_goes_back_if_the_tourney_is_called_off():
    game = announced()
    with refused("insufficient_funds"):
        game.act("announce_tourney", ANN, name="Greater Lists", host=game.wulf, prize=9_701)
    with refused("not_yours"):
        game.act("enter_tourney", BO, tourney=1, characters=[game.son])
    game.act("cancel_tourney", ANN, tourney=1)
    assert balance(game.state, game.wulf) == 10_000
