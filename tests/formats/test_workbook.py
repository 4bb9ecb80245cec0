import pytest

from application.audits import audit_campaign, log_of
from domain.core.actors import PUBLIC, Actor
from domain.core.refusals import Invalid
from domain.dynasty.people import Character
from domain.realm.abeyance import Abeyance
from domain.realm.territories import Territory
from domain.realm.treasury import Treasury
from tests.support.host import ROOT
from tests.support.spreadsheets import forty_players, ods, values_in, xlsx

FORTY = (
    "200 characters, 80 field values, 80 secret values, 67 grants, 40 balances, 40 houses, 40 marriages, "
    "40 members, 40 territories, 10 items, 4 fields, 3 captives and 1 state"
)


def position(office, campaign):
    """The links to rolls and the export marks point into the log, which stays behind."""
    sheets = values_in(office.export("workbook", campaign))
    for name, rows in sheets.items():
        history = [n for n, heading in enumerate(rows[0]) if heading in ("birth roll", "death roll", "export mark")]
        sheets[name] = [tuple(cell for n, cell in enumerate(row) if n not in history) for row in rows]
    sheets["Balances"].sort(key=str)
    sheets["Grants"].sort(key=str)
    return sheets


def purses(application, campaign):
    with application.read(campaign) as reader:
        return {purse.id: purse.balance for purse in reader.all(Treasury)}


def test_a_game_of_forty_players_comes_in_by_one_dry_run_and_plays_on(office, application):
    book = xlsx(forty_players())
    rehearsed = office.take(book, dry_run=True)
    assert (rehearsed.problems, rehearsed.warnings, rehearsed.ignored, rehearsed.tally) == ([], [], [], FORTY)
    assert office.people() == {}
    assert office.load(book).tally == FORTY
    again = office.load(book)
    assert (again.additions, again.warnings) == ([], [])

    out = position(office, "steppe")
    assert out["Houses"][3][:5] == (
        "Bormut",
        "Batu, Bormut, aged 41",
        "Saran, Bormut, aged 12",
        "male only",
        "Player 3",
    )
    assert out["Marriages"][1][2:] == (1181, "no", None, "Borgin")
    assert out["Captives"][1] == ("Chagan, Bortai, aged 18", "Batu, Borgin, aged 41", 300)
    people = office.listed("characters")
    assert (sum(p.barren for p in people), sum(not p.legitimate for p in people)) == (4, 5)

    before = purses(application, "steppe")
    application.act("steppe", "advance", {"from_year": 1200})
    after = purses(application, "steppe")
    assert sum(before.values()) == 75 + 50 * sum(range(40))
    assert sum(after.values()) - sum(before.values()) == sum(100 + 10 * n for n in range(40))
    assert audit_campaign(application, "steppe").ok


def test_a_position_goes_out_and_comes_in_again_unchanged_after_years_of_play(office, application):
    office.load(ods(forty_players()))
    # The sixth house chooses its head by appointment, so its estate and its coat wait for a new one.
    application.act(
        "steppe", "grant_item", {"character": 27, "name": "Bow", "use": "weapon", "bonus": 1, "reason": "A prize"}
    )
    application.act("steppe", "take_captive", {"captive": 27, "captor": 2, "reason": "A battle"})
    application.act("steppe", "execute_captive", {"captive": 27})
    application.act("steppe", "divorce", {"character": 12, "spouse": 13})
    application.act("steppe", "set_field", {"field": "Title", "character": 12, "value": "=Two\nlines"})
    for year in range(1200, 1205):
        application.act("steppe", "advance", {"from_year": year})
    assert office.load(office.export("workbook")).warnings == []
    office.year = 1205
    office.load(office.export("workbook"), "copy")
    assert position(office, "copy") == position(office, "steppe")
    with application.read("steppe") as old, application.read("copy") as new:
        assert new.all(Abeyance) == old.all(Abeyance) != []
        assert new.all(Territory) == old.all(Territory)
    assert audit_campaign(application, "copy").ok


