"""Who takes a birth roll, and what comes of each row of the three tables."""

from dataclasses import replace

import pytest

from domain.dynasty.people import Character
from domain.lifecycle.childbirth import Born
from domain.lifecycle.conception import BirthRequest
from domain.lifecycle.tables import BirthRow, BirthTable, Names
from games import rules_of
from tests.support.game import Game, facts, player, refused

ANNA, BORIS = player(1), player(2)
FATHER, MOTHER, CHILD = 1, 2, 3


def wed(game, age=20, fathers_age=25, **mother):
    game.person("Dobun", age=fathers_age, dynasty="Kiyat")
    game.person("Alan", "F", age, spouse=FATHER, **mother)
    return game


def births(game, years=1):
    return [len(game.rolls(game.advance(), "birth")) for _ in range(years)]


@pytest.mark.parametrize(
    ("dice", "child", "mother"),
    [
        ([7], "well", "well"),
        ([6, 8], "dead", "well"),
        ([6, 9], "dead", "dead"),
        ([1, 13], "dead", "dead"),
        ([1, 14], "well", "dead"),
        ([1, 18], "well", "dead"),
        ([1, 19, 8], "dead", "barren"),
        ([1, 20, 9], "defect", "dead"),
        ([1, 20, 15], "defect", "dead"),
        ([1, 20, 16], "defect", "barren"),
    ],
)
def test_the_three_tables_row_by_row(game, dice, child, mother):
    (roll,) = game.rolls(wed(game).advance([*dice, 1]))

    def state_of(person):
        return "dead" if not person.alive else "barren" if person.barren else "defect" if person.defect else "well"

    assert (state_of(game[CHILD]), state_of(game[MOTHER])) == (child, mother)
    assert [(die.sides, die.value) for die in roll.dice] == [*((20, face) for face in dice), (2, 1)]
    assert (roll.character, game[CHILD].birth_roll, game[CHILD].sex) == (MOTHER, roll.id, "M")
    assert all(game[id].death_roll == (None if game[id].alive else roll.id) for id in (MOTHER, CHILD))


def test_survival_helps_the_first_die_only(game):
    (roll,) = game.rolls(wed(game, skills={"survival": 3}).advance([3, 8]))
    assert (roll.total, [modifier.value for modifier in roll.modifiers], roll.outcome) == (6, [3], "child_dies")


def test_a_married_woman_whom_nobody_plays_rolls_every_year_until_45_if_there_is_no_matchmaker():
    game = Game(matchmaking="off")
    assert births(wed(game, age=43), 3) == [1, 1, 0]


def test_a_barren_or_unmarried_woman_does_not_roll(game):
    wed(game, barren=True).person("Maiden", "F", 20)
    assert births(game) == [0]


def test_a_players_character_rolls_only_in_the_year_that_she_asks(game):
    assert births(wed(game, player=1)) == [0]
    with refused("not_yours"):
        game.act("request_birth", BORIS, mother=MOTHER)
    game.act("request_birth", ANNA, mother=MOTHER)
    game.act("request_birth", ANNA, mother=MOTHER)
    assert births(game, 2) == [1, 0]


def test_a_request_does_not_add_a_second_roll_to_the_automatic_one(game):
    wed(game).act("request_birth", mother=MOTHER)
    assert births(game) == [1]


def test_a_standing_order_runs_until_it_is_withdrawn(game):
    wed(game, player=1).act("request_birth", ANNA, mother=MOTHER, standing=True)
    assert births(game, 2) == [1, 1]
    game.act("withdraw_birth_request", ANNA, mother=MOTHER)
    assert births(game) == [0]


def test_a_standing_order_ends_with_her_childbearing_years(game):
    wed(game, age=44, player=1).act("request_birth", ANNA, mother=MOTHER, standing=True)
    assert births(game) == [1]
    assert not game.state[BirthRequest]


@pytest.mark.parametrize("woman", [{"age": 13}, {"age": 45}, {"age": None}, {"barren": True}, {"sex": "M"}])
def test_a_request_that_could_not_be_rolled_is_refused(game, woman):
    with refused("cannot_bear"):
        game.act("request_birth", mother=game.person("Alan", **{"sex": "F"} | woman))


