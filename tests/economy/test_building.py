"""Goods and building, as the manual's first example has them."""

import tomllib

import pytest

from domain.dynasty.consent import HeldAction
from domain.economy import assets
from domain.economy.records import Asset
from tests.support.economy import CROWNLAND, ECONOMY, FEN, HOLTWOOD, MARKETS, WHY, Economy
from tests.support.game import refused
from tests.support.kingdom import ANN, BO, CY, Kingdom


@pytest.fixture
def game():
    game = Economy()
    game.fund(game.vane, 2_000, Timber=2)
    return game


def test_a_market_is_paid_for_at_once_takes_two_months_and_then_yields_and_costs_upkeep(game):
    told = game.told(game.act("build", ANN, asset="market", territory=CROWNLAND))
    assert told == ["Vane began to build Market in Crownland. It will take 2 months."]
    assert game.has(game.vane, "money", "Timber") == (0, 0)
    game.months_pass()
    assert game.asset("Market", game.vane, CROWNLAND).level is None
    assert "Vane completed Market in Crownland." in game.told(game.months_pass())
    assert game.has(game.vane, "money") == 0
    game.months_pass(3)
    assert game.has(game.vane, "money") == 3 * 140


def test_a_turn_that_comes_early_plays_every_month_that_is_left(game):
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    game.advance()
    assert game.has(game.vane, "money") == 2 * 140


@pytest.mark.parametrize(
    ("money", "timber", "code", "lack"),
    [(5, 2, "insufficient_funds", "5 in money"), (2_000, 1, "insufficient_goods", "1 Timber")],
)
def test_nothing_is_built_or_paid_without_the_whole_cost(money, timber, code, lack):
    game = Economy()
    game.fund(game.vane, money, Timber=timber)
    with refused(code) as refusal:
        game.act("build", ANN, asset="Market", territory=CROWNLAND)
    assert str(refusal.value) == f"That takes 2,000 in money and 2 Timber, and House Vane has {lack}."
    assert (game.has(game.vane, "money", "Timber"), game.standing()) == ((money, timber), [])


def test_the_economy_is_off_until_a_game_declares_it_and_nothing_falls_due_while_it_is_off(game):
    with refused("game_off"):
        Kingdom().act("build", ANN, asset="Market", territory=CROWNLAND)
    game.put("Market", CROWNLAND)
    game.act("set_rules", rules={"economy": False})
    game.months_pass()
    assert game.has(game.vane, "money") == 2_000
    game.act("assign_territory", territory=CROWNLAND, holder=game.duke, **WHY)
    game.act("set_rules", rules={"economy": True})
    game.months_pass()
    assert game.has(game.holt, "money") == 140


def test_building_on_another_players_land_is_an_offer_and_the_builder_pays_and_owns(game):
    told = game.told(game.act("build", ANN, asset="market", territory=HOLTWOOD))
    assert told[0].startswith("Vane asks to build Market in Holtwood. Vane would pay for it and its upkeep")
    assert (game.has(game.vane, "money"), game.standing()) == (2_000, [])
    for other in (ANN, CY):
        with refused("not_yours"):
            game.accept(other)
    game.accept(BO)
    game.months_pass(3)
    assert game.standing() == [("market", game.vane, HOLTWOOD, 1)]
    assert (game.has(game.vane, "money"), game.has(game.holt, "money")) == (140, 0)


def test_an_offer_to_build_fails_if_its_means_are_spent_and_lapses_if_its_price_or_the_holder_changes(game):
    game.act("build", ANN, asset="Market", territory=HOLTWOOD)
    game.act("give_goods", ANN, good="Timber", amount=1, to=game.marsh)
    with refused("insufficient_goods"):
        game.accept(BO)
    game.fund(game.vane, Timber=1)
    game.act("change_game", parts={"assets": [{"name": "Market", "cost": {"money": 1_999}}]})
    assert not game.state[HeldAction]
    game.act("build", ANN, asset="Market", territory=HOLTWOOD)
    game.act("assign_territory", territory=HOLTWOOD, holder=game.baron, **WHY)
    assert not game.state[HeldAction]


def test_nobody_spends_gives_up_or_chooses_for_another_house():
    game = Economy(ECONOMY)
    game.fund(game.vane, 100, Timber=5)
    game.put("Market", CROWNLAND)
    for action, input in (
        ("build", {"asset": "Market", "territory": HOLTWOOD, "dynasty": game.vane}),
        ("give_up_asset", {"asset": "Market", "territory": CROWNLAND, "dynasty": game.vane}),
        ("give_goods", {"good": "Timber", "amount": 1, "dynasty": game.vane, "to": game.holt}),
        ("offer_trade", {"dynasty": game.vane, "to": game.holt, "gives": {"money": 1}}),
        ("set_choice", {"choice": "Tolls", "option": "High", "territory": CROWNLAND}),
        ("set_choice", {"choice": "Feasting", "option": "Lavish", "dynasty": game.vane}),
    ):
        with refused("not_yours"):
            game.act(action, BO, **input)
    with refused("no_asset"):
        game.act("give_up_asset", BO, asset="Market", territory=CROWNLAND)


