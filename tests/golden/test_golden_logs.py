"""Whatever was once stored still audits, and still means what it meant. README.md says how to add a log."""

import json
import lzma
import tarfile
from hashlib import sha256
from io import BytesIO

import pytest
from msgspec import to_builtins

from domain.core.actions import ACTIONS
from domain.core.facts import FACTS
from formats.backups.archives import take_log
from ledger.audit import verify
from ledger.lines import public_line
from tests.golden.corpus import ADD_ONE, HERE, LOGS, RELEASE, RELEASES, lines_of, orders_in, stored_facts
from tests.golden.endings import assert_as_they_were

SERVER = json.loads((RELEASE / "server.json").read_text())
ENDINGS = {
    log: lists
    for release in RELEASES
    for log, lists in json.loads(lzma.decompress((release / "endings.json.xz").read_bytes())).items()
}


def assert_ends_as_it_did(application, campaign, log):
    def listed(name):
        return json.loads(json.dumps(to_builtins(application.listed(campaign, name, {"limit": 10**6}))))

    assert_as_they_were(ENDINGS.get(log), listed, log)


def members_answer_to_their_old_tokens(client):
    """The campaign is private, and Bo's plot is a secret from Ann."""
    plots = "/api/v1/campaigns/steppe/plots"
    assert client.get(plots).status_code == 404
    seen = {
        name: len(client.get(plots, headers={"Authorization": f"Bearer {token}"}).json()["items"])
        for name, token in SERVER["tokens"].items()
    }
    assert seen == {"Judge": 1, "Ann": 0, "Bo": 1}


def test_no_golden_file_is_changed_or_removed():
    listed = [line.split() for path in HERE.glob("digests/*.sha256") for line in path.read_text().splitlines()]
    kept = [*HERE.glob("format-*"), *HERE.glob("logs/*"), *HERE.glob("schemas/*")]
    kept += [path for release in RELEASES for path in release.iterdir()]
    found = [[sha256(path.read_bytes()).hexdigest(), path.relative_to(HERE).as_posix()] for path in kept]
    assert sorted(found) == sorted(listed)


def test_every_fact_is_in_a_golden_log():
    held = {fact["type"] for name in LOGS for fact in stored_facts(lines_of(name))}
    assert not FACTS.keys() - held, ADD_ONE


def test_every_action_is_in_a_golden_log():
    assert not ACTIONS.keys() - {order["name"] for name in LOGS for order in orders_in(lines_of(name))}, ADD_ONE


@pytest.mark.parametrize("name", LOGS)
def test_a_log_verifies_whole_and_in_public(name):
    lines = lines_of(name)
    whole, public = verify(lines, whole=True), verify(map(public_line, lines))
    assert (whole.ok, whole.events, whole.verdicts.get("sealed", 0)) == (True, len(lines), 0), whole.failure
    assert (public.ok, public.checkpoint) == (True, whole.checkpoint), public.failure


def test_every_log_moves_into_a_server_and_ends_as_it_did(application):
    for name in LOGS:
        take_log(application, name, BytesIO(b"\n".join(lines_of(name))))
        assert_ends_as_it_did(application, name, name)


def test_the_backup_restores_audits_and_plays_on(each_database, regnal, client):
    restored = regnal.json("restore", RELEASE / "backup.zip")["campaigns"]
    assert {each["campaign"]: each["checkpoint"] for each in restored} == SERVER["checkpoints"]
    members_answer_to_their_old_tokens(client)
    for campaign in SERVER["checkpoints"]:
        regnal("advance", campaign, "--carry-over")
        assert regnal.json("audit", campaign)["ok"]


def test_a_turn_left_pending_ends_as_it_would_have_before_the_upgrade(home, request, tmp_path):
    with tarfile.open(RELEASE / "pending-turn.tar.xz") as folder:
        folder.extractall(home, filter="data")
    regnal = request.getfixturevalue("regnal")

    def exported():
        regnal("export", "steppe", "--format", "log", "-o", tmp_path / "log")
        return (tmp_path / "log").read_bytes().splitlines()

    def dice(lines):
        return [fact["data"]["dice"] for fact in stored_facts(lines) if fact["type"] == "rolled"]

    before, due = exported(), lines_of("pending_turn_concluded")
    assert before == due[: SERVER["pending"] + 1]
    regnal("advance", "steppe", "--from-year", 1201, "--carry-over")
    assert dice(exported()) == dice(due) != dice(before)
    assert_ends_as_it_did(request.getfixturevalue("application"), "steppe", "pending_turn_concluded")
    assert regnal.json("audit", "steppe")["ok"]
    members_answer_to_their_old_tokens(request.getfixturevalue("client"))
