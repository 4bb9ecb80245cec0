"""Exporting the almanac, editing it, and sending it back."""

import csv
import io

import pytest
from playwright.sync_api import expect

from application.accounts import NewMember
from application.audits import log_of
from domain.core.actors import PUBLIC
from domain.core.refusals import Refused
from formats.drafts import Upload
from formats.updating import update_from_file
from ledger.audit import verify
from tests.support.spreadsheets import opened

ROSTER = """id,name,sex,born,dynasty,father,spouse,melee
batu,Batu,M,1160,Kiyat,,ora,3
ora,Ora,F,1165,Kiyat,,,
jochi,Jochi,M,1182,Kiyat,batu,,
tuya,Tuya,F,1180,Ulaan,,,
altan,Altan,M,1170,Ulaan,,,
"""


@pytest.fixture(autouse=True)
def steppe(application, office):
    application.found("steppe", {"year": 1200})
    application.accounts.add("steppe", NewMember(name="Heron", role="moderator"))
    application.accounts.add("steppe", NewMember(name="Wren"))
    office.load(ROSTER)
    application.act("steppe", "define_field", {"name": "Troops", "holds": "number"})
    application.act("steppe", "define_field", {"name": "Plan", "seen_by": "moderators"})
    application.act("steppe", "set_field", {"field": "Troops", "character": "Batu", "value": 120})


def edited(exported, **edits):
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(row | edits.get(row["id"], {}) for row in rows)
    return text.getvalue().encode()


def send(application, content, **options):
    return update_from_file(application, "steppe", Upload(content), **options)


def diff(report):
    assert not report.problems, "\n".join(map(str, report.problems))
    return sorted(map(str, report.changes))


def values(office):
    return {(held.subject_name, held.field_name): held.value for held in office.listed("field_values")}


def tip(application):
    return application.ledger.store.tip("steppe").position


def test_the_dry_run_is_a_diff_with_what_follows_and_the_changes_are_one_ruling_that_audits(office, application):
    file = edited(
        office.export("csv"),
        batu={"died": "1200", "cause of death": "of a fall", "Troops": "minus 20"},
        ora={"spouse": "batu; Altan", "player": "wren", "name": "=Ora"},
        jochi={"born": "1181", "archery": "2", "Troops": "+1,000"},
        tuya={"dynasty": "House Kiyat", "father": "Batu", "barren": "yes"},
    )
    before, expected = (
        tip(application),
        [
            *("Altan, spouse: (empty) → Ora", "Batu, Troops: 120 → 100", "Batu, alive: yes → no"),
            *(
                "Batu, cause of death: (empty) → of a fall",
                "Batu, died: (empty) → 1200",
                "House Kiyat, head: Batu → Jochi",
            ),
            *("Jochi, Archery: (empty) → 2", "Jochi, Troops: (empty) → 1000", "Jochi, born: 1182 → 1181"),
            *("Ora, name: Ora → =Ora", "Ora, player: (empty) → Wren", "Ora, spouse: Batu → Batu; Altan"),
            *("Tuya, barren: no → yes", "Tuya, father: (empty) → Batu", "Tuya, house: Ulaan → Kiyat"),
        ],
    )
    assert (diff(send(application, file, dry_run=True)), tip(application)) == (expected, before)
    report = send(application, file, reason="After the hunt")
    assert (diff(report), report.action) == (expected, before + 1)
    assert [(ruling.id, ruling.reason) for ruling in office.listed("rulings")] == [(report.action, "After the hunt")]
    people = office.people()
    assert (people["Batu"].died, people["=Ora"].spouses, people["Jochi"].skills) == (1200, (5,), {"archery": 2})
    assert values(office) == {("Batu", "Troops"): "100", ("Jochi", "Troops"): "1000"}
    assert verify(log_of(application, "steppe", False)).ok and b",'=Ora," in office.export("csv")

    after, again = tip(application), send(application, file)
    assert (diff(again), again.passed_over, again.already_here, tip(application)) == ([], [], 4, after)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_almanac_that_is_sent_back_unedited_changes_nothing(office, application, format):
    awkward = ["=1+1", "-", "None", "Ora †", "007", "a;b"]
    people = [{"ref": n, "name": n, "dynasty": n, "born": -5, "dead": True, "spouses": ["tuya"]} for n in awkward]
    application.act("steppe", "import_roster", {"people": people})
    entries = [{"field": "Plan", "character": 6 + n, "value": text} for n, text in enumerate([*awkward[:5], "a\n b"])]
    application.act("steppe", "set_fields", {"entries": entries})
    application.act("steppe", "set_field", {"field": "Troops", "character": "Tuya", "value": "-2.5"})
    application.act("steppe", "create_title", {"name": "Khan of the East", "holder": "Batu", "rank": "king"})
    application.act("steppe", "hide_text", {"text": "Altan", "reason": "Rude"})
    application.act("steppe", "advance", {"from_year": 1200})
    report = send(application, office.export(format))
    assert (diff(report), report.warnings, report.ignored, report.imported) == ([], [], [], False)


