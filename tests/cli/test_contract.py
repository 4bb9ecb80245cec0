"""The command line as outside programs rely on it."""

import json
import subprocess
import sys
from hashlib import sha256

import httpx
import pytest
from jsonschema_rs import Draft202012Validator

from tests.support.forgery import first, opened, written
from tests.support.host import ROOT
from tests.support.sql import run_sql
from tests.support.village import AUNT, HEIR, KHAN, PEOPLE, WIFE

ROSTER = (
    "id,name,sex,born,died,dynasty,father,mother,spouse\nA,Alan,F,1150,1190,Kiyat,,,\nB,Bodonchar,,1170,,Kiyat,,A,\n"
)
LISTS = ("characters", "dynasties", "territories", "treasuries", "rolls", "draws")


@pytest.fixture
def steppe(regnal):
    regnal("new", "steppe", "--year", 1200)
    regnal.act("steppe", "import_roster", people=PEOPLE)
    regnal.act("steppe", "create_territory", name="Onon", holder="Yesugei", yearly_yield=100)
    regnal.act("steppe", "declare_state", name="The Khanate")
    return regnal


def year_of(regnal):
    return regnal.json("campaigns")[0]["year"]


def exported(regnal, *options):
    file = regnal.folder / "log.jsonl"
    regnal("export", "steppe", "--format", "log", *options, "-o", file)
    return file


def test_new_takes_rules_and_explains_the_presets(regnal):
    said = regnal("new", "old", "--year", -500, "--preset", "As-written", "--set", "majority=18", "--set", "spouses=4")
    assert "* as_written: Only main characters roll for old age" in said
    assert "  living_world: Everyone grows old" in said
    rules = regnal.json("rules", "old")
    assert (rules["births"], rules["majority"], rules["spouses"], year_of(regnal)) == ("requests", 18, 4, -500)


def test_token_prints_only_a_token_and_stores_only_its_digest(steppe, home):
    printed = steppe("token", "steppe", "Anna", "--role", "moderator")
    (token,) = printed.split()
    stored = b"".join(file.read_bytes() for file in home.glob("*.sqlite3*"))
    assert printed == f"{token}\n"
    assert token.encode() not in stored
    assert sha256(token.encode()).hexdigest().encode() in stored


def test_import_has_a_dry_run_and_keeps_each_ref(regnal):
    regnal("new", "steppe", "--year", 1200)
    (roster := regnal.folder / "roster.csv").write_text(ROSTER)
    regnal("import", "steppe", roster, "--dry-run")
    assert regnal.json("list", "steppe", "characters") == []
    regnal("import", "steppe", roster)
    fields = ("id", "ref", "name", "sex", "born", "died", "alive", "dynasty", "father", "mother")
    assert [[person[field] for field in fields] for person in regnal.json("list", "steppe", "characters")] == [
        [1, "A", "Alan", "F", 1150, 1190, False, 1, None, None],
        [2, "B", "Bodonchar", None, 1170, None, True, 1, None, 1],
    ]


def test_advance_reports_each_year_with_its_checkpoint_and_doubles_none(steppe):
    report = steppe("advance", "steppe", "--years", 2)
    assert "1201: 1 birth, 1 death, 4 living, 100 in tax." in report
    assert "Yesugei died of old age, aged 91. [roll 1]" in report
    assert report.endswith(f"Checkpoint {steppe.json('campaigns')[0]['checkpoint']}\n")
    assert "already been asked for" in steppe("advance", "steppe", "--from-year", 1201)
    assert year_of(steppe) == 1202
    steppe("advance", "steppe", "--from-year", 1200, "--years", 3)
    assert year_of(steppe) == 1203


def test_without_redis_advance_first_finishes_a_pending_turn(steppe, application):
    application.wake = lambda campaign: None
    application.act("steppe", "advance", {"from_year": 1200})
    steppe("advance", "steppe")
    assert (year_of(steppe), application.ledger.awaited("steppe")) == (1201, None)


def test_actions_lists_names_and_schemas_with_choices_as_enums(regnal):
    schemas = {offer["name"]: offer["schema"] for offer in regnal.json("actions")}
    assert schemas["advance"]["required"] == ["from_year"]
    assert schemas["create_character"]["properties"]["sex"]["enum"] == ["F", "M"]
    assert not {"open", "begin_epoch"} & schemas.keys()
    for name, schema in schemas.items():
        assert not Draft202012Validator(schema).is_valid({"no such field": 1})
        assert all(f" {field} (" in regnal("actions", name) for field in schema.get("required", ()))


def test_act_takes_names_and_an_ambiguous_one_lists_the_candidates(steppe):
    steppe.act("steppe", "rename", character="borte", name="Hoelun")
    result = steppe.run("act", "steppe", "rename", '{"character": "Hoelun", "name": "Either"}')
    assert result.status == 1
    assert f"Hoelun (Olkhunut, b. 1156) #{AUNT}; Hoelun (b. 1180) #{WIFE}" in result.err
    assert "took the name Again" in steppe("act", "steppe", "rename", '{"character": "Börte", "name": "Again"}')


