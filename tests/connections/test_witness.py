"""A player's witness, against a real server on loopback."""

import json
from contextlib import closing
from datetime import timedelta
from urllib.parse import parse_qsl

import httpx
import pytest

from application.audits import log_of
from cli.settings import Settings
from cli.wiring import build_application
from integrations.witness.copy import Copy
from integrations.witness.remote import RemoteLog
from integrations.witness.watching import Witness
from ledger import beacon
from tests.support.browser import serving
from tests.support.forgery import first, opened, written
from tests.support.servers import eventually
from tests.support.services import HANG_UP, PUBLISHED, Reply, Service

JSONL = {"Content-Type": "application/jsonl"}


def public_log(application):
    return b"".join(line + b"\n" for line in log_of(application, "steppe", public=True))


def roll(application):
    application.act("steppe", "roll", {"expression": "d20"})


@pytest.fixture
def url(application, steppe):
    with serving(application) as origin:
        yield f"{origin}/c/steppe"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "copy"


@pytest.fixture
def witness(regnal, folder):
    return lambda url, *options: regnal.run("witness", url, "--folder", folder, *options)


class Parrot(Service):
    """Serves whatever `log` a test gives it."""

    log = b""

    def answer(self, method, url, body, headers):
        after = int(dict(parse_qsl(url.query)).get("after", 0))
        return Reply(200, b"".join(self.log.splitlines(keepends=True)[after:]), JSONL)


@pytest.fixture
def parrot(application, steppe):
    with closing(Parrot()) as service:
        roll(application)
        service.log, service.url = public_log(application), f"{service.origin}/c/steppe"
        yield service


def test_it_keeps_the_public_log_and_then_fetches_only_what_is_new(application, url, folder):
    application.act("steppe", "roll_blind", {"expression": "d20", "purpose": "an omen"})
    replies = []
    with httpx.Client(headers={"Accept-Encoding": "identity"}, event_hooks={"response": [replies.append]}) as client:

        def look():
            return Witness(RemoteLog(client, f"{url}/rolls/1?year=1200"), Copy(folder), application.ledger.clock).look()

        assert look().new == public_log(application).count(b"\n")
        held = public_log(application)
        roll(application)
        assert (look().new, look().new) == (4, 0)
    now, last = public_log(application), held.splitlines(keepends=True)[-1]
    sizes = [len(held), len(last) + len(now) - len(held), len(now.splitlines(keepends=True)[-1])]
    assert [reply.num_bytes_downloaded for reply in replies] == sizes
    assert (folder / "log.jsonl").read_bytes() == now
    assert b"an omen" not in now


def test_it_catches_a_server_restored_to_an_earlier_day(
    application, url, regnal, witness, folder, tmp_path, monkeypatch
):
    regnal("backup", "-o", tmp_path / "monday.zip")
    monday = public_log(application).count(b"\n")
    roll(application)
    assert "Taken on trust: nothing" in witness(url).out.splitlines()[-1]
    tuesday = public_log(application)

    monkeypatch.setenv("REGNAL_HOME", str(tmp_path / "restored"))
    regnal("restore", tmp_path / "monday.zip")
    with closing(build_application(Settings())) as restored, serving(restored) as origin:
        url = f"{origin}/c/steppe"
        for _ in range(2):
            roll(restored)
            caught = witness(url)
            assert caught.status == 1
            assert f"rewritten: from event {monday + 1} on" in caught.err
        [served] = folder.glob("served-*")
        assert ((folder / "log.jsonl").read_bytes(), served.read_bytes()) == (tuesday, public_log(restored))

        accepted = witness(url, "--accept")
        assert (accepted.status, witness(url).status) == (0, 0)
        assert "New epoch, so a reroll was possible" in accepted.out
        [old] = folder.glob("witnessed-*")
        assert (old.read_bytes(), (folder / "log.jsonl").read_bytes()) == (tuesday, public_log(restored))


def test_it_catches_a_log_cut_short(application, url, witness, folder, parrot):
    earlier = public_log(application)
    roll(application)
    assert witness(parrot.url).status == witness(url).status == 0
    caught, events = witness(parrot.url), earlier.count(b"\n")
    assert caught.status == 1
    assert f"cut short: the server has {events} events, where you saw {events + 4}" in caught.err
    assert [path.read_bytes() for path in sorted(folder.iterdir())] == [public_log(application), earlier]


def test_a_server_that_sends_its_whole_log_again_is_not_accused(witness, folder, parrot):
    witness(parrot.url)
    parrot.script.append(Reply(200, parrot.log, JSONL))
    confused = witness(parrot.url)
    assert (confused.status, "could not be fetched" in confused.err) == (1, True)
    assert [path.read_bytes() for path in folder.iterdir()] == [parrot.log]


