"""Exporting a workbook, editing the sheets other than the people's, and sending it back."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from application.accounts import NewMember
from application.audits import audit_campaign
from domain.core.actors import PUBLIC
from domain.core.refusals import Refused
from domain.core.sheets import KeyedRows
from domain.realm.sheets import BalanceEntry
from formats.drafts import Upload
from formats.spreadsheets.writing import as_csv
from formats.updating import update_from_file
from tests.support.spreadsheets import forty_players, values_in, xlsx

WHY = {"reason": "So it was played"}


@pytest.fixture
def book(office):
    people = [["id", "Name", "Age", "House"], ["batu", "Batu", 40, "Khasar"], ["jebe", "Jebe", 30, "Ulaan"]]
    lands = [["Name", "Yield", "Owner"], ["Onon", 100, "Batu"], ["Tula", 200, "Jebe"]]
    office.load(xlsx({"People": people, "Territories": lands}))
    return exported(office)


def exported(office, **options):
    return {name: list(map(list, rows)) for name, rows in values_in(office.export("workbook", **options)).items()}


def type_in(sheet, line, heading, value):
    sheet[line - 1][sheet[0].index(heading)] = value


def send(application, book, **options):
    return update_from_file(application, "steppe", Upload(book if isinstance(book, bytes) else xlsx(book)), **options)


def yields(office):
    return [land.yearly_yield for land in office.listed("territories")]


def test_people_and_lands_change_in_one_ruling_that_audits_and_can_be_sent_twice(office, application, book):
    type_in(book["Territories"], 2, "yearly yield", "1,500")
    type_in(book["People"], 3, "name", "Zurgadai")
    rehearsed = send(application, book, dry_run=True)
    assert list(map(str, rehearsed.changes)) == ["Jebe, name: Jebe → Zurgadai", "Onon, yearly yield: 100 → 1500"]
    (warning,) = rehearsed.warnings
    assert "edits to them are not made: Game, Houses, Marriages, Grants" in warning.message
    assert yields(office) == [100, 200]

    assert send(application, book).imported
    again = send(application, book)
    assert (yields(office), again.changes, again.already_here) == ([1500, 200], [], 2)
    assert audit_campaign(application, "steppe").ok


def test_an_untouched_workbook_of_a_whole_game_changes_nothing(office, application):
    office.load(xlsx(forty_players()))
    report = send(application, office.export("workbook"))
    assert (report.problems, report.changes, report.imported) == ([], [], False)


def test_what_has_changed_in_play_is_kept_and_a_renamed_row_is_still_found(office, application, book):
    application.act("steppe", "set_yield", {"territory": "Onon", "yearly_yield": 110, **WHY})
    application.act("steppe", "rename_territory", {"territory": "Tula", "name": "Tuul"})
    assert send(application, book).changes == []
    type_in(book["Territories"], 2, "yearly yield", 150)
    type_in(book["Territories"], 3, "yearly yield", 0)
    report = send(application, as_csv(book["Territories"]))
    assert (report.passed_over, yields(office)) == (["Onon"], [110, 0])


@pytest.mark.parametrize(
    ("heading", "typed", "cause"),
    [
        ("overlord", "Jebe", "cannot change this column"),
        ("overlord", "Nobody", "No one has the id or name"),
        ("yearly yield", "much", "not a whole number"),
        ("yearly yield", -5, "0"),
    ],
)
def test_a_bad_cell_stops_the_whole_update(office, application, book, heading, typed, cause):
    type_in(book["Territories"], 2, heading, typed)
    type_in(book["Territories"], 3, "yearly yield", 250)
    (problem,) = send(application, book).problems
    assert (problem.place.sheet, problem.place.column) == ("Territories", heading) and cause in problem.message
    assert yields(office) == [100, 200]


def test_a_new_row_is_named_and_a_workbook_with_no_mark_is_refused(office, application, book):
    report = send(application, {"Territories": [*book["Territories"], ["Kherlen", "land", 5]]})
    assert [(warning.place.line, warning.message[:15]) for warning in report.warnings] == [(4, "This row is new")]
    with pytest.raises(Refused, match="export mark is missing"):
        send(application, exported(office, viewer=PUBLIC))


def test_hidden_words_in_a_row_are_no_edit(office, application, book):
    for text in ("Onon", "batu"):
        application.act("steppe", "hide_text", {"text": text, **WHY})
    book = exported(office)
    assert "Onon" not in str(book["Territories"])
    type_in(book["Territories"], 2, "yearly yield", 150)
    assert send(application, book).problems == []
    assert yields(office) == [150, 200]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"sheet": "armies"}, "cannot change a sheet called armies"),
        ({"key": []}, "The key of this sheet is: name"),
        ({"to": {"source": "trade"}}, "can change only: yearly_yield"),
        ({"was": {}}, "Say what each changed cell held"),
        ({"was": {"yearly_yield": 99}}, "has changed since"),
    ],
)
def test_the_ruling_refuses_a_row_that_it_cannot_act_on(application, book, row, cause):
    sound = {"sheet": "territories", "key": [1], "was": {"yearly_yield": 100}, "to": {"yearly_yield": 5}}
    with pytest.raises(Refused, match=cause):
        application.act("steppe", "update_almanac", {"rows": [sound | row], **WHY})


def test_a_sheet_can_say_what_a_missing_row_holds(application, book):
    class Purse(BalanceEntry):
        KEY = ("character",)

        @classmethod
        def columns(cls):
            usual = BalanceEntry.columns()
            return usual | {"balance": replace(usual["balance"], without_a_row=0)}

    application.act("steppe", "grant_money", {"character": "Batu", "amount": 7, **WHY})
    rows = KeyedRows(Purse, application.ledger.copy_of_state("steppe"))
    assert [rows.get([id]) for id in (1, 2)] == [{"character": 1, "balance": 7}, {"character": 2, "balance": 0}]


def test_two_rows_for_one_thing_are_a_problem(application, book):
    (problem,) = send(application, {"Territories": [*book["Territories"], book["Territories"][1]]}).problems
    assert problem.place.line == 4 and "Line 2 is about the same thing" in problem.message


def test_a_moderator_updates_a_yield_on_a_phone_and_the_ruling_shows_the_cell(site, office, application, book):
    application.accounts.add("steppe", NewMember(name="Heron", role="moderator"))
    type_in(book["Territories"], 2, "yearly yield", 150)
    page = site.signed_in("steppe", 1, width=390, java_script_enabled=False)
    page.goto("/c/steppe/update")
    file = {"name": "ours.xlsx", "mimeType": "application/octet-stream", "buffer": xlsx(book)}
    page.get_by_label("Edited almanac").set_input_files(file)
    page.get_by_role("button", name="Check the file").click()
    page.get_by_role("button", name="Make the changes").click()
    page.get_by_role("link", name="See the ruling").click()
    expect(page.get_by_text("Onon, yearly yield: 100 → 150")).to_be_visible()
    assert yields(office) == [150, 200]
