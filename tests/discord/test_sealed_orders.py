"""Any action's command can seal it, and then nothing of it reaches the channel."""

import pytest

from tests.support.discord_users import text_of
from tests.support.village import CAMPAIGN


@pytest.fixture
def sealing(chat):
    chat.act("Mod", "set_rules", rules={"sealed_orders": True})
    chat.act("Mod", "grant_money", character="Temujin", amount=100, reason="Herds")
    return chat


def pay(user, **options):
    return user("pay", payer="Temujin", payee="2", amount=17, **options)


def test_a_command_is_open_unless_it_is_sealed(sealing):
    assert not pay(sealing.ana)["private"]
    for options in ({"sealed": True}, {"repeat": True}):
        reply = pay(sealing.ana, **options)
        assert reply["private"] and "is sealed" in text_of(reply)
    own = sealing.ana("orders")
    assert own["private"] and text_of(own).count("Send 17 from") == 2 and "every month" in text_of(own)
    assert all(
        "Send 17 from" not in text_of(user(name))
        for user in (sealing.mod, sealing.ben)
        for name in ("orders", "awaits")
    )
    assert sealing.mod.suggestions("withdraw-order", "order", "") == []
    assert sealing.ana("withdraw-order", order="2")["private"] and sealing.ana("ready")["private"]
    sealing.act("Mod", "advance", from_year=1200)
    assert "sealed orders for 1201 have run" in text_of(sealing.ana("awaits")) and "Your report for 1201" in text_of(
        sealing.ana("orders")
    )


def test_an_action_that_must_be_sealed_is_sealed_unasked_and_its_refusal_is_private(sealing):
    sealing.act("Mod", "set_rules", rules={"only_sealed": ["transfer"]})
    assert pay(sealing.ana)["private"] and pay(sealing.ben)["private"]
    assert len(sealing.application.listed(CAMPAIGN, "envelopes", {})) == 1


def test_sealing_where_it_is_off_is_refused_in_private_and_pays_nothing(chat):
    before, reply = chat.events, pay(chat.ana, sealed=True)
    assert reply["private"] and "sealed_orders" in text_of(reply) and chat.events == before


def test_a_named_table_can_be_sealed_too(sealing):
    omens = {"name": "Omens", "dice": "d6", "players": 1, "rows": [{"low": 1, "high": 6, "outcome": "A sign"}]}
    sealing.act("Mod", "change_game", parts={"named_tables": [omens]})
    reply = sealing.ana("table", name="Omens", character="Temujin", sealed=True)
    assert reply["private"] and "is sealed" in text_of(reply)
