"""Contests: their rounds, their odds against every fall of the dice, consent, and a tourney's bouts."""

from collections import Counter
from fractions import Fraction

import pytest

from domain.contests.fighting import Contest
from domain.contests.odds import odds_of
from domain.core.refusals import Invalid
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character
from domain.tourneys.tourneys import Tourney
from formats.game_files import read_game
from tests.support.disputes import correct
from tests.support.game import MODERATOR, Game, player, refused
from tests.support.own_actions import WHY, Shire, row

ASH, BIRCH, CEDAR = map(player, (1, 2, 3))
FALL = {"name": "Fall", "dice": "d2", "rows": [row(1, 1, effect="dies"), row(2, 2)]}
PRIZE = {"name": "Prize", "dice": "none", "rows": [row(pay=7)]}
TILT = {
    "name": "Tilt",
    "roll": "d3 + floor(melee / 2) - shaken",
    "rounds": 3,
    "players": 1,
    "counters": {"Lances": 0, "Shaken": 0},
    "beaten": "opponent.lances >= 2",
    "score": "lances",
    "winner_rolls": "Prize",
    "rows": [
        {"outcome": "Both miss"},
        {"margin": 1, "outcome": "A lance breaks", "winner": {"Lances": 1}, "loser": {"Shaken": 1}},
        {"margin": 3, "outcome": "Unhorsed", "ends": True, "then": "Fall"},
    ],
}
MELEE = {
    "name": "Press",
    "roll": "if morale < opponent.morale then max(d2, d2) else d3 + round - 1",
    "rounds": 3,
    "counters": {"Morale": "1 + melee"},
    "beaten": "morale <= 0",
    "loser_rolls": "Fall",
    "rows": [
        {"outcome": "Both tire", "loser": {"Morale": -1}},
        {"margin": 1, "outcome": "Pushed back", "loser": {"Morale": "-margin"}},
    ],
}
PAIR = {"challenger": 1, "opponent": 2}


def shire(*contests, **parts):
    return Shire(FALL, PRIZE, contests=list(contests or [TILT]), **parts)


@pytest.mark.parametrize("kind", [TILT, MELEE, TILT | {"rounds": 1, "roll": "2d3"}], ids=["tilt", "press", "once"])
@pytest.mark.parametrize("stables", [False, True])
def test_the_shown_odds_equal_playing_it_with_every_fall_of_the_dice(kind, stables):
    game = shire(kind, assets=[{"name": "Stables", "adds": {kind["name"]: 2}}])
    if stables:
        game.act("build", ASH, asset="Stables", territory=1)

    def ending(state, _):
        return state[Contest][1].winner, *(state[Character][id].alive for id in (1, 2))

    wins, deaths = Counter(), Counter()
    for (winner, *alive), chance in game.odds("hold_contest", ending, contest=kind["name"], **PAIR).items():
        wins[winner] += chance
        deaths.update({id: chance for id, lives in zip((1, 2), alive, strict=True) if not lives})
    shown = odds_of(game.state, game.state.rules.contests[0], (game[1], game[2]))
    assert (shown.wins, shown.draw, shown.dies) == ((wins[1], wins[2]), wins[None], (deaths[1], deaths[2]))
    assert max(shown.wins) > 0


def test_one_round_has_the_odds_that_are_counted_by_hand():
    game = shire(TILT | {"rounds": 1})
    # A d3 against a d3 + 1: ahead on 1 of 9, level on 2, and unhorsed by 1 against 4.
    odds = odds_of(game.state, game.state.rules.contests[0], (game[1], game[2]))
    assert (odds.wins, odds.draw, odds.dies) == ((Fraction(1, 9), Fraction(6, 9)), Fraction(2, 9), (Fraction(1, 18), 0))


def test_counters_carry_over_until_a_side_is_beaten():
    game = shire()
    game.act("hold_contest", dice=[3, 1, 1, 1, 2, 1], contest="tilt", **PAIR)
    held = game.state[Contest][1]
    assert [each.totals for each in held.rounds] == [(3, 2), (1, 1), (2, 1)]
    assert (held.rounds[-1].counters, held.winner, game.money(1)) == (((2, 0), (0, 2)), 1, 107)


def test_nobody_fights_without_their_players_consent_or_more_often_than_the_game_allows():
    game = shire()
    assert game.rolls(game.act("hold_contest", ASH, contest="Tilt", **PAIR)) == []
    assert game.state[HeldAction][1].grave
    for other in (ASH, CEDAR):
        with refused("not_yours"):
            game.accept(other)
    with refused("not_yours"):
        game.act("hold_contest", CEDAR, contest="Tilt", **PAIR)
    game.act("hold_contest", CEDAR, contest="Tilt", challenger=3, opponent=2)
    game.act("accept_offer", BIRCH, offer=1)
    assert game.state[Contest][1].winner == 2
    with refused("rolled_already"):
        game.act("accept_offer", BIRCH, offer=2)


def test_a_challenge_lapses_if_the_rules_of_its_contest_change():
    game = shire()
    game.act("hold_contest", ASH, contest="Tilt", **PAIR)
    game.act("change_game", parts={"named_tables": [FALL | {"rows": [row(1, 2, effect="dies")]}, PRIZE]})
    assert len(game.state[HeldAction]) == 0


def test_each_side_must_meet_its_needs():
    game = shire(TILT | {"needs": {"a grown rider": "age >= 18"}})
    with refused("needs"):
        game.act("hold_contest", MODERATOR, contest="Tilt", challenger=1, opponent=5)