def test_a_row_that_has_changed_in_play_is_named_and_not_overwritten(office, application):
    book = opened(office.export("xlsx"))
    book.active["B2"], book.active["B5"] = "Batu Khan", "Tuya Beki"
    book.save(file := io.BytesIO())
    application.act("steppe", "add_to_field", {"field": "Troops", "character": "Batu", "amount": "+5"})
    application.act("steppe", "kill_character", {"character": "Jochi", "reason": "Plague"})
    report = send(application, file.getvalue())
    assert (diff(report), report.passed_over) == (["Tuya, name: Tuya → Tuya Beki"], ["Batu"])
    assert [warning.message.partition(",")[0] for warning in report.warnings] == [
        "Batu has changed in play since the export (Troops)",
        "Jochi has changed in play since the export (alive",
    ]
    assert (values(office), office.people()["Jochi"].alive) == ({("Batu", "Troops"): "125"}, False)


def test_secret_values_are_sealed_apart_from_the_ruling(office, application):
    file = edited(office.export("csv"), batu={"Plan": "Burn Otrar", "Troops": "121"}, ora={"Plan": "Flee west"})
    assert "Ora, Plan (secret): (empty) → Flee west" in diff(send(application, file))
    assert values(office)["Batu", "Plan"] == "Burn Otrar"
    public = list(log_of(application, "steppe", True))
    assert verify(public).ok and b"Otrar" not in b"".join(public) and b"Flee" not in b"".join(public)
    assert b"export mark" not in office.export("csv", viewer=PUBLIC)
    edit = {"character": 1, "was": {"fields": {2: None}}, "to": {"fields": {2: "Yield"}}}
    with pytest.raises(Refused, match="Only public fields"):
        application.act("steppe", "update_almanac", {"reason": "No", "edits": [edit]})


def test_every_problem_is_named_by_its_cell_and_nothing_changes(office, application):
    file = edited(
        office.export("csv"),
        batu={"born": "1190", "Troops": "many", "defect": "yes"},
        ora={"dynasty": "Nowhere", "player": "Nobody", "sex": "", "name": ""},
        jochi={"spouse": "Ora", "name": "Fine"},
        tuya={"id": "7"},
        altan={"id": "jochi"},
    )
    before, report = tip(application), send(application, file + b",Newcomer,F,1190\r\n")
    assert [(problem.place.line, problem.place.column) for problem in report.problems] == [
        *((2, column) for column in ("Troops", "born", "defect")),
        *((3, column) for column in ("dynasty", "name", "player", "sex")),
        *((4, "spouse"), (5, "id"), (6, "id")),
    ]
    assert (report.changes, tip(application)) == ([], before) and "adds no one" in report.warnings[0].message


def test_missing_rows_and_columns_are_left_alone(office, application):
    mark = next(csv.DictReader(io.StringIO(office.export("csv").decode())))["export mark"]
    report = send(application, f"Troops\tID\tExport Mark\n20\tbatu\t{mark}\n".encode())
    assert diff(report) == ["Batu, Troops: 120 → 20"]


def troops_after(office, application, typed, heading="Troops"):
    file = edited(office.export("csv"), batu={"Troops": typed}).replace(b"Troops", heading.encode())
    report = send(application, file, dry_run=True)
    return [change.to for change in report.changes] + [problem.message for problem in report.problems]


@pytest.mark.parametrize("typed", ["-20", "+20", "−20", "– 20", "'-20", "+120", "-1,200", "-2E+01", "－２０"])
def test_a_number_with_only_a_sign_stops_the_update(office, application, typed):
    (problem,) = troops_after(office, application, typed)
    assert "could be the new value, or a change from 120" in problem


def test_a_word_or_the_heading_settles_what_a_sign_means(office, application):
    for typed, heading, result in (
        ("exactly -20", "Troops", "-20"),
        ("Minus 20", "Troops (set)", "100"),
        ("+=1,000", "Troops", "1120"),
        ("-20", "Troops (set)", "-20"),
        ("-20", "Troops (add)", "100"),
        ("+20", "Troops (Add)", "140"),
        ("20", "Troops (add)", "20"),
    ):
        assert troops_after(office, application, typed, heading) == [result]


def test_a_negative_number_that_was_left_alone_is_no_edit(office, application):
    application.act("steppe", "set_field", {"field": "Troops", "character": "Batu", "value": -1200})
    assert (
        troops_after(office, application, "-1,200") == troops_after(office, application, "-1200", "Troops (add)") == []
    )


def test_a_full_date_stops_the_update_only_where_it_could_say_who_is_the_elder(office, application):
    file = edited(office.export("csv"), tuya={"born": "3 May 1171"})
    report = send(application, file, dry_run=True)
    assert diff(report) == ["Tuya, born: 1180 → 1171"] and not report.warnings
    (problem,) = send(application, edited(file, altan={"born": "1171"})).problems
    assert "Altan was born in the same year" in problem.message


