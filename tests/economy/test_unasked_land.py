"""Land can bring upkeep by itself. Nobody can put that on another player without their consent."""

import pytest

from domain.economy.books import Books
from domain.economy.budget import budget_of
from domain.formulas.odds import Work
from domain.war.sieges import Siege
from tests.support.battlefield import MARTIAL
from tests.support.economy import CROWNLAND, FEN, GARRISONS, HOLTWOOD, WHY, Economy
from tests.support.game import refused
from tests.support.kingdom import ANN, BO

BY_COUNTING = {
    "formulas": [{"name": "Mouths", "value": "7 * territories"}],
    "assets": [{"name": "Households", "on": "house", "automatic": True, "upkeep": {"money": "mouths"}}],
}


def paid_in_a_month(game, house):
    before = game.has(house, "money")
    foreseen = sum(line.least for line in budget_of(Books(game.state), house, 2, Work()))
    game.months_pass()
    assert game.has(house, "money") - before == foreseen
    return -foreseen


def renounced(parts):
    """Holt granted its only territory to Vane, which has given it back."""
    game = Economy(parts)
    game.fund(game.holt, 100)
    game.fund(game.vane, 100)
    game.act("grant_land", BO, territory=HOLTWOOD, vassal=game.king)
    game.accept(ANN)
    assert paid_in_a_month(game, game.vane) == 14
    game.act("renounce_grant", ANN, territory=HOLTWOOD, vassal=game.king)
    return game


@pytest.mark.parametrize("parts", [GARRISONS, BY_COUNTING])
def test_renounced_land_costs_its_liege_nothing_until_they_take_it_on(parts):
    game = renounced(parts)
    assert paid_in_a_month(game, game.holt) == 0
    with refused("not_yours"):
        game.act("take_on_land", ANN, territory=HOLTWOOD)
    game.act("take_on_land", BO, territory=HOLTWOOD)
    with refused("not_waiting"):
        game.act("take_on_land", BO, territory=HOLTWOOD)
    assert paid_in_a_month(game, game.holt) == 7


def test_waiting_land_waits_through_a_death_and_new_rules_but_not_for_one_who_accepts_it():
    game = renounced(GARRISONS)
    game.act("change_game", parts={"goods": [{"name": "Salt"}]})
    game.act("kill_character", character=game.duke, **WHY)
    assert Books(game.state).land_waits(HOLTWOOD)
    game.act("grant_land", BO, territory=HOLTWOOD, vassal=game.king)
    game.accept(ANN)
    assert paid_in_a_month(game, game.vane) == 14


def test_land_that_brings_no_upkeep_never_waits():
    game = Economy({"assets": GARRISONS["assets"][:1]})
    game.act("grant_land", territory=HOLTWOOD, vassal=game.king)
    game.act("renounce_grant", ANN, territory=HOLTWOOD, vassal=game.king)
    assert paid_in_a_month(game, game.holt) == -3


@pytest.mark.parametrize("guest", [False, True])
def test_land_that_another_players_character_conquers_for_a_house_waits(guest):
    game = Economy(GARRISONS, **MARTIAL)
    lord = game.person("Guest", dynasty="Marsh", player=ANN.member) if guest else game.king
    if guest:
        game.act("assign_territory", territory=CROWNLAND, holder=lord, **WHY)
    game.act("set_levy", territory=CROWNLAND, size=900, **WHY)
    game.act("grant_money", character=lord, amount=90_000, **WHY)
    game.act("lay_out_map")
    game.act("declare_war", ANN, character=lord, on=game.duke)
    game.act("raise_army", ANN, territory=CROWNLAND)
    game.act("amend_army", army=1, place=HOLTWOOD, **WHY)
    game.months_pass(game.state[Siege][HOLTWOOD].walls, dice={"/besiegers": 20, "/garrison": 1})
    books = Books(game.state)
    assert books.house_holding(HOLTWOOD) == game[lord].dynasty
    assert books.lands_in_use(game[lord].dynasty) == [CROWNLAND, FEN if guest else HOLTWOOD]


def test_the_offer_and_the_notice_say_what_the_land_costs(valley):
    valley.act("change_game", parts=GARRISONS)
    valley.act("declare_state", name="The Valley")
    valley.act("grant_land", "Ana", territory="Ashcombe", vassal="Lord Holt")
    assert "pays for Garrison (upkeep 10 marks a month)" in valley.visit("/my-house", "Ben").text
    valley.act("accept_offer", "Ben", offer=1)
    valley.act("renounce_grant", "Ben", territory="Ashcombe", vassal="Lord Holt")
    page = valley.visit("/my-house", "Ana").text
    assert "what you pay for Garrison (upkeep 10 marks a month)" in page and "take_on_land" in page
    valley.act("take_on_land", "Ana", territory="Ashcombe")
    assert "take_on_land" not in valley.visit("/my-house", "Ana").text
