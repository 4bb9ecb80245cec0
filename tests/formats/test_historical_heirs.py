"""Real successions come out as they did, from the files that a moderator would import."""

from pathlib import Path

import pytest

from application.audits import audit_campaign
from tests.support.servers import shared
from tests.support.spreadsheets import xlsx

HISTORIES = Path(__file__).with_name("histories")
WHY = {"reason": "As it happened"}
ROUTES = pytest.mark.parametrize("route", [None, "csv", "workbook", "gedcom", "gedcom7"])


def begin(office, name, route=None):
    """With a route, the history reaches the campaign by way of another campaign's export."""
    office.year, content = int(name[-4:]), (HISTORIES / f"{name}.csv").read_bytes()
    if route:
        office.load(content, "first")
    return office.load(office.export(route, "first") if route else content)


def kill(office, ref):
    (person,) = (person for person in office.listed("characters") if person.ref == ref)
    office.application.act("steppe", "kill_character", {"character": person.id, **WHY})


def salic(office, title):
    office.application.act("steppe", "change_title", {"title": title, "passes": "law", "law": "male_only", **WHY})


def holders(office):
    return {held.name: held.holder_name for held in office.listed("titles")}


@ROUTES
def test_england_and_hanover_part_in_1837(office, route):
    begin(office, "britain-1837", route)
    salic(office, "King of Hanover")
    kill(office, "william")
    assert holders(office) == {"Queen of England": "Victoria", "King of Hanover": "Ernest Augustus"}
    told = [line.text for line in office.listed("chronicle", type="title_passed")]
    assert told[0] == "Victoria became Queen of England after William IV."
    england = office.listed("title_holders", title="Queen of England")
    assert [(each.title_name, each.holder_name) for each in england] == [
        ("King of England", "George III"),
        ("King of England", "George IV"),
        ("King of England", "William IV"),
        ("Queen of England", "Victoria"),
    ]


@ROUTES
def test_france_goes_to_philip_of_valois_in_1328(office, route):
    begin(office, "france-1328", route)
    salic(office, "King of France")
    kill(office, "c4")
    assert holders(office) == {"King of France": "Philip VI"}
    assert office.listed("titles")[0].holder == office.people()["Philip of Valois"].id


@ROUTES
def test_france_goes_to_henry_of_navarre_in_1589(office, route):
    begin(office, "france-1589", route)
    salic(office, "King of France")
    kill(office, "h3")
    assert holders(office) == {"King of France": "Henry IV"}
    (line,) = office.listed("chronicle", type="title_passed")
    assert line.text == "Henry of Navarre, the fourth of that name, became King of France after Henry."


@ROUTES
def test_scotland_goes_to_john_balliol_in_1290(office, route):
    begin(office, "scotland-1290", route)
    assert holders(office) == {"Queen of Scots": "Margaret"}
    heirs = office.listed("title_succession", title="King of Scots")
    assert [heir.name for heir in heirs[:2]] == ["John Balliol", "Robert Bruce"]
    kill(office, "maid")
    assert holders(office) == {"King of Scots": "John Balliol"}
    assert audit_campaign(office.application, "steppe").ok


def test_a_claim_goes_to_the_holders_own_brother_before_the_line_that_was_deposed(office):
    office.load(
        "id,name,sex,born,died,house,father,title\n"
        "old,Old,M,1100,1170,Vane,,King of the Isles\n"
        "first,First,M,1125,1180,Vane,old,King of the Isles\nexile,Exile,M,1150,,Vane,first,\n"
        "second,Second,M,1127,1175,Vane,old,\nusurper,Usurper,M,1151,,Vane,second,King of the Isles\n"
        "brother,Brother,M,1153,,Vane,second,\n"
    )
    assert [heir.name for heir in office.listed("title_succession", title=1)] == ["Brother", "Exile"]


def from_royal92(office, year, holder, past, *laws):
    """The tree as it stood in a year, with a title for each law from a workbook."""
    office.year = year
    office.load(shared("data/royal92.ged").read_bytes())
    sheets = {
        "Titles": [["Name", "Holder", "Law"], *([f"Crown by {law}", holder, law] for law in laws)],
        "Past holders": [["Title", "Holder"], *([f"Crown by {law}", ref] for law in laws for ref in past)],
    }
    office.load(xlsx(sheets))


def test_royal92_gives_victoria_and_ernest_augustus(office):
    from_royal92(office, 1836, "I203", ["I130", "I141"], "male preference", "male only")
    kill(office, "I203")
    assert holders(office)["Crown by male preference"] == "Victoria"
    assert holders(office)["Crown by male only"] == "Ernest Augustus I"


def test_royal92_gives_john_balliol(office):
    from_royal92(office, 1289, "I2236", ["I2231", "I1886", "I1585"], "male preference")
    kill(office, "I1844")  # his mother, who died early in 1290
    kill(office, "I2236")
    (heir,) = office.listed(
        "characters", id=office.listed("title_holders", title="Crown by male preference")[-1].holder
    )
    assert (heir.name, heir.dynasty_name, heir.ref) == ("John", "Balliol", "I1846")
