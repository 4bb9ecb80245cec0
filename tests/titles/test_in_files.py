"""Rosters, workbooks and family trees carry titles."""

import pytest

from application.audits import audit_campaign
from formats.drafts import Upload
from formats.exporting import FORMATS
from formats.importing import import_file
from formats.spreadsheets.writing import as_xlsx

ROSTER = """name,sex,born,died,house,father,Title,vow
Aldric,M,1120,1180,Vane,,King of the Isles,
Aldric,M,1150,,Vane,"Aldric (Vane, 1120)",King of the Isles; Lord of the Tides,
Osric,M,1148,,Vane,"Aldric (Vane, 1120)",Prince,the Grey Brothers
Hugh,M,1155,,Vane,"Aldric (Vane, 1120)",Prince,
Bram,M,1155,,Holt,,Hand of the King,
Maud,F,1190,,Vane,Hugh,,
Piers,M,1191,,Holt,Bram,,
"""
SHEETS = {
    "Houses": [["House", "Player", "Branch of"], ["Marsh", "Cy", "Holt"]],
    "People": [["name", "sex", "born", "house"], ["Cole", "M", 1160, "Marsh"], ["Wat", "M", 1180, "Marsh"]],
    "Territories": [["Name", "Holder"], ["Fen", "Cole"]],
    "Titles": [
        ["Title", "Held by", "Under", "Number", "Lands"],
        ["Reeve of the Fen", "Cole", "Count of the Coast", "IV", "Fen"],
        ["Count of the Coast", None, "King of the Isles", None, None],
    ],
    "Fealty": [["House", "Sworn to", "Share"], ["Holt", "King of the Isles", "25%"], ["House Marsh", "House Holt", 10]],
    "Betrothals": [["Bride", "Groom", "Dowry", "Paid by"], ["Maud", "Piers", 300, "Hugh"]],
    "Hostages": [["Hostage", "Guardian", "Kind", "Until"], ["Wat", "Bram", "hostage", 1205]],
}


def bring(application, campaign, content):
    if not application.ledger.exists(campaign):
        application.found(campaign, {"name": "The Isles", "year": 1200})
    report = import_file(application, campaign, Upload(content))
    assert not report.problems
    return report


def rows(application, campaign, name, *fields):
    return [tuple(getattr(row, field) for field in fields) for row in application.listed(campaign, name, {})]


def exported(application, format):
    with application.read("one") as reader:
        return FORMATS[format].write(reader, "")


def test_a_rosters_title_column_gives_holders_and_past_holders(application):
    report = bring(application, "one", ROSTER.encode())
    assert rows(application, "one", "titles", "name", "rank", "holder_name", "passes") == [
        ("King of the Isles", "king", "Aldric II", "seat"),
        ("Lord of the Tides", "lord", "Aldric", "seat"),
        ("Hand of the King", "office", "Bram", "appointment"),
    ]
    assert rows(application, "one", "title_holders", "holder_name", "ended", "ended_by")[0] == (
        "Aldric I",
        1180,
        "death",
    )
    assert "2 people are styled Prince" in str(report.warnings)
    assert not bring(application, "one", ROSTER.encode()).additions


def test_a_campaigns_own_field_called_title_still_gets_that_column(application):
    application.found("one", {"name": "The Isles", "year": 1200})
    application.act("one", "define_field", {"name": "Title"})
    report = bring(application, "one", ROSTER.encode())
    assert {addition.kind for addition in report.additions} == {"character", "house", "field value"}


def test_a_workbook_carries_titles_oaths_and_ties_there_and_back(application):
    bring(application, "one", ROSTER.encode())
    bring(application, "one", as_xlsx(SHEETS))
    assert rows(application, "one", "characters", "name", "player_name")[-2:] == [("Cole", "Cy"), ("Wat", "Cy")]
    assert rows(application, "one", "fealty", "dynasty_name", "liege_name", "share") == [
        ("Holt", "King of the Isles", 25),
        ("Marsh", "House Holt", 10),
    ]
    assert ("Cole IV", "Count of the Coast", (1,)) in rows(
        application, "one", "titles", "holder_name", "under_name", "territories"
    )
    workbook = exported(application, "workbook")
    bring(application, "two", workbook)
    for name, *fields in (
        ("titles", "name", "rank", "holder_name", "passes", "under_name", "territories"),
        ("title_holders", "title_name", "holder_name", "began", "ended", "ended_by"),
        ("fealty", "dynasty_name", "liege_name", "share", "command"),
        ("betrothals", "suitor_name", "to_name", "dowry", "payer"),
        ("wardships", "ward_name", "guardian_name", "kind", "until"),
        ("characters", "name", "vow"),
        ("dynasties", "name", "cadet_of"),
    ):
        assert (
            sorted(rows(application, "two", name, *fields), key=str)
            == sorted(rows(application, "one", name, *fields), key=str)
            != []
        )
    assert not bring(application, "one", workbook).additions
    assert audit_campaign(application, "two").ok


@pytest.mark.parametrize("format", ["gedcom", "gedcom7", "csv"])
def test_a_tree_or_an_almanac_carries_who_held_what(application, format):
    bring(application, "one", ROSTER.encode())
    application.act("one", "confer_title", {"title": "Hand of the King", "holder": "Hugh", "reason": "A new favourite"})
    content = exported(application, format)
    bring(application, "two", content)
    listed = [sorted(rows(application, each, "titles", "name", "holder_name")) for each in ("one", "two")]
    assert listed[0] == listed[1]
    if format != "csv":
        assert ("Bram", 1200) in rows(application, "two", "title_holders", "holder_name", "ended")
