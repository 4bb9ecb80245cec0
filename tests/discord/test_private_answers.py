"""Requests, spies and secret tables in Discord. Nothing of them reaches the channel or another member."""

from api.discord.options import declarations
from application.accounts.link_store import Tie
from tests.discord.test_sealed_order_leaks import heard
from tests.support.answer_twins import found_past, twins_of
from tests.support.discord_users import CHANNEL, text_of
from tests.support.order_twins import leaks
from tests.support.own_actions import row
from tests.support.twins import HUSH
from tests.support.village import CAMPAIGN


def elsewhere(chat, *users):
    chat.pass_time()
    commands = (user(name) for user in users for name in ("awaits", "requests", "spies"))
    return " ".join((*map(text_of, commands), text_of(chat.ben("history", character="Temujin"))))


def test_a_request_and_its_answer_are_private(chat):
    assert chat.ana("ask", text=HUSH)["private"]
    request = str(chat.application.listed(CAMPAIGN, "requests", {})[0].id)
    assert HUSH in text_of(chat.mod("awaits")) and chat.ben.suggestions("publish-request", "request", "") == []
    assert chat.ben("publish-request", request=request)["private"]
    answer = chat.mod("answer-request", request=request, text=f"Yes, {HUSH}", roll="d20")
    assert answer["private"] and "They rolled d20" in text_of(answer)
    own = chat.ana("requests")
    assert own["private"] and f"Yes, {HUSH}" in text_of(own) and HUSH not in elsewhere(chat, chat.ben)


def test_a_spys_report_and_a_secret_roll_are_private(chat):
    omen = {"name": "Omen", "secret": True, "players": 1, "rows": [row(1, 20, "A comet", reveals="Dream")]}
    always = {"rows": [{"margin": 0, "outcome": "exact"}]}
    chat.act("Mod", "change_game", parts={"scouting_table": always, "named_tables": [omen]})
    chat.act("Mod", "define_field", name="Plan", on="dynasty", seen_by="its_player")
    chat.act("Mod", "set_field", field="Plan", dynasty=2, value=HUSH)
    assert chat.ana("scout", spy="Temujin", house="2")["private"]
    rolled = chat.ana("secret-table", table="Omen", character="Temujin")
    assert rolled["private"] and "A comet" in text_of(rolled)
    chat.act("Mod", "advance", from_year=1200)
    own = chat.ana("spies")
    assert own["private"] and HUSH in text_of(own) and "exact answer" in text_of(chat.ana("awaits"))
    assert not any(words in elsewhere(chat, chat.ben, chat.mod) for words in (HUSH, "spy on", "comet"))


def test_no_post_or_direct_message_tells_the_twins_apart_but_to_their_own_player(api, tmp_path):
    api.commands = {command["name"]: command for command in declarations()}
    with twins_of(found_past(tmp_path / "past")[0], tmp_path) as pair:
        for war in pair:
            war.application.accounts.tie(Tie(CAMPAIGN, CHANNEL, "channel", ""))
        found = leaks(pair, lambda war: heard(war, api, ("Cy", "Ann", "Bo")))
    assert "to Bo" in found and all(each.endswith("Bo") for each in found)
