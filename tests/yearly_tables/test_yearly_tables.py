"""A campaign keeps the yearly tables that it was given under engine 2, until they end."""

from fractions import Fraction as F

import pytest

from domain.core.actions import action_named
from domain.lifecycle.forecast import forecast
from domain.own_rules.effects import effect_of
from domain.yearly_tables.tables import YearlyTable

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


def test_a_yearly_table_rolls_in_each_turn_until_its_last_year(town):
    town.act("set_yearly_table", engine=2, **POX, sex="F", last_year=1202, reason="Bad wells.")
    assert [len(town.rolls(town.advance(), "table")) for _ in range(3)] == [1, 1, 0]
    assert len(town.state[YearlyTable]) == 0


def test_a_yearly_table_shows_in_the_chance_of_growing_up_until_it_is_ended(town):
    input = POX | {"to_age": 2, "reason": "Bad wells."}
    town.act("set_yearly_table", engine=2, **input)
    ending = effect(town, "end_yearly_table", table=1, reason="New wells.")["A child born alive comes of age"]
    assert (F(ending.before.exactly), F(ending.after.exactly)) == (F(4913, 8000) * F(4, 5) ** 2, F(4913, 8000))
    town.act("end_yearly_table", table=1, reason="New wells.")
    assert len(town.state[YearlyTable]) == 0


def test_a_yearly_table_is_in_the_forecast(town):
    town.act("set_yearly_table", engine=2, **POX, dynasties=[1], survival_helps=True, reason="Bad wells.")
    assert [(risk.character, risk.purpose, risk.death) for risk in forecast(town.state)] == [
        (FATHER, "table", "1/10"),
        (SON, "table", "1/5"),
    ]
