"""Tables with a cost, a requirement, a target, a delay and a limit, and tables with no dice."""

from fractions import Fraction

import pytest

from domain.core.refusals import Invalid
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character
from domain.tables.delays import DelayedRoll, DelayedRollLapsed
from domain.tables.effects import TableRowHadNoEffect
from domain.tables.odds import dangers
from domain.tables.rollers import Roller
from tests.support.disputes import correct
from tests.support.game import MODERATOR, facts, player, refused
from tests.support.own_actions import WHY, Shire, plain, row
from tests.support.tellings import told_by

ASH, BIRCH, CEDAR = map(player, (1, 2, 3))
SON = 4
SELL = plain("Sell", {"gain": {"Money": "3 * amount"}}, rolls_for="house", up_to="10", cost={"Food": "amount"})
RAID = {"name": "Raid", "dice": "d2", "rolls_for": "house", "target": "house", "players": 5, "cost": {"money": 10}} | {
    "rows": [row(1, 1), row(2, 2, take={"money": 500, "Food": "d4"})]
}
FARM = {"name": "Clear land", "dice": "d2", "rolls_for": "house", "target": "territory", "players": 9} | {
    "cost": {"money": 10},
    "rows": [row(1, 1), row(2, 2, asset="Farm")],
}


def test_a_plain_action_draws_no_dice_and_never_takes_a_stock_below_zero():
    game = Shire(SELL)
    events = game.roll("Sell", ASH, dynasty=1, amount=4)
    assert (game.food(1), game.money(1)) == (1, 112)
    assert "draw_requested" not in [event.fact.TYPE for event in events]
    with refused("insufficient_goods") as caught:
        game.roll("Sell", ASH, dynasty=1, amount=10)
    assert str(caught.value) == "Sell costs 10 Food, and House Ash has 1 Food."
    for amount in (None, 11):
        with refused("wrong_amount"):
            game.roll("Sell", ASH, dynasty=1, amount=amount)


def test_nobody_gets_what_they_cannot_pay_for_unless_a_moderator_waives_it():
    game = Shire(plain("Buy", {"gain": {"Food": 30}}, cost={"money": 2_000}))
    for actor in (ASH, MODERATOR):
        with refused("insufficient_funds"):
            game.roll("Buy", actor, character=1)
    with refused("role"):
        game.roll("Buy", ASH, character=1, free=True)
    game.roll("Buy", MODERATOR, character=1, free=True)
    assert (game.food(1), game.money(1)) == (20, 100)


def test_a_requirement_is_refused_in_its_own_words():
    game = Shire(plain("Muster", needs={"Melee 2": "melee >= 2", "to be grown": "age >= 18"}))
    with refused("needs") as caught:
        game.roll("Muster", ASH, character=SON)
    assert str(caught.value) == "Muster needs Melee 2, and to be grown."
    game.roll("Muster", BIRCH, character=2)


def test_a_limit_can_be_a_formula_and_begin_again_each_month():
    game = Shire(plain("Scheme", players="melee", per="month"))
    for _ in range(2):
        game.roll("Scheme", BIRCH, character=2)
        game.roll("Scheme", BIRCH, character=2)
        with refused("rolled_already"):
            game.roll("Scheme", BIRCH, character=2)
        game.month()


def test_a_player_must_have_the_goods_that_the_worst_row_loses_but_need_not_have_a_meter():
    rows = [row(1, 1, gain={"Food": "-d4 - 1", "Unrest": -3}), row(2, 2, gain={"Food": 5})]
    game = Shire({"name": "Gamble", "dice": "d2", "rolls_for": "house", "players": 9, "rows": rows})
    game.roll("Gamble", ASH, dynasty=1, dice=[1, 1])
    assert game.food(1) == 3
    with refused("cannot_pay"):
        game.roll("Gamble", ASH, dynasty=1)


def test_a_cousin_in_another_players_house_cannot_spend_its_goods():
    game = Shire(plain("Feast", cost={"Food": 1}))
    cousin = game.person("Cousin", dynasty="Birch", player=1)
    with refused("not_yours"):
        game.roll("Feast", ASH, character=cousin)


def test_another_players_target_is_an_offer_and_nothing_is_paid_or_rolled_until_it_is_accepted():
    game = Shire(RAID)
    assert game.rolls(game.roll("Raid", ASH, dynasty=1, target_dynasty=2)) == []
    assert (game.money(1), game.money(2)) == (100, 100)
    for other in (ASH, CEDAR):
        with refused("not_yours"):
            game.accept(other)
    game.act("accept_offer", BIRCH, dice=[2, 3], offer=1)
    assert (game.money(1), game.money(2), game.food(1), game.food(2)) == (190, 0, 8, 2)


