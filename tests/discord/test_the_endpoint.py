import json
import threading
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from msgspec import convert
from nacl.signing import SigningKey

from api.app import create_app
from api.discord.interactions import Interaction
from api.discord.planning import plan
from application.accounts.tables import discord_calls
from integrations.discord.answering import answer
from integrations.discord.deferred import LEASE, REFUSED, defer, finish_calls
from tests.support.discord_users import text_of
from tests.support.servers import eventually
from tests.support.services import Reply, slow_down
from tests.support.village import CAMPAIGN

PATH, PING = "/discord/interactions", b'{"type": 1}'


def rolls(chat):
    return len(chat.application.listed(CAMPAIGN, "rolls", {"purpose": "free"}))


def waiting(chat):
    return chat.application.accounts._read(discord_calls.select())


def test_only_what_discord_has_just_signed_is_taken(api, client):
    good = api.signed(PING)
    assert client.post(PATH, content=PING, headers=good).json() == {"type": 1}
    forged = SigningKey.generate().sign(good["X-Signature-Timestamp"].encode() + PING).signature.hex()
    bad = [{}, api.signed(PING, 600), api.signed(PING, -600), api.signed(PING + b" ")]
    bad += [good | {"X-Signature-Ed25519": text} for text in (forged, "zz", "ab", "")]
    bad += [
        good | {"X-Signature-Timestamp": text} for text in ("", "soon", str(int(good["X-Signature-Timestamp"]) + 1))
    ]
    assert [client.post(PATH, content=PING, headers=headers).status_code for headers in bad] == [401] * len(bad)
    for body in (b"", b"[]", b'{"type": 2, "token": "../x"}', b"[" * 100_000):
        assert client.post(PATH, content=body, headers=api.signed(body)).status_code == 422


def test_without_an_app_there_is_no_endpoint(api, application):
    application.site.discord = None
    client = TestClient(create_app(application))
    assert [
        client.post(PATH, content=PING, headers=api.signed(PING)).status_code,
        client.get("/discord/sign-in").status_code,
    ] == [404, 404]


def test_an_interaction_that_comes_twice_rolls_once(chat):
    rolling = chat.ana.command("roll", dice="100d100")
    assert chat.ana.ask(rolling)["content"] == chat.ana.ask(rolling)["content"]
    chat.ana("roll", dice="100d100")
    assert rolls(chat) == 2


def test_a_roll_that_waits_behind_a_turn_is_deferred_and_then_made_once(each_database, chat):
    rolling = chat.ana.command("roll", dice="d6")
    with chat.application.ledger.state(CAMPAIGN):  # as a turn holds it
        assert "Aged 24" in text_of(chat.ben("who", character="Alchi"))
        assert chat.ana.send(rolling)["type"] == 5
    assert "d6 = " in text_of(chat.ana.messages(rolling)[0])
    assert (rolls(chat), waiting(chat)) == (1, [])


@pytest.fixture
def pending(chat):
    """A turn that no worker has decided yet."""
    chat.application.waking(lambda *_: None).act(CAMPAIGN, "advance", {"from_year": 1200})
    chat.client.app.state.application = chat.application.waking(lambda *_: None)


def test_a_refusal_after_a_public_deferral_is_told_to_the_asker_alone(chat, pending):
    refused = chat.ana("pay", payer="Temujin", payee="Alchi", amount=5, reason="A bribe")
    assert refused["private"] and "Temujin" in text_of(refused)
    assert [message["content"] for message in chat.api.public] == ["That was not done."]


def test_a_deferred_call_has_the_rights_that_its_member_has_by_then(chat, pending):
    chat.ana.send(rolling := chat.ana.command("roll", dice="d6"))
    chat.application.accounts.change(CAMPAIGN, chat.ids["Ana"], revoked=True)
    assert (chat.ana.messages(rolling)[0]["content"], rolls(chat)) == ("That was not done.", 0)


def test_a_call_that_is_still_waiting_as_its_time_runs_out_says_so(chat, pending):
    chat.ana.send(chat.ana.command("roll", dice="d6"))
    chat.now += timedelta(minutes=14)
    finish_calls(chat.application, CAMPAIGN)
    assert ("still waiting" in text_of(chat.api.public[0]), rolls(chat), waiting(chat)) == (True, 0, [])


def test_a_call_that_discord_has_forgotten_is_not_acted_on(chat, pending):
    chat.ana.send(chat.ana.command("roll", dice="d6"))
    chat.work(900)
    assert (rolls(chat), waiting(chat), chat.api.calls) == (0, [], [])


def test_a_call_whose_server_died_with_it_in_hand_is_finished_by_a_worker_and_not_made_twice(chat):
    rolling = chat.ana.command("roll", dice="d6")
    call = plan(chat.application, convert(rolling, Interaction), "http://testserver")
    chat.api.replies[rolling["token"]] = [{"private": False}]
    defer(chat.application, call, in_hand=True)
    answer(chat.application, call)
    chat.work(LEASE - 1)
    assert chat.api.calls == []
    chat.work(1)
    assert ("d6 = " in text_of(chat.api.public[0]), rolls(chat)) == (True, 1)


def test_a_reply_waits_as_long_as_it_is_told_and_is_given_up_when_refused(chat):
    chat.api.script.extend([slow_down(20), Reply(403, {"code": 50013})])
    chat.ana.send(chat.ana.command("house"))
    for seconds, calls in ((0, 1), (19, 1), (2, 2), (60, 2)):
        chat.work(seconds)
        assert len(chat.api.calls) == calls
    assert waiting(chat) == []


def test_a_turn_is_done_while_discord_hangs_on_a_reply(chat):
    chat.api.answering.clear()
    chat.ana.send(drawing := chat.ana.command("house"))
    (worker := threading.Thread(target=chat.work)).start()
    eventually(lambda: chat.api.calls)
    assert chat.act("Mod", "advance", from_year=1200)["status"] == "done" and worker.is_alive()
    chat.api.answering.set()
    worker.join()
    assert chat.ana.messages(drawing)[0]["picture"]


def test_one_user_cannot_flood_the_server_or_hold_up_another(chat):
    asking = json.dumps(chat.ana.interaction(2, {"name": "gone"})).encode()
    replies = [chat.client.post(PATH, content=asking, headers=chat.api.signed(asking)).json() for _ in range(61)]
    assert ["60 calls a minute" in reply["data"]["content"] for reply in replies[-2:]] == [False, True]
    assert not chat.ben("roll", dice="d6")["private"]


@pytest.mark.parametrize("code", [200000, 240000])
def test_a_reply_that_is_refused_for_its_content_gives_way_to_a_plain_sentence(chat, code):
    chat.api.script.append(Reply(400, {"code": code}))
    chat.ana.send(chat.ana.command("house"))
    chat.work()
    assert ([text_of(each) for each in chat.api.public if "content" in each], waiting(chat)) == ([REFUSED], [])


def test_the_rest_of_a_reply_waits_when_its_rate_limit_is_used_up(chat):
    chat.api.script.append(Reply(400, {"code": 200000}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 20}))
    chat.ana.send(chat.ana.command("house"))
    for seconds, calls in ((0, 1), (19, 1), (2, 2), (60, 2)):
        chat.work(seconds)
        assert len(chat.api.calls) == calls