@pytest.mark.parametrize("printed", ["Hoelun (Olkhunut, b. 1156)", "hoelun (b. 1156)", "Hoelun (Olkhunut)"])
def test_act_takes_a_name_as_the_pages_print_it(steppe, printed):
    steppe.act("steppe", "rename", character="borte", name="Hoelun")
    steppe.act("steppe", "rename", character=printed, name="Aunt")
    assert steppe.json("list", "steppe", "characters")[AUNT - 1]["name"] == "Aunt"
    steppe.act("steppe", "rename_dynasty", dynasty="House Olkhunut", name="Onggirat")
    assert "Onggirat" in steppe("list", "steppe", "dynasties")


def test_the_turn_is_an_action_too(steppe):
    steppe("act", "steppe", "advance", '{"from_year": 1200}')
    assert year_of(steppe) == 1201


def test_roll_prints_an_item_of_the_rolls_list(steppe):
    rolled = steppe.json("roll", "steppe", "3d6*10")
    assert rolled["total"] == 10 * sum(die["value"] for die in rolled["dice"])
    assert [rolled] == steppe.json("list", "steppe", "rolls")
    assert "-d1+3 = 2" in steppe("roll", "steppe", "-d1+3")


def test_rolls_and_draws_have_the_fields_of_the_contract(steppe):
    assert steppe.json("list", "steppe", "draws") == []
    steppe("advance", "steppe")
    rolls, (draw,) = (steppe.json("list", "steppe", name) for name in ("rolls", "draws"))
    assert [(r["id"], r["year"], r["draw"], r["purpose"], r["character"], r["outcome"]) for r in rolls] == [
        (1, 1201, 1, "old_age", KHAN, "dies"),
        (2, 1201, 1, "old_age", AUNT, "survives"),
        (3, 1201, 1, "birth", WIFE, "healthy"),
    ]
    assert [[modifier["value"] for modifier in roll["modifiers"]] for roll in rolls] == [[], [5], [6]]
    assert all(die.keys() == {"label", "sides", "value", "draw"} for roll in rolls for die in roll["dice"])
    assert (draw["number"], draw["salt"]) == (1, "")
    assert sha256(bytes.fromhex(draw["secret"])).hexdigest() == draw["commitment"]


def test_list_prints_one_whole_array_or_a_table_now_or_as_of_a_year(steppe):
    crowd = [{"ref": f"n{n}", "name": f"[bold]Rider {n}", "born": 1180} for n in range(1_200)]
    steppe("advance", "steppe")
    steppe.act("steppe", "import_roster", people=crowd)
    assert len(steppe.json("list", "steppe", "characters")) == 1_205
    assert [p["alive"] for p in steppe.json("list", "steppe", "characters", "--year", 1200)] == [True] * 4
    assert "[bold]Rider 1199" in steppe("list", "steppe", "characters")
    for name in LISTS:
        assert len(steppe("list", "steppe", name).splitlines()) == len(steppe.json("list", "steppe", name)) + 1 > 1


def test_audit_explains_one_roll_in_plain_words(steppe):
    steppe("advance", "steppe")
    face, draw = (
        steppe.json("list", "steppe", "rolls")[1]["dice"][0]["value"],
        steppe.json("list", "steppe", "draws")[0],
    )
    told = steppe("audit", "steppe", "--roll", 2)
    for part in (
        f"came up {face}",
        "+5 for Survival: Hoelun's Survival 10, one for every 2 points",
        f"The total was {face + 5}, against a threshold of 3",
        "Outcome: survives",
        draw["commitment"],
        "Verified",
    ):
        assert part in told


def test_audit_fails_on_a_database_that_was_tampered_with(steppe, application):
    steppe("advance", "steppe")
    assert "The audit is clean" in steppe("audit", "steppe")
    assert "Verified" in steppe("audit", "steppe", "--roll", 2)
    log = opened(application.ledger.store.lines("steppe"))
    first(log, "rolled", character=AUNT)["data"]["modifiers"][0]["value"] = 9
    run_sql(application, "DROP TRIGGER events_no_update")
    for position, line in enumerate(written(log), 1):
        run_sql(application, "UPDATE events SET state = :line WHERE originator_version = :at", line=line, at=position)
    for options in ([], ["--roll", 2]):
        result = steppe.run("audit", "steppe", *options)
        assert (result.status, "modifiers" in result.err) == (1, True)


