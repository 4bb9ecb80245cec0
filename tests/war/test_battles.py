"""Battles and sieges. The expected figures are worked out from docs/land-and-war.md and /help/actions."""

from fractions import Fraction

import pytest

from domain.intrigue.captivity import Captive
from domain.realm.territories import Territory
from domain.realm.treasury import balance
from domain.war.armies import Levy
from domain.war.battles import Battle
from domain.war.clash import odds_of
from domain.war.sieges import Siege
from domain.war.tables import Blow
from tests.support.battlefield import ANN, ATTACKERS_WIN, BO, CY, EAST, FAR, MIDDLE, WEST, WHY, Marches, war_is_sound
from tests.support.game import refused


def test_a_battle_is_told_round_by_round_and_ends_in_a_retreat():
    game = Marches(wulf={"tactics": 2, "charisma": 4}).drawn_up(1_000, 800)
    game.act("place_territory", territory=EAST, ground="Hills")
    # 17 + 2 + 1 for numbers against 10 + 2 for the hills. After the first round it is 984 to 710, still +1.
    assert game.told(game.act("fight_battle", battle=1, dice=ATTACKERS_WIN)) == [
        "Round 1: Wulf drove back Edda, who lost 90 warriors against 16.",
        "Round 2: Wulf drove back Edda, who lost 89 warriors against 14. The line broke.",
        "Wulf won the Battle of East. Edda drew off in good order, having lost 179 against 30.",
        "Host of East fell back to Far.",
        "Wulf laid siege to East, held by Edda.",
    ]
    assert (game.army(1).size, game.army(2).size, game.state[Levy][EAST].lost) == (970, 621, 179)
    with refused("battle_over"):
        game.act("fight_battle", battle=1)
    war_is_sound(game.state)


def test_players_fight_when_both_agree_and_new_terms_ask_them_again():
    game = Marches().drawn_up()
    for by, side in ((ANN, None), (ANN, "defenders"), (CY, "attackers")):
        with refused("not_yours"):
            game.act("fight_battle", by, battle=1, side=side)
    game.act("fight_battle", ANN, battle=1, side="attackers")
    rain = [{"name": "Rain", "value": -3, "reason": "Wet bowstrings"}]
    game.act("set_battle_terms", battle=1, attackers_modifiers=rain, **WHY)
    assert not game.rolls(game.act("fight_battle", BO, battle=1, side="defenders"))
    first = game.rolls(game.act("fight_battle", ANN, battle=1, side="attackers"), "battle_round")[0]
    assert [(each.name, each.value) for each in first.modifiers] == [("Rain", -3)]


@pytest.mark.parametrize(
    ("die", "survival", "fate"),
    [(3, 0, "dies"), (4, 0, "captured"), (3, 1, "captured"), (9, 0, "wounded"), (9, 3, "unhurt")],
)
def test_the_routed_roll_for_their_lives_with_survival(die, survival, fate):
    game = Marches(wulf={"survival": survival, "charisma": 6 - survival}).drawn_up()
    events = game.act("fight_battle", battle=1, dice={"retreat": 20, "/attackers": 1, f"fate/{game.wulf}": die})
    assert game.battle().ending == "rout" and game.rolls(events, "battle_fate")[-1].outcome == fate
    assert (game.army(1).place, game.army(1).commander) == (MIDDLE, game.wulf if fate == "unhurt" else None)
    assert game.house("Westing").head == game.army(1).lord == (game.son if fate == "dies" else game.wulf)
    if fate == "captured":
        game.act("demand_ransom", BO, captive=game.wulf, amount=500)
        game.act("pay_ransom", ANN, captive=game.wulf, payer=game.wulf, amount=500)
        assert not game.state[Captive]
    if fate == "wounded":
        with refused("wounded"):
            game.act("give_command", ANN, army=1, commander=game.wulf)
        game.advance()
        game.act("give_command", ANN, army=1, commander=game.wulf)
    war_is_sound(game.state)


