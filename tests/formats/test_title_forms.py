"""One title is worded for each of its holders, in play and in files."""

import pytest

from domain.dynasty.people import Character
from domain.dynasty.regnal_numbers import regnal_names
from domain.titles.forms import usual_form
from formats.drafts import Upload
from formats.updating import update_from_file
from tests.formats.test_gedcom import person, tree
from tests.support.spreadsheets import xlsx

WHY = {"reason": "So it was played"}
FAMILY = "name,sex,born,house,father\nDrogo,M,1165,Grass,\nDany,F,1183,Grass,Drogo\n"


def titles(office, campaign="steppe"):
    return [(held.name, held.holder_name) for held in office.listed("titles", campaign)]


@pytest.mark.parametrize(
    ("male", "female"),
    [
        ("King of Kings", "Queen of Kings"),
        ("Holy Roman Emperor", "Holy Roman Empress"),
        ("KING-EMPEROR", "QUEEN-EMPRESS"),
        ("Count of the King's Marsh", "Countess of the King's Marsh"),
        ("Hand of the King", "Hand of the King"),
        ("Queen's Champion", "Queen's Champion"),
    ],
)
def test_the_usual_forms(male, female):
    assert (usual_form(male, "F"), usual_form(female, "M")) == (female, male)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Henry III|Henry of Navarre|Henry, Duke of Anjou", "Henry III|Henry IV|Henry V"),
        ("William the Conqueror|William Rufus|Stephen of Blois", "William I|William II|Stephen of Blois"),
        ("Edward the Third|Edward of York|Edward 6th|Edward (the Lame)", "Edward III|Edward IV|Edward VI|Edward VII"),
        (
            "Frederick|Frederick William|Frederick the Great|Frederick William",
            "Frederick I|Frederick William I|Frederick II|Frederick William II",
        ),
        ("Li Yuan|Li Shimin", "Li Yuan|Li Shimin"),
    ],
)
def test_a_byname_is_not_counted_as_part_of_a_name(names, expected):
    reigns = [(Character(id, name, None, None), None) for id, name in enumerate(names.split("|"))]
    assert "|".join(regnal_names(reigns).values()) == expected


def test_a_number_set_by_hand_takes_the_place_of_a_byname():
    assert regnal_names([(Character(1, "Henry of Navarre", "M", None), 4)]) == {1: "Henry IV"}


def test_pages_and_exports_word_a_title_for_its_holder(office, application, client):
    office.load(FAMILY)
    application.act("steppe", "create_title", {"name": "King of the Grass", "rank": "king", "holder": "Drogo"})
    application.act("steppe", "advance", {"from_year": 1200})
    application.act("steppe", "kill_character", {"character": "Drogo", **WHY})
    assert "King of the Grass was created" in office.listed("chronicle", type="title_defined")[0].text
    for path in ("titles", "titles/1", "realm", "characters/2", "dynasties/1"):
        assert "Queen of the Grass" in client.get(f"/c/steppe/{path}").text, path
    assert [line.text for line in office.listed("chronicle", type="title_passed")] == [
        "Drogo was made King of the Grass.",
        "Dany became Queen of the Grass after Drogo.",
    ]
    for format in ("csv", "gedcom", "gedcom7"):
        assert b"King of the Grass" in office.export(format) and b"Queen of the Grass" in office.export(format)
    report = update_from_file(application, "steppe", Upload(office.export("csv").replace(b"Queen of", b"King of")))
    assert (report.problems, report.changes) == ([], [])


@pytest.mark.parametrize("format", ["csv", "workbook", "gedcom", "gedcom7"])
@pytest.mark.parametrize(("name", "form"), [("Khal", "Khaleesi"), ("King of Poland", "King of Poland")])
def test_a_form_that_a_moderator_gives_goes_out_and_comes_back(office, application, format, name, form):
    office.load(FAMILY)
    application.act("steppe", "create_title", {"name": name, "rank": "king", "holder": "Drogo"})
    application.act("steppe", "change_title", {"title": name, "female_form": form, **WHY})
    application.act("steppe", "kill_character", {"character": "Drogo", **WHY})
    office.load(office.export(format), "copy")
    assert titles(office) == titles(office, "copy") == [(form, "Dany")]
    assert [each.title_name for each in office.listed("title_holders", "copy")] == [name, form]
    assert not office.load(office.export(format)).additions


def test_a_consort_does_not_take_or_split_the_title(office):
    report = office.load(
        "name,sex,born,died,father,spouse,title\nHenry,M,1120,1170,,,King of England\n"
        "Philip,M,1150,,,Mary,King of England\nMary,F,1150,,Henry,,Queen of England\n"
    )
    assert titles(office) == [("Queen of England", "Mary")]
    assert "Philip is taken to be King of England by marriage to Mary" in str(report.warnings)


def test_the_dead_of_the_peoples_sheet_are_past_holders_of_a_title_in_the_titles_sheet(office):
    people = [["Name", "Sex", "Born", "Died", "Title"], ["Ann", "F", 1120, 1170, "Queen of Mann"], ["Bo", "M", 1150]]
    office.load(xlsx({"People": people, "Titles": [["Name", "Holder"], ["King of Mann", "Bo"]]}))
    assert [each.holder_name for each in office.listed("title_holders")] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "cell",
    [
        "King of the Isles\nLord of Mann",
        "- King of the Isles;\r\n\r\n- Lord of Mann",
        "King of\nthe Isles\nLord of Mann",
        "<b>King of the Isles</b>&nbsp;<br>Lord of Mann",
        "**King of the Isles**\nLord of Mann",
    ],
)
def test_two_titles_on_two_lines_of_a_cell_are_two(office, cell):
    office.load(f'name,sex,born,title\nBo,M,1150,"{cell}"\n')
    assert titles(office) == [("King of the Isles", "Bo"), ("Lord of Mann", "Bo")]


def test_every_list_may_have_a_line_for_each_item(office):
    people = [["Name", "Sex", "Born", "Parents", "Skills"], ["Al", "M", 1150], ["Bea", "F", 1150]]
    sheets = {
        "People": [*people, ["Cy", "M", 1180, "Al\nBea", "3 melee\n2 spy"]],
        "Houses": [["Name", "Sons names"], ["Vane", "Hugh\nOtto"]],
        "Territories": [["Name", "Holder"], ["Fen", "Al"], ["Moor", "Al"]],
        "Titles": [["Name", "Holder", "Lands"], ["Reeve", "Al", "Fen\nMoor"]],
    }
    office.load(xlsx(sheets))
    child = office.people()["Cy"]
    assert (child.father, child.mother, sum(child.skills.values())) == (1, 2, 5)
    assert office.listed("dynasties")[0].sons_names == ("Hugh", "Otto")
    assert office.listed("titles")[0].territories == (1, 2)
    office.load(tree(person("Bo", born="1150", more="|1 TITL King of the Isles|2 CONT Lord of Mann")), "tree")
    assert len(titles(office, "tree")) == 2