def test_a_number_that_a_spreadsheet_has_respelt_is_the_same_number_or_else_a_problem(office, application):
    typed = {"batu": "1.2E+02", "ora": "2,5", "jochi": "１２", "tuya": "1 200"}
    file = edited(office.export("csv"), **{id: {"Troops": cell} for id, cell in typed.items()})
    assert [change.to for change in send(application, file, dry_run=True).changes] == ["2.5", "12", "1200"]
    (problem,) = send(application, edited(file, altan={"Troops": "1.200"})).problems
    assert "a decimal point or a thousands point" in problem.message


def test_a_file_from_elsewhere_is_refused_with_the_cause(office, application):
    office.load(ROSTER, "other")
    for file, says in ((ROSTER.encode(), "not an almanac that"), (office.export("csv", "other"), "another campaign")):
        with pytest.raises(Refused, match=says):
            send(application, file)


def test_an_update_is_taken_back_with_its_year(office, application):
    application.act("steppe", "advance", {"from_year": 1200})
    assert send(application, edited(office.export("csv"), batu={"name": "Sain", "Troops": "plus 1"})).imported
    application.act("steppe", "take_back_year", {"year": 1201, "undo_later_actions": True, "reason": "Too soon"})
    assert values(office) == {("Batu", "Troops"): "120"} and verify(log_of(application, "steppe", False)).ok


def test_only_a_moderator_updates_by_the_api(office, application, client):
    def sent(member, **query):
        headers = {"Authorization": f"Bearer {application.accounts.issue('steppe', member, 'token')}"}
        return client.post("/api/v1/campaigns/steppe/imports", content=file, params=query, headers=headers)

    file = edited(office.export("csv"), batu={"name": "Sain"})
    change = {"name": "Batu", "column": "name", "was": "Batu", "to": "Sain", "secret": False}
    assert sent(2, update=True).status_code == 403
    assert sent(1, update=True, dry_run=True).json()["changes"] == [change] and "Batu" in office.people()
    assert sent(1, update=True, reason="A new name").json()["imported"] and "Sain" in office.people()


def test_the_host_updates_by_command(regnal, tmp_path):
    (file := tmp_path / "almanac.csv").write_text(ROSTER)
    regnal("new", "own", "--year", 1200)
    regnal("import", "own", file)
    regnal("export", "own", "-o", file)
    file.write_bytes(edited(file.read_bytes(), ora={"name": "Ora †"}))
    assert "~ Ora, alive: yes → no" in regnal.run("import", "own", file, "--update", "--dry-run").out
    assert "Made 3 changes. The ruling is action" in regnal.run("import", "own", file, "--update").out


def test_a_moderator_pastes_a_roster_and_then_updates_it_on_a_phone(site, office, application):
    page = site.signed_in("steppe", 1, width=390, java_script_enabled=False)
    page.goto("/c/steppe/import")
    page.get_by_label("Or paste a table").fill("Name|Age\n-|-\nÖgedei|20")
    page.get_by_role("button", name="Check the file").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("It added 1 character")

    page.goto("/c/steppe/update")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    file = edited(download.value.path().read_bytes(), batu={"Troops": "plus 30"}, ora={"name": "<q>Ora</q>"})
    page.get_by_label("Edited almanac").set_input_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": file})
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_text("Ora → <q>Ora</q>")).to_be_visible()
    # What is shown has gone stale, so it is shown again before anything is done.
    application.act("steppe", "rename", {"character": "Ora", "name": "Oyun"})
    page.get_by_role("button", name="Make the changes").click()
    expect(page.get_by_text("not overwritten: Oyun")).to_be_visible()
    assert values(office) == {("Batu", "Troops"): "120"}
    page.get_by_role("button", name="Make the changes").click()
    assert values(office) == {("Batu", "Troops"): "150"} and {"Oyun", "Ögedei"} <= office.people().keys()
    page.get_by_role("link", name="See the ruling").click()
    expect(page.get_by_text("Batu, Troops: 120 → 150")).to_be_visible()
    expect(page.get_by_text("The almanac was brought up to date.").first).to_be_visible()


def test_a_slip_of_the_keys_in_a_houses_name_is_that_house_as_in_an_import(office, application):
    sheet = edited(office.export("csv"), batu={"dynasty": "Kiyat."}, jochi={"dynasty": "Ｕｌａａｎ"})
    assert diff(send(application, sheet, dry_run=True)) == ["Jochi, house: Kiyat → Ulaan"]


def test_a_member_who_was_renamed_since_the_export_keeps_their_characters(office, application):
    application.act("steppe", "assign_character", {"character": "Ora", "player": "Wren"})
    wren, exported = office.people()["Ora"].player, office.export("csv")
    application.accounts.rename("steppe", wren, "Robin")
    assert diff(send(application, exported, dry_run=True)) == []
    assert diff(send(application, edited(exported, tuya={"player": "Wren"}), dry_run=True)) == [
        "Tuya, player: (empty) → Robin"
    ]

    application.accounts.add("steppe", NewMember(name="Wren"))
    assert diff(send(application, edited(exported, ora={"born": "1166"}))) == ["Ora, born: 1165 → 1166"]
    assert office.people()["Ora"].player == wren
    assert "is now called Robin" in str(send(application, edited(exported, tuya={"player": "Wren"})).problems)
