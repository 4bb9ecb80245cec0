"""Through a real server and worker, with nothing but Discord between them and the players."""

import re
from io import BytesIO

import httpx
from msgspec.structs import replace
from PIL import Image

from application.accounts.tables import discord_calls
from integrations.discord.digests import DIGESTS
from tests.support.discord_users import MANAGER, User, labels, pinged, text_of
from tests.support.houses import found_houses
from tests.support.servers import eventually
from tests.support.services import HANG_UP, Reply, slow_down
from tests.support.village import CAMPAIGN


def link_moderator(api, http, regnal, user):
    http.post(regnal("invite", CAMPAIGN, "Mod", "--role", "moderator").strip())
    at_discord = http.get(f"/c/{CAMPAIGN}/discord/link").headers["location"]
    assert http.get(api.agree(at_discord, user.id)).status_code == 303


def answer_first(user, verb):
    waiting = user("awaits")
    return user.press(waiting, next(label for label in labels(waiting) if label.endswith(verb)))


def end_leases(application):
    """As they would by themselves, within 45 seconds of a worker's death."""
    application.accounts._write(discord_calls.update().values(not_before=0))
    DIGESTS.amend(application, CAMPAIGN, lambda state: replace(state, not_before=application.ledger.clock()))


def pings_in(api):
    return [user for message in api.public for user in pinged(message)]


def test_two_users_go_from_claiming_houses_to_a_disputed_roll(redis, application, api, regnal, monkeypatch):
    found_houses(application)
    worker, server = regnal.start("worker"), regnal.serve()
    http = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    api.join_request |= {"interactions_endpoint_url": f"{server.url}/discord/interactions"}
    api.join_request |= {"redirect_uris": [f"{server.url}/discord/callback"]}
    with monkeypatch.context() as patch:
        patch.setenv("REGNAL_PUBLIC_URL", server.url)
        assert "commands are registered" in regnal("discord")
    mod, ana, ben = (
        User(api, http, "Mod", "1", permissions=MANAGER),
        User(api, http, "Ana", "2"),
        User(api, http, "Ben", "3"),
    )
    assert mod.send(mod.interaction(1, {})) == {"type": 1}
    link_moderator(api, http, regnal, mod)
    mod("tie", campaign=CAMPAIGN)

    for user, typed in ((ana, "kiy"), (ben, "ongg")):
        (house,) = user.suggestions("join", "house", typed)
        assert "waits on a moderator" in text_of(user("join", house=house["value"]))
        assert f"{user.name} now plays House" in text_of(answer_first(mod, "Approve"))
    ben("notify", direct_messages=True, pings=True)

    proposal = ana("propose", suitor="Temujin", to="Börte")
    assert not proposal["private"] and eventually(lambda: pings_in(api)) == [ben.id]
    assert "not yours to answer" in text_of(ana.press(proposal, "Accept"))
    told = eventually(lambda: [each for each in ben.direct if "asks to marry" in text_of(each)])[0]
    assert "Temujin married Börte" in text_of(ben.press(proposal, "Accept"))
    assert "no longer waits" in text_of(ben.press(told, "Decline"))

    # The worker dies while Discord hangs on its reply. Another finds Discord failing, slowing it, and hanging up.
    confirmation = mod("advance")
    assert confirmation["private"] and "Yesugei: old age, 100% to die" in text_of(confirmation)
    api.answering.clear()
    calls, drawing = len(api.calls), ana.command("house")
    assert ana.send(drawing)["type"] == 5
    eventually(lambda: len(api.calls) > calls)
    (button,) = confirmation["components"][0]["components"]
    advancing = mod.interaction(3, {"custom_id": button["custom_id"], "component_type": 2})
    assert mod.send(advancing)["type"] == 5
    worker.kill(), worker.wait(), redis.client.flushall()
    end_leases(application)
    api.script.extend([HANG_UP, Reply(502, b"<html>"), slow_down(0.3)])
    api.answering.set()
    regnal.start("worker")
    report = mod.messages(advancing)[0]
    assert not report["private"] and "Yesugei died of old age" in text_of(report)
    assert "no longer waits" in text_of(mod.press(confirmation, "Advance the year"))
    assert "New: Yesugei died" in text_of(ana("awaits"))

    ana("challenge", challenger="Temujin", opponent="Alchi", cause="@everyone <@1> saw it")
    mod.fill(answer_first(mod, "Allow it"), reason="A fair match")
    first_round = answer_first(ben, "Accept")
    assert "waits on Alchi" in text_of(ana.press(first_round, "Fight"))
    fought = ben.press(first_round, "Fight")
    assert "In round 1" in text_of(fought) and "no longer waits" in text_of(ben.press(first_round, "Fight"))
    # No first round can kill, so there is a second to yield in.
    assert "Alchi yielded to Temujin" in text_of(ben.press(ben.press(fought, "Yield"), "Yield"))

    roll = int(re.search(r"roll (\d+)", fought["content"])[1])
    assert "Ben disputed" in text_of(ben("dispute", roll=roll, reason="Too hard a blow"))
    assert "The d20 labelled" in text_of(ben("audit", roll=roll))
    assert "It was fair" in text_of(mod.fill(answer_first(mod, "Let it stand"), reason="It was fair"))
    assert [each.remedy for each in application.listed(CAMPAIGN, "disputes", {})] == ["upheld"]

    assert Image.open(BytesIO(ana.messages(drawing)[0]["picture"])).format == "PNG"
    assert "was approved" in text_of(ana.direct[0]) and len(ana.direct) == 1
    assert set(pings_in(api)) == {ben.id} and not api.script
    assert len(application.listed(CAMPAIGN, "actions", {"name": "advance"})) == 1
    assert "The audit is clean" in regnal("audit", CAMPAIGN)
    logs = "".join(process.log.read_text() for process in regnal.processes)
    assert "Traceback" not in logs and not any(
        secret in logs for secret in (advancing["token"], *api.settings.values())
    )
