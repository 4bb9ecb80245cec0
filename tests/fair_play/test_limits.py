"""Each player has limits of their own, which the manual lists."""

from contextlib import nullcontext

import pytest

from domain.core.actions import offered_actions
from domain.core.limits import ALL_ACTIONS
from domain.core.refusals import Refused
from domain.dynasty.offers import WAITING_OFFERS
from tests.support.game import Game, refused
from tests.support.kingdom import ANN, BO, Kingdom

LIMITS = {ALL_ACTIONS, WAITING_OFFERS, *(limit for kind in offered_actions() for limit in kind.LIMITS)}


@pytest.fixture
def game():
    return Kingdom()


def test_the_manual_lists_every_limit(client):
    manual = client.get("/help/actions").text
    assert [limit.things for limit in LIMITS if f"<li>{limit.most:,} {limit.things}</li>" not in manual] == []
    assert "<li>50 repeating orders</li>" in manual  # No action lists this one, because it depends on the input.


def test_offers_of_all_kinds_share_one_limit_which_is_each_players_own(game):
    game.act("challenge", ANN, challenger=game.king, opponent=game.duke)
    for share in range(WAITING_OFFERS.most - 1):
        game.act("grant_land", ANN, territory=1, vassal=game.duke, share=share)
    with refused("limit"):
        game.act("cede", ANN, territory=1, character=game.king, to=game.duke)
    with refused("limit"):
        game.act("challenge", ANN, challenger=game.king, opponent=game.baron)
    game.act("cede", BO, territory=2, character=game.duke, to=game.king)
    game.act("decline_offer", ANN, offer=1)
    game.act("cede", ANN, territory=1, character=game.king, to=game.duke)


def test_a_yearly_limit_holds_on_a_players_behalf_too_and_begins_again_with_the_year(game):
    for number in range(20):
        game.act("rename_dynasty", ANN, dynasty=game.vane, name=f"Vane {number}")
    with refused("limit"):
        game.act("rename_dynasty", ANN, dynasty=game.vane, name="Last")
    with refused("limit"):
        game.act("rename_dynasty", dynasty=game.vane, name="Last", on_behalf_of=1)
    game.act("rename_dynasty", BO, dynasty=game.holt, name="Holter")
    game.act("rename_dynasty", dynasty=game.vane, name="By ruling")
    game.advance()
    game.act("rename_dynasty", ANN, dynasty=game.vane, name="Last")


def test_a_player_makes_up_only_so_many_living_characters(game):
    made = {"name": "Groom", "sex": "M", "age": 20, "role": "auxiliary"}
    for _ in range(100):
        game.act("create_character", ANN, **made)
    with refused("limit"):
        game.act("create_character", ANN, **made)
    game.act("create_character", BO, **made)


def test_only_a_players_own_plots_count_against_them(game):
    targets = [game.person(f"Target {number}") for number in range(21)]
    plot = {"location": "outdoors", "reason": "A feud"}
    for target in targets[:20]:
        game.act("file_plot", ANN, assassin=game.king, target=target, accomplices=[game.duke], **plot)
    with refused("limit"):
        game.act("file_plot", ANN, assassin=game.king, target=targets[20], **plot)
    game.act("file_plot", BO, assassin=game.duke, target=targets[20], **plot)


def test_a_game_without_years_counts_by_the_real_month(monkeypatch):
    game = Game(game="violet-flower")
    roll = {"expression": "d6", "purpose": "Listening"}
    for _ in range(500):
        game.act("roll_blind", ANN, **roll)
    for day, message in (("2026-01-30", "500 blind rolls in one calendar month"), ("2026-02-01", None)):
        monkeypatch.setattr("tests.support.game.NOON", f"{day}T12:00:00.000Z")
        game.act("roll_blind", BO, **roll)
        with pytest.raises(Refused, match=message) if message else nullcontext():
            game.act("roll_blind", ANN, **roll)


def test_a_player_has_only_so_many_tourneys_under_way_and_announces_only_so_many_in_a_year():
    game = Kingdom(tourneys=True)
    for number in range(1, 51):
        game.act("announce_tourney", ANN, name=f"Tourney {number}", host=game.king)
        if number >= 20:
            with refused("limit"):
                game.act("announce_tourney", ANN, name="One too many", host=game.king)
            game.act("cancel_tourney", ANN, tourney=number)
    with refused("limit"):
        game.act("announce_tourney", ANN, name="One too many", host=game.king)
    game.act("announce_tourney", BO, name="Another player's", host=game.duke)


def test_a_player_makes_only_so_many_challenges_in_a_year_even_if_each_is_withdrawn(game):
    for number in range(1, 101):
        game.act("challenge", ANN, challenger=game.king, opponent=game.duke)
        game.act("stop_duel", ANN, duel=number, fighter=game.king)
    with refused("limit"):
        game.act("challenge", ANN, challenger=game.king, opponent=game.duke)
    game.act("challenge", BO, challenger=game.duke, opponent=game.king)
