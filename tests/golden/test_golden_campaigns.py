"""Every release must open and audit a campaign of each earlier format. These files are never made again."""

import json
import lzma
from functools import partial

import pytest

from tests.golden.endings import assert_as_they_were
from tests.golden.make import HERE
from tests.support.village import CAMPAIGN

FORMATS = sorted(int(path.stem.removeprefix("format-")) for path in HERE.glob("format-*.json"))


def stored(format, kind):
    return lzma.decompress((HERE / f"format-{format}.{kind}.xz").read_bytes())


def facts_of(format):
    return json.loads((HERE / f"format-{format}.json").read_text())


def lists_as_they_were(regnal, format):
    assert_as_they_were(json.loads(stored(format, "lists")), partial(regnal.json, "list", CAMPAIGN), f"format {format}")


@pytest.fixture(params=FORMATS)
def format(request):
    return request.param


def test_its_log_verifies(regnal, tmp_path, format):
    (tmp_path / "log").write_bytes(stored(format, "jsonl"))
    audit = regnal.json("verify", tmp_path / "log", "--checkpoint", facts_of(format)["checkpoint"])
    assert (audit["ok"], audit["events"], audit["verdicts"].get("sealed", 0)) == (True, facts_of(format)["events"], 0)


def test_its_database_opens_unchanged_audits_and_plays_on(home, request, tmp_path, format):
    home.mkdir()
    (home / "dice.key").write_text(facts_of(format)["key"])
    (home / "regnal.sqlite3").write_bytes(stored(format, "sqlite3"))
    regnal, client = map(request.getfixturevalue, ("regnal", "client"))
    lists_as_they_were(regnal, format)
    regnal("export", CAMPAIGN, "--format", "log", "-o", tmp_path / "log")
    assert (tmp_path / "log").read_bytes() == stored(format, "jsonl")

    bearer = {"Authorization": f"Bearer {facts_of(format)['token']}"}
    assert client.post(
        f"/api/v1/campaigns/{CAMPAIGN}/actions/roll", json={"expression": "d6"}, headers=bearer
    ).is_success
    regnal("advance", CAMPAIGN, "--carry-over")
    assert regnal.json("audit", CAMPAIGN)["ok"]
    regnal("export", CAMPAIGN, "--format", "log", "--public", "-o", tmp_path / "public")
    assert regnal.json("verify", tmp_path / "public")["ok"]


def test_its_log_moves_into_either_database(each_database, regnal, tmp_path, format):
    (tmp_path / "log.jsonl").write_bytes(stored(format, "jsonl"))
    regnal("import", CAMPAIGN, tmp_path / "log.jsonl")
    lists_as_they_were(regnal, format)
