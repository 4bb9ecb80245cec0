"""Three real games' economies, written as game files, give the figures that their rules work out."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from domain.economy.assets import obstacles, price_of
from domain.economy.books import Books
from domain.economy.budget import budget_of
from domain.economy.records import Site
from domain.economy.scope import SiteScope
from domain.formulas.odds import Work, spread_of
from domain.war.armies import ready_in
from formats.game_files import parts_to_change, read_game, write_game
from tests.support.economy import WHY, Trading
from tests.support.game import Game, refused
from tests.support.kingdom import ANN, BO

GAMES = Path(__file__).with_name("games")
OWN, OTHER = 1, 2
HOME, ABROAD = 1, 2


@cache
def game_in(name):
    return read_game((GAMES / f"{name}.toml").read_bytes())


class Outside(Trading, Game):
    """Two houses, played by members 1 and 2, with a territory each."""

    def __init__(self, name):
        super().__init__(preset="as_written")
        self.act("change_game", parts=parts_to_change(self.state.rules, game_in(name)))
        for member, house in ((1, "Own"), (2, "Other")):
            self.act(
                "create_territory", name=f"{house} land", holder=self.person("Ruler", dynasty=house, player=member)
            )

    def note(self, on, id, **values):
        """Fill in the campaign's own fields, and define them first if need be."""
        for name, value in values.items():
            if not (known := [f.id for f in self.state.tables["own_field"] if f.name == name]):
                holds = {bool: "yes_no", int: "number", str: "text"}[type(value)]
                self.act("define_field", name=name, on=on, holds=holds)
                known = [self.state.last_ids["own_field"]]
            self.act("set_field", field=known[0], value=str(value), **{on: id})

    def number(self, formula, territory=None):
        return SiteScope(Books(self.state), Site(OWN, territory)).number(formula)

    def price(self, asset, territory=None, number=1):
        books = Books(self.state)
        return price_of(books, books.rules.asset_named(asset), Site(OWN, territory), number)

    def allows(self, asset, territory=None, to=None):
        books = Books(self.state)
        return not any(obstacles(books, books.rules.asset_named(asset), Site(OWN, territory, to)))

    def budget(self, key, dynasty=OWN):
        lines = budget_of(Books(self.state), dynasty, 2, Work())
        return {line.what: (line.least, line.most) for line in lines if line.key == key}


@pytest.mark.parametrize("file", sorted(GAMES.iterdir()), ids=lambda file: file.stem)
def test_a_game_is_the_same_after_it_is_written_out_and_read_again(file):
    game = read_game(file.read_bytes())
    assert game.economy
    assert read_game(write_game(game).encode()) == game


def test_no_python_file_knows_these_games():
    root = Path(__file__).parents[2]
    layers = ("api", "application", "cli", "domain", "formats", "games", "integrations", "projections", "workers")
    source = "".join(file.read_text().lower() for layer in layers for file in (root / layer).rglob("*.py"))
    names = ("field of fire", "sellsword", "trading wharf", "birthright", "regency points", "kingmaker", "lumberyard")
    assert [name for name in names if name in source] == []


def test_field_of_fire_a_town_with_a_market_and_its_forces_nets_1900():
    game = Outside("field_of_fire")
    game.act("set_choice", choice="Seat", option="Town", territory=HOME)
    game.put("Market", HOME)
    for asset, count in (("Soldier", 500), ("Ship", 20), ("Sellsword", 100)):
        game.put(asset, dynasty=OWN, level=count)
    amounts = [least for least, _ in game.budget("money").values()]
    assert (sum(n for n in amounts if n > 0), sum(n for n in amounts if n < 0)) == (3_000, -1_100)
    game.months_pass()
    assert game.has(OWN, "money") == 1_900
    assert game.has(OTHER, "money") == 1_500


def test_field_of_fire_a_wharf_needs_a_port_which_brings_ships_and_builds_four_a_moon():
    game = Outside("field_of_fire")
    game.fund(OWN, 20_000)
    game.note("territory", HOME, Water=True, Sea=True)
    with refused("needs") as refusal:
        game.act("build", ANN, asset="Trading wharf", territory=HOME)
    assert str(refusal.value) == "Trading wharf needs a port."
    with refused("per_month"):
        game.act("build", ANN, asset="Ship")
    game.act("build", ANN, asset="Port", territory=HOME)
    game.months_pass(2)
    assert game.asset("Ship", OWN).level == 20
    game.act("build", ANN, asset="Trading wharf", territory=HOME)
    before = game.has(OWN, "money")
    game.act("build", ANN, asset="Ship", number=4)
    assert (game.asset("Ship", OWN).level, before - game.has(OWN, "money")) == (24, 400)
    with refused("per_month"):
        game.act("build", ANN, asset="Ship")
    game.months_pass()
    game.act("build", ANN, asset="Ship")


