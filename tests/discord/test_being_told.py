import re
from contextlib import closing

import pytest

from application.schedule.clock import Schedule, set_clock
from formats.backups.deleting import delete_campaign
from integrations.posts.webhook import Connection, connect
from tests.support.discord_users import labels, pinged, text_of
from tests.support.houses import ALCHI, API, BORTE, KHAN, TEMUJIN
from tests.support.services import HANG_UP, Discord, Reply, slow_down
from tests.support.village import CAMPAIGN


def listening(chat, user):
    user("awaits")
    user("notify", direct_messages=True)
    chat.pass_time()
    assert user.direct == []
    return user


def test_notices_are_gathered_into_one_message_for_those_who_asked(each_database, chat):
    ben = listening(chat, chat.ben)
    chat.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    chat.work(1)
    chat.act("Mod", "challenge", challenger=TEMUJIN, opponent=ALCHI)
    chat.pass_time()
    (first,) = ben.direct
    assert "asks to marry" in text_of(first) and "challenges Alchi" in text_of(first)
    for gift in (1, 2):
        chat.act("Mod", "grant_money", character=ALCHI, amount=gift, reason=f"Gift {gift}")
        chat.pass_time()
    assert len(ben.direct) == 1
    chat.pass_time(60)
    second = text_of(ben.direct[1])
    assert "Gift 1" in second and "Gift 2" in second and "asks to marry" not in second
    chat.pass_time(3_600)
    assert (len(ben.direct), chat.ana.direct) == (2, [])
    assert "married" in text_of(ben.press(first, "(2) Accept"))


def test_news_is_still_sent_if_the_year_turns_first_and_its_player_has_never_looked(chat):
    chat.ben("notify", direct_messages=True)
    chat.act("Mod", "grant_money", character=ALCHI, amount=5, reason="A last gift")
    chat.act("Mod", "advance", from_year=1200)
    chat.pass_time()
    assert "A last gift" in text_of(chat.ben.direct[0])


def test_messages_go_on_from_the_position_that_the_last_release_stored(chat):
    chat.ben("notify", direct_messages=True)
    chat.act("Mod", "grant_money", character=ALCHI, amount=1, reason="Gift 1")
    now, users = chat.now.isoformat(), {chat.ben.id: {"position": chat.events}}
    chat.application.accounts.set(CAMPAIGN, "discord_digests", {"look_at": now, "not_before": now, "users": users})
    for gift in (2, 3):
        chat.act("Mod", "grant_money", character=ALCHI, amount=gift, reason=f"Gift {gift}")
        chat.pass_time(70)
    assert [set(re.findall(r"Gift \d", text_of(message))) for message in chat.ben.direct] == [{"Gift 2"}, {"Gift 3"}]


def test_what_was_answered_or_read_meanwhile_is_not_sent(chat):
    ben = listening(chat, chat.ben)
    ben.press(chat.ana("propose", suitor="Temujin", to="Börte"), "Decline")
    chat.act("Mod", "grant_money", character=ALCHI, amount=5, reason="A gift")
    chat.page("Ben", "/notices")
    chat.pass_time()
    assert ben.direct == []


def test_a_moderator_hears_of_an_application_and_the_applicant_of_its_answer(chat):
    mod = listening(chat, chat.mod)
    chat.stranger("join", house="Jadaran")
    chat.pass_time()
    mod.press(mod.direct[0], "Decline")
    chat.pass_time(), chat.pass_time(3_600)
    assert [text_of(each) for each in chat.stranger.direct] == [
        "The Steppe: your application for House Jadaran was declined."
    ]


def test_an_outage_or_a_limit_delays_a_message_and_a_lost_answer_does_not_double_it(chat, monkeypatch):
    ben, answer = listening(chat, chat.ben), chat.api.answer
    chat.api.script.extend([Reply(503, b"<html>"), None, slow_down(100), Reply(400, {"code": 40003})])
    chat.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    for seconds, calls in ((5, 1), (29, 1), (1, 3), (99, 3), (1, 4)):
        chat.pass_time(seconds)
        assert (len(chat.api.calls), ben.direct) == (calls, [])
    with monkeypatch.context() as patch:
        patch.setattr(
            chat.api, "answer", lambda *sent: reply if (reply := answer(*sent)) and not ben.direct else HANG_UP
        )
        chat.pass_time(30)
    calls = len(chat.api.calls)
    chat.pass_time(30)
    assert len(chat.api.calls) > calls and [labels(each) for each in ben.direct] == [["Accept", "Decline"]]


def test_closed_direct_messages_are_switched_off_with_the_reason_and_hold_up_nobody(chat):
    ana, ben = listening(chat, chat.ana), listening(chat, chat.ben)
    chat.api.closed.add(ana.id)
    chat.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    chat.pass_time()
    assert (len(ana.direct), len(ben.direct)) == (0, 1)
    assert "would not take a direct message" in text_of(ana("notify")) and "would not take" in chat.page(
        "Ana", "/account"
    )
    chat.api.closed.clear()
    ana("notify", direct_messages=True)
    chat.pass_time()
    assert "Temujin married Börte" in text_of(ana.direct[0])


