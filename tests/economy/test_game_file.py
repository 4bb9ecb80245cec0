"""A faulty economy is refused when its file is read, with the key of each fault."""

import re
from pathlib import Path

import pytest

from domain.core.purposes import PURPOSES
from domain.core.refusals import Invalid
from domain.economy.flaws import rolls_of
from formats.game_files import read_game, write_game
from games import rules_of
from tests.support.economy import MARKETS


def problems(text):
    with pytest.raises(Invalid) as refusal:
        read_game(text.encode())
    return dict(refusal.value.problems)


@pytest.mark.parametrize("before", ["", 'based_on = "crowns"\n', write_game(rules_of("steppe"))], ids=len)
def test_declaring_goods_and_assets_is_all_that_switches_the_economy_on(before):
    game = read_game((before + MARKETS).encode())
    assert (game.economy, game.good_names, game.assets[0].cost) == (True, ["Timber"], {"money": 2_000, "Timber": 2})


def test_a_file_can_keep_its_economy_off():
    assert not read_game(f"economy = false\n{MARKETS}".encode()).economy


@pytest.mark.parametrize(
    ("keys", "where", "what"),
    [
        ("cost.Timbr = 1", "cost.Timbr", "nothing called Timbr. It has: money, Timber."),
        ("cost = { Timber = 1, timber = 2 }", "cost.timber", "given twice"),
        ("cost.money = -5", "cost.money", "cannot be negative"),
        ("cost.money = 1.5", "cost.money", "Give a whole number"),
        ('cost.money = "2d6"', "cost.money", "At character 1: No dice"),
        (
            'yields.money = "10 * levle"',
            "yields.money",
            "At character 6: There is no name levle here. Did you mean level?",
        ),
        ('upkeep.money = "10 / 3"', "upkeep.money", "At character 4: Say how this division rounds"),
        ("""needs.hills = 'ground == "hill"'""", "needs.hills", "Did you mean hills?"),
        ('on = "house", yields.money = "count(here.mill)"', "yields.money", "There is no group here.mill"),
        ("adds.batle = 1", "adds.batle", "Nothing can be added to batle"),
        ("adds.tourney_draw = 1", "adds.tourney_draw", "takes no modifiers"),
        ("adds.region = 1", "adds.region", "for no house"),
        ("adds.battle_round = 1", "adds.battle_round", "write battle here"),
        ("cost.Mill = 1", "cost.Mill", "Mill is an asset, and only money and goods"),
        ('on = "house", adds.walls = 1', "adds.walls", "Only an asset on a territory"),
        ('replaces = "Mill"', "replaces", "Name another asset"),
        ("brings.Mill = 1", "brings.Mill", "brings assets itself"),
        ("yields_there.money = 1", "yields_there", "Only a route"),
        ("automatic = true, cost.money = 1", "cost", "never built"),
        ('group = "Timber"', "group", "already the name of one of the goods"),
        ("mnths = 2", "mnths", "Did you mean months?"),
    ],
)
def test_a_fault_in_an_asset_is_named_by_its_key(keys, where, what):
    found = problems(f'goods = [{{ name = "Timber" }}]\nassets = [{{ name = "Mill", {keys} }}]')
    assert what in found[f"assets[1].{where}"]


@pytest.mark.parametrize(
    ("text", "where", "what"),
    [
        ('goods = [{ name = "Money" }]', "goods[1].name", "a name that formulas use"),
        ('goods = [{ name = "Ore" }]\nassets = [{ name = "ore" }]', "assets[1].name", "one of the goods"),
        ('goods = [{ name = "Ore", cap = "d6" }]', "goods[1].cap", "No dice"),
        ('choices = [{ name = "Tax", options = ["Low", "low"] }]', "choices[1].options", "a name of its own"),
        ("goods = [" + ",".join(f'{{ name = "G{n}" }}' for n in range(31)) + "]", "goods", "at most 30"),
        ('based_on = "violet-flower"\ngoods = [{ name = "Ore" }]', "realm", "needs “Land and money”"),
    ],
)
def test_other_faults(text, where, what):
    assert what in problems(text)[where]


@pytest.mark.parametrize("name", ["Timber", "Money"])
def test_an_asset_with_the_name_of_a_good_gives_that_one_error(name):
    found = problems(f"""
        goods = [{{ name = "Timber" }}]
        assets = [{{ name = "{name}", yields.{name} = 1 }}, {{ name = "Mill", cost.{name} = 2, brings.{name} = 1 }}]
        named_tables = [{{ name = "Fair", cost.{name} = 1, rows = [{{ low = 1, high = 20, outcome = "Fun" }}] }}]
    """)
    assert list(found) == ["assets[1].name"] and found["assets[1].name"].startswith(f"{name} is already ")


def test_assets_can_add_to_every_roll_that_takes_modifiers_and_is_made_for_a_house():
    known = {*rolls_of(rules_of("crowns")), "the name of the table", "the name of the contest"}
    modified = {name: purpose for name, purpose in PURPOSES.items() if purpose.takes_modifiers or purpose.assets_under}
    left_out = {name for name, purpose in modified.items() if (purpose.assets_under or name) not in known}
    assert left_out == {"region", "people"}


def test_the_work_of_a_month_is_bounded_for_each_asset_and_for_all_that_every_house_or_territory_has():
    def assets(number, keys):
        return 'assets = [{ name = "Mill" },' + ",".join(f'{{ name = "A{n}", {keys} }}' for n in range(number)) + "]"

    nested = 'yields.money = "sum(assets, sum(here.assets, level))"'
    assert "steps, and the most is 5,000" in problems(assets(1, nested))["assets[2]"]
    assert "could roll 150 dice" in problems(assets(1, 'yields.money = "50d6 + 50d6 + 50d6"'))["assets[2]"]
    summing = 'automatic = true, yields.money = "sum(assets, level + 1)"'
    assert read_game(assets(2, summing).encode()).economy
    assert "A month of the automatic assets on a territory" in problems(assets(9, summing))["assets"]
    assert (
        "A month of the caps and of the assets on a house" in problems(assets(90, f'on = "house", {summing}'))["assets"]
    )


def test_the_examples_in_the_manual_make_one_game_with_an_economy():
    manual = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
    game = read_game("\n".join(re.findall(r"```toml\n(.*?)```", manual, flags=re.DOTALL)).encode())
    assert game.economy and game.goods and game.assets and game.choices