def test_a_workbook_carries_how_each_character_came_in_and_who_is_spared_the_rolls_of_childhood(office, application):
    people = [
        ["Name", "Age", "Role", "Came in as", "Spared childhood", "Origin"],
        ["Batu", 30, "main", None, None, "Onon"],
    ]
    people += [["Jochi", 4, "main", "born", "no"], ["Ora", 5, "auxiliary", "created", "yes"], ["Tuya", 20, None, "wed"]]
    office.load(xlsx({"People": people}))
    office.load(office.export("workbook"), "copy")
    with application.read("copy") as reader:
        carried = [(person.origin, person.spared_childhood) for person in reader.all(Character)]
    assert carried == [("imported", True), ("born", False), ("created", True), ("wed", False)]
    assert audit_campaign(application, "copy").ok


def test_secret_values_stay_out_of_the_public_log_and_of_exports_for_those_who_may_not_see_them(office, application):
    office.load(xlsx(forty_players()))

    def ambitions(viewer, format):
        content = office.export(format, viewer=viewer)
        return (str(values_in(content)) if content.startswith(b"PK") else content.decode()).count("Ruin ")

    assert b"Ruin" not in b"".join(log_of(application, "steppe", public=True))
    for format in ("csv", "xlsx", "workbook"):
        assert [ambitions(viewer, format) for viewer in (PUBLIC, Actor("player", 3), Actor("moderator", 99))] == [
            0,
            1,
            40,
        ]
    assert "Troops" not in values_in(office.export("workbook", viewer=Actor("player", 1)))["Territories"][0]


def test_a_secret_is_never_put_into_a_public_field_or_a_public_action(office, application):
    people = [["Name", "Age", "Plan"], ["Batu", 30, "Treason"]]
    office.load(xlsx({"Fields": [["Name", "Seen by"], ["Plan", "everyone"], ["Fear", "moderators"]]}))
    (problem,) = office.take(xlsx({"People": people, "Fields": [["Name", "Seen by"], ["Plan", "moderators"]]})).problems
    assert "everyone can see it" in problem.message
    with pytest.raises(Invalid, match="Fear is secret"):
        values = [{"field": "Fear", "subject": "a", "value": "Wolves"}]
        application.act("steppe", "import_position", {"people": [{"ref": "a", "name": "A"}], "values": values})


def test_every_problem_in_every_sheet_is_found_in_one_dry_run(office):
    sheets = forty_players()
    sheets["Characters"][1][2] = "Q"
    sheets["Characters"][4][4] = 1300
    sheets["Houses"][2][1] = "Batu Borgin"
    sheets["Houses"][3][3] = "Lottery"
    sheets["Marriages"][1][2] = 1250
    sheets["Territories"][1][3] = "many"
    sheets["Grants"][1][1] = "Batu Daldei"
    sheets["Treasuries"][2][1] = -5
    sheets["Treasuries"].append(["Batu Bormut", 1])
    sheets["Items"][1][1] = "Targu Borgin"
    sheets["Prisoners"][1][1] = "Batu"
    found = [(p.place.sheet, p.place.line, p.place.column) for p in office.take(xlsx(sheets)).problems]
    assert found == [
        *[("Characters", 2, "Gender"), ("Characters", 5, "Died"), ("Grants", 2, "Liege"), ("Houses", 3, "Head")],
        *[("Houses", 4, "Succession"), ("Items", 2, "Owner"), ("Marriages", 2, "Year"), ("Prisoners", 2, "Held by")],
        *[("Territories", 2, "Troops"), ("Treasuries", 3, "Gold"), ("Treasuries", 42, "Character")],
    ]
    assert office.people() == {}


def test_the_template_can_be_filled_in_and_a_later_workbook_adds_to_a_roster(office):
    office.load((ROOT / "examples/roster.csv").read_bytes())
    sheets = values_in(office.export("template"))
    assert {len(rows) for name, rows in sheets.items() if name != "Read me"} == {1}
    sheets["Balances"].append(["Khulan", 40])
    sheets["Houses"].append(["Khasar", "Saran"])
    report = office.load(xlsx(sheets))
    assert report.tally == "1 balance"
    assert [warning.message for warning in report.warnings] == [
        "House Khasar is already here and is not changed. The file differs in: head."
    ]


