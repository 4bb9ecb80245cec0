import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from domain.core.actors import HOST
from formats.spreadsheets.cells import guarded
from formats.spreadsheets.writing import as_xlsx
from tests.support.host import ROOT
from tests.support.spreadsheets import opened

AWKWARD = [
    "=1+1",
    "+44",
    "-",
    "@everyone",
    "'=x",
    "'",
    "#N/A",
    "None",
    "Unknown",
    "'Unknown",
    "?",
    "007",
    "a_x000A_b",
    'Jo "K", Jr; III',
    "等 👩‍🎨",
]
KEPT = (
    "name",
    "sex",
    "born",
    "died",
    "alive",
    "cause_of_death",
    "dynasty_name",
    "player_name",
    "role",
    "skills",
    "legitimate",
    "barren",
    "defect",
    "exempt",
    "approved",
    "heir",
    "adopter",
    "father",
    "mother",
    "spouses",
)


def roster_of(office, campaign):
    return [[getattr(person, field) for field in KEPT] for person in office.listed("characters", campaign)]


@pytest.fixture
def played(office, application):
    office.load((ROOT / "examples/roster.csv").read_bytes())
    people = [{"ref": name, "name": name, "dynasty": name, "born": -5, "dead": True} for name in AWKWARD]
    people += [
        {"ref": "x", "name": "X", "father": "=1+1", "mother": "None", "adopter": "?", "heir": "y", "born": 1100},
        {"ref": "y", "name": "Y", "spouses": ["-", "007", "x"], "divorced": ["x", "@everyone"], "legitimate": False},
        {"ref": "z", "name": "Z", "barren": True, "defect": True, "exempt": True, "approved": False, "role": "main"},
    ]
    people += [{"ref": f"old{n}", "name": "Elder", "born": 1000} for n in range(20)]
    people += [{"ref": f"h{n}", "name": "Man", "sex": "M", "born": 1180, "spouses": [f"w{n}"]} for n in range(30)]
    people += [{"ref": f"w{n}", "name": "Wife", "sex": "F", "born": 1180} for n in range(30)]
    application.act("steppe", "import_roster", {"people": people}, HOST)
    for year in range(1200, 1204):
        application.act("steppe", "advance", {"from_year": year})
    office.year = 1204


def test_an_export_imports_again_with_nothing_lost_and_adds_nobody_to_its_own_campaign(office, played):
    for format in ("csv", "xlsx"):
        assert office.load(office.export(format), format).ignored == []
        assert roster_of(office, format) == roster_of(office, "steppe")
        assert office.kinship(format) == office.kinship("steppe")
        again = office.load(office.export(format))
        assert (again.additions, again.warnings) == ([], [])


def test_text_never_becomes_a_formula_and_each_birth_and_death_links_to_its_roll(office, played):
    sheet = opened(office.export("xlsx")).active
    rows = list(csv.DictReader(io.StringIO(office.export("csv").decode("utf-8-sig"))))
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert "=1+1" in [cell.value for cell in sheet["B"]]
    assert {cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))} == {"-5"}

    people = office.listed("characters")
    links = [f"https://regnal.example/c/steppe/rolls/{id}" for p in people for id in (p.birth_roll, p.death_roll) if id]
    assert any(person.birth_roll for person in people) and any(person.death_roll for person in people)
    assert [cell.hyperlink.target for row in sheet for cell in row if cell.hyperlink] == links
    assert [row[column] for row in rows for column in ("birth roll", "death roll") if row[column]] == links


def test_text_that_looks_like_a_spreadsheets_own_markup_comes_back_as_it_was():
    texts = ["<r><t>rich</t></r>", "a_x0041_b", "{=1+1}", "http://example.org/", "007", "=SUM(A1)"]
    content = as_xlsx({"Texts": [[text] for text in texts]})
    assert CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(
        0, load_merged_cells=False
    ).to_python() == [[guarded(text) if text.startswith("<") else text] for text in texts]
    cells = opened(content).active["A"]
    assert [cell.value for cell in cells if cell.quotePrefix or cell.hyperlink] == ["=SUM(A1)"]


def test_a_failed_export_leaves_the_old_file_and_no_new_one(regnal, tmp_path, home):
    regnal("new", "steppe", "--year", 1200)
    (folder := tmp_path / "out").mkdir()
    (kept := folder / "kept.csv").write_text("precious")
    assert regnal.run("export", "steppe", "--year", 1300, "-o", kept).status == 1
    assert regnal.run("export", "nowhere", "--format", "log", "-o", kept).status == 1
    assert regnal.run("export", "nowhere", "--format", "log", "-o", folder / "new.jsonl").status == 1
    assert regnal.run("backup", "--campaign", "steppe", "--campaign", "nowhere", "-o", folder / "new").status == 1
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("kept.csv", "precious")]
    assert "Regnal's own files" in regnal.run("backup", "-o", home / "regnal.sqlite3").err
    regnal("export", "steppe", "-o", kept)
    assert kept.read_text().startswith("id,name,sex,born,died,dynasty,father,mother,spouse,player,role,tactics")


def test_a_file_name_that_promises_another_format_is_refused(regnal, tmp_path):
    regnal("new", "steppe", "--year", 1200)
    (folder := tmp_path / "out").mkdir()
    refused = regnal.run("export", "steppe", "--format", "xlsx", "-o", folder / "people.CSV")
    assert "The xlsx format is not a .CSV file. End the file's name in .xlsx." in refused.err
    assert "not a .ods file" in regnal.run("export", "steppe", "-o", folder / "people.ods").err
    assert list(folder.iterdir()) == []
    regnal("export", "steppe", "--format", "workbook", "-o", folder / "game.xlsx")
    regnal("export", "steppe", "--format", "csv", "-o", folder / "people.txt")


def test_a_person_called_unknown_is_written_with_no_apostrophe(office):
    office.load("id,name,born,title\na,Unknown,1170,None\n", mapping={"title": "new field"})
    row = office.export("csv").decode().splitlines()[1].split(",")
    cells = opened(office.export("xlsx")).active[2]
    assert (row[1], row[-1]) == (cells[1].value, cells[-1].value) == ("Unknown", "None")
