"""Workbooks carry places, routes, levies, wars, armies and sieges."""

import pytest

from application.audits import audit_campaign
from formats.drafts import Upload
from formats.exporting import FORMATS
from formats.importing import import_file
from formats.spreadsheets.writing import as_xlsx
from tests.support.battlefield import MARTIAL

SHEETS = {
    "People": [
        ["name", "born", "house"],
        ["Wulf", 1170, "Westing"],
        ["Edda", 1171, "Easting"],
        ["Finn", 1172, "Farling"],
    ],
    "Territories": [["Name", "Holder"], ["West", "Wulf"], ["East", "Edda"], ["Far", "Finn"]],
    "Places": [
        ["Territory", "X", "Y", "Terrain", "Walls"],
        ["West", 0, 500, None, None],
        ["East", 600, 450, "Hills", 3],
    ],
    "Roads": [["From", "To", "Travel time"], ["West", "East", 45], ["Far", "East", None]],
    "Levies": [["Territory", "Levy", "Lost"], ["West", "1,200", 50]],
    "Wars": [["War", "Attacker", "Defender"], ["The Salt War", "Wulf", "Edda"], ["The Salt War", "Finn", "Edda"]],
    "Armies": [
        ["Army", "Owner", "General", "Men", "Location", "Raised in", "Marching to"],
        ["The Wolves", "Wulf", "Finn", 700, "West", None, "Far"],
        ["The Wolves", "Wulf", "Finn", 100, "West", "Far", "Far"],
    ],
}


def bring(application, campaign, content):
    if not application.ledger.exists(campaign):
        application.found(campaign, {"name": "The Marches", "year": 1200, "rules": MARTIAL})
    return import_file(application, campaign, Upload(content))


def held(application, campaign):
    return {name: application.listed(campaign, name, {}) for name in ("places", "routes", "levies", "wars", "armies")}


def test_a_war_comes_in_from_a_workbook_and_goes_out_in_one(application):
    assert not bring(application, "one", as_xlsx(SHEETS)).problems
    found = held(application, "one")
    assert [(place.point, place.ground, place.walls) for place in found["places"]] == [
        ((0, 500), None, None),
        ((600, 450), "hills", 3),
    ]
    assert [(host.troops, host.commander_name, host.days) for host in found["armies"]] == [
        ({1: 700, 3: 100}, "Finn", 75)
    ]
    assert [levy.ready for levy in found["levies"]] == [450, 500, 400] and found["wars"][0].sides == ((1, 3), (2,))
    with application.read("one") as reader:
        exported = FORMATS["workbook"].write(reader, "")
    for campaign in ("two", "one"):
        assert not bring(application, campaign, exported).problems
        assert held(application, campaign) == found and audit_campaign(application, campaign).ok


def besieging(*row):
    armies = [["Army", "Owner", "Men", "Location"], ["The Wolves", "Wulf", 900, "East"]]
    return as_xlsx(SHEETS | {"Armies": armies, "Sieges": [["Territory", "Besieger", "Breaches", "Days", "Since"], row]})


def test_a_siege_keeps_its_breaches_through_a_workbook(application):
    assert not bring(application, "one", besieging("East", "Wulf", 2, 40, 1199)).problems
    with application.read("one") as reader:
        exported = FORMATS["workbook"].write(reader, "")
    for campaign in ("two", "one"):
        assert not bring(application, campaign, exported).problems and audit_campaign(application, campaign).ok
        (siege,) = application.listed(campaign, "sieges", {})
        assert (siege.id, siege.besieger, siege.walls, siege.breaches, siege.days, siege.began) == (
            2,
            1,
            3,
            2,
            40,
            1199,
        )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("Far", "Wulf", 0, 0, None), "Wulf is not at war with those who hold Far"),
        (("East", "Finn", 0, 0, None), "Finn has no army large enough standing in East"),
        (("East", "Wulf", 3, 0, None), "East falls at 3 breaches"),
        (("East", "Wulf", 0, 0, 1201), "after 1200"),
    ],
)
def test_a_siege_that_cannot_be_is_refused_with_its_cause(application, row, cause):
    assert cause in str(bring(application, "one", besieging(*row)).problems)


def test_a_bad_row_is_named_and_nothing_is_taken_in(application):
    bad = {"Places": [["Territory", "Terrain"], ["West", "Lava"]], "Roads": [["From", "To"], ["West", "Atlantis"]]}
    problems = str(bring(application, "one", as_xlsx(SHEETS | bad)).problems)
    assert "The kinds of ground are: plain" in problems and "no territory called Atlantis" in problems
    assert not application.listed("one", "territories", {})


def test_two_sieges_of_one_place_come_through_a_workbook(application):
    lords = (("Wulf", "West", 1), ("Finn", "Far", 0))
    sheets = {name: SHEETS[name] for name in ("People", "Territories")} | {
        "Wars": [["War", "Attacker", "Defender"], *([f"{lord}'s War", lord, "Edda"] for lord, _, _ in lords)],
        "Armies": [
            ["Army", "Owner", "Men", "Location", "Raised in"],
            *([f"{home} Host", lord, 5_000, "East", home] for lord, home, _ in lords),
        ],
        "Sieges": [["Territory", "Besieger", "Breaches"], *(["East", lord, made] for lord, _, made in lords)],
    }
    assert not bring(application, "first", as_xlsx(sheets)).problems
    with application.read("first") as reader:
        exported = FORMATS["workbook"].write(reader, "")
    assert not bring(application, "second", exported).problems
    first, second = (application.listed(campaign, "sieges", {}) for campaign in ("first", "second"))
    assert first == second and [siege.breaches for siege in first[0].with_rivals] == [1, 0]
