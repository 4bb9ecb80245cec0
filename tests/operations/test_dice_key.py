import os
from contextlib import closing

import pytest

from benchmarks.rig.population import OPENED
from cli.wiring import build_application
from ledger.dice_key import DiceKey, KeyTrouble
from workers.duties import attempt

MISHAPS = {
    "is missing": lambda key: key.unlink(),
    "is damaged": lambda key: key.write_bytes(b"\xff\xfe not a key"),
    "is not the one": lambda key: key.write_text("ab" * 32),
}


def contents(file):
    return file.read_bytes() if file.exists() else None


@pytest.mark.parametrize("trouble", MISHAPS)
def test_a_bad_key_is_reported_with_the_way_out_and_never_replaced(regnal, home, steppe, trouble):
    key, events = home / "dice.key", steppe.events
    sound = key.read_bytes()
    MISHAPS[trouble](key)
    found = contents(key)
    for command in (("roll", "steppe", "d20"), ("advance", "steppe")):
        refused = regnal.run(*command)
        assert refused.status == 1
        assert all(words in refused.err for words in (trouble, "dice.key from a backup", "regnal epoch steppe"))
    regnal.run("new", "another", "--year", 1)
    assert (contents(key), steppe.events) == (found, events)
    key.write_bytes(sound)
    regnal("advance", "steppe")
    assert regnal.json("audit", "steppe")["epochs"] == []


def test_after_a_lost_key_a_new_epoch_goes_on_and_the_audit_shows_it(regnal, home, steppe):
    (home / "dice.key").unlink()
    regnal("epoch", "steppe", "--reason", "The disk failed.")
    regnal("advance", "steppe")
    assert [epoch["text"] for epoch in regnal.json("audit", "steppe")["epochs"]] == ["The disk failed."]


def test_a_worker_without_the_key_leaves_the_turn_for_one_that_has_it(settings, application, steppe, tmp_path, caplog):
    application.wake = lambda campaign: None
    steppe.act("advance", from_year=OPENED + 3)
    elsewhere = settings.model_copy(update={"home": tmp_path, "database_url": f"sqlite:///{settings.database}"})
    with closing(build_application(elsewhere)) as keyless:
        assert not attempt(keyless, "turn", "steppe")
        with pytest.raises(KeyTrouble):
            keyless.conclude("steppe")
    assert "The dice key is missing" in caplog.text
    assert attempt(application, "turn", "steppe")
    assert application.ledger.awaited("steppe") is None


def test_a_new_key_and_an_export_have_their_folders_synced(regnal, home, tmp_path, monkeypatch):
    synced, fsync = set(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino) or fsync(descriptor))
    (exports := tmp_path / "exports").mkdir()
    regnal("new", "steppe", "--year", 1200)
    regnal("export", "steppe", "--format", "log", "-o", exports / "log.jsonl")
    assert {home.stat().st_ino, exports.stat().st_ino} <= synced


def test_no_draft_of_a_key_is_written_once_there_is_a_key(tmp_path, monkeypatch):
    (key := DiceKey(tmp_path / "dice.key")).create()
    made, files_at_a_sync = key.read(), set()
    monkeypatch.setattr(os, "fsync", lambda _: files_at_a_sync.update(tmp_path.glob("tmp*")))
    key.create()
    assert key.read() == made and not files_at_a_sync
