"""The three real games' actions and rolls, written as named tables, give the figures that their rules work out."""

import pytest

from tests.economy.test_outside_games import ABROAD, HOME, OTHER, OWN, Outside, birthright, kingmaker  # noqa: F401
from tests.support.game import MODERATOR, refused
from tests.support.kingdom import ANN, BO

RP = "Resource points"


def roll(game, table, *dice, by=ANN, **input):
    return game.act("roll_named_table", by, table=table, dice=dice, **input)


def first_roll(game, *given, **input):
    return game.rolls(roll(game, *given, **input))[0]


def target_of(rolled):
    return -next(each.value for each in rolled.modifiers if each.name == "Target")


def field(game, name, subject):
    (known,) = (each.id for each in game.state.tables["own_field"] if each.name == name)
    return next(
        (each.value for each in game.state.tables["field_value"] if (each.field, each.subject) == (known, subject)), "0"
    )


@pytest.mark.parametrize(
    ("work", "table"),
    [("Library", "Lore"), ("Blacksmith", "Crafting"), ("Alchemists", "Alchemy"), ("Apothecaries", "Healing")],
)
def test_field_of_fire_a_work_adds_2_to_its_roll(work, table):
    game = Outside("field_of_fire")
    game.put(work, HOME)
    assert [first_roll(game, table, 9, by=by, character=id).total for by, id in ((ANN, 1), (BO, 2))] == [11, 9]


def test_field_of_fire_alchemists_give_one_more_try_at_poison_and_spying_from_afar_needs_a_ring():
    game = Outside("field_of_fire")
    roll(game, "Poison", character=1)
    with refused("rolled_already"):
        roll(game, "Poison", character=1)
    game.put("Alchemists", HOME)
    roll(game, "Poison", character=1)
    with refused("needs"):
        roll(game, "Spy at a distance", by=MODERATOR, dynasty=OWN, target_dynasty=OTHER)
    game.put("Spy ring", dynasty=OWN)
    roll(game, "Spy at a distance", 1, dynasty=OWN, target_dynasty=OTHER)
    assert game[1].alive
    roll(game, "Spy in person", 1, character=1, target_dynasty=OTHER)
    assert not game[1].alive


def test_field_of_fire_the_works_of_a_siege():
    game = Outside("field_of_fire")
    game.note("territory", HOME, **{"Days besieged": 36})
    game.note("territory", ABROAD, **{"Days besieged": 2})

    def holding_out():
        return next(
            e.fact.outcome
            for e in roll(game, "Hold out", by=MODERATOR, territory=HOME)
            if e.fact.TYPE == "fortune_told"
        )

    assert holding_out() == "Starves"
    for table, input in (
        ("Shoot at a dragon", {"territory": HOME}),
        ("Assault", {"dynasty": OWN, "target_territory": ABROAD}),
    ):
        with refused("needs"):
            roll(game, table, **input)
    for work in ("Granary", "Guard towers", "Scorpion"):
        game.put(work, HOME)
    game.put("Trebuchet", dynasty=OWN)
    assert holding_out() == "Holds out"
    assert first_roll(game, "Defend the walls", territory=HOME).dice[0].sides == 20 + 2
    assert first_roll(game, "Shoot at a dragon", territory=HOME).outcome == "Hits"
    assert first_roll(game, "Assault", 5, dynasty=OWN, target_territory=ABROAD).total == 7
    assert first_roll(game, "Bombard", 5, dynasty=OWN).total == 6


@pytest.fixture
def regent(birthright):  # noqa: F811
    birthright.fund(OWN, 50, Actions=3, **{"Regency points": 20})
    return birthright


def spent(game):
    money, regency = game.has(OWN, "money", "Regency points")
    return 50 - money, 20 - regency


def test_birthright_raising_holdings_of_levels_3_4_and_2_costs_3_and_12_and_takes_the_seasons_three_actions(regent):
    for holding, level in (("Law", 3), ("Temple", 4), ("Guild", 2)):
        regent.put(holding, ABROAD, level, dynasty=OWN)
        assert (
            target_of(first_roll(regent, f"Raise a {holding} holding", 10, dynasty=OWN, target_territory=ABROAD)) == 10
        )
        assert regent.asset(holding, OWN, ABROAD).level == level + 1
    assert spent(regent) == (3, 12)
    with refused("insufficient_goods"):
        roll(regent, "Raise a province", territory=HOME)