def test_verify_needs_no_database_and_takes_a_checkpoint(steppe, monkeypatch):
    checkpoint = steppe.json("advance", "steppe")[0]["checkpoint"]
    steppe.act("steppe", "name_true_father", child=5, father=KHAN)
    whole = exported(steppe).read_bytes()
    file = exported(steppe, "--public")
    assert (b"name_true_father" in whole, b"name_true_father" in file.read_bytes()) == (True, False)
    monkeypatch.setenv("REGNAL_HOME", str(steppe.folder / "nowhere"))
    for options in ([], ["--quick"], ["--checkpoint", checkpoint.upper()]):
        assert "The audit is clean" in steppe("verify", file, *options)
    for wrong in ("0" * 64, checkpoint[:8], ""):
        assert steppe.run("verify", file, "--checkpoint", wrong).status == 1
    file.write_bytes(whole.replace(b"\n", b"\r\n") + b"\r\n")
    assert "The audit is clean" in steppe("verify", file)
    file.write_bytes(whole.replace(b"Temujin", b"Jamukha"))
    assert steppe.run("verify", file, "--quick").status == 1
    assert not (steppe.folder / "nowhere").exists()


@pytest.mark.parametrize(("format", "holds"), [("csv", "Temujin"), ("gedcom", "0 TRLR")])
def test_export_writes_each_format(steppe, format, holds):
    steppe("export", "steppe", "--format", format, "--public", "-o", steppe.folder / "out")
    assert holds in (steppe.folder / "out").read_text("utf-8")


REFUSED = [
    ("new steppe --year 1", "already exists"),
    ("new ../up --year 1", "address"),
    ("new other --year 1 --set dragons=1", "old_age_from, old_age_every"),
    ("new other --year 1 --set births=often", "'automatic' or 'requests'"),
    ("token nowhere Anna --role player", "no campaign"),
    ("import steppe missing.csv", "No such file"),
    ("advance nowhere", "no campaign"),
    ("advance steppe --from-year 1300", "is in 1200"),
    ("act steppe fly", "no action"),
    ("act steppe open", "command of its own"),
    ("act steppe rename {", "not JSON"),
    ("act steppe rename []", "JSON object"),
    ("act steppe rename", "character: This is required"),
    ("roll steppe 9999999d999999999", "at most 200 dice"),
    ("list steppe characters --year 1199", "runs from 1200"),
    ("audit steppe --roll 99", "no roll 99"),
    ("audit nowhere", "no campaign"),
    ("export steppe --format log -o /no/such/folder/log", "No such file"),
    ("verify missing.jsonl", "No such file"),
    ("worker", "REGNAL_REDIS_URL"),
]


def test_a_refusal_exits_with_1_names_its_cause_on_stderr_and_changes_nothing(steppe):
    before = steppe.json("campaigns")
    for command, cause in REFUSED:
        result = steppe.run(*command.split())
        assert (result.status, result.out, cause in result.err) == (1, "", True), (command, result)
    assert steppe.json("campaigns") == before


@pytest.mark.parametrize(
    "command",
    [
        "",
        "conquer",
        "new steppe",
        "new steppe --year soon",
        "new steppe --year 1 --set births",
        "token steppe Anna --role khan",
        "advance steppe --years 0",
        "list steppe dragons",
        "export steppe --format pdf -o out",
        "export steppe --format log",
        "serve --port 70000",
    ],
)
def test_wrong_usage_exits_with_2(regnal, command):
    assert regnal.run(*command.split()).status == 2


def test_a_terminal_that_cannot_show_a_name_does_not_fail_the_action(steppe, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "cli", "act", "steppe", "rename", "-"]
    done = subprocess.run(
        command, input=json.dumps({"character": HEIR, "name": "成吉思汗"}).encode(), cwd=ROOT, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert steppe.json("list", "steppe", "characters")[HEIR - 1]["name"] == "成吉思汗"


def test_serve_binds_loopback_finishes_a_pending_turn_and_shows_what_commands_do_meanwhile(steppe, application):
    application.wake = lambda campaign: None
    application.act("steppe", "advance", {"from_year": 1200})
    server = steppe.serve()
    assert f"serving at {server.url}" in server.log.read_text()
    assert f"{server.url}/sign-in/" in steppe("owner") and f"{server.url}/sign-in/" in steppe("invite", "steppe", "Bo")
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
        assert http.get("/api/v1/campaigns/steppe").json()["year"] == 1201
        steppe("advance", "steppe")
        token = {"Authorization": f"Bearer {steppe('token', 'steppe', 'Anna', '--role', 'player').strip()}"}
        rolled = http.post("/api/v1/campaigns/steppe/actions/roll", json={"expression": "d6"}, headers=token).json()
        assert (rolled["year"], rolled["rolls"][0]["draw"]) == (1202, 3)
        assert "1202" in http.get("/c/steppe").text
    taken = steppe.run("serve", "--port", server.url.rpartition(":")[2])
    assert (taken.status, "Cannot listen" in taken.err) == (1, True)
    assert "choose another port with --port" in taken.err