def test_field_of_fire_every_work_has_its_price_and_its_time():
    game = Outside("field_of_fire")
    works = {
        "Market": (3000, 2), "Port": (4000, 2), "Trading wharf": (3500, 2), "Mines": (4000, 3), "Library": (2500, 2),
        "Guard towers": (2500, 2), "Barracks": (3500, 3), "Blacksmith": (2000, 2), "Alchemists": (2000, 2),
        "Granary": (3000, 3), "Apothecaries": (2000, 2), "Trebuchet": (2000, 1), "Cache": (3000, 2),
        "Scorpion": (5000, 1),
    }  # fmt: skip
    assert {name: game.price(name, HOME) for name in works} == {n: ({"money": g}, m) for n, (g, m) in works.items()}
    assert [game.allows(name, HOME) for name in ("Mines", "Cache", "Port")] == [False] * 3
    game.put("Barracks", HOME)
    game.put("Spy ring", dynasty=OWN)
    assert ready_in(game.state, HOME) == 200
    game.fund(OWN, 20_000)
    game.act("build", ANN, asset="Cache", territory=HOME)
    with refused("per_month"):
        game.act("build", ANN, asset="Scorpion", territory=HOME, number=3)
    game.months_pass(2)
    assert game.asset("Spy ring", OWN).level == 3


@pytest.fixture
def birthright():
    game = Outside("birthright")
    game.put("Province", HOME, 4)
    game.put("Province", ABROAD, 6)
    return game


def test_birthright_a_level_6_castle_in_a_level_4_province_costs_42(birthright):
    assert birthright.price("Castle", HOME, 6) == ({"money": 42, "regency_points": 1}, 14)


def test_birthright_raising_holdings_of_levels_3_4_and_2_costs_3_gold_and_12_regency(birthright):
    birthright.fund(OWN, 3, **{"Regency points": 12})
    for holding, level in (("Law", 3), ("Temple", 4), ("Guild", 2)):
        birthright.put(holding, ABROAD, level, dynasty=OWN)
        birthright.act("build", asset=holding, territory=ABROAD, dynasty=OWN)
    assert birthright.has(OWN, "money", "Regency points") == (0, 0)


def test_birthright_spying_on_a_level_6_province_with_law_4_needs_25(birthright):
    birthright.put("Law", ABROAD, 4)
    assert birthright.number("spy_target", ABROAD) == 25


def test_birthright_the_levels_of_one_kind_of_holding_stay_within_the_provinces(birthright):
    birthright.put("Law", HOME, 2, dynasty=OTHER)
    birthright.put("Law", HOME, 1)
    assert birthright.allows("Law", HOME)
    birthright.put("Law", HOME, 2)
    assert not birthright.allows("Law", HOME)
    assert birthright.allows("Guild", HOME)


@pytest.mark.parametrize(
    ("tax", "spans"),
    [
        ("Light", "0..0 0..1 0..1 1..3 1..4 2..5 2..7 2..9 2..11 2..13 2..16"),
        ("Moderate", "0..0 0..2 1..3 1..4 2..5 2..7 2..9 2..11 2..13 2..16 4..18"),
        ("Severe", "0..1 1..3 1..4 2..5 2..7 2..9 2..11 2..13 2..16 4..18 4..22"),
        ("None", " ".join(["0..0"] * 11)),
    ],
)
def test_birthright_tax_goes_by_level_and_setting_and_is_never_negative(birthright, tax, spans):
    if tax != "Moderate":
        birthright.act("set_choice", ANN, choice="Tax", option=tax, territory=HOME)
    found = []
    for level in range(11):
        birthright.put("Province", HOME, level)
        found.append("{}..{}".format(*birthright.budget("money").get(f"Province, level {level} in Own land", (0, 0))))
    assert " ".join(found) == spans


def test_birthright_a_season_pays_regency_tax_and_a_law_holdings_share_and_takes_upkeep(birthright):
    game = birthright
    game.put("Law", ABROAD, 5, dynasty=OWN)
    game.put("Source", HOME, 2)
    game.put("Guild", HOME, 3, halted=True)
    game.note("dynasty", OWN, Bloodline=1)
    game.act("set_choice", ANN, choice="Court", option="Bare")
    game.put("Galleon", dynasty=OWN)
    game.put("Keelboat", dynasty=OWN)
    game.months_pass(dice=lambda label, sides: sides)
    # Tax of 5 and the law's 2, less 1 for the domain, 2 for ships that carry 3¼ units and 2 for the court.
    assert game.has(OWN, "money", "Regency points") == (2, 4 + 5 + 2 + 1)
    # Tax of 9, less the law's 2 and 1 for the domain.
    assert game.has(OTHER, "money", "Regency points") == (6, 6)


