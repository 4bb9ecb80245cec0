"""What a month yields and takes, and what happens when upkeep is not paid."""

import pytest

from domain.economy.books import Books
from domain.economy.budget import budget_of, next_month
from domain.economy.month import UpkeepMissed
from domain.economy.trades import Trade
from domain.formulas.odds import Work
from tests.support.economy import CROWNLAND, ECONOMY, FEN, HOLTWOOD, WHY, Economy
from tests.support.game import facts, refused
from tests.support.kingdom import ANN, BO, CY


def with_guards(unpaid, **more):
    """Five guards who eat 2 Grain each, and 7 Grain."""
    guard = {"name": "Guard", "on": "house", "yields": {"money": 1}, "upkeep": {"Grain": 2}, "unpaid": unpaid} | more
    game = Economy({"goods": [{"name": "Grain"}, {"name": "Unrest", "kind": "meter"}], "assets": [guard]})
    game.put("Guard", dynasty=game.vane, level=5)
    game.fund(game.vane, Grain=7)
    return game


@pytest.mark.parametrize(
    ("unpaid", "left", "status", "grain"),
    [
        ("stops", 5, "unpaid", 7),
        ("decays", 4, "working", 0),
        ("lost", 3, "working", 1),
        ("carries_on", 5, "working", 0),
    ],
)
def test_the_file_says_what_happens_when_upkeep_is_not_paid(unpaid, left, status, grain):
    game = with_guards(unpaid, penalty={"Unrest": "2 * short", "money": -100})
    assert any(line.startswith("Vane was short of 3 Grain for Guard.") for line in game.told(game.months_pass()))
    guards = game.asset("Guard", game.vane)
    assert (guards.level, guards.status) == (left, status)
    assert game.has(game.vane, "Grain", "Unrest", "money") == (grain, 6, 0)


def test_what_has_stopped_yields_nothing_is_news_once_and_works_again_when_it_is_paid():
    game = with_guards("stops")
    assert len(facts(game.months_pass(3), UpkeepMissed)) == 1
    assert game.has(game.vane, "money") == 5
    game.fund(game.vane, Grain=13)
    game.months_pass()
    assert game.has(game.vane, "money", "Grain") == (5, 10)
    game.months_pass()
    assert game.has(game.vane, "money", "Grain") == (10, 0)


def test_a_halted_asset_neither_yields_nor_costs():
    game = with_guards("lost")
    game.put("Guard", dynasty=game.vane, level=5, halted=True)
    game.months_pass()
    assert (game.has(game.vane, "money", "Grain"), game.asset("Guard", game.vane).level) == ((0, 7), 5)


def test_upkeep_is_paid_in_the_order_of_the_file_and_out_of_the_same_months_yield():
    game = Economy("""assets = [
        { name = "Keep", upkeep.money = 8 }, { name = "Garden", upkeep.money = 8 },
        { name = "Toll", yields.money = 10 },
    ]""")
    for asset in ("Garden", "Toll", "Keep"):
        game.put(asset, CROWNLAND)
    game.months_pass()
    assert [game.asset(name, game.vane, CROWNLAND).status for name in ("Keep", "Garden")] == ["working", "unpaid"]


def test_a_yearly_asset_and_a_yearly_lapse_fall_due_as_the_year_begins():
    game = Economy("""
        goods = [{ name = "Favour", kind = "lapses", every = "year" }]
        assets = [{ name = "Market", every = "year", yields = { money = 150, Favour = 2 } }]
    """)
    game.put("Market", CROWNLAND)
    game.fund(game.vane, Favour=9)
    game.months_pass(3)
    assert game.has(game.vane, "money", "Favour") == (0, 9)
    game.months_pass()
    assert game.has(game.vane, "money", "Favour") == (150, 2)


def test_in_a_game_without_months_each_turn_is_one_month():
    game = Economy({"months": [], "assets": [{"name": "Market", "months": 1, "yields": {"money": 7}}]})
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    game.months_pass(3)
    assert (game.state.year, game.has(game.vane, "money")) == (1203, 14)