def test_an_offer_lapses_when_its_table_is_changed():
    game = Shire(RAID)
    game.roll("Raid", ASH, dynasty=1, target_dynasty=2)
    game.act("change_game", parts={"named_tables": [RAID, SELL]})
    assert len(game.state[HeldAction]) == 1
    game.act("change_game", parts={"named_tables": [RAID | {"rows": [row(1, 2, take={"money": 9})]}]})
    assert len(game.state[HeldAction]) == 0


def test_a_hostile_table_needs_no_consent_and_tells_its_target():
    game = Shire(RAID | {"hostile": True})
    events = game.roll("Raid", ASH, dynasty=1, target_dynasty=2)
    assert (game.money(2), game.food(2)) == (0, 1)
    (told,) = (event.fact for event in events if event.fact.TYPE == "fortune_told")
    assert ("dynasty", 2) in [(word.kind, word.id) for word in told_by(told) if not isinstance(word, str)]


def test_a_table_that_only_reads_its_target_asks_nobody():
    spy = {"name": "Spy", "rolls_for": "house", "target": "territory", "players": 1, "rows": [row(1, 20)]}
    guards = {"name": "Guards", "formula": "target.head.melee + count(target.farm) + count(here.farm)", "against": True}
    game = Shire(spy | {"modifiers": [guards]}, FARM)
    game.roll("Clear land", CEDAR, dynasty=3, target_territory=3)
    (rolled,) = game.rolls(game.roll("Spy", ASH, dynasty=1, target_territory=3, dice=[10]))
    assert (rolled.total, rolled.modifiers[0].name) == (10 - 3 - 1 - 1, "Guards")


def test_consent_is_asked_for_a_harm_that_lies_two_tables_on_and_its_odds_are_exact():
    blow = {
        "name": "Blow",
        "dice": "d4",
        "modifiers": [{"skill": "Melee"}],
        "rows": [row(1, 3, effect="dies"), row(4, 4)],
    }
    rows = [row(1, 1, then="Blow"), row(2, 3, then="Blow", on_target=True)]
    game = Shire({"name": "Brawl", "dice": "d3", "target": "character", "players": 1, "rows": rows}, blow)
    game.roll("Brawl", ASH, character=1, target_character=2)
    assert game.state[HeldAction][1].grave
    odds = game.odds(
        "accept_offer", lambda state, _: tuple(p.id for p in state[Character] if not p.alive), BIRCH, offer=1
    )
    shown = dangers(game.state, game.state.rules.table_named("Brawl"), Roller(1, 1, None, Roller(2, 2)))
    assert shown == {1: odds[1,], 2: odds[2,]} == {1: Fraction(1, 6), 2: Fraction(1, 6)}


def test_a_row_gives_an_asset_on_ones_own_land_at_once_and_on_anothers_by_consent():
    game = Shire(FARM)
    game.roll("Clear land", ASH, dynasty=1, target_territory=2)
    for _ in range(2):
        game.roll("Clear land", ASH, dynasty=1, target_territory=1)
    assert game.assets() == [("farm", 1, 1, 2)]
    with refused("needs"):
        game.roll("Clear land", ASH, dynasty=1, target_territory=1)
    game.accept(BIRCH)
    assert (game.assets()[1], game.money(1)) == (("farm", 1, 2, 1), 70)


def test_an_asset_adds_to_a_table():
    lore = {"name": "Lore", "players": 1, "rows": [row(1, 20)]}
    game = Shire(lore, assets=[{"name": "Library", "adds": {"Lore": 2}}])
    game.act("build", ASH, asset="Library", territory=1)
    assert [game.rolls(game.roll("Lore", player(n), character=n, dice=[5]))[0].total for n in (1, 2)] == [7, 5]


def test_a_monthly_table_rolls_for_each_territory_that_meets_its_needs_and_can_pay():
    unrest = plain("Feed", {"field": "Loyalty", "add": 1}, rolls_for="territory", when="monthly", cost={"Food": 2})
    game = Shire(unrest | {"needs": {"a strong lord": "melee > 1"}})
    for _ in range(3):
        game.month()
    loyalty = {value.subject: value.value for value in game.state.tables["field_value"]}
    assert (loyalty, game.food(1), game.food(2)) == ({2: "2", 3: "2"}, 5, 1)
    with refused("not_yours"):
        game.roll("Feed", ASH, territory=2)


