"""Nothing that a player does or leaves undone stops time, freezes a siege or a tourney, or cheats the map."""

from fractions import Fraction

import pytest

from domain.dynasty.people import Character
from domain.realm.territories import Territory
from domain.realm.treasury import balance
from domain.titles.lands import Appanage
from domain.tourneys.tourneys import Tourney
from domain.war.armies import Levy, ready_in
from domain.war.battles import Battle
from domain.war.sieges import Siege
from domain.war.wars import War
from tests.support.battlefield import (
    ANN,
    ATTACKERS_WIN,
    BO,
    CY,
    EAST,
    FAR,
    MIDDLE,
    MONTHS,
    WEST,
    WHY,
    Marches,
    war_is_sound,
)
from tests.support.game import refused

WALLS_HOLD = {"besiegers": 1, "garrison": 20, "attrition": 1}
ONE_BREACH = {"besiegers": 14, "garrison": 10}


def besieged(**rules):
    """Wulf's army 1 has just laid siege to Edda's East."""
    game = Marches().with_rules(**rules).at_war()
    game.act("declare_state", name="The Marches")
    game.act("raise_army", ANN, territory=WEST)
    game.act("amend_army", army=1, place=EAST, **WHY)
    assert EAST in game.state[Siege]
    return game


def assaults(game, events):
    return len(game.rolls(events, "siege_assault")) // 2


def grant_and_revoke(game, _):
    game.act("grant_land", territory=EAST, vassal=game.wulf)
    game.act("revoke_grant", BO, territory=EAST, vassal=game.wulf)


def cede_and_take_back(game, other):
    game.act("cede", BO, territory=EAST, character=game.edda, to=other)
    game.act("cede", BO, territory=EAST, character=other, to=game.edda)


def cede_to_a_traitor_and_take_back(game, _):
    if game.finn not in game.state[War][1].sides[0]:
        game.act("join_war", war=1, character=game.finn, beside=game.wulf)
    game.act("cede", BO, territory=EAST, character=game.edda, to=game.finn)
    game.accept(CY)
    game.act("cede", CY, territory=EAST, character=game.finn, to=game.edda)
    game.accept(BO)


def send_out_one_warrior(game, _):
    game.act("raise_army", BO, territory=EAST, size=1)


@pytest.mark.parametrize(
    "trick", [grant_and_revoke, cede_and_take_back, cede_to_a_traitor_and_take_back, send_out_one_warrior]
)
def test_the_third_month_brings_an_assault_whatever_the_besieged_do(trick):
    game = besieged(months=MONTHS)
    other = game.person("Other", dynasty="Otherling", player=2)
    assert [trick(game, other) or assaults(game, game.next_month(ONE_BREACH)) for _ in range(3)] == [0, 0, 1]
    trick(game, other)
    assert game.state[Siege][EAST].breaches == 1


def test_land_that_passes_to_a_neutral_still_falls_but_their_purse_is_not_looted():
    game = besieged()
    game.act("cede", territory=EAST, character=game.edda, to=game.finn)
    game.advance(ONE_BREACH)
    # Finn keeps the tax of both lands.
    assert (game.state[Territory][EAST].holder, balance(game.state, game.finn)) == (game.wulf, 4_000)


def test_a_siege_ends_when_the_land_is_ceded_to_the_besieger():
    game = besieged()
    game.act("cede", territory=EAST, character=game.edda, to=game.wulf)
    assert not game.state[Siege]


@pytest.mark.parametrize("abdicates", [False, True])
def test_land_does_not_leave_a_war_by_passing_to_an_heir_or_a_retainer(abdicates):
    game = Marches().at_war()
    game.act("raise_army", BO, territory=EAST)
    if abdicates:
        game.act("abdicate", ANN, character=game.wulf)
    else:
        game.act("cede", ANN, territory=WEST, character=game.wulf, to=game.person("Retainer", player=1))
    game.act("amend_army", army=1, place=WEST, **WHY)
    assert game.state[Territory][WEST].holder != game.wulf and WEST in game.state[Siege]


def test_an_ally_cannot_shake_off_a_siege_by_withdrawing():
    game = besieged()
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("amend_army", army=1, place=FAR, **WHY)
    with refused("besieged"):
        game.act("make_peace", CY, war=1, character=game.finn)


def test_a_tied_assault_makes_no_breach():
    game = besieged(months=MONTHS[:4])
    events = game.next_month({"besiegers": 13, "garrison": 10, "attrition": 1})
    assert [(roll.total, roll.outcome) for roll in game.rolls(events, "siege_assault")] == [(13, "loses"), (13, "wins")]
    assert game.state[Siege][EAST].breaches == 0 and game.rolls(events, "siege_attrition")


@pytest.mark.parametrize(("size", "battles"), [(100, 0), (101, 1)])
def test_a_force_outnumbered_ten_to_one_is_brushed_aside(size, battles):
    game = besieged()
    told = game.told(game.act("raise_army", BO, territory=EAST, size=size))
    assert len(game.state[Battle]) == battles and (game.army(2) is not None) == bool(battles)
    assert ("Wulf, with 1,000, brushed aside 100 warriors of Edda in East." in told) == (not battles)
    war_is_sound(game.state)