def test_birthright_a_level_6_castle_in_a_level_4_province_costs_42_and_advances_3_a_season(regent):
    assert target_of(first_roll(regent, "Build a castle", 5, territory=HOME, amount=6)) == 5
    assert (spent(regent), regent.asset("Castle", OWN, HOME).works[0].months_left) == ((42, 1), 14)


@pytest.mark.parametrize(
    ("face", "gold", "outcome"), [(20, 1, "Fails"), (15, 1, "The spy is caught"), (20, 6, "Learns")]
)
def test_birthright_spying_on_a_level_6_province_with_law_4_needs_25(regent, face, gold, outcome):
    regent.put("Law", ABROAD, 4)
    rolled = first_roll(regent, "Spy", face, dynasty=OWN, target_territory=ABROAD, amount=gold)
    assert (target_of(rolled), spent(regent)) == (25, (gold, 0)) and rolled.outcome.startswith(outcome)


def test_birthright_a_holding_is_founded_at_level_0_and_is_harder_in_anothers_province(regent):
    rolls = [first_roll(regent, "Found a guild holding", 15, dynasty=OWN, target_territory=id) for id in (HOME, ABROAD)]
    assert list(map(target_of, rolls)) == [10, 16]
    assert (regent.asset("Guild", OWN, HOME).level, regent.asset("Guild", OWN, ABROAD), spent(regent)) == (
        0,
        None,
        (2, 0),
    )


def test_birthright_a_province_and_a_road(regent):
    regent.note("territory", HOME, Terrain="mountains")
    roll(regent, "Raise a province", 10, territory=HOME)
    assert (regent.asset("Province", OWN, HOME).level, spent(regent)) == (5, (5, 5))
    roll(regent, "Build a road", 5, territory=HOME)
    assert (regent.asset("Road", OWN, HOME).works[0].months_left, spent(regent)) == (3, (13, 5))


def test_birthright_a_trade_route_needs_guilds_and_the_other_regents_consent(regent):
    route = {"territory": HOME, "target_territory": ABROAD}
    with refused("needs"):
        roll(regent, "Open a trade route", **route)
    for end in (HOME, ABROAD):
        regent.put("Guild", end, 0)
        regent.note("territory", end, Coast=True)
    roll(regent, "Open a trade route", **route)
    assert spent(regent) == (0, 0)
    regent.accept(BO)
    assert (regent.asset("Trade route", OWN, HOME, ABROAD).level, spent(regent)) == (1, (1, 1))


@pytest.mark.parametrize(
    ("tax", "law", "loyalty"),
    [("None", 0, "1"), ("Light", 0, "0"), ("Moderate", 1, "0"), ("Moderate", 0, "-2"), ("Severe", 1, "-2")],
)
def test_birthright_loyalty_follows_tax_and_stays_on_its_scale(regent, tax, law, loyalty):
    if tax != "Moderate":
        regent.act("set_choice", ANN, choice="Tax", option=tax, territory=HOME)
    if law:
        regent.put("Law", HOME, law)
    regent.months_pass(3)
    assert field(regent, "Loyalty", HOME) == loyalty


@pytest.fixture
def kingdom(kingmaker):  # noqa: F811
    kingmaker.fund(OWN, Lumber=8, Stone=8, Food=8, **{RP: 40})
    return kingmaker


def test_kingmaker_every_structure_has_an_order_with_its_cost_and_its_target(kingdom):
    rules = kingdom.state.rules
    structures = [kind for kind in rules.assets if kind.group == "Structures"]
    assert len(structures) == 16
    for kind in structures:
        table = rules.table_named(f"Build {kind.name}")
        assert {good: kingdom.number(formula, HOME) for good, formula in table.cost.items()} == kind.cost
        assert table.modifiers[1].formula == kind.numbers["difficulty"]