def test_a_king_murdered_on_the_field_costs_his_army_five():
    game = Marches().drawn_up()
    plot = game.act("file_plot", BO, assassin=game.edda, target=game.wulf, location="outdoors", reason="War")[
        0
    ].position
    review = {"battle": "the Battle of East", "rank": "king"}
    game.act("review_plot", plot=plot, **review)
    game.act("approve_plot", plot=plot, dice={"assassination": 1, "escape": 1}, **WHY)
    assert [(each.name, each.value) for each in game.battle().modifiers(0)] == [("Leader murdered", -5)]
    assert game.battle().modifiers(1) == ()


def test_an_army_that_falls_back_into_enemy_land_lays_no_siege_that_year():
    game = Marches().drawn_up()
    game.act("assign_territory", territory=MIDDLE, holder=game.edda, **WHY)
    game.act("fight_battle", battle=1, dice={"/attackers": 10, "retreat": 1, "/defenders": 17})
    assert game.army(1).place == MIDDLE and MIDDLE not in game.state[Siege]
    game.advance({"besiegers": 1, "attrition": 1})
    assert MIDDLE in game.state[Siege]


def test_an_army_with_no_way_out_scatters():
    game = Marches().drawn_up()
    for one in (MIDDLE, FAR):
        game.act("close_route", territory=one, to=EAST)
    game.act("fight_battle", battle=1, dice=ATTACKERS_WIN)
    assert game.army(2) is None and game.state[Levy][EAST].away == 0


SMALL = (Blow(0, 3, 3, 0), Blow(1, 40, 3, 1), Blow(3, 70, 1, 2))


@pytest.mark.parametrize(
    ("table", "sizes", "ambush"),
    [
        (
            {"sides": 3, "rounds": 2, "nerve": 2, "blows": SMALL, "retreat": 1, "broken_retreat": 0},
            (130, 100),
            "nobody",
        ),
        ({"sides": 2, "rounds": 3, "nerve": 3, "blows": SMALL, "retreat": 1, "broken_retreat": 1}, (7, 9), "nobody"),
        ({"sides": 2, "rounds": 1, "ambush": 1, "retreat": 0}, (100, 100), "attackers"),
        ({"sides": 2, "rounds": 1, "ambush": 2, "retreat": 1}, (160, 100), "defenders"),
    ],
)
def test_the_odds_shown_are_those_of_every_way_that_the_dice_can_fall(table, sizes, ambush):
    game = Marches(wulf={"tactics": 1, "cunning": 3, "logistician": 2}).drawn_up(*sizes)
    game.act("ride_with", character=game.edda)
    # A fate of one face keeps the count small, and leaves the rest of the rules as they are.
    game.with_table("battles", **table).with_table("fates", sides=1)
    wind = [{"name": "Wind", "value": 1, "reason": "At their backs"}]
    game.act("set_battle_terms", battle=1, ambush=ambush, defenders_modifiers=wind, **WHY)
    shown = odds_of(game.state.rules.war_tables.battles, game.battle())
    found = game.odds(
        "fight_battle", lambda state, _: (f := state[Battle][1]) and (f.winner, f.ending, f.losses), battle=1
    )
    assert len(shown.chances) > 1 and sum(shown.chances.values()) == 1
    for ending, chance in shown.chances.items():
        assert chance == sum(p for key, p in found.items() if key[:2] == ending)
    assert shown.losses == tuple(sum(p * key[2][side] for key, p in found.items()) for side in (0, 1))


def test_one_even_round_on_twenty_sides_goes_to_the_attackers_190_times_in_400():
    game = Marches().drawn_up().with_table("battles", rounds=1)
    game.act("set_battle_terms", battle=1, ambush="nobody", **WHY)
    odds = odds_of(game.state.rules.war_tables.battles, game.battle())
    assert (odds.of(0), odds.of(0, "rout")) == (Fraction(190, 400), Fraction(190, 400) * Fraction(5, 20))


