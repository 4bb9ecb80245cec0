"""Size, nesting and rate, and the lanes for costly work."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import httpx
import pytest
from fastapi.testclient import TestClient
from limits import RateLimitItemPerHour

from api import limits, throttle
from api.throttle import Lengthy
from application.inputs import MAX_DEPTH
from tests.support.browser import cookie_for
from tests.support.village import CAMPAIGN, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"
MEGABYTE = b" " * 1_000_000


@pytest.fixture
def tokens(application):
    found_village(application, years=1)
    members = {role: enrol(application, role, role) for role in ("player", "moderator")}
    return {role: token | cookie_for(application, CAMPAIGN, id) for role, (id, token) in members.items()}


def directly(app):
    """Unlike the test client, this streams a request's body."""
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://testserver")


def from_address(client, address):
    return TestClient(client.app, client=(address, 50_000))


@pytest.mark.parametrize(("role", "megabytes"), [("player", 1), ("moderator", 20)])
def test_an_endless_body_is_read_no_further_than_the_limit(client, tokens, role, megabytes):
    sent = count()

    async def endless():
        while True:
            next(sent)
            yield MEGABYTE

    async def post():
        async with directly(client.app) as http:
            return await http.post(f"{API}/actions/roll", content=endless(), headers=tokens[role])

    reply = asyncio.run(post())
    assert (reply.status_code, next(sent)) == (413, megabytes + 1)
    assert f"limit of {megabytes} MB" in reply.json()["detail"]


@pytest.mark.parametrize("path", ["/", f"/c/{CAMPAIGN}/do/roll", f"{API}/actions/roll"])
def test_a_body_that_is_declared_too_large_is_refused_unread_on_any_route(client, path):
    assert client.post(path, headers={"Content-Length": str(10**12)}).status_code == 413


@pytest.mark.parametrize(
    ("depth", "code"), [(MAX_DEPTH, "invalid_input"), (MAX_DEPTH + 1, "too_deep"), (10**4, "too_deep")]
)
def test_nesting_has_a_limit(client, tokens, depth, code):
    body = b'{"a":' * depth + b"1" + b"}" * depth
    assert client.post(f"{API}/actions/roll", content=body, headers=tokens["player"]).json()["code"] == code


@pytest.mark.parametrize(
    ("role", "item", "most"), [("player", 0, 50_000), ("moderator", 0, 300_000), ("moderator", {}, 20_000)]
)
def test_json_is_limited_by_how_many_parts_it_has(client, tokens, role, item, most):
    def code(count):
        return client.post(f"{API}/actions/roll", json={"x": [item] * count}, headers=tokens[role]).json()["code"]

    assert (code(most - 1), code(most)) == ("invalid_input", "too_large")


def test_an_address_has_a_limit(client):
    assert client.get("/healthz", params={"q": "x" * limits.MAX_TARGET}).json()["code"] == "too_long"


def test_too_many_changes_from_one_address_are_refused_while_it_still_reads_and_others_still_play(
    client, tokens, monkeypatch
):
    monkeypatch.setitem(limits.RATES, "changes", RateLimitItemPerHour(5))
    roll = {"url": f"{API}/actions/roll", "json": {"expression": "d6"}, "headers": tokens["player"]}
    replies = [client.post(**roll) for _ in range(7)]
    assert [reply.status_code for reply in replies] == [200] * 5 + [429] * 2
    assert (replies[-1].json()["code"], int(replies[-1].headers["retry-after"]) > 0) == ("too_frequent", True)
    assert len(client.get(f"{API}/rolls?purpose=free").json()["items"]) == 5
    assert from_address(client, "192.0.2.7").post(**roll).status_code == 200


def test_reads_are_limited_too_and_an_ipv6_subscriber_counts_once(client, monkeypatch):
    monkeypatch.setitem(limits.RATES, "reads", RateLimitItemPerHour(2))
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1", "not:an:address"]
    assert [from_address(client, a).get("/healthz").status_code for a in addresses] == [200, 200, 429, 200, 200]


