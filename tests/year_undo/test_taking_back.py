import pytest

from domain.disputes.filing import Dispute
from domain.year_undo.comparing import Difference, Replay
from tests.support.disputes import KHAN, RIVAL, SON, WIFE, dispute, khanate
from tests.support.feud import ESCAPES, KILLS, approve, plot
from tests.support.game import player, refused
from tests.support.group_rolls import fever, roll_over
from tests.support.realm import purses

FATAL = {"old_age": 1, "birth/2/0": 1, "birth/2/1": 15, "sex": 2}


@pytest.fixture
def game():
    game = khanate()
    game.act("request_birth", player(1), mother=WIFE)
    return game


def take_back(game, **input):
    return game.act("take_back_year", year=game.state.year, reason="Too soon", **input)


def lives(game):
    passing = ("draws", "ruling", "struck", "struck_roll", "retake", "kept_dice", "lock")
    return {kind: dict(table.rows) for kind, table in game.state.tables.items() if kind not in passing}


def test_taking_back_restores_the_world_and_the_same_dice_fall_again(game):
    before, first = lives(game), game.rolls(game.advance(FATAL))
    take_back(game)
    assert lives(game) == before
    again = game.rolls(game.advance())
    assert [(r.dice, r.outcome) for r in again] == [(r.dice, r.outcome) for r in first]
    assert 5 not in game.state.tables["character"] and game[6].mother == WIFE, "an id was used twice"
    assert [replay.differences for replay in game.state[Replay]] == [()]


def test_those_who_know_their_fate_cannot_dodge_it_but_others_play_on(game):
    game.advance(FATAL)
    take_back(game)
    for action, input in (
        ("withdraw_birth_request", {"mother": WIFE}),
        ("divorce", {"character": KHAN, "spouse": WIFE}),
        ("set_succession_law", {"dynasty": 1, "law": "ultimogeniture"}),
        ("transfer", {"payer": KHAN, "payee": RIVAL, "amount": 500}),
    ):
        with refused("fate_known"):
            game.act(action, player(1), **input)
    game.act("rename", player(2), character=RIVAL, name="Toghto")
    game.advance()
    assert purses(game) == {SON: 600}


def test_the_new_turn_lists_each_changed_outcome_with_its_ruling(game):
    game.advance(FATAL)
    take_back(game)
    ruling = game.act("correct_character", character=KHAN, born=1165, reason="He is 35")[0].action
    game.advance()
    assert next(iter(game.state[Replay])).differences == (
        Difference(KHAN, "old_age", "dies", None, (ruling,)),
        Difference(KHAN, "succession", "Son", None, (ruling,)),
    )


def test_the_new_turn_lists_another_heir_although_no_die_changed(game):
    other = game.person("Other", age=18, father=KHAN, dynasty="Kiyat")
    game.advance(FATAL)
    take_back(game)
    ruling = game.act("correct_character", character=other, born=1179, reason="He is the elder")[0].action
    game.advance()
    (replay,) = game.state[Replay]
    assert [(d.purpose, d.was, d.now) for d in replay.differences] == [("succession", "Son", "Other")]
    assert replay.differences[0].rulings == (ruling,)


def test_a_die_that_one_run_did_not_need_still_stands_in_the_next(game):
    game.advance(FATAL)
    for exempt in (True, False):
        take_back(game)
        game.act("exempt", character=KHAN, exempt=exempt, reason="On reflection")
        game.advance()
        assert game[KHAN].alive == exempt


def test_later_actions_are_listed_and_undone_only_on_confirmation(game):
    game.advance()
    game.act("roll", player(1), expression="d6")
    renaming = game.act("rename", player(2), character=RIVAL, name="Toghto")[0].action
    with refused("acted_since") as refusal:
        take_back(game)
    assert f"has been action {renaming} (rename)." in str(refusal.value)
    take_back(game, undo_later_actions=True)
    assert (game.state.year, game[RIVAL].name) == (1200, "Rival")


def test_it_is_refused_where_it_would_reroll_a_later_action(game):
    game.advance()
    roll_over(game, fever(), characters=[RIVAL])
    with refused("rolled_since"):
        take_back(game, undo_later_actions=True)


def test_only_the_latest_year_goes_back_and_only_once(game):
    with refused("not_latest"):
        take_back(game)
    game.advance()
    game.advance()
    take_back(game)
    with refused("wrong_year"):
        game.act("take_back_year", year=1202, reason="A second click")
    with refused("not_latest"):
        take_back(game)


def murder(game):
    return game.rolls(approve(game, plot(game, RIVAL, KHAN), KILLS | ESCAPES))


def overrule(game, roll, **input):
    game.act("overrule_roll", dispute=dispute(game, roll), outcome="He lives", reason="Too late", **input)


def test_a_murder_that_was_overruled_this_year_does_not_come_back_with_the_year(game):
    before = lives(game)
    game.advance()
    overrule(game, murder(game)[0])
    take_back(game, undo_later_actions=True)
    assert lives(game) | {"dispute": {}} == before


def test_undoing_a_ruling_on_an_earlier_roll_opens_its_dispute_again(game):
    blow = murder(game)[0]
    game.advance()
    overrule(game, blow, from_now=True)
    take_back(game, undo_later_actions=True)
    assert (game[KHAN].alive, game.state[Dispute][1].remedy) == (False, None)
    game.act("overrule_roll", dispute=1, outcome="He lives", reason="As before", from_now=True)
    assert game[KHAN].alive


def test_a_dispute_lapses_when_its_roll_is_taken_back(game):
    dispute(game, game.rolls(game.advance(FATAL))[0])
    take_back(game)
    assert game.state[Dispute][1].remedy == "lapsed"


def test_a_dispute_lapses_when_a_ruling_on_another_roll_undoes_the_same_action(game):
    blow, flight = murder(game)
    dispute(game, flight)
    overrule(game, blow)
    assert [raised.remedy for raised in game.state[Dispute]] == ["lapsed", "overruled"]
