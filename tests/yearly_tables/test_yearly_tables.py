"""One-off and yearly tables, such as a plague."""

from fractions import Fraction as F

import pytest

from domain.core.actions import action_named
from domain.dynasty.people import Character
from domain.lifecycle.forecast import forecast
from domain.own_rules.effects import effect_of
from domain.yearly_tables.tables import YearlyTable
from tests.support.game import refused

POX = {
    "name": "the pox",
    "rows": [
        {"low": 1, "high": 4, "outcome": "Dies", "effect": "dies"},
        {"low": 5, "high": 6, "outcome": "Left barren", "effect": "barren"},
        {"low": 7, "high": 20, "outcome": "Recovers"},
    ],
}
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
    assert [roll.character for roll in town.rolls(town.act("roll_table", **POX, **group))] == rolling


def test_a_death_by_a_table_points_to_its_roll_and_passes_on_the_seat(town):
    town.act("roll_table", dice=[4, 7, 5], **POX)
    assert (town[FATHER].cause_of_death, town[FATHER].death_roll) == ("of the pox", 1)
    assert (town.house("Kiyat").head, town[WOMAN].barren) == (SON, True)


@pytest.mark.parametrize(("helps", "chance"), [(False, F(4, 20)), (True, F(2, 20))])
def test_the_preview_gives_the_same_odds_as_the_dice(town, helps, chance):
    input = POX | {"characters": [FATHER], "survival_helps": helps}
    assert town.odds("roll_table", lambda state, _: state[Character][FATHER].alive, **input)[False] == chance
    assert F(effect(town, "roll_table", **input)["Deaths to expect among them"].after.exactly) == chance


def test_a_yearly_table_rolls_in_each_turn_until_its_last_year(town):
    town.act("set_yearly_table", **POX, sex="F", last_year=1202, reason="Bad wells.")
    assert [len(town.rolls(town.advance(), "table")) for _ in range(3)] == [1, 1, 0]
    assert len(town.state[YearlyTable]) == 0


def test_a_yearly_table_shows_in_the_chance_of_growing_up_until_it_is_ended(town):
    input = POX | {"to_age": 2, "reason": "Bad wells."}
    grown = effect(town, "set_yearly_table", **input)["A child born alive comes of age"]
    assert F(grown.after.exactly) == F(4913, 8000) * F(4, 5) ** 2
    town.act("set_yearly_table", **input)
    ending = effect(town, "end_yearly_table", table=1, reason="New wells.")[grown.name]
    assert (ending.before, ending.after) == (grown.after, grown.before)
    town.act("end_yearly_table", table=1, reason="New wells.")
    assert len(town.state[YearlyTable]) == 0


def test_a_table_with_a_gap_or_no_one_to_roll_is_refused(town):
    with refused("invalid_input") as caught:
        town.act("roll_table", **POX, sides=100)
    assert "Row 3 of the table (7–20) leaves a gap after it: nothing covers 21–100." in str(caught.value)
    with refused("no_one"):
        town.act("roll_table", **POX, from_age=90)


def test_a_yearly_table_is_in_the_forecast(town):
    town.act("set_yearly_table", **POX, dynasties=[1], survival_helps=True, reason="Bad wells.")
    assert [(risk.character, risk.purpose, risk.death) for risk in forecast(town.state)] == [
        (FATHER, "table", "1/10"),
        (SON, "table", "1/5"),
    ]