def test_a_script_that_pages_through_a_list_one_item_at_a_time_is_not_refused(client, application, tokens):
    application.act(CAMPAIGN, "import_roster", {"people": [{"ref": f"n{n}", "name": "Rider"} for n in range(300)]})
    address, pages = f"{API}/characters?limit=1", 0
    with client:
        while address:
            address, pages = client.get(address).raise_for_status().json()["next"], pages + 1
    assert pages == 305


def test_a_stranger_in_the_lane_holds_up_only_other_strangers_lengthy_work(client, tokens, monkeypatch):
    monkeypatch.setitem(throttle.PATIENCE, "lengthy", 0.05)
    began, finish = Event(), Event()

    @client.app.get("/api/slow/{campaign}")
    def slow(_: Lengthy):
        began.set()
        finish.wait(60)

    with client, ThreadPoolExecutor(51) as pool:
        pool.submit(client.get, f"/api/slow/{CAMPAIGN}")
        assert began.wait(60)
        try:
            # More of them than the server has threads.
            flood = [pool.submit(client.get, f"{API}/{path}") for path in ("audit", "log") * 25]
            assert {future.result().status_code for future in flood} == {429}
            assert all(client.get(f"{API}/{path}").is_success for path in ("characters", "forecast", "rolls/1/audit"))
            assert all(client.get(f"{API}/audit", headers=token).is_success for token in tokens.values())
        finally:
            finish.set()
    assert client.get(f"{API}/audit").is_success


@pytest.mark.parametrize("path", [f"{API}/imports?dry_run=true", f"/c/{CAMPAIGN}/import"])
def test_an_import_waits_for_the_moderators_lane(client, tokens, monkeypatch, path):
    monkeypatch.setitem(throttle.PATIENCE, "lengthy", 0.05)
    lane, headers = (
        client.app.state.lanes["moderator", "lengthy"],
        tokens["moderator"] | {"Origin": "http://testserver"},
    )
    with client:
        client.portal.call(lane.lock.acquire)
        assert client.post(path, headers=headers, content=b"name\nTemur").status_code == 429
        client.portal.call(lane.lock.release)
        assert client.post(path, headers=headers, content=b"name\nTemur").status_code != 429


COSTLY = [
    *(f"GET {API}/{path}" for path in ("audit", "log", "notifications", "exports/csv", "forecast", "rolls/1/audit")),
    *(f"GET /c/{CAMPAIGN}/{path}" for path in ("rolls/1", "fairness", "downloads/csv", "downloads/log")),
    f"POST /c/{CAMPAIGN}/audit",
]


@pytest.mark.parametrize("work", COSTLY)
def test_a_stranger_who_has_spent_their_time_is_refused_and_nobody_else(client, tokens, monkeypatch, work):
    monkeypatch.setattr(throttle, "ALLOWANCE", RateLimitItemPerHour(1))
    # A page that is kept costs no time, so each is asked for at a new address.
    uncached = ({"visit": visit} if "/c/" in work else {} for visit in (1, 2))
    assert [client.request(*work.split(), params=each).status_code for each in uncached] == [200, 429]
    assert from_address(client, "192.0.2.7").request(*work.split()).is_success
    assert client.request(*work.split(), headers=tokens["player"]).is_success
    assert all(client.request(*work.split(), headers=tokens["moderator"]).is_success for _ in "ab")


def test_a_stranger_who_asks_for_the_log_and_never_reads_it_keeps_no_lane(client, tokens):
    async def ask_twice():
        stalled, never = asyncio.Event(), asyncio.Event()

        async def take_nothing(message):
            if message.get("body"):
                stalled.set()
                await never.wait()

        scope = {"type": "http", "method": "GET", "path": f"{API}/log", "query_string": b"", "headers": []}
        first = asyncio.create_task(client.app(scope, never.wait, take_nothing))
        await asyncio.wait_for(stalled.wait(), 60)
        async with directly(client.app) as http:
            second = await http.get(f"{API}/log")
        first.cancel()
        return second

    assert asyncio.run(ask_twice()).is_success