def besieging(size=1_000, **skills):
    game = Marches(wulf=skills or None).at_war()
    game.act("raise_army", ANN, territory=WEST, size=size)
    game.act("march_army", ANN, army=1, to=EAST)
    return game


def test_a_siege_has_half_the_tactics_and_ends_in_conquest_and_loot():
    game = besieging(tactics=5, charisma=1)
    events = game.advance({"besiegers": 12, "garrison": 10})
    assaults = [(roll.total, [each.value for each in roll.modifiers]) for roll in game.rolls(events, "siege_assault")]
    assert assaults == [(14, [2]), (13, [3])] * 2
    assert game.state[Territory][EAST].holder == game.wulf and not game.state[Siege]
    # Wulf paid 1,000 in upkeep, and took a year's yield.
    assert (balance(game.state, game.wulf), balance(game.state, game.edda)) == (11_000, 8_000)


def test_a_failing_siege_wastes_the_army_and_is_lifted_when_it_leaves():
    game = besieging()
    game.advance({"besiegers": 1, "garrison": 10, "attrition": 11})
    # It came on day 90, and made assaults on days 180, 270 and 360.
    assert (game.army(1).size, game.state[Siege][EAST].breaches) == (729, 0)
    assert game.told(game.act("march_army", ANN, army=1, to=WEST))[-1] == "The siege of East was lifted."


def test_too_few_cannot_lay_siege_and_a_garrison_can_sally():
    game = besieging(499)
    game.advance()
    assert not game.state[Siege]
    game.act("raise_army", BO, territory=EAST, size=600)
    assert game.battle().status == "waiting" and game.state[Territory][EAST].holder == game.edda


def correct(game, roll, action, dice=(), **ruling):
    game.act("dispute_roll", roll=roll.id, reason="Wrong")
    return game.act(action, dispute=game.state.last_ids["dispute"], dice=dice, **ruling, **WHY)


def test_correcting_a_round_turns_the_battle_and_gives_back_the_dead():
    game = Marches().drawn_up().with_table("battles", rounds=1)
    events = game.act("fight_battle", battle=1, dice={"retreat": 20, "/attackers": 9, "/defenders": 10, "fate/1": 3})
    assert not game[game.wulf].alive
    fog = {"name": "Fog", "value": 2, "reason": "Missed"}
    correct(game, game.rolls(events, "battle_round")[0], "correct_roll", {"retreat": 1}, modifier=fog)
    assert (game.battle().winner, game[game.wulf].alive, game.army(1).lord) == (0, True, game.wulf)
    assert (game.army(1).size, game.army(2).size) == (970, 950)
    war_is_sound(game.state)


def test_overruling_an_assault_of_the_turn_gives_the_land_and_loot_back():
    game = besieging()
    game.act("place_territory", territory=EAST, walls=3)
    events = game.advance({"besiegers": 14, "garrison": 10})
    assert game.state[Territory][EAST].holder == game.wulf
    correct(game, game.rolls(events, "siege_assault")[0], "overrule_roll", outcome="The ladders were short")
    assert (game.state[Territory][EAST].holder, game.state[Siege][EAST].breaches) == (game.edda, 2)
    assert balance(game.state, game.edda) == 10_000


def test_correcting_a_battle_that_the_turn_fought_turns_it():
    game = Marches().drawn_up().with_table("battles", rounds=1)
    events = game.advance({"retreat": 1, "/attackers": 9, "/defenders": 10, "besiegers": 1, "attrition": 1})
    assert game.battle().winner == 1
    fog = {"name": "Fog", "value": 2, "reason": "Missed"}
    correct(game, game.rolls(events, "battle_round")[0], "correct_roll", {"retreat": 1, "besiegers": 1}, modifier=fog)
    assert game.battle().winner == 0 and EAST in game.state[Siege]
    war_is_sound(game.state)
