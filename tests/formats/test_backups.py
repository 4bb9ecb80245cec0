import json
import os
import time
import zipfile
from contextlib import closing
from itertools import islice

import pytest

from application.accounts import OWNER, SERVER
from cli.settings import Settings
from cli.wiring import build_application
from domain.core.refusals import Refused
from formats.backups.folder import RETRY, folder_of, store_backup
from ledger.store import Store
from tests.support.host import ROOT


@pytest.fixture
def steppe(regnal):
    """A private campaign with players, a secret and a turn. This gives its moderator's token."""
    regnal("new", "steppe", "--year", 1200)
    regnal("import", "steppe", ROOT / "examples/roster.csv")
    regnal.act("steppe", "define_field", name="Plan", seen_by="its_player")
    regnal.act("steppe", "set_field", field="Plan", character="Khulan", value="Treason")
    regnal("advance", "steppe")
    regnal("privacy", "steppe", "--private")
    return regnal("token", "steppe", "Heron", "--role", "moderator").strip()


@pytest.fixture
def move(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("REGNAL_HOME", str(tmp_path / "elsewhere"))


def lists(regnal, campaign="steppe"):
    return [regnal.json("list", campaign, name) for name in ("characters", "dynasties", "rolls", "field_values")]


def test_a_backup_of_sqlite_restores_to_postgresql_with_its_members_and_a_new_epoch(
    regnal, steppe, move, postgres, monkeypatch, tmp_path, application, home
):
    before, members = lists(regnal), regnal.json("members", "steppe")
    owner = application.accounts.issue(SERVER, OWNER, "session")
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup) as archive:
        held = b"".join(map(archive.read, archive.namelist())).decode()
    assert (home / "dice.key").read_text().strip() not in held and steppe not in held
    assert backup.stat().st_mode & 0o077 == 0

    move()
    monkeypatch.setenv("REGNAL_DATABASE_URL", postgres.new_database())
    regnal("restore", backup, "--dry-run")
    assert regnal.json("campaigns") == []
    regnal("restore", backup)
    assert (lists(regnal), regnal.json("members", "steppe")) == (before, members)
    with closing(build_application(Settings())) as restored:
        assert restored.accounts.find(steppe, "token").member == members[-1]["id"]
        assert restored.accounts.find(owner, "session") and restored.is_private("steppe")
    regnal("advance", "steppe")
    assert [epoch["text"] for epoch in regnal.json("audit", "steppe")["epochs"]] == [
        "The campaign was restored from a backup."
    ]


def test_a_restore_under_the_same_key_cancels_a_waiting_turn_and_never_reuses_a_revealed_secret(
    regnal, steppe, application, move, tmp_path, home
):
    application.wake = lambda campaign: None
    application.act("steppe", "advance", {"from_year": 1201})
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    application.conclude("steppe")
    revealed = regnal.json("list", "steppe", "draws")[-1]

    move()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/dice.key").write_bytes((home / "dice.key").read_bytes())
    regnal("restore", backup)
    assert len(regnal.json("audit", "steppe")["cancellations"]) == 1
    regnal("advance", "steppe")
    again = regnal.json("list", "steppe", "draws")[-1]
    assert again["number"] == revealed["number"] and again["secret"] != revealed["secret"]


def test_backups_taken_while_people_play_are_each_whole(
    each_database, regnal, steppe, application, tmp_path, monkeypatch
):
    store, read = application.ledger.store, Store.lines

    def lines(self, *arguments, **options):
        """A player rolls before the backup's first page, and again before its second."""
        log = read(self, *arguments, **options)
        if self is not store:  # the player's own store reads undisturbed
            application.act("steppe", "roll", {"expression": "d20"})
            yield from islice(log, 1)
            application.act("steppe", "roll", {"expression": "d20"})
        yield from log

    monkeypatch.setattr("ledger.store.PAGE", 10)
    for number in range(3):
        before, backup = list(store.lines("steppe")), tmp_path / f"{number}.zip"
        with monkeypatch.context() as playing:
            playing.setattr(Store, "lines", lines)
            regnal("backup", "-o", backup)
        assert store.tip("steppe").position > len(before)
        with zipfile.ZipFile(backup) as archive:
            assert archive.read("steppe.jsonl").splitlines() == before
        assert regnal.json("restore", backup, "--dry-run")["campaigns"][0]["events"] == len(before)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda log: log.replace(b"Khulan", b"Khulen"), "audit failed"),
        (lambda log: log[: log.rindex(b"\n", 0, log.rindex(b'"type":"action_taken"')) + 1], "without the checkpoint"),
    ],
)
def test_one_damaged_log_stops_the_whole_restore(regnal, steppe, move, tmp_path, damage, cause):
    regnal("new", "alps", "--year", 1)
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup) as good, zipfile.ZipFile(damaged := tmp_path / "damaged.zip", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, damage(good.read(name)) if name == "steppe.jsonl" else good.read(name))
    move()
    assert cause in regnal.run("restore", damaged).err
    damaged.write_bytes(backup.read_bytes()[:-40])
    assert "damaged" in regnal.run("restore", damaged).err
    assert regnal.json("campaigns") == []


