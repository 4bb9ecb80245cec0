"""Free rolls, in the notation of chat bots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.core.dice import Die
from domain.core.refusals import Refused
from domain.rolls.notation import MAX_EXTRA_DICE, MAX_TOTAL
from domain.rolls.requests import MAX_DICE, parse
from domain.rolls.throwing import Throw
from tests.support.game import player, refused


@pytest.mark.parametrize(
    ("expression", "sides", "faces", "total"),
    [
        ("d20", [20], [7], 7),
        ("D20+5", [20], [7], 12),
        ("D20+5+D6", [20, 6], [7, 2], 14),
        ("3d6*10", [6] * 3, [1, 2, 3], 60),
        ("3d6 × 10", [6] * 3, [1, 2, 3], 60),
        ("4d6kh3", [6] * 4, [1, 5, 3, 6], 14),
        ("2d20kl1", [20] * 2, [18, 4], 4),
        ("2d20kh", [20] * 2, [4, 18], 18),
        ("4d6dl1", [6] * 4, [1, 5, 3, 6], 14),
        ("4d6ph1", [6] * 4, [1, 5, 3, 6], 9),
        ("d%", [100], [42], 42),
        ("d6+2*3", [6], [1], 7),
        ("(d6+2)*3", [6], [1], 9),
        ("10-d6-d6", [6] * 2, [2, 3], 5),
        ("-d6 − 1", [6], [4], -5),
        ("d20/2", [20], [7], 3),
        ("2d6ro1", [6] * 3, [1, 4, 1], 5),
        ("2d6mi3", [6] * 2, [1, 5], 8),
        ("2d6ma3", [6] * 2, [1, 5], 4),
        ("d6!", [6] * 3, [6, 6, 2], 14),
        ("d8 [sabre] + 2 [Melee]", [8], [5], 7),
    ],
)
def test_an_expression_rolls_its_dice_and_totals_them(game, expression, sides, faces, total):
    (roll,) = game.rolls(game.act("roll", player(1), dice=faces, expression=expression, purpose="the race"))
    assert [(die.label, die.sides, die.value) for die in roll.dice] == [
        (f"free/{index}", *die) for index, die in enumerate(zip(sides, faces, strict=True))
    ]
    assert (roll.total, roll.note) == (total, "the race")


@pytest.mark.parametrize(
    ("expression", "says"),
    [
        ("9999999d999999999", "at most 200 dice"),
        ("150d6+51d6", "at most 200 dice"),
        ("d1000001", "1 to 1,000,000 sides"),
        ("d0", "1 to 1,000,000 sides"),
        ("0d6", "at least one die"),
        ("5+5", "at least one die"),
        ("d6*99999999*99999999", "stay within"),
        ("d6/0", "plain number above 0"),
        ("10/(d2-1)", "plain number above 0"),
        ("(" * 11 + "d6" + ")" * 11, "at most 10 brackets"),
        ("d6" + "+1" * 100, "at most 200 characters"),
        ("roll a die", "not dice notation"),
        ("d20+", "not dice notation"),
        ("2**d6", "not dice notation"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause_before_any_die(game, expression, says):
    with refused("bad_dice") as caught:
        game.act("roll", expression=expression)
    assert says in str(caught.value)


def test_a_die_that_always_explodes_stops_at_the_limit(game):
    (roll,) = game.rolls(game.act("roll", expression="d1!"))
    assert roll.total == len(roll.dice) == 1 + MAX_EXTRA_DICE


def test_the_workings_show_the_dice_that_did_not_count(game):
    (roll,) = game.rolls(game.act("roll", dice=[1, 5, 3, 6], expression="4d6kh3"))
    assert roll.rows == ("4d6kh3 showed 1, 5, 3, 6, counting 6, 5, 3", "4d6kh3 = 14")


POOLS = st.from_regex(
    r"[0-9]{0,3}d([0-9]{1,7}|%)((kh|kl|dl|ph|ro|mi|ma|k|r|rr<|ir|ra|e|ie|!>|t|>=)[0-9]{0,9}|!){0,3}", fullmatch=True
)
EXPRESSIONS = st.recursive(
    POOLS | st.integers(0, 10**9).map(str),
    lambda part: st.tuples(part, st.sampled_from("+-*/"), part).map(lambda parts: f"({''.join(parts)})"),
    max_leaves=4,
)


@given(EXPRESSIONS, st.sampled_from([min, max]))
def test_whatever_is_accepted_rolls_within_the_limits_however_the_dice_fall(expression, extreme):
    try:
        tree = parse(expression)
    except Refused:
        return
    throw = Throw(tree, lambda index, sides: Die(str(index), sides, extreme(1, sides), 1))
    assert abs(throw.total) <= MAX_TOTAL
    assert 1 <= len(throw.dice) <= MAX_DICE + MAX_EXTRA_DICE


@pytest.mark.parametrize("typed", ["/roll d20+5", "!r D20+5"])
def test_a_chat_bots_command_before_the_dice_is_passed_over(game, typed):
    assert game.rolls(game.act("roll", dice=[7], expression=typed))[0].total == 12


@pytest.mark.parametrize(
    ("expression", "faces", "outcome", "reading"),
    [
        ("[[1d20+3]]", [7], "10", ""),
        ("d20 + [[1d4]]", [7, 2], "9", ""),
        ("6d10>=8", [8, 7, 10, 1, 9, 3], "3", "Each die is compared"),
        ("3d10 ≥ 8", [8, 7, 10], "2", "Each die is compared"),
        ("3d10>8", [8, 7, 10], "1", ">8 leaves out 8 itself"),
        ("3d6 << 3", [3, 4, 1], "2", ""),
        ("5d10 t8 f1", [8, 1, 10, 9, 2], "2", ""),
        ("3d10>=8+1", [8, 7, 10], "3", "Each die is compared"),
        ("2d10! t8", [10, 3, 8], "2", ""),
        ("d20+5>=15", [10], "15 (success)", "The total is compared"),
        ("5+d20>=15", [9], "14 (failure)", "The total is compared"),
        ("2d6>=8", [4, 4], "8 (success)", "The total is compared"),
        ("(2d6)<=5", [4, 2], "6 (failure)", "The total is compared"),
        ("4d6k3", [1, 5, 3, 6], "14", "k3 keeps the highest 3"),
        ("4d6 d1", [1, 5, 3, 6], "14", ""),
        ("4d6k>=5", [1, 5, 3, 6], "11", ""),
        ("4d6p1", [1, 5, 1, 6], "11", ""),
        ("4dF", [1, 2, 3, 3], "1", ""),
        ("4df+2", [1, 1, 1, 2], "-1", ""),
        ("2d6r1", [1, 4, 1, 3], "7", "r1 rerolls each 1 until"),
        ("2d6rr<=2", [2, 4, 1, 3], "7", ""),
        ("2d6 ir2", [2, 4, 1, 3], "7", ""),
        ("2d6ro<3", [2, 3, 1], "4", "<3 leaves out 3 itself"),
        ("2d6ra6", [6, 6, 6], "18", ""),
        ("2d6e6", [6, 1, 6, 2], "15", "e6 adds a die for each 6"),
        ("d6 ie5", [5, 6, 2], "13", ""),
        ("d6!>=5", [5, 6, 2], "13", "says which dice explode"),
        ("3#2d6kh1", [1, 2, 4, 3, 6, 5], "2, 4, 6", ""),
        ("2 2d6", [1, 2, 4, 3], "3, 7", ""),
        ("!rr 2 1d20+1", [4, 9], "5, 10", ""),
        ("1d1000, 1d2", [734, 2], "734, 2", ""),
        ("d20;d4", [7, 2], "7, 2", ""),
        ("1d20+5 adv", [4, 9], "14", "rolled twice"),
        ("d20 with disadvantage", [4, 9], "4", "rolled twice"),
    ],
)
def test_the_bots_notations_roll_and_say_how_they_were_read_where_bots_disagree(
    game, expression, faces, outcome, reading
):
    (roll,) = game.rolls(game.act("roll", dice=faces, expression=expression))
    assert (roll.outcome, roll.note, [die.value for die in roll.dice]) == (outcome, "no stated purpose", faces)
    readings = [row for row in roll.rows[:-1] if " showed " not in row]
    assert any(reading in row for row in readings) if reading else not readings


@pytest.mark.parametrize(
    ("typed", "outcome", "purpose"),
    [
        ("d20+5 attack on the Gate", "12", "attack on the Gate"),
        ("!r d20, to make camp", "7", "to make camp"),
        ("d20 make camp", "7", "make camp"),
        ("d20 keep watch", "7", "keep watch"),
        ("d20 x marks the spot", "7", "x marks the spot"),
        ("d20 # 2 handed", "7", "2 handed"),
        ("d20+1: the race", "8", "the race"),
        ("/roll d20 ! Hello there", "7", "Hello there"),
        ("d20 [sabre] (charge)", "7", "(charge)"),
        ("Attack: [[d20+1]] +/u/rollme", "8", "Attack"),
        ("[[d20 attack]] [[d8 damage]]", "7, 3", "attack, damage"),
        ("d20 attack, d8+1 damage", "7, 4", "attack, damage"),
        ("d20 – to fix R2D2", "7", "to fix R2D2"),
        ("d20 – 2nd try", "7", "2nd try"),
        ("d20\nto make camp", "7", "to make camp"),
    ],
)
def test_words_beside_the_dice_are_the_purpose(game, typed, outcome, purpose):
    (roll,) = game.rolls(game.act("roll", dice=[7, 3], expression=typed))
    assert (roll.outcome, roll.note) == (outcome, purpose)
    assert any(row.startswith("Nothing in the words") for row in roll.rows) == any(map(str.isdigit, purpose))


def test_a_stated_purpose_comes_before_the_words(game):
    (roll,) = game.rolls(game.act("roll", expression="d20 sabre", purpose="the duel"))
    assert roll.note == "the duel (sabre)"


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("d20 + str", "not dice notation"),
        ("d20 5", "not dice notation"),
        ("4d6 kj3", "not dice notation"),
        ("1d20 attack + 1d4 bless", "breaks into a sum"),
        ("1d20 Alys +3", "breaks into a sum"),
        ("d20 [1d4 bless]", "would not be rolled"),
        ("[[d20]] and 1d6", "would not be rolled"),
        ("1d20 Lady Alys1d20 Bran", "would not be rolled"),
        ("d20 d6", "would drop every die"),
        ("d1,000", "not dice notation"),
        ("4d6 drop lowest", "as notation"),
        ("d20 plus 5", "as notation"),
        ("5d10f1", "against a target"),
        ("3d6 adv", "for a single die"),
        ("99999#d6", "1 to 30 results"),
        ("30#7d6", "at most 200 dice"),
        ("/gmroll d20", "not dice notation"),
    ],
)
def test_a_slip_in_the_dice_is_not_taken_for_a_purpose(game, typed, says):
    with refused("bad_dice") as caught:
        game.act("roll", expression=typed)
    assert says in str(caught.value)


def test_compounding_is_refused_and_not_rolled_as_something_else(game):
    with refused("bad_dice") as caught:
        game.act("roll", expression="d6!!")
    assert "One ! gives the same total" in str(caught.value)


@pytest.mark.parametrize(
    "typed",
    [
        "1d20+3 Alys\n1d20+1 Bran\r\n1d20 Cregan",
        # As a box of one line, on a page or in Discord, passes it on.
        "1d20+3 Alys 1d20+1 Bran 1d20 Cregan",
        "!r d20+3 # Alys !r d20+1 # Bran !r d20 # Cregan",
        "- 1d20+3: Alys\n- 1d20+1: Bran\n- 1d20: Cregan",
    ],
)
def test_three_rolls_on_three_lines_give_three_results(game, typed):
    (roll,) = game.rolls(game.act("roll", dice=[10, 4, 7], expression=typed))
    assert (roll.outcome, roll.note) == ("13, 5, 7", "Alys, Bran, Cregan")
    sealed = game.act("roll_blind", dice=[10, 4, 7], expression=typed, purpose="Who is first")
    assert "outcome='13, 5, 7'" in repr(sealed)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        *((f"10d1{dash}2", "8") for dash in (" – ", "–", " — ", " ‑")),
        ("10d1 – 1d1 the toll", "9"),
        ("4d1\nd1", "4, 1"),
        ("4d1\n+ d1", "5"),
        ("1d1 2d1", "1, 2"),
    ],
)
def test_a_word_processors_dash_is_a_minus_and_a_new_line_is_a_new_roll(game, typed, outcome):
    assert game.rolls(game.act("roll", expression=typed))[0].outcome == outcome


@pytest.mark.parametrize("typed", ["10d1 – 2", "10d1 Alys 1d20 Bran"])
def test_an_order_of_an_earlier_engine_is_read_as_it_was_then(typed):
    assert Throw(parse(typed, engine=2), lambda n, sides: Die("", sides, 1, 1)).outcome == "10"


def thrown(typed, engine):
    return Throw(parse(typed, engine), lambda n, sides: Die("", sides, (9, 4, 15)[n], 1)).outcome


@pytest.mark.parametrize(
    ("typed", "outcome", "dice"),
    [
        ("d20+5 (advantage)", "14", 2),
        ("d20 disadvantage on stealth", "4", 2),
        ("d20 stealth (dis)", "4", 2),
        ("d20: stealth at disadvantage", "4", 2),
        ("2d20kl1 (disadvantage)", "4", 2),
        ("d20 take advantage of the dark", "9", 1),
        ("d20 take the best horse", "9", 1),
        ("d100 # 1-50 boy", "9", 1),
        ("d20 # attack (-2)", "9", 1),
        ("d20+5 [str] +2 [prof]", "16", 1),
        ("d20-1-2 attack", "6", 1),
        ("d20 x 10", "90", 1),
    ],
)
def test_words_change_the_dice_only_where_that_is_plainly_meant(game, typed, outcome, dice):
    (roll,) = game.rolls(game.act("roll", dice=[9, 4][:dice], expression=typed))
    assert (roll.outcome, len(roll.dice)) == (outcome, dice)


@pytest.mark.parametrize(
    ("typed", "shows", "earlier"),
    [
        ("2d20 take highest", "2d20kh1", "13"),
        ("2d20 attack (keep the lower)", "2d20kl1", "13"),
        ("d100 - 1-50 boy", "d100 # 1-50 boy", "-42"),
        ("d10 - 1 boy, 2 girl", "d100 # 1-50 boy", "8"),
        ("3x d20", "3#d20", "27"),
        ("d20 x3 attack", "3#d20", "27"),
        ("d20+5 (str) +2 (prof)", "d20+5 [str] +2 [prof]", "14"),
        ("d20 attack (-2)", "d20+5-2 attack", "9"),
        ("d20: attack +2", "d20+5-2 attack", "9"),
        ("d20 [advantage]", "d20+5 adv", "9"),
        ("d20 stealth advantage", "d20+5 adv", "9"),
    ],
)
def test_an_unintended_total_is_refused_and_an_earlier_engine_still_gives_it(game, typed, shows, earlier):
    with refused("bad_dice") as caught:
        game.act("roll", expression=typed)
    assert shows in str(caught.value)
    assert thrown(typed, engine=2) == earlier


def test_an_earlier_engine_still_takes_advantage_in_brackets_for_a_purpose():
    assert thrown("d20 (disadvantage)", engine=2) == "9"