def test_a_choice_changes_a_yield_whose_dice_are_recorded_and_a_cap_takes_the_excess_after_upkeep():
    game = Economy(ECONOMY)
    game.act("set_choice", ANN, choice="tolls", option="high", territory=CROWNLAND)
    game.fund(game.vane, Grain=20, Favour=5)
    (roll,) = game.rolls(game.months_pass(dice=[3, 4]))
    assert (roll.note, roll.character, [die.value for die in roll.dice]) == (
        "Fields in Crownland, yields",
        game.king,
        [3, 4],
    )
    assert game.has(game.vane, "money", "Grain", "Favour") == (7, 20, 1)
    assert game.has(game.holt, "money", "Grain") == (5, 1)


def test_a_month_that_is_reversed_and_played_again_keeps_its_dice_and_locks_the_stocks_meanwhile():
    game = Economy(ECONOMY)
    game.act("set_choice", ANN, choice="Tolls", option="High", territory=CROWNLAND)
    game.fund(game.vane, Timber=1)
    month = game.months_pass(dice=[1, 2])[0].action
    game.act("reverse_action", action=month, **WHY)
    assert game.has(game.vane, "money", "Timber") == (0, 1)
    with refused("fate_known"):
        game.act("give_goods", ANN, good="Timber", amount=1, to=game.holt)
    game.months_pass(dice=[6, 6])
    assert game.has(game.vane, "money", "Timber") == (3, 3)


def test_a_formula_reads_no_field_that_is_secret_or_that_players_set():
    game = Economy('assets = [{ name = "Tithe", automatic = true, yields.money = "field.a + field.b + field.c" }]')
    for id, (name, more) in enumerate(
        (("A", {}), ("B", {"seen_by": "moderators"}), ("C", {"set_by_players": True})), 1
    ):
        game.act("define_field", name=name, on="dynasty", holds="number", **more)
        game.act("set_field", field=id, dynasty=game.vane, value=f"{10**id}.9")
    game.months_pass()
    assert game.has(game.vane, "money") == 10


def test_the_budget_is_what_then_happens_with_tax_dues_armies_and_trades():
    game = Economy(ECONOMY, geography=True, war=True)
    game.act("set_yield", territory=CROWNLAND, yearly_yield=1_000, **WHY)
    game.act("charge", dynasties=[game.vane], amount=30, yearly=True, **WHY)
    game.fund(game.vane, 500, Grain=5)
    game.put("Market", CROWNLAND, 2)
    game.put("Tower", CROWNLAND, 3)
    game.put("Ferry", FEN, to=CROWNLAND)
    game.act("raise_army", ANN, territory=CROWNLAND)
    game.act("offer_trade", dynasty=game.vane, to=game.holt, gives={"money": 9}, takes={"Timber": 1}, monthly=True)
    names = ("money", "Timber", "Grain", "Favour")
    for _ in range(5):
        books, before = Books(game.state), game.has(game.vane, *names)
        lines = budget_of(books, game.vane, next_month(books), Work())
        game.months_pass()
        foreseen = [sum(line.least for line in lines if line.key == name.lower()) for name in names]
        assert [now - was for now, was in zip(game.has(game.vane, *names), before, strict=True)] == foreseen


@pytest.fixture
def traders():
    game = Economy()
    game.fund(game.vane, 25)
    game.fund(game.holt, Timber=9)
    return game


def offer(game, **more):
    return game.act("offer_trade", ANN, to=game.holt, gives={"money": 10}, takes={"timber": 2}, **more)


def holdings(game):
    return [game.has(house, "money", "Timber") for house in (game.vane, game.holt)]


