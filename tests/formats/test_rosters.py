import csv
import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from application.accounts import NewMember
from application.audits import audit_campaign
from domain.core.refusals import Busy, Refused
from tests.support.host import ROOT
from tests.support.servers import shared
from tests.support.spreadsheets import altered, ods, opened, xlsx

ROWS = [
    ["id", "name", "sex", "born", "died", "dynasty", "father", "mother", "spouse"],
    ["a", "Targu, the Old", "M", 1131, 1189, "Khasar", None, None, "b"],
    ["b", "Börte", "F", 1138, None, "Khasar", None, None, "a"],
    ["c", "Batu", "M", 1162, None, "Khasar", "a", "b", None],
]
EXPECTED = (
    [(["a", "b"], "death")],
    {
        "a": ("Targu, the Old", "M", 1131, 1189, False, "Khasar", None, None, None),
        "b": ("Börte", "F", 1138, None, True, "Khasar", None, None, None),
        "c": ("Batu", "M", 1162, None, True, "Khasar", "a", "b", None),
    },
)


def text(rows=ROWS, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


def places(remarks):
    return [(remark.place.line, remark.place.column) for remark in remarks]


SAVED_AS = {
    "clean": text(),
    "semicolons and a byte-order mark": "\ufeff" + text(delimiter=";"),
    "tabs and old Mac line ends": text(delimiter="\t", lineterminator="\r"),
    "a separator line for Excel": "sep=;\n" + text(delimiter=";"),
    "a title, gaps and a total": text(
        [["Our game, year 1200"], [], *ROWS[:2], [None] * 9, *ROWS[2:], ["Total", None, None, 3431]]
    ),
    "columns reversed, headings in capitals": text(
        [[f"{h.upper()} " for h in ROWS[0][::-1]], *(r[::-1] for r in ROWS[1:])]
    ),
    "separate accents and numbers respelt": text()
    .replace("ö", "o\u0308")
    .replace("1131", "1131.0")
    .replace("1138", '"1,138"'),
    "a code fence": f"```csv\n{text()}```\n",
    "xlsx with a cover sheet and an offset table": xlsx(
        {"Cover": [["Welcome"]], "Sheet2": [[], ["Roster"], *([None, *r] for r in ROWS)]}
    ),
    "ods": ods({"Sheet1": ROWS}),
}


def test_a_sheet_gives_the_same_people_however_it_was_saved(office):
    for number, (how, content) in enumerate(SAVED_AS.items()):
        office.load(content, f"c{number}")
        assert office.kinship(f"c{number}") == EXPECTED, how


def test_europe_in_1860_makes_the_expected_rolls_in_its_first_turn(regnal, tmp_path):
    regnal("new", "europe", "--year", 1860)
    assert "972 characters" in regnal("import", "europe", shared("data/europe-1860.csv"))
    regnal("advance", "europe")
    purposes = Counter(roll["purpose"] for roll in regnal.json("list", "europe", "rolls"))
    regnal("export", "europe", "--format", "log", "-o", log := tmp_path / "log")
    types = Counter(json.loads(line)["event"]["type"] for line in log.read_bytes().splitlines())
    assert (types["aged"], purposes["old_age"], purposes["childhood"]) == (258, 84, 10)


def test_the_example_roster_links_kin_by_name_and_enrols_its_players(office, application):
    report = office.load((ROOT / "examples/roster.csv").read_bytes())
    people = office.people()
    assert report.tally == "14 characters, 5 marriages, 3 houses and 3 members"
    assert not report.warnings
    assert (people["Naran"].father, people["Naran"].mother) == (people["Jebe"].id, people["Khulan"].id)
    assert (people["Khulan"].role, people["Khulan"].skills) == ("main", {"archery": 3, "survival": 2})
    assert (people["Khulan"].player_name, people["Jebe"].role) == ("Moss", "auxiliary")
    assert (
        application.accounts.credentials("steppe", "token") == application.accounts.credentials("steppe", "link") == []
    )
    assert audit_campaign(application, "steppe").ok


def test_every_bad_cell_is_reported_by_line_and_column_and_nothing_changes(office, application):
    report = office.take(
        "\nID,Name,Gender,Born,Died,Father,Melee,Player\n"
        "a,Batu,M,1162,1100,,,Wren\n"
        'b,"Two\nlines",Q,soon,,,,\n'
        "c,,F,1300,,,,\n"
        "a,Saran,F,1190,,nobody,101,\n"
        "e,Naran,F,#REF!,,e,,\n"
        "f,Jebe,M,1201,,,,,extra\n"
    )
    assert places(report.problems) == [
        *[(3, "Died"), (4, "Born"), (4, "Gender"), (6, "Name"), (7, "Father"), (7, "ID"), (7, "Melee")],
        *[(8, "Born"), (8, "Father"), (9, ""), (9, "Born")],
    ]
    assert "used twice" in report.problems[5].message
    assert (office.people(), application.accounts.members("steppe")) == ({}, [])


def test_a_dry_run_shows_what_an_import_adds_and_changes_nothing(office, application):
    sheet = "Name,Age,Player,Melee\nBatu,38,Wren,2\n"
    rehearsed = office.take(sheet, dry_run=True)
    assert [(added.kind, added.name) for added in rehearsed.additions] == [("character", "Batu"), ("member", "Wren")]
    assert "2 skill points, where age 38 starts with 8" in rehearsed.warnings[0].message
    assert (rehearsed.imported, office.people(), application.accounts.members("steppe")) == (False, {}, [])
    assert office.load(sheet).additions == rehearsed.additions
    assert office.people()["Batu"].skills == {"melee": 2}


def test_an_import_that_the_campaign_refuses_leaves_no_new_member(office, application, monkeypatch):
    office.load(text())
    monkeypatch.setattr("application.application.PATIENCE", 0)
    application.wake = lambda campaign: None
    application.act("steppe", "advance", {"from_year": 1200})
    with pytest.raises(Busy):
        office.take("Name,Age,Player\nJebe,20,Moss\n")
    assert application.accounts.members("steppe") == []


def test_a_player_who_is_already_a_member_keeps_their_id(office, application):
    application.accounts.add("steppe", NewMember(name="Zoë", role="moderator"))
    office.load("Name,Age,Player\nJebe,20,Moss\nBatu,30,zoe\n")
    assert [person.player for person in office.people().values()] == [2, 1]


def test_a_repeated_import_adds_only_the_new_rows_even_with_no_ids_in_a_later_year(office, application):
    sheet = "Name,House,Age\nBatu,Khasar,38\nBatu,Khasar,19\n"
    office.load(sheet)
    application.act("steppe", "advance", {"from_year": 1200})
    again = office.load(sheet)
    assert (again.imported, again.already_here) == (False, 2)
    assert office.load(sheet + "Saran,Khasar,20\n").tally == "1 character"


def test_an_id_that_belongs_to_someone_else_is_refused(office):
    office.load(text())
    (problem,) = office.take("id,name,born\na,Jebe,1170\n").problems
    assert "already belongs to Targu" in problem.message


def test_namesakes_are_told_apart_by_what_is_possible_and_never_guessed(office):
    sheet = "Name,House,Sex,Born,Father\nBatu,Khasar,M,1150,\nBatu,Ulaan,M,1160,\nJebe,,M,1159,Batu\nSaran,,F,1190,{}\n"
    (problem,) = office.take(sheet.format("Batu")).problems
    assert "Batu, Khasar, born 1150; Batu, Ulaan, born 1160" in problem.message
    office.load(sheet.format("Batu (Ulaan)"))
    assert (office.people()["Jebe"].father, office.people()["Saran"].father) == (1, 2)


def test_no_one_becomes_their_own_ancestor_or_a_bigamist(office):
    loop = office.take("id,name,father\na,A,b\nb,B,a\n").problems
    wives = office.take("name,age,spouse\nA,30,B and C\nB,30,\nC,30,\n").problems
    assert ["own ancestor" in found.message for found in loop] == [True]
    assert places(wives) == [(2, "spouse")]


def test_a_roster_can_link_to_people_of_an_earlier_one_and_to_those_who_came_from_no_file(office, application):
    office.load(text())
    application.act("steppe", "create_character", {"name": "Saran", "sex": "F", "age": 30, "role": "auxiliary"})

    def add(**links):
        application.act("steppe", "import_roster", {"people": [{"ref": "d", "name": "Jochi", "born": 1195} | links]})

    # Börte has an id from her file, and so no other.
    for unknown in ("regnal-2", "regnal-04", "regnal-5", "regnal-" + "9" * 50):
        with pytest.raises(Refused, match=f"No one has the id {unknown}"):
            add(mother=unknown)
    add(father="c", mother="regnal-4")
    (jochi,) = [person for person in application.listed("steppe", "characters", {}) if person.name == "Jochi"]
    assert (jochi.father, jochi.mother) == (3, 4)


def test_unknown_columns_are_named_and_can_be_mapped(regnal, tmp_path):
    (file := tmp_path / "ours.csv").write_text("Who,Winters,Notes\nBatu,38,tall\n")
    regnal("new", "steppe", "--year", 1200)
    refused = regnal.run("import", "steppe", file)
    assert (refused.status, "Line 1: No column is headed name" in refused.err) == (1, True)
    assert "mapped to" in regnal.run("import", "steppe", file, "--map", "Who=nome").err
    assert "No column is headed Whom" in regnal.run("import", "steppe", file, "--map", "Whom=name").err
    assert "Ignored columns: Notes." in regnal("import", "steppe", file, "--map", "Who=name", "--map", "winters=Age")
    assert [(p["name"], p["born"]) for p in regnal.json("list", "steppe", "characters")] == [("Batu", 1162)]


def test_two_columns_with_one_meaning_are_not_guessed_between(office):
    sheet = "Name,House,Surname\nBatu,Khasar,Smith\n"
    assert places(office.take(sheet).problems) == [(1, "Surname")]
    office.load(sheet, mapping={"Surname": "ignore"})
    assert office.people()["Batu"].dynasty_name == "Khasar"


def test_a_slip_in_a_houses_name_founds_no_house_and_a_near_miss_is_pointed_out(office):
    houses = ["Khasar.", "Khasar", "Khasar", "KHASAR", "Ｋｈａｓａｒ", "Khásar"]
    report = office.load("Name,Age,House\n" + "".join(f"P{n},20,{house}\n" for n, house in enumerate(houses)))
    assert [person.dynasty_name for person in office.people().values()] == ["Khasar"] * 5 + ["Khásar"]
    assert places(report.warnings) == [(2, "House"), (6, "House"), (7, "House")]


def test_a_cell_merged_down_a_column_counts_for_each_of_its_rows(office):
    rows = [[], [None, "House", "Name"], [None, "Khasar", "A"], [None, None, "B"], [None, None, "C"], [None, None, "D"]]
    book = opened(xlsx({"People": rows}))
    book.active.merge_cells("B3:B5")
    book.save(file := io.BytesIO())
    office.load(file.getvalue())
    assert [person.dynasty_name for person in office.people().values()] == ["Khasar", "Khasar", "Khasar", None]


def test_the_same_file_sent_twice_at_once_is_imported_once(office, application):
    office.load(text())
    sheet = "Name,Age,Player\n" + "".join(f"P{n},20,Player {n}\n" for n in range(10))
    with ThreadPoolExecutor() as pool:
        assert sorted(report.imported for report in pool.map(office.load, [sheet] * 3)) == [False, False, True]
    assert len(application.accounts.members("steppe")) == 10


def test_another_encoding_is_named_as_the_cause_and_can_be_given(office):
    with pytest.raises(Refused, match=r"Line 3 is not UTF-8 text\. Save the table as an xlsx file [^.]*\.$"):
        office.take(text().encode("cp1252"))
    with pytest.raises(Refused, match=r"Line 1 is not UTF-8 text\. Import the file again, and give UTF-16 as its"):
        office.take(text().encode("utf-16"))
    with pytest.raises(Refused, match=r"is not ASCII text\. Import the file again with another text encoding\.$"):
        office.take(text().encode("cp1252"), encoding="ascii")
    office.load(text().encode("utf-16"), encoding="UTF-16")
    assert office.kinship() == EXPECTED


def test_an_unclosed_quotation_mark_does_not_swallow_the_rows_after_it(office):
    with pytest.raises(Refused, match=r"Line 2 .* quotation mark"):
        office.take('name,age\n"Batu,30\nSaran,20\n')


def test_a_date_cell_gives_its_year_and_an_error_cell_is_not_taken_for_an_empty_one(office):
    office.year = 2000
    office.load(xlsx({"People": [["Name", "Date of birth"], ["Ada", date(1971, 3, 4)]]}))
    assert office.people()["Ada"].born == 1971
    assert places(office.take(xlsx({"People": [["Name", "Died"], ["Bo", "#REF!"]]})).problems) == [(2, "Died")]
    failed = b'office:value-type="string" office:string-value="" xmlns:calcext="urn:x" calcext:value-type="error"'
    book = ods({"People": [["Name", "Died"], ["Bo", 7]]})
    book = altered(
        book, "content.xml", lambda xml: [xml.replace(b'office:value-type="float" office:value="7"', failed)]
    )
    assert places(office.take(book).problems) == [(2, "Died")]


def test_a_house_may_be_typed_as_the_pages_print_it(office):
    office.load("Name,Age,House\nBatu,40,Khasar\n")
    people = [["Name", "Age", "House", "Father"], ["Al", 30, "House Khasar"], ["Bo", 30, "the house of Ulaan"]]
    sheets = {
        "People": [*people, ["Cy", 3, "Housecarl", "Batu of House Khasar"]],
        "Houses": [["House", "Head"], ["HOUSE Ulaan", "Bo (House Ulaan)"], ["House of Khasar"]],
        "Marriages": [["Character", "Spouse", "Children's house"], ["Al", "Bo", "House Ulaan"]],
    }
    office.load(xlsx(sheets))
    assert [house.name for house in office.listed("dynasties")] == ["Khasar", "Ulaan", "Housecarl"]
    assert (office.people()["Cy"].father, office.listed("marriages")[0].childrens_dynasty) == (1, 2)


def test_a_house_whose_own_name_begins_with_house_keeps_it(office, application):
    names = ["Khasar", "House Khasar", "House of Cards", "House"]
    application.found("steppe", {"year": 1200})
    application.act("steppe", "import_roster", {"people": [{"ref": n, "name": "A", "dynasty": n} for n in names]})
    for format in ("csv", "workbook"):
        office.load(office.export(format), format)
        assert [house.name for house in office.listed("dynasties", format)] == names
        assert office.load(office.export(format)).additions == []
    assert office.load("Name,House\nB,House of Cards\n").tally == "1 character"


def test_an_age_that_no_one_reaches_or_that_disagrees_with_the_birth_year_is_pointed_out(office):
    report = office.load(
        "Name,Age,Born,Died\nA,1160,,\nB,,40,\nC,20,1150,\nD,,40,1190\nE,110,1090,\nF,20,1100,1120\nG,20,40,dead\n"
    )
    assert [(warning.place.line, warning.message.split(".")[0]) for warning in report.warnings] == [
        (2, "Born in 40, A would be 1160, and alive"),
        (3, "Born in 40, B would be 1160, and alive"),
        (4, "Someone born in 1150 is 50 in 1200, not 20"),
        (5, "Born in 40, D would have died at 1150"),
    ]
    assert office.people()["C"].born == 1150


def test_a_cause_of_death_needs_a_death_and_a_sheets_own_roll_column_is_named_as_ignored(office):
    sheet = "Name,Born,Died,Cause of death,birth roll\nBatu,1150,{},a fever,57\n"
    assert places(office.take(sheet.format("")).problems) == [(2, "Cause of death")]
    assert office.load(sheet.format(1190)).ignored == ["birth roll"]
    assert office.people()["Batu"].cause_of_death == "a fever"


def test_a_column_becomes_a_new_field_with_the_rest_of_the_import_or_not_at_all(office, application):
    sheet, mapping = "Name,Age,Title,Role\nBatu,{},Khan,Judge\nAl,30,,\n", {"title": "New field", "Role": "new field"}
    assert places(office.take(sheet.format("old"), mapping=mapping).problems) == [(2, "Age")]
    assert office.listed("own_fields") == []
    assert office.load(sheet.format(40), mapping=mapping).tally == "2 characters, 2 fields and 2 field values"
    fields = [(field.name, field.holds, field.seen_by) for field in office.listed("own_fields")]
    assert fields == [("Title", "text", "everyone"), ("Role", "text", "everyone")]
    assert [(held.field, held.value) for held in office.listed("field_values")] == [(1, "Khan"), (2, "Judge")]
    assert office.load(sheet.format(40), mapping=mapping).additions == []
    assert office.load(office.export("csv"), "copy", mapping={"field: Role": "new field"}).ignored == []
    assert [(title.name, title.holder_name) for title in office.listed("titles", "copy")] == [("Khan", "Batu")]
    assert [field.name for field in office.listed("own_fields", "copy")] == ["Role"]
    assert "No column is headed Faith" in office.take("Name\nA\n", mapping={"Faith": "new field"}).problems[0].message
    assert audit_campaign(application, "steppe").ok
