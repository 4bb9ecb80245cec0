import pytest

from domain.character_rulings.second_mains import MainsExceeded
from domain.realm.tenure import grant_to, lords_of
from tests.support.disputes import KHAN, RIVAL, SON, WIFE, khanate
from tests.support.game import facts, player, refused
from tests.support.realm import purses

WHY = {"reason": "A slip"}


@pytest.fixture
def game():
    return khanate()


def test_setting_an_unknown_birth_year_starts_the_rolls(game):
    elder = game.person("Elder", age=None)
    assert elder not in [roll.character for roll in game.rolls(game.advance())]
    game.act("correct_character", character=elder, born=1150, **WHY)
    assert elder in [roll.character for roll in game.rolls(game.advance())]


def test_a_skill_and_a_parent_can_be_put_right_and_a_parent_taken_away(game):
    game.act("correct_character", character=RIVAL, father=KHAN, skill="melee", level=3, **WHY)
    assert (game[RIVAL].father, game[RIVAL].skills) == (KHAN, {"melee": 3})
    game.act("correct_character", character=RIVAL, unknown_parent="father", skill="melee", level=0, **WHY)
    assert (game[RIVAL].father, game[RIVAL].skills) == (None, {})


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("own_ancestor", {"father": SON}),
        ("own_ancestor", {"father": KHAN}),
        ("wrong_sex", {"sex": "F"}),
        ("parent_too_young", {"born": 1190}),
        ("unborn", {"born": 1201}),
        ("alive", {"died": 1199}),
        ("half_a_skill", {"skill": "spy"}),
        ("no_change", {"born": 1151}),
    ],
)
def test_a_correction_cannot_make_the_record_impossible(game, code, change):
    with refused(code):
        game.act("correct_character", character=KHAN, **change, **WHY)


def test_killing_brings_succession_and_sparing_reverses_it(game):
    game.act("kill_character", character=KHAN, **WHY)
    assert (game.house("Kiyat").head, purses(game), game[WIFE].spouses) == (SON, {SON: 500}, ())
    game.act("spare_character", character=KHAN, **WHY)
    assert (game.house("Kiyat").head, purses(game), game[WIFE].spouses) == (KHAN, {KHAN: 500}, (KHAN,))


def test_a_widow_who_has_married_again_stays_so(game):
    game.act("kill_character", character=KHAN, **WHY)
    game.act("marry", character=WIFE, spouse=RIVAL, **WHY)
    game.act("spare_character", character=KHAN, **WHY)
    assert (game[WIFE].spouses, game[KHAN].spouses) == ((RIVAL,), ())


@pytest.mark.parametrize("filled", [False, True])
def test_an_estate_that_waited_on_a_vacant_seat_comes_back(game, filled):
    game.act("set_succession_law", dynasty=1, law="appointment")
    game.act("kill_character", character=KHAN, **WHY)
    if filled:
        game.act("appoint_head", dynasty=1, head=SON, **WHY)
    game.act("spare_character", character=KHAN, **WHY)
    assert (game.house("Kiyat").head, lords_of(game.state, 1), purses(game)) == (KHAN, [KHAN], {KHAN: 500})


def test_a_vassal_with_no_heir_gets_back_his_grant_and_revives_his_house(game):
    game.act("grant_land", territory=1, vassal=RIVAL, share=30, may_tax=True)
    game.act("grant_money", character=RIVAL, amount=7, **WHY)
    game.act("kill_character", character=RIVAL, **WHY)
    assert (game.house("Merkit").seat, lords_of(game.state, 1)) == ("extinct", [KHAN])
    game.act("spare_character", character=RIVAL, **WHY)
    assert (game.house("Merkit").head, grant_to(game.state, 1, RIVAL).share) == (RIVAL, 30)
    assert purses(game) == {KHAN: 500, RIVAL: 7}


@pytest.mark.parametrize("permitted", [False, True])
def test_sparing_a_main_whose_player_has_carried_on_says_so_and_one_can_be_demoted(game, permitted):
    game.act("kill_character", character=KHAN, **WHY)
    game.act("promote", player(1), character=SON, skills={"melee": 5})
    if permitted:
        game.act("permit_mains", player=1, **WHY)
    told = facts(game.act("spare_character", character=KHAN, **WHY), MainsExceeded)
    assert told == ([] if permitted else [MainsExceeded(1, 2)])
    game.act("correct_character", character=SON, demote=True, **WHY)
    assert (game[SON].role, game[SON].skills) == ("auxiliary", {})
