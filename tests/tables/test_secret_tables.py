"""A secret table has only sealed effects, and its cost is a separate public payment."""

import pytest

from domain.core.actors import Audience
from domain.core.refusals import Invalid
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import SecretValue
from domain.dynasty.people import house
from domain.realm.treasury import balance
from domain.tables.secret_rolls import SecretTableRoll
from tests.support.game import MODERATOR, refused
from tests.support.own_actions import plain, row
from tests.support.sealed_war import BO, CY, EDDA, WHY, SealedWar
from tests.support.spying import BRIBE, CONCERNED, JUDGE, THEFT, Spying

OWN = {"table": "Bribe a steward", "dynasty": 2}
AIMED = OWN | {"target_dynasty": 1}


@pytest.fixture
def game():
    return Spying().with_secret_tables()


def bribe(game, dice):
    game.act("pay_for_secret_table", BO, **OWN)
    return game.act("roll_secret_table", BO, dice=dice, **AIMED)


def hoard(game):
    return [each.value for each in game.state[SecretValue]]


@pytest.mark.parametrize(
    ("dice", "learned", "left"),
    [
        ([1], (), "1250"),
        ([3], ("Hoard is at least 1,000, and less than 2,000.",), "1250"),
        ([6, 2], ("Hoard: 1250.",), "1150"),
    ],
)
def test_every_row_looks_the_same_in_public_and_tells_only_the_roller(game, dice, learned, left):
    events = bribe(game, dice)
    (result,) = game.state[SecretTableRoll]
    assert result.target == house(1)
    assert (result.learned, result.audience, hoard(game)) == (learned, Audience.only(2), [left])
    public = "action_taken draw_requested draw_revealed rolled made_final action_taken sealed"
    assert [event.fact.TYPE for event in events] == public.split() and not any(event.fact.tell() for event in events)


def test_each_payment_buys_one_roll_up_to_the_tables_limit(game):
    for _ in range(2):
        with refused("unpaid"):
            game.act("roll_secret_table", BO, **AIMED)
        before = balance(game.state, EDDA)
        bribe(game, [1])
        assert balance(game.state, EDDA) == before - 50
    with refused("rolled_already"):
        bribe(game, [1])
    for action, input in (("pay_for_secret_table", OWN), ("roll_secret_table", AIMED)):
        with refused("not_yours"):
            game.act(action, CY, **input)


def test_a_secret_table_is_never_rolled_in_the_open(game):
    for action, input in (("roll_named_table", AIMED), ("roll_for_group", {"table": "Theft"})):
        with refused("wrong_table"):
            game.act(action, **input)


def test_a_moderator_rolls_for_their_own_house_as_a_player_and_not_against_it(game):
    with refused("unpaid"):
        game.act("roll_secret_table", CONCERNED, table="Bribe a steward", dynasty=1, target_dynasty=2)
    for behalf in ({}, {"on_behalf_of": 2}):
        with refused("involved"):
            game.act("roll_secret_table", CONCERNED, **AIMED, **behalf)
    game.act("roll_secret_table", JUDGE, **AIMED)
    (result,) = game.state[SecretTableRoll]
    assert [result.audience.admits(who) for who in (JUDGE, CONCERNED, BO)] == [True, False, False]


def test_the_answer_stands_and_the_change_keeps_its_place_through_a_correction(game):
    rolled = bribe(game, [6, 2])[0].action
    game.act("amend_action", MODERATOR, action=game.hoarded, changes={"value": "500"}, **WHY)
    assert game.state[SecretTableRoll][rolled].learned == ("Hoard: 1250.",) and hoard(game) == ["400"]
    with refused("final"):
        game.act("reverse_action", action=rolled, **WHY)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (plain("T", {"pay": 5}, secret=True), "only secret fields"),
        (plain("T", {"effect": "dies"}, secret=True), "only secret fields"),
        (plain("T", {"field": "Renown", "add": 1}, secret=True), "Everyone can see Renown"),
        (plain("T", {"reveals": "Renown"}, secret=True), "Everyone can see Renown"),
        (plain("T", {"reveals": "Hoard"}), "Only a secret table"),
        (plain("T", {"then": "Theft"}, rolls_for="house", target="house"), "Theft is secret"),
        (plain("T", {"field": "Hoard", "add": 1}, rolls_for="house"), "Hoard is secret"),
        (plain("T", secret=True, when="yearly"), "only on request"),
        (plain("T", secret=True, target="character", cost={"money": "target.age"}), "target"),
        (THEFT | {"name": "T", "hostile": False}, "Make it hostile"),
    ],
)
def test_a_table_that_would_leak_is_refused(game, table, words):
    with pytest.raises(Invalid, match=words):
        game.act("change_game", parts={"named_tables": [BRIBE, THEFT, table]})


def test_a_table_makes_its_secret_fields_and_its_log_audits():
    war = SealedWar()
    omen = {"name": "Omen", "secret": True, "players": 1, "rows": [row(1, 20, field="Luck", add=1, reveals="Dream")]}
    war.act("change_game", parts={"named_tables": [omen]})
    assert {each.name for each in war.state[OwnField] if each.secret} == {"Luck", "Dream"}
    grant = war.act("grant_money", character=EDDA, amount=5, **WHY)
    war.act("roll_secret_table", BO, table="Omen", character=EDDA)
    war.reverse(grant)
    assert hoard(war) == ["1"] and war.audits()