def test_a_corrected_round_plays_the_rest_again_and_undoes_a_death():
    game = shire()
    rolls = game.rolls(game.act("hold_contest", dice=[1, 3, 1], contest="Tilt", **PAIR))
    assert not game[1].alive
    correct(game, rolls[0], 3)
    assert game[1].alive and len(game.state[Contest][1].rounds) > 1


def test_a_contest_with_too_many_ways_has_no_odds_and_can_still_be_fought():
    rows = [{"outcome": "On", "winner": {"A": "margin"}, "loser": {"B": "margin * round"}}]
    game = shire(
        {"name": "War", "roll": "5d100 + a - b", "rounds": 30, "counters": {"A": 0, "B": 0}, "score": "a", "rows": rows}
    )
    assert odds_of(game.state, game.state.rules.contests[0], (game[1], game[2])) is None
    game.act("hold_contest", contest="War", **PAIR)
    assert len(game.state[Contest][1].rounds) == 30


def test_a_tourney_fights_its_bouts_as_a_contest_and_settles_a_draw_by_lot():
    game = shire(
        TILT | {"needs": {"a grown rider": "age >= 18"}}, tourney_tables={"contests": {"joust": {"bouts": "Tilt"}}}
    )
    game.act("announce_tourney", ASH, name="May", host=1, prize=50, contest="joust")
    with refused("needs"):
        game.act("enter_tourney", ASH, tourney=1, characters=[4])
    game.act("enter_tourney", tourney=1, characters=[1, 2, 3])
    game.act("run_tourney", ASH, tourney=1, dice={"lot/1": 1, "/2/1/1/": 1, "tie": 1, "after": 1})
    held = game.state[Tourney][1]
    drawn, final = game.state[Contest]
    assert (drawn.winner, len(drawn.rounds), [bout.contest for bout in held.bouts]) == (None, 3, [None, 1, 2])
    assert held.deadly and held.champion == final.winner != 1 and not game[1].alive
    assert game.money(held.champion) == 150


def test_the_joust_of_crowns_favours_skill_is_seldom_fatal_and_has_exact_odds():
    game = Game(262, None, "crowns")
    novice, master = (game.person(f"Sir {n}", role="main", skills={"prowess": n}) for n in (0, 6))
    odds = odds_of(game.state, game.state.rules.contest_named("Joust"), (game[novice], game[master]))
    assert Fraction(1, 20) < odds.wins[0] < Fraction(1, 3) and odds.draw < Fraction(1, 10)
    assert 0 < odds.dies[1] < odds.dies[0] < Fraction(1, 100)
    assert game.state.rules.tourney_tables.contests["joust"].bouts == "Joust"


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"roll": "3d6 + prowes"}, "contests.0.roll: At character 7: There is no name prowes"),
        ({"roll": "melee"}, "contests.0.roll: A contest needs dice"),
        ({"roll": "50d6", "rounds": 30}, "contests.0.rounds: A side could need 1,500 dice"),
        ({"beaten": "d6 > 3"}, "contests.0.beaten: At character 1: No dice can be rolled here"),
        ({"counters": {"Lances": 0, "Shaken": 0, "Melee": 0}}, "counters.Melee: Formulas could not tell"),
        ({"rows": [{"margin": 1, "outcome": "x"}]}, "Give a row with the margin 0"),
        ({"rows": [{"outcome": "x", "winner": {"Wins": 1}}]}, "rows.0.winner.Wins: There is no counter Wins"),
        ({"rows": [{"outcome": "x", "then": "Fall"}]}, "rows.0.then: Only a row that ends the contest"),
        ({"loser_rolls": "Tumble"}, "loser_rolls: No table is called Tumble"),
    ],
)
def test_a_faulty_contest_is_refused_by_its_key(change, flaw):
    with pytest.raises(Invalid) as refusal:
        shire(TILT | change)
    assert flaw in str(refusal.value)


def test_a_contest_cannot_lead_to_a_table_that_stakes_the_house_and_a_tourney_cannot_name_a_missing_one():
    with pytest.raises(Invalid, match="could change more than the character"):
        Shire(FALL | {"rolls_for": "house"}, PRIZE, contests=[TILT])
    with pytest.raises(Invalid, match=r"tourney_tables\.contests\.joust\.bouts: This game has no contest called Tlit"):
        shire(tourney_tables={"contests": {"joust": {"bouts": "Tlit"}}})


def test_a_death_ends_a_challenge():
    game = shire()
    game.act("hold_contest", ASH, contest="Tilt", **PAIR)
    game.act("kill_character", character=1, **WHY)
    assert len(game.state[HeldAction]) == 0


def test_a_game_based_on_crowns_can_still_have_tables_and_skills_of_its_own():
    own_tables = read_game(b'based_on = "crowns"\nnamed_tables = []')
    assert own_tables.contest_named("Joust").tables == []
    own_skills = read_game(b'based_on = "crowns"\nnamed_tables = []\nskills = [{ name = "Wit", cap = 20 }]')
    assert (own_skills.contests, own_skills.tourney_tables.contests["joust"].bouts) == ((), "")


def test_a_year_can_be_taken_back_after_a_contest_and_a_new_challenge_gets_the_same_dice():
    game = shire(TILT | {"rounds": 1})

    def dice_of_a_contest(faces):
        game.advance()
        game.act("hold_contest", ASH, contest="Tilt", **PAIR)
        events = game.act("accept_offer", BIRCH, dice=faces, offer=max(game.state[HeldAction].rows))
        return [roll.dice for roll in game.rolls(events)]

    first = dice_of_a_contest([3, 1])
    game.act("take_back_year", year=1201, undo_later_actions=True, **WHY)
    assert len(game.state[Contest]) == 0
    assert dice_of_a_contest([1, 2]) == first