def test_a_father_who_dies_in_the_turn_of_the_birth_is_still_the_father(game):
    wed(game, fathers_age=70).outlive(FATHER)
    assert (game[CHILD].father, game[CHILD].legitimate, game[CHILD].dynasty) == (FATHER, True, 1)
    assert births(game) == [0]


@pytest.mark.parametrize("standing", [False, True])
def test_a_wifes_request_is_not_rolled_once_she_is_a_widow(game, standing):
    wed(game, player=1).act("request_birth", ANNA, mother=MOTHER, standing=standing)
    game.act("kill_character", character=FATHER, reason="A fall")
    assert births(game) == [0]


def test_a_woman_who_dies_of_age_does_not_then_give_birth(game):
    assert not facts(wed(game, age=42).outlive(MOTHER), Born)


def test_a_child_born_outside_marriage_is_illegitimate_and_of_the_mothers_house(game):
    game.person("Dobun", dynasty="His", player=2)
    game.person("Alan", "F", dynasty="Hers", player=1)
    with refused("not_yours"):
        game.act("request_birth", ANNA, mother=MOTHER, father=FATHER)
    game.act("request_birth", mother=MOTHER, father=FATHER)
    game.advance()
    assert (game[CHILD].father, game[CHILD].legitimate, game[CHILD].dynasty) == (FATHER, False, game.house("Hers").id)


def test_a_newborn_gets_the_name_asked_for_or_one_from_the_houses_list(game):
    wed(game, player=1).act("set_name_lists", dynasty=1, sons=["Batu"], daughters=["Oghul"])
    game.act("request_birth", ANNA, mother=MOTHER, standing=True, daughter_name="Saran")
    for sex in (2, 1, 2):
        game.advance({"sex": sex})
    assert [game[id].name for id in (3, 4, 5)] == ["Saran", "Batu", "Oghul"]


def test_each_die_is_labelled_with_its_year_purpose_and_character(game):
    labels = [die.label for roll in game.rolls(wed(game, age=42).advance([20, 1, 20])) for die in roll.dice]
    assert labels == ["1201/old_age/2/0", "1201/birth/2/0", "1201/birth/2/1", "1201/birth/2/2", "1201/birth/2/sex0"]


def test_a_child_is_not_named_as_a_parent_or_living_sibling_even_when_the_family_runs_out_of_them(monkeypatch):
    without_lists = replace(rules_of("steppe"), names=Names())
    monkeypatch.setattr("tests.support.game.rules_of", lambda _: without_lists)
    game = Game(matchmaking="off")
    game.person("Alan", "F", 20, spouse=game.person("Dobun"))
    for _ in range(3):
        game.advance()
    assert [game[id].name for id in (3, 4, 5)] == ["Alan II", "Alan III", "Alan IV"]


@pytest.mark.parametrize("dies", [False, True])
def test_two_newborns_of_a_house_in_one_turn_have_two_names_whether_or_not_the_first_lives(dies):
    game = Game(matchmaking="off")
    first, second = (
        game.person(f"Wife {n}", "F", 20, spouse=game.person(f"Brother {n}", dynasty="Kiyat")) for n in range(2)
    )
    game.act("set_name_lists", dynasty=1, sons=["Batu"], daughters=["Oghul"])
    game.advance({f"birth/{first}/0": 1, f"birth/{first}/1": 1} if dies else {})
    (elder,), (younger,) = (game.state[Character].where("mother", mother) for mother in (first, second))
    assert (elder.name, elder.alive) == ("Oghul", not dies) and younger.name != "Oghul"


@pytest.mark.parametrize("bonus", range(-14, 15))
def test_counting_a_rows_faces_agrees_with_trying_each_face(bonus):
    table = BirthTable("birth", 12, (BirthRow(1, 1, "low"), BirthRow(2, 9, "middle"), BirthRow(10, 12, "high")))
    ends = [table.row(face + bonus) for face in range(1, 13)]
    assert [table.faces_on(row, bonus) for row in table.rows] == [ends.count(row) for row in table.rows]