def test_a_picket_does_not_delay_a_march():
    game = Marches().at_war()
    game.act("raise_army", ANN, territory=WEST)
    game.act("raise_army", BO, territory=EAST, size=1)
    game.act("march_army", ANN, army=1, to=FAR)
    game.advance()
    assert (game.army(1).place, game.army(2), ready_in(game.state, EAST)) == (FAR, None, 1_000)


def test_a_small_army_that_arrives_with_a_large_one_is_not_brushed_aside():
    game = Marches().at_war()
    for size in (10, 990):
        game.act("raise_army", ANN, territory=MIDDLE, size=size)
        game.act("march_army", ANN, army=game.state.last_ids["army"], to=EAST)
    game.act("raise_army", BO, territory=EAST)
    game.advance()
    assert [force.size for force in game.battle().forces] == [1_000, 1_000]


@pytest.mark.parametrize("carry_over", [False, True])
def test_a_battle_that_one_side_never_agrees_to_is_fought_by_the_turn(carry_over):
    game = Marches().drawn_up()
    game.act("fight_battle", ANN, battle=1, side="attackers")
    events = game.advance(ATTACKERS_WIN | WALLS_HOLD, carry_over=carry_over)
    assert (game.battle().status, game.battle().winner, assaults(game, events)) == ("fought", 0, 4)
    war_is_sound(game.state)


def test_a_sally_is_fought_as_the_month_begins_and_costs_the_siege_no_day():
    game = besieged(months=MONTHS)
    game.act("raise_army", BO, territory=EAST, size=200)
    game.next_month(ATTACKERS_WIN)
    assert (game.battle().status, game.state[Siege][EAST].days) == ("fought", 30)


def test_the_assaults_that_a_feint_put_off_are_made_once_it_is_beaten():
    game = besieged()
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("set_route", territory=FAR, to=EAST, days=5)
    game.act("raise_army", CY, territory=FAR, size=400)
    game.act("march_army", CY, army=2, to=EAST)
    assert assaults(game, game.advance(WALLS_HOLD)) == 0
    assert assaults(game, game.advance({"ambush": 20, "/attackers": 1} | WALLS_HOLD)) == 8


def test_a_held_battle_waits_for_a_moderator_while_time_moves_on():
    game = besieged()
    game.act("raise_army", BO, territory=EAST, size=200)
    game.act("hold_battle", battle=1, **WHY)
    with refused("battle_held"):
        game.act("fight_battle", ANN, battle=1, side="attackers")
    with refused("unfinished_business") as refusal:
        game.advance()
    assert "holding a battle" in str(refusal.value)
    game.advance(carry_over=True)
    assert (game.battle().status, game.state[Siege][EAST].days) == ("waiting", 0)
    game.act("hold_battle", battle=1, held=False, **WHY)
    game.advance(ATTACKERS_WIN)
    assert game.battle().status == "fought"


def test_a_head_who_succeeds_and_falls_in_one_turn_leaves_the_estate_to_the_seat():
    game = Marches()
    elder = game.person("Elder", age=40, dynasty="Westing", player=1)
    game.act("designate_heir", ANN, character=game.wulf, heir=elder)
    game.at_war().act("raise_army", ANN, territory=WEST)
    game.act("ride_with", ANN, character=elder, army=1)
    game.act("raise_army", BO, territory=EAST)
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("split_army", ANN, army=1, size=500, commander=elder)
    game.act("raise_army", CY, territory=FAR)
    for army, place in ((1, EAST), (3, FAR)):
        game.act("amend_army", army=army, place=place, **WHY)
    game.advance({f"fate/{game.wulf}": 1, f"fate/{elder}": 1} | WALLS_HOLD)
    assert not (game[game.wulf].alive or game[elder].alive)
    # Wystan is no kin of Elder's, so the seat is vacant, and the land waits for whoever fills it.
    assert (game.house("Westing").seat, game.state[Territory][WEST].estate_of) == ("vacant", elder)
    war_is_sound(game.state)


def test_a_year_that_is_taken_back_fights_its_battles_with_the_same_dice():
    game = Marches().with_rules(months=MONTHS).at_war()
    game.act("raise_army", ANN, territory=WEST)
    game.act("raise_army", BO, territory=EAST)
    game.act("march_army", ANN, army=1, to=EAST)
    first = game.rolls(game.advance(ATTACKERS_WIN | WALLS_HOLD), "battle_round")
    game.act("take_back_year", year=1201, **WHY)
    again = game.rolls(game.advance({"/attackers": 1}), "battle_round")
    assert first and [roll.dice for roll in again] == [roll.dice for roll in first]


def test_dismissed_warriors_take_the_journeys_time_to_come_home():
    game = Marches().with_rules(months=MONTHS)
    game.act("set_route", territory=WEST, to=MIDDLE, days=45)
    game.act("raise_army", ANN, territory=WEST)
    game.act("amend_army", army=1, place=MIDDLE, **WHY)
    assert game.told(game.act("dismiss_army", ANN, army=1))[0].endswith("The journey takes 45 days.")
    game.next_month()
    with refused("too_few"):
        game.act("raise_army", ANN, territory=WEST)
    assert "1,000 warriors came home to West." in game.told(game.next_month())
    assert game.state[Levy][WEST] == Levy(WEST)


