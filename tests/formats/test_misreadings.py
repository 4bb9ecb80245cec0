"""Files that could be misread without anyone noticing. Each gives the right result, or stops with its cause."""

import io

import pytest

from domain.core.refusals import Refused
from domain.custom_fields.values import FieldValue
from tests.support.spreadsheets import altered, ods, opened, xlsx


def houses(office):
    return {name: person.dynasty_name for name, person in office.people().items()}


def test_a_cell_merged_down_a_column_of_an_ods_file_counts_for_each_of_its_rows(office):
    rows = [["Skip"], [None, "House", "Name"], [None, "Khasar", "A"], [None, "+", "B"], [None, "+", "C"]]
    text = b'<table:table-cell office:value-type="string"><text:p>%b</text:p></table:table-cell>'

    def merged(xml):
        xml = xml.replace(text % b"+", b"<table:covered-table-cell/>")
        xml = xml.replace(text % b"Khasar", (text % b"Khasar").replace(b" ", b' table:number-rows-spanned="3" '))
        empty = b'<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
        return [xml.replace(b"<table:table-row>%b</table:table-row>" % (text % b"Skip"), empty)]

    office.load(altered(ods({"Cover": [["Hello"]], "People": [*rows, [None, None, "D"]]}), "content.xml", merged))
    assert houses(office) == {"A": "Khasar", "B": "Khasar", "C": "Khasar", "D": None}


def test_a_hidden_sheet_is_named(office):
    book = opened(xlsx({"People": [["Name", "Age"], ["Batu", 40]], "Balances": [["Name", "Gold"], ["Batu", 5]]}))
    book["Balances"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    report = office.load(file.getvalue())
    assert report.tally == "1 character"
    assert [str(each)[:36] for each in report.warnings] == ["Sheet Balances: This sheet is hidden"]


def test_a_formula_that_was_never_worked_out_is_not_taken_for_an_empty_cell(office):
    (problem,) = office.take(xlsx({"People": [["Name", "Died"], ["Batu", "=1100+90"]]})).problems
    assert (problem.place.line, problem.place.column) == (2, "Died")


@pytest.fixture
def troops(office, application):
    for campaign in ("steppe", "copy"):
        application.found(campaign, {"year": 1200})
        application.act(campaign, "define_field", {"name": "Troops", "holds": "number"})

    def held(campaign="steppe"):
        with application.ledger.state(campaign) as state:
            return [value.value for value in state[FieldValue]]

    return held


def column(*cells):
    return "Name;Troops\n" + "".join(f"P{n};{cell}\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "doubtful"),
    [(["1.200", "12.500", "900"], [2, 3]), (["2,5", "1,200"], [3]), (["2,5", "2.5", "1.200"], [4])],
)
def test_a_mark_that_could_part_thousands_or_a_fraction_is_a_problem(office, troops, cells, doubtful):
    problems = office.take(column(*cells)).problems
    assert [each.place.line for each in problems if "or a thousands" in each.message] == doubtful
    assert troops() == []


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.200", "12.500", "1.000.000"], ["1200", "12500", "1000000"]),
        (["1.200", "2,5"], ["1200", "2.5"]),
        (["1.200", "2.5", "1,200"], ["1.2", "2.5", "1200"]),
    ],
)
def test_the_rest_of_its_column_can_settle_such_a_mark(office, troops, cells, values):
    office.load(column(*cells))
    assert troops() == values


@pytest.mark.parametrize("format", ["csv", "xlsx", "workbook"])
def test_a_number_that_a_spreadsheet_stores_or_regnal_exports_is_never_in_doubt(office, troops, format):
    office.load(xlsx({"People": [["Name", "Troops"], ["Batu", 1.125]]}))
    office.load(office.export(format), "copy")
    assert troops() == troops("copy") == ["1.125"]


