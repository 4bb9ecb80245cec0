"""Building and trading by slash command."""

import tomllib

from tests.support.discord_users import text_of
from tests.support.economy import GARRISONS, MARKETS
from tests.support.village import CAMPAIGN


def test_a_player_sees_what_can_be_built_builds_it_and_trades(chat, application):
    application.act(CAMPAIGN, "change_game", {"parts": tomllib.loads(MARKETS)})
    own, other = (
        next(h for h in application.listed(CAMPAIGN, "dynasties", {}) if h.player == chat.ids[n])
        for n in ("Ana", "Ben")
    )
    application.act(CAMPAIGN, "create_territory", {"name": "Ashcombe", "holder": own.head})
    application.act(CAMPAIGN, "grant_money", {"character": own.head, "amount": 2_000, "reason": "A dowry"})
    assert [each["value"] for each in chat.ana.suggestions("build", "asset", "mar")] == ["Market"]
    assert "has 0 Timber" in text_of(chat.ana("can-build", territory="Ashcombe"))
    chat.mod("grant-goods", good="Timber", house=own.name, amount=5, reason="A windfall")
    assert "began to build Market in Ashcombe" in text_of(chat.ana("build", asset="Market", territory="Ashcombe"))

    chat.ana("offer-trade", to=other.name, gives="timber 2", monthly=True)
    chat.ben.press(chat.ben("awaits"), "Accept")
    shown = text_of(chat.ana("economy"))
    assert "3 Timber." in shown and "Market in Ashcombe: 1 ready in 2 years" in shown
    assert f"Trade with House {other.name}: pays 2 Timber" in shown
    chat.ben("end-trade", trade="#1")
    assert application.listed(CAMPAIGN, "trades", {}) == []


def test_land_that_waits_is_taken_on_by_its_command_or_its_button(chat, application):
    application.act(CAMPAIGN, "change_game", {"parts": GARRISONS})
    chat.act("Mod", "declare_state", name="The Steppe")
    head = {house.player: house.head for house in application.listed(CAMPAIGN, "dynasties", {})}
    for land in ("Ashcombe", "Fen"):
        chat.act("Mod", "create_territory", name=land, holder=head[chat.ids["Ana"]])
        chat.act("Ana", "grant_land", territory=land, vassal=head[chat.ids["Ben"]])
        chat.ben.press(chat.ben("awaits"), "Accept")
        chat.act("Ben", "renounce_grant", territory=land, vassal=head[chat.ids["Ben"]])
    assert "took on Ashcombe" in text_of(chat.ana("take-on-land", territory="Ashcombe"))
    assert "took on Fen" in text_of(chat.ana.press(chat.ana("awaits"), "Take it on"))
