"""A roll on a campaign's own table is mended alone, whether the table came once or with the turn."""

import pytest

from tests.support.disputes import KHAN, RIVAL, SON, WIFE, correct, dispute, khanate, void
from tests.support.feud import CAUGHT, FAILS, approve, plot
from tests.support.game import refused
from tests.support.group_rolls import add_table, fever, roll_over

DIES, BARREN, WELL = 1, 2, 3
POX = {
    "name": "the pox",
    "sides": 3,
    "rows": [
        {"low": DIES, "high": DIES, "outcome": "Dies", "effect": "dies"},
        {"low": BARREN, "high": BARREN, "outcome": "Scarred", "effect": "barren"},
        {"low": WELL, "high": WELL, "outcome": "Recovers"},
    ],
}
WHY = {"reason": "As agreed"}


@pytest.fixture
def game():
    return khanate(births="requests")


@pytest.fixture(params=["once", "yearly", "in its last year", "set before named tables"])
def pox(request, game):
    def strike(faces):
        """Each victim's roll, by their id."""
        labels = ("group/{}/", "named/the_pox/{}/", "table-1/{}")
        dice = {label.format(id): face for id, face in faces.items() for label in labels}
        if request.param == "once":
            return by_victim(roll_over(game, fever(POX["rows"], "the pox"), dice))
        if request.param == "set before named tables":
            game.act("set_yearly_table", engine=2, **POX | WHY)
        else:
            last_year = None if request.param == "yearly" else 1201
            add_table(game, fever(POX["rows"], "the pox", when="yearly", last_year=last_year))
        return by_victim(game.advance(dice))

    def by_victim(events):
        return {roll.character: roll for roll in game.rolls(events) if roll.purpose in ("table", "named_table")}

    return strike


def test_a_void_rolls_again_for_one_victim_and_the_others_stand(game, pox):
    rolls = pox({KHAN: DIES, RIVAL: DIES})
    assert game.house("Kiyat").head == SON
    again = void(game, rolls[KHAN], [WELL])
    assert (game[KHAN].alive, game.house("Kiyat").head, game[RIVAL].alive) == (True, KHAN, False)
    assert [row.replace("the table for ", "") for row in again.rows] == ["On the pox, 3: Recovers"]
    last = void(game, again, [DIES])
    assert (game[KHAN].cause_of_death, game[KHAN].death_roll) == ("of the pox", last.id)


@pytest.mark.parametrize(("face", "added", "alive"), [(DIES, 2, True), (DIES, -1, False), (WELL, -9, False)])
def test_a_correction_keeps_the_die_and_moves_along_the_table(game, pox, face, added, alive):
    mended = correct(game, roll := pox({KHAN: face})[KHAN], added)
    assert (mended.dice, mended.total, game[KHAN].alive) == (roll.dice, face + added, alive)


def test_barrenness_comes_and_goes_with_the_roll(game, pox):
    roll = pox({WIFE: WELL})[WIFE]
    for face in (BARREN, BARREN, WELL, BARREN):
        roll = void(game, roll, [face])
        assert game[WIFE].barren == (face == BARREN)
    game.act("overrule_roll", dispute=dispute(game, roll), outcome="She was away", **WHY)
    assert not game[WIFE].barren


def test_a_woman_who_was_barren_before_the_table_stays_so(game, pox):
    game.act("correct_character", character=WIFE, barren=True, **WHY)
    void(game, pox({WIFE: BARREN})[WIFE], [WELL])
    assert game[WIFE].barren


def test_the_roll_of_a_hireling_whose_capture_is_undone_goes_with_him(game):
    blow = game.rolls(approve(game, plot(game, RIVAL, KHAN, hireling=True), FAILS | CAUGHT))[0]
    game.act("approve_auxiliary", character=max(game.state.tables["character"].rows), **WHY)
    *others, hirelings = game.rolls(roll_over(game, fever(POX["rows"], "the pox")))
    game.act("overrule_roll", dispute=dispute(game, blow), outcome="He never came", **WHY)
    assert game.state.history[-3].rolls == others
    with refused("already_struck"):
        dispute(game, hirelings)
