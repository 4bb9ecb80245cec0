"""The presets, the switches for the yearly rolls, exemptions, and the order of a turn."""

from itertools import groupby

import pytest

from api.help.references.game_file import top_keys
from api.help.references.schemas import literal
from domain.campaign.house_rules import SWITCHES
from domain.lifecycle.ageing import Aged
from domain.lifecycle.forecast import forecast
from games import DEFAULT_GAME, rules_of
from tests.support.game import Game, facts, player, refused


def village(**rules):
    game = Game(**rules)
    game.person("Old main", age=60, role="main", dynasty="Kiyat")
    game.person("Old auxiliary", age=60)
    game.person("Wife", "F", 20, spouse=1, dynasty="Kiyat")
    game.person("Child", age=4)
    return game


def rollers(game):
    foreseen = [(risk.name, risk.purpose) for risk in forecast(game.state)]
    rolled = [(game[roll.character].name, roll.purpose) for roll in game.rolls(game.advance())]
    assert sorted(foreseen) == sorted(rolled), "the forecast disagrees with the turn"
    return [name for name, _ in rolled]


def ages_that_roll(purpose, ages, **rules):
    game = Game(**rules)
    game.act("import_roster", people=[{"ref": str(age), "name": str(age), "born": 1201 - age} for age in ages])
    return [int(game[roll.character].name) for roll in game.rolls(game.advance(), purpose)]


def test_in_a_living_world_everyone_rolls():
    assert rollers(village()) == ["Child", "Old main", "Old auxiliary", "Wife"]


def test_as_written_only_mains_grow_old_and_births_wait_for_a_request():
    assert rollers(village(preset="as_written")) == ["Child", "Old main"]


def test_as_written_a_mother_has_no_upper_age():
    game = Game(preset="as_written")
    game.act("request_birth", mother=game.person("Sarah", "F", 89))
    assert rollers(game) == ["Sarah"]


def test_a_rule_set_beside_a_preset_overrides_it():
    assert rollers(village(preset="as_written", births="automatic")) == ["Child", "Old main", "Wife"]


def test_a_change_of_rules_applies_from_then_on():
    game = village()
    with refused("role"):
        game.act("set_rules", player(1), preset="as_written")
    game.act("set_rules", preset="as_written")
    assert rollers(game) == ["Child", "Old main"]
    with refused("no_change"):
        game.act("set_rules", rules={"births": "requests"})


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"dragons": 1}, "invalid_input"),
        ({"births": "often"}, "invalid_input"),
        ({"old_age_every": 0}, "invalid_input"),
        ({"majority": 30, "last_birth_age": 29}, "no_fertile_age"),
    ],
)
def test_impossible_rules_are_refused_at_the_opening_and_later(game, rules, code):
    with refused(code):
        Game(**rules)
    with refused(code):
        game.act("set_rules", rules=rules)


@pytest.mark.parametrize(
    ("rules", "ages"), [({}, [40, 41, 42, 43]), ({"old_age_from": 41}, [41, 42, 43]), ({"old_age_every": 2}, [40, 42])]
)
def test_when_old_age_is_rolled(rules, ages):
    assert ages_that_roll("old_age", range(38, 44), **rules) == ages


@pytest.mark.parametrize(("rule", "ages"), [("5/10/15", [5, 10, 15]), ("1/6/11", [1, 6, 11]), ("0/5/10", [5, 10])])
def test_when_childhood_is_rolled(rule, ages):
    assert ages_that_roll("childhood", range(1, 20), childhood_ages=rule) == ages


def test_a_childhood_roll_at_age_0_follows_the_birth():
    game = village(childhood_ages="0/5/10")
    assert [(roll.purpose, roll.character) for roll in game.rolls(game.advance())][-2:] == [
        ("birth", 3),
        ("childhood", 5),
    ]


@pytest.mark.parametrize(("floor", "lives"), [(0, True), (1, False)])
def test_a_floor_makes_a_one_fatal_whatever_the_survival(floor, lives):
    game = Game(old_age_floor=floor)
    hardy = game.person("Hardy", age=39, skills={"survival": 10})
    game.advance([1])
    assert game[hardy].alive is lives


def test_a_character_or_a_house_can_be_exempted_and_exposed_again():
    game = village()
    game.act("exempt", character=2, reason="The story needs him.")
    game.act("exempt", dynasty=1, reason="Its player is away.")
    assert rollers(game) == ["Child"]
    game.act("exempt", dynasty=1, exempt=False, reason="She is back.")
    assert rollers(game) == ["Old main", "Wife"]


def test_someone_of_unknown_age_takes_no_rolls_and_someone_who_joins_old_takes_no_back_rolls(game):
    game.person("Ageless", age=None)
    game.person("Ancient", age=70)
    assert rollers(game) == ["Ancient"]


def test_each_living_character_gets_an_aging_tick():
    game = village()
    game.person("Dead", died=1199)
    assert [(tick.character, tick.age) for tick in facts(game.advance(), Aged)] == [(1, 61), (2, 61), (3, 21), (4, 5)]


def test_the_order_of_a_turn():
    game = village()
    game.act("create_territory", name="Pasture", holder=1)
    game.act("declare_state", name="Khanate")
    kinds = (getattr(event.fact, "purpose", event.fact.TYPE) for event in game.outlive(1))
    order = "year_began aged childhood old_age birth born head_seated territory_passed regency_changed tax_collected"
    assert [kind for kind, _ in groupby(kind for kind in kinds if kind in order.split())] == order.split()


def test_years_are_signed_and_pass_through_zero():
    game = Game(year=-1)
    game.person("Elder", age=39)
    assert [tick.age for _ in "ab" for tick in facts(game.advance(), Aged)] == [40, 41]
    assert game.state.year == 1


def test_the_manual_gives_every_house_rule_with_its_default():
    defaults = {key.name: key.default for key in top_keys() if key.description}
    for rule in SWITCHES:
        value = getattr(rules_of(DEFAULT_GAME), rule)
        assert defaults[rule].startswith(f"The default is {'empty' if value == () else literal(value)}."), rule