@pytest.mark.parametrize(
    ("input", "code"),
    [
        ({"asset": "Palace", "territory": CROWNLAND}, "unknown_asset"),
        ({"asset": "Fields", "territory": CROWNLAND}, "automatic"),
        ({"asset": "Market"}, "wrong_place"),
        ({"asset": "Galley", "territory": CROWNLAND}, "wrong_place"),
        ({"asset": "Ferry", "territory": CROWNLAND, "to": CROWNLAND}, "wrong_place"),
        ({"asset": "Market", "territory": CROWNLAND, "to": FEN}, "wrong_place"),
        ({"asset": "Tower", "territory": CROWNLAND, "number": 1_000_000}, "most"),
        ({"asset": "Granary", "territory": CROWNLAND, "number": 4}, "per_month"),
    ],
)
def test_an_order_that_makes_no_sense_is_refused(input, code):
    with refused(code):
        Economy(ECONOMY).act("build", ANN, **input)


def test_what_is_being_built_counts_towards_the_limit_and_the_price_of_the_next_level():
    game = Economy('assets = [{ name = "Keep", measure = "level", most = 3, months = 1, cost.money = "10 * level" }]')
    game.fund(game.vane, 100)
    game.act("build", ANN, asset="Keep", territory=CROWNLAND, number=2)
    game.act("build", ANN, asset="Keep", territory=CROWNLAND)
    assert game.has(game.vane, "money") == 100 - 10 - 20 - 30
    with refused("most"):
        game.act("build", ANN, asset="Keep", territory=CROWNLAND)
    game.months_pass()
    game.act("give_up_asset", ANN, asset="Keep", territory=CROWNLAND, number=1)
    assert game.standing() == [("keep", game.vane, CROWNLAND, 2)]
    game.act("give_up_asset", ANN, asset="Keep", territory=CROWNLAND)
    assert (game.standing(), game.has(game.vane, "money")) == ([], 40)


def test_a_limit_cannot_be_dodged_by_building_as_a_guest_and_then_taking_the_land_back():
    game = Economy('assets = [{ name = "Market", most = 1 }, { name = "Shrine", most = 1, follows = "owner" }]')
    for asset in ("Market", "Shrine"):
        game.put(asset, HOLTWOOD)
    with refused("most"):
        game.act("build", ANN, asset="Market", territory=HOLTWOOD)
    game.act("build", ANN, asset="Shrine", territory=HOLTWOOD)


def test_a_house_and_a_territory_have_room_for_only_so_many_records(monkeypatch):
    monkeypatch.setattr(assets, "MAX_ASSETS_OF_A_HOUSE", 3)
    monkeypatch.setattr(assets, "MAX_ASSETS_IN_A_TERRITORY", 2)
    game = Economy(ECONOMY)
    game.fund(game.vane, 100, Timber=5)
    for asset in ("Market", "Granary"):
        game.act("build", ANN, asset=asset, territory=CROWNLAND)
    with refused("limit"):
        game.act("build", ANN, asset="Tower", territory=CROWNLAND)
    game.act("build", ANN, asset="Galley")
    with refused("limit"):
        game.put("Tower", FEN, dynasty=game.vane)
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    assert len(game.state[Asset]) == 3


def test_goods_are_given_and_taken_within_zero_and_the_cap_and_a_meter_is_not_given():
    game = Economy(ECONOMY)
    game.fund(game.vane, Grain=15, Unrest=2)
    game.fund(game.holt, Grain=10)
    for amount, good, code in ((16, "Grain", "insufficient_goods"), (11, "Grain", "no_room"), (1, "Unrest", "meter")):
        with refused(code):
            game.act("give_goods", ANN, good=good, amount=amount, to=game.holt)
    with refused("insufficient_goods"):
        game.fund(game.vane, Grain=-16)
    told = game.told(game.act("give_goods", ANN, good="grain", amount=10, to=game.holt))
    game.fund(game.vane, Grain=-5)
    assert told == ["Vane gave 10 Grain to Holt: A gift"]
    assert [game.has(house, "Grain") for house in (game.vane, game.holt)] == [0, 20]


def test_a_renamed_kind_keeps_its_records_and_a_removed_one_gets_them_back(game):
    game.put("Market", CROWNLAND)
    bazaar = {"name": "Bazaar", "first_called": "Market", "yields": {"Wood": 1}}
    game.act("change_game", parts={"goods": [{"name": "Wood", "first_called": "Timber"}], "assets": [bazaar]})
    game.months_pass()
    assert game.has(game.vane, "Wood") == 3
    game.act("change_game", parts={"goods": [{"name": "Salt"}], "assets": []})
    game.months_pass()
    game.act("change_game", parts=tomllib.loads(MARKETS))
    game.months_pass()
    assert game.has(game.vane, "money", "Timber") == (2_140, 3)
