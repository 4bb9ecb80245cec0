import json
from datetime import UTC, datetime, timedelta

import pytest

from application.audits import audit_campaign, log_of
from application.schedule.beacon import beacon_wait
from ledger import beacon
from ledger.audit import verify
from ledger.fair_dice import faces_from
from ledger.lines import GENESIS, link, read_line
from tests.support.servers import eventually
from tests.support.services import HANG_UP, PUBLISHED, Reply

API = "/api/v1/campaigns/steppe"


def moment_naming(round):
    return datetime.fromtimestamp(1692803367 + 3 * (round - 1) - 8, UTC)


@pytest.fixture(autouse=True)
def with_beacon(request, application, time):
    time.set(moment_naming(42))
    request.getfixturevalue("steppe")
    application.act("steppe", "set_rules", {"rules": {"beacon": True}})


def roll(application, **input):
    return application.act("steppe", "roll", {"expression": "4d100"} | input)


def cancel(application):
    application.act("steppe", "cancel_request", {"reason": "It is stuck."})


def wait_out(application, time):
    time.passes(seconds=30)
    application.wake("steppe")


def forged(application, old, new):
    """The log with some bytes changed, and its chain made good again."""
    previous = GENESIS
    for text in log_of(application, "steppe", public=True):
        event = bytes(read_line(text).event).replace(old.encode(), new.encode())
        previous = link(previous, event)
        yield b'{"hash":"%s","event":%s}' % (previous.encode(), event)


def test_the_published_rounds_verify_and_nothing_else_does():
    assert beacon.signs(42, PUBLISHED[42])
    assert beacon.signs(123, PUBLISHED[123])
    infinity = "c0" + "00" * 47
    for false in (
        PUBLISHED[123],
        PUBLISHED[42].upper(),
        PUBLISHED[42][:-1] + "b",
        PUBLISHED[42][:-2],
        infinity,
        "",
        "é",
    ):
        assert not beacon.signs(42, false)
    assert not beacon.signs(43, PUBLISHED[42])
    assert not beacon.signs(-1, PUBLISHED[42])


def test_a_request_names_a_round_between_six_and_nine_seconds_ahead():
    for tenths in range(60):
        asked = datetime(2027, 3, 1, tzinfo=UTC) + timedelta(seconds=tenths / 10)
        assert 6 < (beacon.due_at(beacon.round_for(asked)) - asked).total_seconds() <= 9
    assert beacon.round_for(datetime.fromtimestamp(beacon.GENESIS - 10, UTC)) == 1


def test_the_round_is_fetched_only_once_due_and_its_signature_joins_the_salt(application, time, drand):
    assert roll(application, luck="wolf").pending
    assert (beacon_wait(application, "steppe").round, drand.calls) == (42, [])
    wait_out(application, time)
    [draw], [rolled] = application.listed("steppe", "draws", {}), application.listed("steppe", "rolls", {})
    assert draw.salt == f"wolf{PUBLISHED[42]}"
    face = faces_from(bytes.fromhex(draw.secret), draw.salt)
    assert [die.value for die in rolled.dice] == [face(f"free/{n}", 100) for n in range(4)]
    assert audit_campaign(application, "steppe").ok


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (HANG_UP, "cannot be reached"),
        (Reply(404, b"Not found"), "not published it yet"),
        (Reply(425, b"Too early"), "not published it yet"),
        (Reply(503, b"<html>"), "status 503"),
        (Reply(200, b"<html>"), "cannot be read"),
        (Reply(200, {"round": 42, "signature": PUBLISHED[123]}), "false signature"),
    ],
)
def test_a_failing_beacon_makes_the_draw_wait_in_plain_view(application, client, time, drand, reply, trouble):
    drand.script.append(reply)
    roll(application)
    wait_out(application, time)
    application.wake("steppe")
    shown = client.get(f"{API}/beacon").json()
    assert trouble in shown["trouble"]
    assert (shown["round"], len(drand.calls), application.listed("steppe", "draws", {})) == (42, 1, [])
    wait_out(application, time)
    assert client.get(f"{API}/beacon").json() is None
    assert application.listed("steppe", "draws", {})[0].signature == PUBLISHED[42]


