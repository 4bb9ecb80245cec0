import pytest

from domain.intrigue.items import Item
from domain.intrigue.shop import Ware
from domain.realm.treasury import balance
from tests.support.feud import item, main
from tests.support.game import player, refused
from tests.support.tellings import told_by

BUYER, DAGGER = 1, 1


@pytest.fixture
def game(game):
    main(game, "Yesugei", 1, age=60, dynasty="Kiyat")
    game.act("grant_money", character=BUYER, amount=100, reason="Herds")
    game.act("stock_shop", name="Dagger", use="assassination", bonus=2, price=60)
    return game


def test_a_purchase_is_paid_for_and_told_in_public(game):
    events = game.act("buy_item", player(1), character=BUYER, ware=DAGGER)
    assert (balance(game.state, BUYER), game.state[Item][1].holder) == (40, BUYER)
    assert told_by(events[1].fact)[1] == " bought Dagger for 60." and not any(event.sealed for event in events)
    with refused("insufficient_funds"):
        game.act("buy_item", player(1), character=BUYER, ware=DAGGER)


def test_restocking_changes_the_ware_and_not_what_was_sold_or_agreed(game):
    game.act("buy_item", player(1), character=BUYER, ware=DAGGER)
    game.act("stock_shop", name="dagger", use="assassination", bonus=1, price=30)
    assert ([ware.bonus for ware in game.state[Ware]], game.state[Item][1].bonus) == ([1], 2)
    with refused("price_changed"):
        game.act("buy_item", player(1), character=BUYER, ware=DAGGER, price=10)
    game.act("withdraw_ware", ware=DAGGER)
    with refused("not_found"):
        game.act("buy_item", player(1), character=BUYER, ware=DAGGER)


def test_only_its_holder_gives_an_item_away_but_a_moderator_can_take_it(game):
    sword, other = item(game, BUYER, "weapon", 1), main(game, "Jamukha", 2)
    with refused("not_yours"):
        game.act("give_item", player(2), item=sword, to=other)
    game.act("assign_item", item=sword, reason="Lost in the river")
    with refused("not_held"):
        game.act("give_item", player(1), item=sword, to=other)


def test_the_items_of_a_head_with_no_heir_wait_for_whoever_is_appointed(game):
    sword, cousin = item(game, BUYER, "weapon", 1), game.person("Cousin", dynasty="Kiyat")
    game.act("set_succession_law", dynasty=1, law="appointment")
    game.outlive(BUYER)
    assert game.state[Item][sword].holder is None
    game.act("appoint_head", dynasty=1, head=cousin, reason="Elected")
    assert game.state[Item][sword].holder == cousin