def test_the_budget_counts_nothing_for_a_trade_that_either_side_cannot_pay(traders):
    game, vane, holt = traders, traders.vane, traders.holt
    game.act("offer_trade", dynasty=holt, to=game.marsh, gives={"Timber": 3}, monthly=True)
    for gives, takes in ((26, 1), (10, 7), (20, 6), (6, 0)):
        game.act("offer_trade", dynasty=vane, to=holt, gives={"money": gives}, takes={"Timber": takes}, monthly=True)
    books = Books(game.state)
    lines = [line for line in budget_of(books, vane, next_month(books), Work()) if line.key == "money"]
    assert [(line.what.removeprefix("Trade with House Holt"), line.least) for line in lines] == [
        (", skipped because House Vane cannot pay", 0),
        (", skipped because House Holt cannot pay", 0),
        ("", -20),
        (", skipped because House Vane cannot pay", 0),
    ]
    game.months_pass()
    assert game.has(vane, "money", "Timber") == (5, 6)


def test_a_trade_waits_for_consent_shows_all_its_terms_and_moves_both_sides_or_neither(traders):
    assert traders.told(offer(traders))[0].startswith("Vane offers 10 to Holt for 2 Timber, once.")
    traders.act("transfer", ANN, payer=traders.king, payee=traders.prince, amount=20)
    with refused("insufficient_funds"):
        traders.accept(BO)
    assert holdings(traders) == [(5, 0), (0, 9)]
    traders.fund(traders.vane, 5)
    traders.accept(BO)
    assert holdings(traders) == [(0, 2), (10, 7)]


def test_a_monthly_trade_is_missed_whole_while_one_side_cannot_pay_and_either_side_ends_it(traders):
    offer(traders, monthly=True)
    traders.accept(BO)
    told = [line for line in traders.told(traders.months_pass(4)) if "trade" in line]
    assert told == ["Vane could not keep up its monthly trade with Holt. Nothing changes hands until both can."]
    assert holdings(traders) == [(5, 4), (20, 5)]
    traders.fund(traders.vane, 100)
    traders.months_pass()
    with refused("not_yours"):
        traders.act("end_trade", CY, trade=1)
    traders.act("end_trade", BO, trade=1)
    traders.months_pass()
    assert holdings(traders) == [(95, 6), (30, 3)]


def test_a_monthly_trade_ends_after_its_months_or_when_its_good_or_a_house_is_gone(traders):
    offer(traders, monthly=True, months=1)
    traders.accept(BO)
    traders.months_pass(2)
    assert (holdings(traders), len(traders.state[Trade])) == ([(15, 2), (10, 7)], 0)
    traders.act("offer_trade", dynasty=traders.vane, to=traders.marsh, gives={"money": 1}, monthly=True)
    traders.act("offer_trade", dynasty=traders.holt, to=traders.vane, gives={"Timber": 1}, monthly=True)
    traders.act("kill_character", character=traders.baron, **WHY)
    traders.act("change_game", parts={"goods": [], "assets": []})
    assert sum(line.endswith("has lapsed.") for line in traders.told(traders.months_pass())) == 2


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({}, "nothing_traded"),
        ({"gives": {"Silk": 1}}, "unknown_good"),
        ({"gives": {"money": 2}, "takes": {"Money": 1}}, "both_ways"),
        ({"takes": {"Timber": 1, "timber": 2}}, "given_twice"),
        ({"takes": {"Timber": 10}}, "insufficient_goods"),
        ({"gives": {"money": 1}, "months": 3}, "not_monthly"),
        ({"gives": {"money": -1}}, "invalid_input"),
    ],
)
def test_a_trade_that_makes_no_sense_is_refused(traders, terms, code):
    with refused(code):
        traders.act("offer_trade", ANN, to=traders.holt, **terms)


def test_a_route_needs_the_consent_of_its_other_end_and_pays_it():
    game = Economy(ECONOMY)
    game.fund(game.vane, 5)
    game.act("build", ANN, asset="Ferry", territory=CROWNLAND, to=HOLTWOOD)
    assert game.standing() == []
    game.accept(BO)
    game.months_pass()
    assert [game.has(house, "money") for house in (game.vane, game.holt, game.marsh)] == [5 + 2, 5 + 1, 5]