def test_a_campaign_is_never_overwritten_but_can_be_restored_beside_itself(regnal, steppe, application, tmp_path):
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    assert "never overwritten" in regnal.run("restore", backup).err
    regnal("restore", backup, "--campaign", "steppe", "--as", "copy")
    assert lists(regnal, "copy") == lists(regnal)
    assert application.accounts.find(steppe, "token").campaign == "steppe"


def test_a_campaign_moves_by_its_full_log_and_no_newcomer_takes_an_old_players_id(regnal, steppe, move, tmp_path):
    before, log, public = lists(regnal), tmp_path / "full.jsonl", tmp_path / "public.jsonl"
    regnal("export", "steppe", "-o", log)
    regnal("export", "steppe", "--public", "-o", public)
    (members := tmp_path / "members.json").write_text(regnal("members", "steppe", "--json"))
    move()
    assert "public log" in regnal.run("import", "steppe", public).err
    assert "checkpoint" in regnal.run("restore", log, "--as", "steppe", "--checkpoint", "0" * 64).err

    regnal("restore", log, "--as", "steppe", "--members", members)
    assert (lists(regnal), regnal.json("members", "steppe")) == (before, json.loads(members.read_text()))
    taken = regnal.json("import", "nameless", log)
    assert (taken["imported"], taken["campaigns"][0]["events"]) == (True, len(log.read_bytes().splitlines()))
    regnal("member", "nameless", "Newcomer")
    assert [m["name"] for m in regnal.json("members", "nameless")] == ["Member 1", "Member 2", "Member 3", "Newcomer"]
    regnal("advance", "nameless")
    assert len(regnal.json("audit", "nameless")["epochs"]) == 1


def test_a_backup_of_one_campaign_needs_only_its_new_address(regnal, steppe, tmp_path):
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    regnal("restore", backup, "--as", "copy")
    assert lists(regnal, "copy") == lists(regnal)
    regnal("backup", "-o", backup)
    assert "Pick it with --campaign, from: " in regnal.run("restore", backup, "--as", "third").err


def test_a_file_given_to_the_wrong_command_is_sent_to_the_right_one(regnal, steppe, tmp_path):
    regnal("backup", "-o", backup := tmp_path / "backup.zip")
    for campaign in ("steppe", "not-yet-here"):
        assert "with `regnal restore`" in regnal.run("import", campaign, backup).err
    for name in ("roster.csv", "forty-players.xlsx"):
        refused = regnal.run("restore", ROOT / "examples" / name, "--as", "copy")
        assert "not a backup or a log" in refused.err and "`regnal import`" in refused.err


def test_a_campaign_that_moves_by_its_log_arrives_private_and_says_so(regnal, steppe, move, tmp_path):
    regnal("export", "steppe", "-o", log := tmp_path / "full.jsonl")
    move()
    assert "regnal privacy steppe --public" in regnal("restore", log, "--as", "steppe")
    assert "is private" in regnal("import", "again", log)
    assert [campaign["private"] for campaign in regnal.json("campaigns")] == [True, True]


def test_the_draft_of_a_killed_backup_goes_with_the_next_and_one_in_hand_stays(application, steppe):
    folder_of(application).mkdir()
    killed, in_hand = (folder_of(application) / f".regnal-{name}.part" for name in ("killed", "in-hand"))
    killed.touch(), in_hand.touch()
    os.utime(killed, (time.time() - RETRY.total_seconds(),) * 2)
    store_backup(application, "scheduled", 7)
    assert (killed.exists(), in_hand.exists()) == (False, True)


def test_with_no_campaign_only_the_command_asks_about_the_data_folder(regnal, application, tmp_path):
    assert "REGNAL_HOME" in regnal.run("backup", "-o", tmp_path / "backup.zip").err
    with pytest.raises(Refused, match=r"^There are no campaigns to back up yet\.$"):
        store_backup(application, "manual", 5)