def test_birthright_troops_need_a_holding_and_are_disbanded_if_they_cannot_be_paid(birthright):
    game = birthright
    game.act("set_choice", ANN, choice="Tax", option="None", territory=HOME)
    game.fund(OWN, 23)
    game.put("Law", HOME, 3)
    with refused("needs"):
        game.act("build", ANN, asset="Knights", territory=HOME)
    game.act("build", ANN, asset="Cavalry", territory=HOME, number=4)
    assert game.number("sum(troops, level * strength)") == 4 * 3 * 4
    game.months_pass()
    assert (game.asset("Cavalry", OWN, HOME).level, game.has(OWN, "money")) == (3, 0)


def test_birthright_a_trade_route_needs_guilds_and_a_way_and_pays_both_ends(birthright):
    game = birthright
    for end in (HOME, ABROAD):
        assert not game.allows("Trade route", HOME, ABROAD)
        game.put("Guild", end, 0)
        game.note("territory", end, Coast=True)
    assert game.allows("Trade route", HOME, ABROAD)
    game.put("Trade route", HOME, to=ABROAD)
    line = "Trade route from Own land to Other land"
    assert game.budget("money")[line] == game.budget("money", OTHER)[line] == (6, 6)


def test_birthright_tribute_and_a_vassals_regency_are_a_monthly_trade(birthright):
    birthright.act("offer_trade", BO, to=OWN, gives={"money": 2, "Regency points": 3}, monthly=True)
    birthright.accept(ANN)
    birthright.months_pass()
    assert [birthright.has(house, "Regency points") for house in (OWN, OTHER)] == [7, 3]


@pytest.fixture
def kingmaker():
    """Level 5, with 12 hexes, a town, a village and one farmland."""
    game = Outside("kingmaker")
    for hex in range(11):
        game.act("create_territory", name=f"Hex {hex}", holder=1)
    game.note("dynasty", OWN, **{"Kingdom level": 5})
    for asset, territory in (("Town", HOME), ("Village", 3), ("Farmland", 4)):
        game.put(asset, territory)
    return game


def test_kingmaker_level_5_with_12_hexes_rolls_9d6_has_target_21_stores_8_food_and_eats_2(kingmaker):
    game, books = kingmaker, Books(kingmaker.state)
    dice = spread_of(
        books.rules.asset_named("Resource dice").yields["Resource points"], books.formulas, SiteScope(books, Site(OWN))
    )
    assert dice.chances == spread_of("9d6", books.formulas, None).chances
    assert dice.chances[54] == Fraction(1, 6**9)
    assert game.number("usual_target") == 21
    game.fund(OWN, Food=8)
    with refused("no_room"):
        game.fund(OWN, Food=1)
    game.put("Granary", HOME)
    game.fund(OWN, Food=1)
    game.months_pass(dice=lambda label, sides: 2)
    assert game.has(OWN, "Food", "Resource points", "Unrest") == (7, 18, 0)


def test_kingmaker_resource_points_lapse_and_a_shortage_costs_them_or_unrest(kingmaker):
    kingmaker.months_pass(2, dice=lambda label, sides: 3)
    assert kingmaker.has(OWN, "Resource points", "Unrest") == (27, 6)
    assert kingmaker.number("unrest_penalty(unrest)") == 2
    kingmaker.act("set_choice", ANN, choice="Shortage", option="Pay")
    kingmaker.months_pass(dice=lambda label, sides: 3)
    assert kingmaker.has(OWN, "Resource points", "Unrest") == (27 - 2 * 5, 6)


def test_kingmaker_work_sites_cost_by_terrain_and_yield_double_on_a_deposit(kingmaker):
    kingmaker.note("territory", 5, Terrain="Mountains", Deposit=True)
    kingmaker.note("territory", 6, Terrain="hills")
    assert [kingmaker.price("Mine", hex)[0] for hex in (5, 6)] == [{"resource_points": 12}, {"resource_points": 2}]
    for hex in (5, 6):
        kingmaker.put("Mine", hex)
    kingmaker.months_pass(3)
    assert kingmaker.has(OWN, "Ore") == 8  # and one more had no room


def test_kingmaker_structures_need_a_level_and_lots_and_an_upgrade_replaces_the_old(kingmaker):
    game = kingmaker
    assert game.price("Castle", HOME)[0] == {"resource_points": 54, "lumber": 12, "stone": 12}
    assert (game.allows("Castle", HOME), game.allows("Stockyard", 3), game.allows("Shrine", 4)) == (False, True, False)
    game.put("Barracks", 3)
    assert not game.allows("Stockyard", 3)
    game.fund(OWN, Lumber=6, Stone=3, **{"Resource points": 28})
    game.act("build", asset="Garrison", territory=3)
    assert (game.asset("Barracks", OWN, 3), game.asset("Garrison", OWN, 3).level) == (None, 1)
    game.act("set_asset", asset="Mill", territory=HOME, **WHY)
    assert game.budget("food") == {"Consumption": (-1, -1)}
