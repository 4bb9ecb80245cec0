"""A named table over a group, once or every year, such as a plague."""

from fractions import Fraction as F

import pytest

from domain.core.actions import action_named
from domain.dynasty.people import Character
from domain.lifecycle.forecast import forecast
from domain.own_rules.effects import effect_of
from domain.own_rules.life_tables import LifeTable
from tests.support.game import player, refused
from tests.support.group_rolls import add_table, roll_over

POX = {
    "name": "the pox",
    "dies_of": "the pox",
    "rows": [
        {"low": 1, "high": 4, "outcome": "Dies", "effect": "dies"},
        {"low": 5, "high": 6, "outcome": "Left barren", "effect": "barren"},
        {"low": 7, "high": 20, "outcome": "Recovers"},
    ],
}
HARDY = {"modifiers": [{"skill": "Survival", "per": 2}]}
FATHER, SON, WOMAN, HERMIT, AGELESS = range(1, 6)


@pytest.fixture
def town(game):
    game.act("set_rules", rules={"matchmaking": "off"})
    game.person("Father", age=30, dynasty="Kiyat", skills={"survival": 5})
    game.person("Son", age=6, father=FATHER, dynasty="Kiyat")
    game.person("Woman", "F", 20)
    game.person("Hermit", age=30)
    game.person("Ageless", age=None)
    game.act("exempt", character=HERMIT, reason="Far away.")
    return game


def effect(game, action, **input):
    return {figure.name: figure for figure in effect_of(game.state, action_named(action).parse(input))}


@pytest.mark.parametrize(
    ("group", "rolling"),
    [
        ({}, [FATHER, SON, WOMAN, AGELESS]),
        ({"dynasties": [1]}, [FATHER, SON]),
        ({"dynasties": [1], "characters": [HERMIT], "from_age": 15}, [FATHER, HERMIT]),
        ({"sex": "F"}, [WOMAN]),
        ({"to_age": 6}, [SON]),
    ],
)
def test_a_table_is_rolled_once_for_each_of_its_group(town, group, rolling):
    assert [roll.character for roll in town.rolls(roll_over(town, POX, **group))] == rolling
    add_table(town, POX | group | {"name": "yearly pox", "when": "yearly", "to_age": group.get("to_age") and 7})
    assert [roll.character for roll in town.rolls(town.advance(), "named_table")] == rolling


def test_a_death_by_a_table_points_to_its_roll_and_passes_on_the_seat(town):
    roll_over(town, POX, [4, 7, 5])
    assert (town[FATHER].cause_of_death, town[FATHER].death_roll) == ("of the pox", 1)
    assert (town.house("Kiyat").head, town[WOMAN].barren) == (SON, True)


@pytest.mark.parametrize(("more", "chance"), [({}, F(4, 20)), (HARDY, F(2, 20))])
def test_the_preview_gives_the_same_odds_as_the_dice(town, more, chance):
    add_table(town, POX | more)
    input = {"table": "the pox", "characters": [FATHER]}
    assert town.odds("roll_for_group", lambda state, _: state[Character][FATHER].alive, **input)[False] == chance
    assert F(effect(town, "roll_for_group", **input)["Deaths to expect from the pox"].after.exactly) == chance


def test_a_yearly_table_rolls_in_each_turn_until_its_last_year(town):
    add_table(town, POX | {"when": "yearly", "sex": "F", "last_year": 1202})
    assert [len(town.rolls(town.advance(), "named_table")) for _ in range(3)] == [1, 1, 0]
    assert "the pox" not in [risk.purpose for risk in forecast(town.state)]


@pytest.mark.parametrize(("when", "rolls"), [("yearly", 2), ("monthly", 3 * 2)])
def test_a_table_shows_in_the_chance_of_growing_up(town, when, rolls):
    town.act("change_game", parts={"months": ["Summer", "Winter"], "named_tables": [POX | {"when": when, "to_age": 2}]})
    assert LifeTable(town.state.rules).reaches(15) == F(4913, 8000) * F(4, 5) ** rolls


def test_a_roll_for_nobody_or_by_a_player_is_refused(town):
    with refused("no_one"):
        roll_over(town, POX, from_age=90)
    with refused("role"):
        town.act("roll_for_group", player(1), table="the pox")


def test_a_yearly_table_is_in_the_forecast_for_its_group_alone(town):
    add_table(town, POX | HARDY | {"when": "yearly", "dynasties": [1]})
    assert [(risk.character, risk.death) for risk in forecast(town.state)] == [(FATHER, "1/10"), (SON, "1/5")]
