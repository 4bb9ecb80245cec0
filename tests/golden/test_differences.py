"""What the audit forgives and what it does not, and restoring a log that today's rules would decide otherwise."""

import json
from zipfile import ZipFile

import pytest

from ledger.audit import verify
from tests.golden.corpus import RELEASE, lines_of
from tests.support.forgery import first, opened, written

ACCEPT = "--accept-differences"
FORGED = "The moderator's friends never die"


@pytest.fixture
def log():
    """The village in the released backup."""
    with ZipFile(RELEASE / "backup.zip") as backup:
        return opened(backup.read("village.jsonl").splitlines())


def as_backup(lines, path, checkpoint=None):
    with ZipFile(RELEASE / "backup.zip") as released, ZipFile(path, "w") as backup:
        manifest = json.loads(released.read("manifest.json"))
        village = next(each for each in manifest["campaigns"] if each["campaign"] == "village")
        village["checkpoint"] = checkpoint or json.loads(lines[-1])["hash"]
        backup.writestr("village.jsonl", b"\n".join(lines))
        backup.writestr("manifest.json", json.dumps(manifest | {"campaigns": [village]}))
    return [path]


def as_log(lines, path, checkpoint=None):
    path.write_bytes(b"\n".join(lines))
    return [path, "--as", "village", "--checkpoint", checkpoint or json.loads(lines[-1])["hash"]]


def decided_otherwise(log):
    roll = first(log, "rolled", purpose="old_age")
    roll["data"]["threshold"] += 1
    return roll["position"]


@pytest.mark.parametrize("packed", [as_backup, as_log])
def test_a_difference_is_restored_only_when_told_to_and_stays_in_the_audit(regnal, tmp_path, log, packed):
    event = decided_otherwise(log)
    file = packed(written(log), tmp_path / "file")
    refused = regnal.run("restore", *file)
    assert (refused.status, regnal.json("campaigns")) == (1, [])
    assert f"event {event}." in refused.err and ACCEPT in refused.err

    assert f"village differs at event {event}" in regnal("restore", *file, ACCEPT)
    regnal("advance", "village")
    audit = regnal.run("audit", "village", "--json")
    found = json.loads(audit.out)
    assert (audit.status, [note["event"] for note in found["differences"]], found["damage"]) == (1, [event], None)
    assert found["events"] > len(log)


def a_broken_chain(log):
    first(log, "aged")["data"]["age"] += 1
    return written(log, rehash=False), None


def a_false_die(log):
    die = first(log[::-1], "rolled")["data"]["dice"][0]
    die["value"] = die["value"] % die["sides"] + 1
    return written(log), None


def a_false_secret(log):
    first(log[::-1], "draw_revealed")["data"]["secret"] = "ab" * 32
    return written(log), None


def a_lost_checkpoint(log):
    return written(log), log[-1]["hash"]


@pytest.mark.parametrize("packed", [as_backup, as_log])
@pytest.mark.parametrize("damage", [a_broken_chain, a_false_die, a_false_secret, a_lost_checkpoint])
def test_damage_is_never_restored_even_behind_a_difference(regnal, tmp_path, log, packed, damage):
    decided_otherwise(log)
    lines, checkpoint = damage(log)
    refused = regnal.run("restore", *packed(lines, tmp_path / "file", checkpoint), ACCEPT)
    assert (refused.status, regnal.json("campaigns")) == (1, [])
    assert "The audit failed" in refused.err and ACCEPT not in refused.err


def test_the_engine_may_rise_along_a_log_and_never_fall(log):
    before, last = [line["event"] for line in log if line["event"]["type"] == "action_taken"][2:4]
    log = log[: last["position"] + 1]
    last["data"]["engine"] = 2
    assert verify(written(log)).ok
    before["data"]["engine"], last["data"]["engine"] = 2, 1
    failure = verify(written(log)).failure
    assert failure.event == last["position"] and "claims engine 1" in failure.text


def test_prose_may_differ_only_if_the_chain_is_made_again_and_then_is_counted(log):
    as_released = verify(written(log)).reworded
    first(log, "rolled")["data"]["rows"] = [FORGED]
    assert not verify(written(log, rehash=False)).ok
    assert not verify(written(log), checkpoint=log[-1]["hash"]).ok
    audit = verify(written(log))
    assert audit.ok and audit.reworded in (max(1, as_released), as_released + 1)


@pytest.mark.parametrize(("type", "field"), [("money_granted", "reason"), ("ruled", "reason"), ("died", "how")])
def test_what_an_actor_typed_is_never_prose(type, field):
    log = opened(lines_of("years_taken_back"))
    event = first(log, type, **{field: "at the ford" if type == "died" else "As posted"})
    event["data"][field] = FORGED
    assert verify(written(log)).failure.event == event["position"]


def test_a_rolls_page_and_its_audit_show_the_replays_words_and_not_the_logs(regnal, client, tmp_path, log):
    roll = first(log, "rolled", purpose="old_age", outcome="survives")["data"]
    roll["rows"], roll["modifiers"][0]["source"] = [FORGED], FORGED
    regnal("restore", *as_log(written(log), tmp_path / "log"))
    regnal("privacy", "village", "--public")
    page = client.get(f"/c/village/rolls/{roll['id']}").text
    for shown in (page, regnal("audit", "village", "--roll", roll["id"])):
        assert "Verified" in shown and "Survival" in shown and "friends never die" not in shown


def test_a_rolls_page_tells_of_a_death_in_the_replays_words(regnal, client, tmp_path, log):
    died = first(log, "died", how="of old age")["data"]
    died["how"] = FORGED
    regnal("restore", *as_log(written(log), tmp_path / "log"))
    regnal("privacy", "village", "--public")
    page = client.get(f"/c/village/rolls/{died['roll']}").text
    assert "died of old age" in page and "friends never die" not in page