def test_warriors_who_come_home_join_the_garrison_on_their_day():
    game = Marches().at_war()
    game.act("raise_army", BO, territory=EAST)
    game.act("amend_army", army=1, place=FAR, **WHY)
    game.act("dismiss_army", BO, army=1)
    game.act("raise_army", ANN, territory=WEST, size=400)
    game.act("amend_army", army=2, place=EAST, **WHY)
    # There is one assault on day 90. On day 100 the garrison is home, and 400 are too few to besiege it.
    assert assaults(game, game.advance(WALLS_HOLD)) == 1 and not game.state[Siege]


@pytest.mark.parametrize("by_sea", [False, True])
def test_a_beaten_army_does_not_retreat_through_the_victor(by_sea):
    game = Marches().drawn_up()
    game.act("close_route", territory=FAR, to=EAST)
    for place in (WEST, EAST) if by_sea else ():
        game.act("amend_army", army=1, place=place, **WHY)
    game.act("fight_battle", battle=game.state.last_ids["battle"], dice=ATTACKERS_WIN | {"retreat": 20})
    assert game.army(2) is None and game.state[Levy][EAST].away == 0


def test_the_victors_road_is_barred_even_if_it_leads_to_neutral_land():
    game = Marches().drawn_up()
    game.act("assign_territory", territory=MIDDLE, holder=game.finn, **WHY)
    game.act("fight_battle", battle=1, dice=ATTACKERS_WIN)
    assert game.army(2).place == FAR


def head_on(first, **skills):
    game = Marches(**skills).at_war()
    orders = [(ANN, MIDDLE, EAST), (BO, EAST, MIDDLE)]
    for by, home, goal in orders if first is ANN else reversed(orders):
        game.act("raise_army", by, territory=home)
        game.act("march_army", by, army=game.state.last_ids["army"], to=goal)
    return game.with_rules(lifecycle=False)


def attacker(state, _=None):
    return state[Character][state[Battle][1].forces[0].leader].name


@pytest.mark.parametrize("first", [ANN, BO])
def test_a_die_says_which_of_two_armies_that_swap_ends_attacks(first):
    odds = head_on(first).odds("advance", attacker, from_year=1200)
    assert odds == {"Wulf": Fraction(1, 2), "Edda": Fraction(1, 2)}


@pytest.mark.parametrize("first", [ANN, BO])
def test_the_faster_of_two_armies_that_swap_ends_attacks_without_a_die(first):
    game = head_on(first, edda={"logistician": 1, "charisma": 5})
    assert not game.rolls(game.advance(), "march_order") and attacker(game.state) == "Edda"


def test_stormed_land_that_is_ceded_back_rejoins_its_title():
    game = besieged()
    game.act("create_title", name="Lady of the East", rank="lord", holder=game.edda, territories=[EAST])
    game.advance(ONE_BREACH)
    assert not game.state[Appanage]
    game.act("end_war", war=1, **WHY)
    game.act("cede", territory=EAST, character=game.wulf, to=game.edda)
    assert [(each.title_id, each.territory, each.lord) for each in game.state[Appanage]] == [(1, EAST, game.edda)]


def test_land_that_a_moderator_took_off_a_title_does_not_rejoin_it():
    game = Marches()
    game.act("create_title", name="Lord of the West", rank="lord", holder=game.wulf, territories=[WEST, MIDDLE])
    game.act("change_title", title=1, remove_territories=[MIDDLE], **WHY)
    for former, holder in ((game.wulf, game.son), (game.son, game.wulf)):
        game.act("cede", ANN, territory=MIDDLE, character=former, to=holder)
    assert [each.territory for each in game.state[Appanage]] == [WEST]


def lists(*entrants):
    game = Marches()
    game.act("announce_tourney", ANN, name="The Lists", host=game.wulf, prize=300)
    game.act("enter_tourney", tourney=1, characters=list(entrants))
    return game


def test_an_entrant_who_leaves_after_the_draw_gives_a_walkover():
    game = lists(2, 3)
    game.act("run_tourney", ANN, tourney=1, through="the_draw")
    with refused("not_yours"):
        game.act("leave_tourney", ANN, tourney=1, character=game.edda)
    game.act("leave_tourney", BO, tourney=1, character=game.edda)
    with refused("no_change"):
        game.act("leave_tourney", BO, tourney=1, character=game.edda)
    assert not game.rolls(game.act("run_tourney", ANN, tourney=1))
    assert game.state[Tourney][1].champion == game.finn


@pytest.mark.parametrize(("entrants", "status"), [((2, 3), "over"), ((2,), "cancelled")])
def test_the_turn_finishes_a_tourney_that_its_host_leaves_waiting(entrants, status):
    game = lists(*entrants)
    assert [game.advance() and game.state[Tourney][1].status for _ in range(2)] == ["open", status]
    assert sum(balance(game.state, id) for id in (1, 2, 3)) == 20_000