def test_a_delayed_table_is_paid_now_and_rolled_when_its_months_have_passed():
    game = Shire(FARM | {"delay": 3})
    assert game.rolls(game.roll("Clear land", ASH, dynasty=1, target_territory=1)) == []
    assert game.money(1) == 90
    assert [len(game.rolls(game.month(), "named_table")) for _ in range(4)] == [0, 0, 1, 0]
    assert (game.assets(), len(game.state[DelayedRoll])) == ([("farm", 1, 1, 1)], 0)


def test_a_delayed_row_says_why_its_asset_no_longer_fits():
    game = Shire(FARM | {"delay": 1})
    for _ in range(3):
        game.roll("Clear land", ASH, dynasty=1, target_territory=1)
    (in_vain,) = facts(game.month(), TableRowHadNoEffect)
    assert "Farm is limited to 2" in in_vain.why


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.act("cede", territory=1, character=1, to=2),
        lambda game: game.act("change_game", parts={"named_tables": []}),
    ],
)
def test_a_delayed_roll_lapses_with_a_refund_rather_than_bind_someone_who_never_agreed(change):
    game = Shire(FARM | {"delay": 1})
    game.roll("Clear land", ASH, dynasty=1, target_territory=1)
    change(game)
    assert facts(game.month(), DelayedRollLapsed) and (game.assets(), game.money(1)) == ([], 100)


def test_a_delayed_roll_gives_no_asset_to_the_house_of_another_player_that_its_roller_has_joined():
    game = Shire(plain("Settle", {"asset": "Farm"}, target="territory", cost={"money": 30}, delay=1))
    settler = game.person("Settler", age=30, dynasty="Ash", player=1, role="main")
    game.act("grant_money", character=settler, amount=30, **WHY)
    game.roll("Settle", ASH, character=settler, target_territory=1)
    game.act("move_to_dynasty", character=settler, dynasty=2, **WHY)
    assert game[settler].player == 1
    assert facts(game.month(), DelayedRollLapsed) and (game.assets(), game.money(settler)) == ([], 30)


def test_the_cost_of_a_dead_characters_delayed_roll_goes_to_the_head_of_the_house():
    game = Shire(plain("Voyage", {"pay": 900}, cost={"money": 30}, delay=1))
    game.act("grant_money", character=SON, amount=30, **WHY)
    game.roll("Voyage", ASH, character=SON)
    game.act("kill_character", character=SON, **WHY)
    game.month()
    assert game.money(1) == 130


def test_correcting_an_accepted_roll_gives_back_what_it_took():
    game = Shire(RAID)
    game.roll("Raid", ASH, dynasty=1, target_dynasty=2)
    correct(game, game.rolls(game.accept(BIRCH))[0], -1)
    assert (game.money(1), game.money(2), game.food(2)) == (90, 100, 5)


@pytest.mark.parametrize(
    ("table", "flaw"),
    [
        (plain("T", cost={"Wood": 1}), "named_tables.0.cost.Wood: This game has nothing called Wood"),
        (plain("T", cost={"money": "2 * d6"}), "cost.money: At character 5: No dice can be rolled here"),
        (plain("T", cost={"money": -5}), "cost.money: This cannot be negative"),
        (plain("T", needs={"x": "target.money"}), "needs.x: At character 1: There is no name target.money"),
        (plain("T", {"take": {"money": 1}}), "rows.0.take: This table has no target"),
        (plain("T", {"take": {"Unrest": 1}}, target="house"), "Unrest is a meter"),
        (plain("T", {"asset": "Farm"}), "rows.0.asset: Farm stands in a territory"),
        (plain("T", when="yearly", delay=1), "when: A table with a target, an amount or a delay"),
        (plain("T", modifiers=[{"formula": "age"}]), "modifiers.0.name: A formula needs a name"),
        (plain("T", {"gain": {"money": "sum(farm, d6)"}}, when="monthly"), "could roll 300 dice in formulas"),
        ({"name": "T", "rows": [{"outcome": "No dice given"}]}, "nothing covers 1–20"),
    ],
)
def test_a_faulty_table_is_refused_by_its_key(table, flaw):
    with pytest.raises(Invalid) as refusal:
        Shire(table)
    assert flaw in str(refusal.value)


def test_of_two_delayed_claims_to_free_land_the_first_gains_it_and_held_land_cannot_be_claimed():
    game = Shire(plain("Settle", {"claims": True}, rolls_for="house", target="territory", delay=1))
    game.act("create_territory", name="The waste")
    with refused("held"):
        game.roll("Settle", ASH, dynasty=1, target_territory=2)
    for house in (3, 1):
        game.roll("Settle", player(house), dynasty=house, target_territory=4)
    (in_vain,) = facts(game.month(), TableRowHadNoEffect)
    assert (game.state.tables["territory"][4].holder, in_vain.character) == (3, 1)