def test_new_events_that_fail_the_audit_are_kept_apart(application, witness, folder, parrot):
    witness(parrot.url)
    sound = parrot.log
    roll(application)
    log = opened(public_log(application).splitlines())
    first(log, "rolled", id=2)["data"]["outcome"] = "21"
    parrot.log = b"\n".join([*written(log), b""])
    caught = witness(parrot.url)
    assert (caught.status, f"failed at event {len(log)}" in caught.err) == (1, True)
    assert [path.read_bytes() for path in sorted(folder.iterdir())] == [sound, parrot.log]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (HANG_UP, "could not be fetched"),
        (Reply(503, {}), "answered 503"),
        (Reply(200, b"<h1>Parked</h1>\n", {"Content-Type": "text/html"}), "other than a log"),
        (Reply(200, b'{"hash":', JSONL), "middle of a line"),
        (Reply(301, b"", {"Location": "/elsewhere"}), "on to '/elsewhere'"),
    ],
)
def test_a_server_in_trouble_is_not_accused_and_the_copy_stands(witness, folder, parrot, reply, told):
    witness(parrot.url)
    parrot.script.append(reply)
    result = witness(parrot.url)
    assert (result.status, told in result.err) == (1, True)
    assert [path.read_bytes() for path in folder.iterdir()] == [parrot.log]


def test_a_copy_torn_by_a_crash_is_mended_and_an_edited_one_is_blamed_on_itself(witness, folder, parrot):
    witness(parrot.url)
    (folder / "log.jsonl").write_bytes(parrot.log[:-30])
    assert witness(parrot.url).status == 0
    assert (folder / "log.jsonl").read_bytes() == parrot.log
    for edit in ((b"Temur", b"Timur"), (b'"rolled"', b'"rolled" ')):
        (folder / "log.jsonl").write_bytes(parrot.log.replace(*edit))
        assert "Your own copy fails" in witness(parrot.url).err


def test_a_private_campaign_needs_a_token(application, url, regnal, witness, bearer, folder, monkeypatch):
    application.accounts.set("steppe", "private", True)
    token = bearer("player")["Authorization"].split()[1]
    assert "If it is private, give a member's token" in witness(url).err
    assert "does not know that token" in witness(url, "--token", "guess").err
    assert not folder.exists()
    monkeypatch.setenv("REGNAL_TOKEN", token)
    assert json.loads(witness(url, "--json").out)["audit"]["ok"]
    assert token.encode() not in b"".join(path.read_bytes() for path in folder.iterdir())


@pytest.mark.parametrize("address", ["steppe", "ftp://127.0.0.1/c/steppe", "http://127.0.0.1/", "http://127.0.0.1/c/"])
def test_an_address_that_names_no_campaign_is_refused(witness, address):
    assert "Give the address of any page of the campaign" in witness(address).err


def test_it_notes_which_beacon_requests_it_saw_before_their_round(application, time, folder):
    time.set(beacon.due_at(42) - timedelta(seconds=8))
    application.found("steppe", {"year": 1200, "rules": {"beacon": True}})
    with closing(Parrot()) as server, httpx.Client() as client:

        def look(clock=lambda: time.now):
            server.log = public_log(application)
            return Witness(RemoteLog(client, f"{server.origin}/c/steppe"), Copy(folder), clock).look()

        roll(application)
        assert [(seen.draw, seen.round, seen.in_time) for seen in look().sightings] == [(1, 42, True)]
        application.conclude("steppe", PUBLISHED)

        time.set(beacon.due_at(123) - timedelta(seconds=8))
        roll(application)
        application.conclude("steppe", PUBLISHED)
        assert not look().sightings[0].in_time, "a slow clock vouches for nothing that came with its result"

        time.passes(minutes=5)
        roll(application)
        time.passes(seconds=9)
        assert not look().sightings[0].in_time
        assert (look().requests, look().seen_in_time) == (3, 1)


def test_watching_outlasts_an_outage_and_ends_when_history_changes(application, regnal, parrot, home):
    earlier = parrot.log
    watching = regnal.start("witness", parrot.url, "--watch", "--every", 0.1)

    def says(words):
        eventually(lambda: words in watching.log.read_text(), seconds=120)

    says("The audit is clean")
    parrot.script.append(Reply(502, {}))
    says("Still watching")
    roll(application)
    parrot.log = public_log(application)
    says("4 new events, verified")
    parrot.log = earlier
    assert watching.wait(60) == 1
    says("History was cut short")
    assert [path.read_bytes() for path in home.glob("witness/*_steppe/log.jsonl")] == [public_log(application)]
