"""What players are told of costs, yields and assets."""

import pytest

from domain.core.rewinding import ActionDropped
from domain.economy.describing import terms_of
from formats.game_files import read_game
from games import rules_of
from tests.support.disputes import amend
from tests.support.economy import CROWNLAND, WHY, Economy
from tests.support.game import facts
from tests.support.kingdom import ANN


def markets_at(**cost):
    return {"goods": [{"name": "Timber"}], "assets": [{"name": "Market", "cost": cost, "months": 2}]}


@pytest.mark.parametrize(
    ("cost", "reasons"),
    [
        ({"money": 90, "Timber": 3}, [("3 Timber", "2 Timber")]),
        ({"money": 101}, [("101", "100")]),
        ({"money": 150, "Timber": 4}, [("150", "100"), ("4 Timber", "2 Timber")]),
        ({"money": 100, "Timber": 1}, []),
    ],
)
def test_a_correction_compares_the_price_in_money_and_in_each_good_by_itself(cost, reasons):
    game = Economy()
    game.fund(game.vane, 500, Timber=9)
    priced = game.act("change_game", parts=markets_at(money=100, Timber=2))[0].action
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    dropped = [each.why for each in facts(amend(game, priced, parts=markets_at(**cost)), ActionDropped)]
    said = " ".join(f"It would now cost {now}, and its player had agreed to {was}." for now, was in reasons)
    assert dropped == ([said] if reasons else [])


def test_an_asset_is_listed_as_working_only_while_it_works(valley):
    valley.act("change_game", parts=markets_at())
    valley.act("build", "Ana", asset="Market", territory="Ashcombe")
    assert [each.status for each in valley.listed("assets")] == ["being_built"]
    assert "Halted" not in valley.visit("/territories/1").text
    valley.months_pass(1, 2)
    valley.act("build", "Ana", asset="Market", territory="Ashcombe")
    assert [each.status for each in valley.listed("assets")] == ["working"]


def test_no_tax_is_listed_until_a_state_collects_it(valley):
    valley.act("set_yield", territory="Ashcombe", yearly_yield=50, **WHY)
    assert valley.listed("tax") == []
    valley.act("declare_state", name="The Valley")
    assert [each.received for each in valley.listed("tax", territory="Ashcombe")] == [50]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("3 * 4", "12 Ore"),
        ("2d6 - 4", "0 to 8 Ore (depending on the dice)"),
        ('if tax == "high" then 9 else toll', "5 to 9 Ore (depending on Tax)"),
        ("10 * level", "10 to 30 Ore (depending on its level)"),
        ("head.tactics + ore", "some Ore (depending on the head's Tactics and the stock of Ore)"),
        ("sum(here.mine, level)", "some Ore (depending on each Mine in the territory)"),
        ("50d1000", "some Ore (depending on the dice)"),
    ],
)
def test_a_formula_is_worded_as_its_figures_and_what_decides_them(formula, said):
    rules = read_game(
        f"""
        goods = [{{ name = "Ore" }}]
        formulas = [{{ name = "Toll", value = "2 + 3" }}]
        choices = [{{ name = "Tax", options = ["Low", "High"] }}]
        assets = [{{ name = "Mine", measure = "level", most = 3, yields.Ore = '{formula}' }}]
        """.encode()
    )
    assert terms_of(rules, rules.assets[0])["Yields"] == f"{said} a year"


def test_the_economy_page_shows_no_formula(application, client):
    application.found("realm", {"year": 262, "game": "crowns"})
    page, rules = client.get("/c/realm/economy").text, rules_of("crowns")
    assert "6 to 18 Grain (depending on Labour)" in page and "150 to 300 marks (depending on its level)" in page
    assert "depends on how many territories the house holds and each Granary that the house has." in page
    assert rules.goods[0].cap not in page and "==" not in page.partition("<main")[2] and "* level" not in page