def test_a_cancelled_request_keeps_its_round_and_luck_word_however_often(application, time, drand):
    drand.rounds.clear()
    for luck, round in (("wolf", 42), ("eagle", 100), ("horse", 123)):
        time.set(moment_naming(round))
        roll(application, luck=luck)
        if luck != "horse":
            cancel(application)
    drand.rounds.update(PUBLISHED)
    wait_out(application, time)
    roll(application, luck="eagle")
    assert [(d.round, d.luck) for d in application.listed("steppe", "draws", {})] == [(42, "wolf")]
    assert application.ledger.awaited("steppe").round > 123
    audit = audit_campaign(application, "steppe")
    assert (audit.ok, len(audit.cancellations)) == (True, 2)


def test_turning_the_beacon_off_after_cancelling_shows_in_the_audit_as_a_possible_reroll(application, regnal):
    roll(application, luck="wolf")
    cancel(application)
    application.act("steppe", "set_rules", {"rules": {"beacon": False}})
    roll(application, luck="eagle")
    assert [(d.number, d.salt) for d in application.listed("steppe", "draws", {})] == [(1, "wolf")]
    assert "beacon round 42. Draw 1 went on without it, so a reroll was possible" in regnal("audit", "steppe")
    assert "reroll" in verify(log_of(application, "steppe", public=True), quick=True).cancellations[-1].text


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (PUBLISHED[42], PUBLISHED[123], "beacon signature"),
        (f',"signature":"{PUBLISHED[42]}"', "", "beacon signature"),
        ('"round":42', '"round":123', "names beacon round 123, not 42"),
        (',"round":42', "", "round is None, not 42|beacon signature"),
    ],
)
def test_verify_finds_a_forged_signature_or_round_without_the_network(application, time, drand, old, new, fault):
    roll(application)
    wait_out(application, time)
    assert verify(forged(application, "no such words", "changed")).ok
    for quick in (True, False):
        failure = verify(forged(application, old, new), quick=quick).failure
        assert any(words in failure.text for words in fault.split("|"))
    assert len(drand.calls) == 1


def test_a_moderator_can_hand_in_the_true_signature_and_no_other(application, client, bearer, regnal):
    roll(application)
    assert "waits for round 42" in regnal("beacon", "steppe")
    true = {"signature": f" {PUBLISHED[42].upper()} "}
    assert client.post(f"{API}/beacon", json=true, headers=bearer("player")).status_code == 403
    assert "not the beacon's signature" in regnal.run("beacon", "steppe", "--signature", PUBLISHED[123]).err
    assert client.post(f"{API}/beacon", json=true, headers=bearer("moderator")).is_success
    assert application.listed("steppe", "draws", {})[0].signature == PUBLISHED[42]
    assert "Nothing is waiting" in regnal.run("beacon", "steppe", "--signature", PUBLISHED[42]).err


def test_a_command_with_no_worker_fetches_the_round_itself(application, regnal):
    application.act("steppe", "advance", {"from_year": 1200})
    assert [report["year"] for report in regnal.json("advance", "steppe")] == [1201]
    assert regnal.json("list", "steppe", "draws")[0]["round"] == 42


def test_a_real_worker_waits_out_an_outage_and_then_runs_the_turn(redis, application, time, drand, regnal, tmp_path):
    time.set(moment_naming(123))
    drand.script.append(Reply(502, b"Bad gateway"))
    receipt = application.act("steppe", "advance", {"from_year": 1200})
    regnal.start("worker")
    eventually(lambda: application.outcome("steppe", receipt).status == "done")
    assert len(drand.calls) == 2
    log = tmp_path / "log.jsonl"
    log.write_bytes(b"\n".join(log_of(application, "steppe", public=True)))
    assert json.loads(regnal("verify", log, "--json"))["draws"] == 1
    assert application.listed("steppe", "draws", {})[0].salt == PUBLISHED[123]