def test_a_share_in_a_percent_cell_is_read_as_it_shows_or_refused_where_that_cannot_be_told(office):
    def share(typed):
        sheets = {
            "Game": [["State"], ["Khanate"]],
            "People": [["Name", "Age"], ["Batu", 30], ["Jebe", 30]],
            "Territories": [["Name", "Holder"], ["Onon", "Batu"]],
            "Grants": [["Territory", "Liege", "Vassal", "Share"], ["Onon", "Batu", "Jebe", typed]],
        }
        return office.take(xlsx(sheets))

    assert "1% or 100%" in share(1).problems[0].message
    share(0.29)
    assert values_in(office.export("workbook"))["Grants"][1][3] == "29%"


def test_the_example_workbook_is_the_game_of_forty(office):
    assert office.take((ROOT / "examples/forty-players.xlsx").read_bytes(), dry_run=True).tally == FORTY


THREE = [["Name", "Age", "House"], ["Batu", 40, "Khasar"], ["Jebe", 30, "Ulaan"], ["Bo", 30, None]]


def test_the_ignored_columns_of_another_sheet_are_named_with_it_and_its_advice_works(office):
    sheets = {"People": THREE, "Houses": [["House", "Gold", "Motto"], ["Khasar", 500, "Ride"]]}
    report = office.take(xlsx(sheets), dry_run=True)
    (warning,) = report.warnings
    assert report.ignored == []
    assert str(warning).startswith("Sheet Houses: Ignored columns: Gold, Motto. This sheet's headings are: name, head")
    assert "Fields sheet, with dynasty under On" in warning.message
    office.load(xlsx(sheets | {"Fields": [["Name", "On", "Seen by"], ["Motto", "dynasty", "everyone"]]}))
    assert [held.value for held in office.listed("field_values")] == ["Ride"]


@pytest.mark.parametrize(
    ("sheet", "rows", "column", "cause"),
    [
        ("Game", [["State"]], "Territory", "Add a Game sheet, with its name in a State column"),
        ("Game", [["State", "Year"], ["Khanate", "soon"]], "Year", "not a year"),
        ("Territories", [["Name", "Owner"], ["Onon", "Khasar"]], "Owner", "That is a house"),
        ("Territories", [["Name", "Owner", "Plan"], ["Onon", "Late", "Burn"]], "Owner", "Late is dead"),
        ("Houses", [["Name", "Law"], ["Irbis", "Primogeniture"]], "Law", "male preference (sons first), absolute or"),
        (
            "Grants",
            [["Territory", "Liege", "Vassal", "Share"], ["Onon", "Batu", "Jebe", "half"], ["Onon", "Jebe", "Bo", 5]],
            "Share",
            "not a whole number",
        ),
    ],
)
def test_one_fault_gives_one_problem_that_names_its_cause(office, sheet, rows, column, cause):
    sheets = {
        "People": [[*THREE[0], "Died"], *THREE[1:], ["Late", 50, None, 1190]],
        "Game": [["State"], ["Khanate"]],
        "Houses": [["Name"], ["Irbis"]],
        "Marriages": [["Character", "Spouse", "Children's house"], ["Batu", "Bo", "Irbis"]],
        "Territories": [["Name", "Owner"], ["Onon", "Batu"]],
        "Grants": [["Territory", "Liege", "Vassal", "Share"], ["Onon", "Batu", "Jebe", 25]],
        "Fields": [["Name", "On", "Seen by"], ["Plan", "territory", "moderators"]],
    }
    (problem,) = office.take(xlsx(sheets | {sheet: rows})).problems
    assert problem.place.column == column and cause in problem.message


def test_a_tab_for_each_house_is_told_how_to_come_in(office):
    book = xlsx({"House Khasar": THREE[:2], "House Ulaan": THREE[::2], "Lore": [["Long ago"]]})
    people, lore = office.load(book).warnings
    assert "people come only from House Khasar" in people.message and "House column" in people.message
    assert lore.message == "This sheet is not read."
    assert office.load(book, sheet="House Ulaan").tally == "1 character and 1 house"