def test_the_webhook_pings_only_those_concerned_who_chose_it_and_nobody_twice(chat):
    with closing(Discord()) as channel:
        chat.application.site.webhook_origins = (channel.origin,)
        connect(chat.application, CAMPAIGN, Connection(address=channel.address))
        for user in (chat.ana, chat.mod):
            user("notify", pings=True)
        chat.ana("propose", suitor="Temujin", to="Börte")
        chat.ben("challenge", challenger="Alchi", opponent="Temujin", cause=f"<@{chat.mod.id}>")
        chat.act("Mod", "grant_money", character=ALCHI, amount=5, reason="A gift")
        chat.act("Mod", "advance", from_year=1200)
        chat.work()
    assert not chat.application.listed(CAMPAIGN, "characters", {"id": KHAN})[0].alive
    assert [pinged(message) for message in channel.messages] == [set(), set(), {chat.ana.id}, set(), {chat.ana.id}]
    assert not any(map(pinged, chat.api.public))


@pytest.fixture
def wedding(chat):
    """Ana and then Ben are about to be told of it."""
    users = listening(chat, chat.ana), listening(chat, chat.ben)
    chat.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Arranged")
    return users


@pytest.mark.parametrize("script", [[Reply(403, {"code": 50001})], [None, Reply(403, {"code": 50001})], [Reply(404)]])
def test_a_refusal_of_one_recipient_holds_up_nobody_else(chat, wedding, script):
    chat.api.script.extend(script)
    chat.pass_time()
    assert [len(user.direct) for user in wedding] == [0, 1]
    assert "would not take" in chat.get("Ana", "discord/link")["trouble"]


def test_a_message_that_is_refused_for_its_content_gives_way_to_a_plain_sentence(chat, wedding):
    chat.api.script.extend([None, Reply(400, {"code": 240000})])
    chat.pass_time(), chat.pass_time(3_600)
    (to_ana,), (to_ben,) = (user.direct for user in wedding)
    assert "You have new notices" in text_of(to_ana) and "Temujin married" in text_of(to_ben)
    assert chat.get("Ana", "discord/link")["direct_messages"]


def test_a_refused_token_delays_everyone_and_turns_nobody_off(chat, wedding):
    chat.api.script.append(Reply(401, {"code": 0}))
    chat.pass_time()
    assert len(chat.api.calls) == 1
    chat.pass_time(900)
    assert [len(user.direct) for user in wedding] == [1, 1]


def test_a_rate_limit_that_is_used_up_is_waited_out(chat, wedding):
    spent = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 20}
    chat.api.script.append(Reply(200, {"id": f"7{chat.ana.id}"}, spent))
    for seconds, calls in ((5, 1), (19, 1), (2, 4)):
        chat.pass_time(seconds)
        assert len(chat.api.calls) == calls
    assert [len(user.direct) for user in wedding] == [1, 1]


def test_a_restored_campaign_runs_no_turn_and_writes_to_nobody_until_each_is_resumed(chat, wedding, regnal, tmp_path):
    application = chat.application
    with closing(Discord()) as channel:
        application.site.webhook_origins = (channel.origin,)
        connect(application, CAMPAIGN, Connection(address=channel.address))
        set_clock(application, CAMPAIGN, Schedule(when="daily at noon", zone="Europe/London"))
        regnal("backup", "-o", backup := tmp_path / "backup.zip")
        delete_campaign(application, CAMPAIGN)
        said = regnal("restore", backup)
        assert "are paused" in said and "revoked since the backup was taken work again" in said
        application.publish(CAMPAIGN)
        chat.pass_time(), chat.pass_time(3 * 86_400)
        assert (channel.calls, chat.api.calls, chat.get(None, "clock")["paused"]) == ([], [], True)
        assert (application.listed(CAMPAIGN, "actions", {"name": "advance"}), chat.get("Mod", "webhook")["state"]) == (
            [],
            "paused",
        )
        notices = [text for text in chat.texts("Mod", "inbox") if "restored from a backup" in text]
        assert [text.split(" paused")[0] for text in notices] == [
            "The clock is",
            "The webhook is",
            "Direct messages in Discord are",
        ]
        assert "Resume posting" in chat.page("Mod", "/webhook") and "Resume direct" in chat.page("Mod", "/discord")
        assert "are paused" in regnal("discord-messages", CAMPAIGN)
        for path in ("clock/resume", "webhook/retry", "discord/messages/resume"):
            chat.ask("Mod", "POST", f"{API}/{path}").raise_for_status()
        chat.pass_time()
        assert channel.messages and chat.ana.direct and not chat.get(None, "clock")["paused"]
        assert not any("restored from a backup" in text for text in chat.texts("Mod", "inbox"))
