"""Named tables, fields and free rolls, tried by a player who wants an unfair gain."""

from dataclasses import replace

import pytest

from domain.core.actions import action_named
from domain.core.limits import yearly
from domain.realm.dues import Due
from domain.realm.treasury import balance
from tests.support.game import player, refused

WIN, LOSE = {"outcome": "Wins", "pay": 100}, {"outcome": "Loses", "pay": -100}


def table(name, low, high, **keys):
    return {"name": name, "dice": "d2", "rows": [{"low": 1, "high": 1, **low}, {"low": 2, "high": 2, **high}], **keys}


def play_with(game, *tables):
    game.act("change_game", parts={"named_tables": list(tables)})


def made_up(game):
    game.act("create_character", player(1), name="Pawn", sex="M", age=20, role="auxiliary")
    return game.state.last_ids["character"]


def test_the_unapproved_neither_roll_nor_are_rolled_for(game):
    play_with(game, table("Luck", WIN, WIN, players=1, when="yearly"))
    pawn = made_up(game)
    with refused("unapproved"):
        game.act("roll_named_table", player(1), table="Luck", character=pawn)
    game.advance()
    assert balance(game.state, pawn) == 0
    game.act("approve_auxiliary", character=pawn, reason="He will do")
    game.act("roll_named_table", player(1), table="Luck", character=pawn)
    game.advance()
    assert balance(game.state, pawn) == 200


def test_a_player_rolls_only_with_enough_to_pay_the_worst_that_can_follow(game):
    play_with(game, table("Dice", LOSE | {"then": "Again"}, WIN, players=1), table("Again", LOSE, WIN))
    gambler = game.person("Gambler", player=1)
    game.act("grant_money", character=gambler, amount=199, reason="Savings")
    with refused("cannot_pay"):
        game.act("roll_named_table", player(1), table="Dice", character=gambler)
    game.act("grant_money", character=gambler, amount=1, reason="A coin")
    game.act("roll_named_table", player(1), dice=[1, 1], table="Dice", character=gambler)
    assert (balance(game.state, gambler), list(game.state[Due])) == (0, [])


@pytest.mark.parametrize(("rolls_for", "kind"), [("house", "dynasty"), ("character", "character")])
def test_an_automatic_loss_that_meets_an_empty_purse_is_owed_and_later_paid(game, rolls_for, kind):
    lord = game.person("Lord", dynasty="Kiyat", player=1)
    play_with(game, table("Blight", LOSE, LOSE, when="yearly", rolls_for=rolls_for))
    game.act("grant_money", character=lord, amount=30, reason="Savings")
    game.advance()
    game.advance()
    assert [(due.party.kind, due.arrears) for due in game.state[Due]] == [(kind, 170)]
    game.act("grant_money", character=lord, amount=500, reason="A windfall")
    game.advance()
    assert (balance(game.state, lord), list(game.state[Due])) == (230, [])


@pytest.mark.parametrize(
    "harm", [LOSE, {"outcome": "Falls", "effect": "dies"}, {"outcome": "Shame", "field": "Fame", "add": -1}]
)
def test_a_cousin_cannot_roll_a_table_that_leads_on_to_another_players_house(game, harm):
    lord = game.person("Lord", age=50, dynasty="Kiyat", player=2)
    cousin = game.person("Cousin", father=lord, dynasty="Kiyat", player=1)
    game.act("grant_money", character=lord, amount=500, reason="Savings")
    onward = {"outcome": "A quarrel", "then": "Feud"}
    play_with(game, table("Brawl", onward, onward, players=1), table("Feud", harm, harm, rolls_for="house"))
    with refused("not_yours"):
        game.act("roll_named_table", player(1), table="Brawl", character=cousin)
    assert len(game.rolls(game.act("roll_named_table", player(2), table="Brawl", character=lord))) == 2


def test_a_regent_may_risk_the_wards_money_and_not_the_wards_life(game):
    lord = game.person("Lord", age=50, dynasty="Kiyat", player=2)
    ward = game.person("Ward", age=5, father=lord, dynasty="Kiyat")
    game.act("nominate_regent", dynasty=1, regent=game.person("Regent", dynasty="Ulaan", player=1))
    game.act("kill_character", character=lord, reason="A fever")
    game.act("grant_money", character=ward, amount=100, reason="Savings")
    falls, houses = {"outcome": "Falls", "effect": "dies"}, {"rolls_for": "house", "players": 1}
    play_with(game, table("Ride", falls, WIN, **houses), table("Trade", LOSE, WIN, **houses))
    with refused("not_yours"):
        game.act("roll_named_table", player(1), table="Ride", dynasty=1)
    game.act("roll_named_table", player(1), dice=[2], table="Trade", dynasty=1)
    assert balance(game.state, ward) == 200


def test_a_player_cannot_choose_their_own_modifier(game):
    hero = game.person("Hero", player=1)
    game.act("define_field", name="Effort", holds="number", set_by_players=True)
    game.act("set_field", player(1), field=1, character=hero, value="1")
    play_with(game, table("Work", LOSE, WIN, modifiers=[{"field": "Effort"}]))
    for action, input in (("set_field", {"value": "99"}), ("add_to_field", {"amount": 99})):
        with refused("modifies_rolls"):
            game.act(action, player(1), field=1, character=hero, **input)
    game.act("set_field", field=1, character=hero, value="2")


def test_a_player_fills_in_only_their_own_records_and_no_number_grows_without_end(game):
    lord = game.person("Lord", age=50, dynasty="Kiyat", player=2)
    cousin = game.person("Cousin", father=lord, dynasty="Kiyat", player=1)
    for on in ("character", "dynasty"):
        game.act("define_field", name="Troops", on=on, holds="number", set_by_players=True)
    for cell in ({"field": 1, "character": lord}, {"field": 2, "dynasty": 1}):
        with refused("not_yours"):
            game.act("set_field", player(1), value="0", **cell)
    game.act("set_field", player(1), field=1, character=cousin, value="9" * 15)
    with refused("too_large"):
        game.act("add_to_field", player(1), field=1, character=cousin, amount=1)


@pytest.mark.parametrize(
    ("action", "input"),
    [
        ("roll", {"expression": "d6"}),
        ("roll_blind", {"expression": "d6", "purpose": "Luck"}),
        ("roll_named_table", {"table": "Luck", "character": 1}),
        ("add_to_field", {"field": 1, "character": 1, "amount": 1}),
    ],
)
def test_each_of_these_has_a_yearly_limit_for_one_player(game, monkeypatch, action, input):
    game.person("Hero", player=1)
    game.act("define_field", name="Troops", holds="number", set_by_players=True)
    play_with(game, table("Luck", WIN, WIN, players=100))
    (limit,) = action_named(action).LIMITS
    # The limit's own count is not taken until the year has that many actions, so it is tried at a smaller size.
    monkeypatch.setattr(action_named(action), "LIMITS", (replace(limit, most=2, count=yearly(2, "", action).count),))
    game.act(action, player(1), **input)
    game.act(action, player(1), **input)
    with refused("limit"):
        game.act(action, player(1), **input)
    game.advance()
    game.act(action, player(1), **input)