def test_kingmaker_a_failed_building_is_tried_again_without_paying(kingdom):
    assert target_of(first_roll(kingdom, "Build granary", 14, territory=HOME)) == 15
    assert (kingdom.has(OWN, RP, "Lumber"), kingdom.asset("Granary", OWN, HOME)) == ((28, 6), None)
    kingdom.months_pass(dice=lambda label, sides: 1)
    roll(kingdom, "Build granary", 15, territory=HOME)
    assert (kingdom.has(OWN, RP, "Lumber"), kingdom.asset("Granary", OWN, HOME).level) == ((9, 6), 1)
    with refused("needs"):
        roll(kingdom, "Build shrine", territory=4)


def lucky(game, table, total, *dice, **input):
    """No d20 beats a target of 21 by 10, so a moderator's correction stands in for the leaders' bonuses."""
    rolled = first_roll(game, table, 1, *dice, **input)
    game.act("dispute_roll", roll=rolled.id, reason="Bonuses")
    bonus = {"name": "Leaders", "value": total - rolled.total, "reason": "Their skill"}
    game.act("correct_roll", dispute=game.state.last_ids["dispute"], reason="Bonuses", modifier=bonus)
    return rolled


def test_kingmaker_a_great_success_gives_half_the_goods_back_two_farms_or_a_double_yield(kingdom):
    game = kingdom
    lucky(game, "Build granary", 10, territory=HOME)
    assert game.has(OWN, RP, "Lumber") == (28, 7)
    for hex, terrain in ((5, "hills"), (6, "plains"), (7, "swamp")):
        game.note("territory", hex, Terrain=terrain)
    assert target_of(lucky(game, "Farmland", 10, territory=5, target_territory=6)) == 21 + 5
    assert [game.asset("Farmland", OWN, hex).level for hex in (5, 6)] == [1, 1]
    assert target_of(lucky(game, "Work a mine", 10, territory=7)) == 21
    assert game.has(OWN, RP, "Ore") == (28 - 2 - 8, 1)
    roll(game, "Work a quarry", 11, territory=6)
    assert game.has(OWN, "Unrest") == 1


@pytest.mark.parametrize(("total", "luxuries", "ore"), [(10, 4, 2), (0, 2, 0), (-1, 1, 0), (-10, 0, 0)])
def test_kingmaker_buying_goods(kingdom, total, luxuries, ore):
    for choice, option in (("Wares", "Luxuries"), ("Other wares", "Ore")):
        kingdom.act("set_choice", ANN, choice=choice, option=option)
    lucky(kingdom, "Buy goods", total, dynasty=OWN)
    assert kingdom.has(OWN, RP, "Luxuries", "Ore") == (32, luxuries, ore)


def test_kingmaker_goods_that_are_sold_pay_in_the_next_turn(kingdom):
    with refused("wrong_amount"):
        roll(kingdom, "Sell goods", dynasty=OWN, amount=5)
    roll(kingdom, "Sell goods", dynasty=OWN, amount=4)
    assert kingdom.has(OWN, "Food") == 4
    kingdom.months_pass(dice=lambda label, sides: 20 if sides == 20 else 2)
    # A 20 fails a target of 21, which brings one die in all beside the turn's nine.
    assert kingdom.has(OWN, RP) == 2 * (9 + 1)


def test_kingmaker_at_level_5_two_hexes_can_be_claimed_in_a_turn_and_a_great_success_is_free(kingdom):
    for number in range(4):
        kingdom.act("create_territory", name=f"Wilds {number}")
    wilds = kingdom.state.last_ids["territory"]
    for total, hex in ((10, wilds), (-1, wilds - 1), (0, wilds - 1)):
        lucky(kingdom, "Claim a hex", total, dynasty=OWN, target_territory=hex)
    assert (kingdom.number("territories"), kingdom.has(OWN, RP)) == (14, 37)
    with refused("rolled_already"):
        roll(kingdom, "Claim a hex", dynasty=OWN, target_territory=wilds - 2)
    assert first_roll(kingdom, "Spy", 11, dynasty=OWN, target_dynasty=OTHER).outcome == "The spies are lost"