def test_pasted_formatting_is_no_part_of_a_cell(office):
    office.load(
        "<b>Name</b>,Age,House,Father\n<b>Aldric</b>&nbsp;,<i>40</i>,**Vane**,\n"
        "<a href='/wiki/Zoe'>Zo&euml;</a>,10,Vane,<span class=x>Aldric</span>\n<s>Ora</s>,,,\n<unknown> R&D,5,,\n"
    )
    assert [(name, p.alive, p.dynasty_name, p.father) for name, p in office.people().items()] == [
        ("Aldric", True, "Vane", None),
        ("Zoë", True, "Vane", 1),
        ("Ora", False, None, None),
        ("<unknown> R&D", True, None, None),
    ]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_name_that_really_has_tags_comes_back_from_an_export_with_them(office, format):
    office.load("Name,Age\n'<b>Aldric</b>,40\n")
    office.load(office.export(format), "copy")
    assert list(office.people()) == list(office.people("copy")) == ["<b>Aldric</b>"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Sex\nHOUSE KHASAR\nBatu,M\n--- Dead ---\nTargu,M\nUlaan clan\nOra,F\nOthers:\nIrbis,M\n",
        "# House Khasar\n\nName|Sex\n-|-\nBatu|M\n### Dead\nName|Sex\n-|-\nTargu|M\n\n**Ulaan clan**\n"
        "They came from the east.\nSex|Name\n-|-\nF|Ora\n\n## Others\n\nName|Sex\n-|-\nIrbis|M\n",
    ],
)
def test_a_divider_says_whose_house_follows_or_that_the_dead_do(office, sheet):
    office.load(sheet)
    assert houses(office) == {"Batu": "Khasar", "Targu": "Khasar", "Ora": "Ulaan", "Irbis": None}
    assert [name for name, person in office.people().items() if not person.alive] == ["Targu"]


@pytest.mark.parametrize(
    ("sheet", "line"),
    [("Name,House\nBatu,Khasar\nHouse,Name\nUlaan,Ora\n", 3), ("Name,Age\nBatu,40\nName,Age,Sex\nOra,30,F\n", 1)],
)
def test_a_second_table_with_other_headings_is_a_problem(office, sheet, line):
    (problem,) = office.take(sheet).problems
    assert (problem.place.line, "headings differ" in problem.message) == (line, True)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ('{\n  "info": {"version": "1.9"},\n  "pack": {}\n}', "a JSON file"),
        ('\ufeff[{"name": "Batu", "age": 40}]', "a JSON file"),
        ("<!DOCTYPE html><table><tr><td>Name", "a web page"),
        (b"\x89PNG\r\n", "a picture"),
    ],
)
def test_a_file_of_another_format_is_named_for_what_it_is(office, content, kind):
    with pytest.raises(Refused, match=f"This is {kind}"):
        office.take(content)


@pytest.mark.parametrize(
    ("sheet", "kind"),
    [
        ("Id,Name,Province,Population\n1,Oakford,Vale,1200\n", "towns"),
        ("Name,X,Y\nOakford,10.5,20\n", "towns"),
        ("Character,Balance\nBatu,50\n", "balances"),
    ],
)
def test_a_table_of_something_else_is_not_read_as_people(office, sheet, kind):
    (problem,) = office.take(sheet).problems
    assert f"looks like a table of {kind}" in problem.message and office.people() == {}


def test_people_may_have_such_columns_too(office):
    office.load("Name,Age,Town,X,Y\nBatu,40,Oakford,1,2\n")
    office.load("Name,Town\nOra,Oakford\n", mapping={"Town": "ignore"})
    assert list(office.people()) == ["Batu", "Ora"]


def test_formatting_goes_from_a_list_of_people_too_and_stays_in_a_field_of_text(office, application):
    sheet = "Name,Age,Spouse,Notes\nAldric,40,<b>Ora</b>&nbsp;,<b>Tall</b>\nOra,38,,\n"
    office.load(sheet, mapping={"Notes": "new field"})
    assert [marriage.partners for marriage in office.listed("marriages")] == [(1, 2)]
    with application.ledger.state("steppe") as state:
        assert [value.value for value in state[FieldValue]] == ["<b>Tall</b>"]


@pytest.mark.parametrize("sheet", ["|Name|Age|Sex|\n|-|-|\n|Batu|40|M|\n", "> |Name|★|\n> |:--|--|\n> |Batu|4|\n"])
def test_the_ruled_line_of_a_table_that_is_not_quite_markdown_is_no_one(office, sheet):
    office.load(sheet)
    assert list(office.people()) == ["Batu"]
