"""A war goes through a workbook unchanged, and the workbook names what it leaves out."""

import pytest

from application.audits import audit_campaign
from domain.war.armies import Army, Levy
from domain.war.battles import Battle
from domain.war.leaders import Wound
from domain.war.sieges import Siege
from formats import left_out
from formats.exporting import FORMATS
from formats.spreadsheets.writing import as_xlsx
from tests.support.battlefield import WHY
from tests.support.spreadsheets import values_in
from tests.war.test_in_files import SHEETS, besieging, bring

ARMY = ["name", "lord", "size", "place", "home", "route", "days marched", "came from", "beaten", "companions"]
WAR = SHEETS | {
    "People": [*SHEETS["People"], *([name, 1175, "Westing"] for name in ("Ash", "Birch", "Cole", "Dunn"))],
    "Roads": [*SHEETS["Roads"], ["West", "Far", 10]],
    "Levies": [["territory", "on the way home"], ["Far", "200 in 30 days; 50 in 1 day"]],
    "Armies": [
        ARMY,
        ["The Rear", "Wulf", 100, "West", "West", "East; Far", "12.5", "Far", 1199, "Ash, Birch"],
        ["The Wolves", "Wulf", 500, "East", "West", None, None, "West", None, None],
        ["The Guard", "Edda", 600, "East", "East", None, None, None, None, None],
    ],
    "Battles": [
        ["name", "place", "war", "attacker", "began", "ambush", "ready", "held", "murdered"],
        ["Sally", "East", "The Salt War", "Edda", 1199, "nobody", "defenders", "yes", "Dunn"],
    ],
    "Battle modifiers": [
        ["battle", "side", "name", "value", "reason", "murder"],
        ["Sally", "attackers", "Sun", 2, "It is behind them", None],
        ["Sally", "defenders", "Leader murdered", -2, "Dunn was murdered on the field", "yes"],
    ],
    "Wounds": [["character", "until"], ["Cole", 1201]],
}


def exported(application, campaign="one"):
    with application.read(campaign) as reader:
        return FORMATS["workbook"].write(reader, "")


def war_in(application, campaign):
    with application.ledger.state(campaign) as state:
        return [list(state[kind]) for kind in (Army, Levy, Battle, Wound, Siege)]


def assert_it_comes_back(application):
    before, file = war_in(application, "one"), exported(application)
    for campaign in ("two", "one"):
        report = bring(application, campaign, file)
        assert (report.problems, report.warnings, report.imported) == ([], [], campaign == "two")
        assert war_in(application, campaign) == before and audit_campaign(application, campaign).ok


def test_marches_companions_wounds_journeys_and_a_held_battle_come_back_the_same(application):
    assert not bring(application, "one", as_xlsx(WAR)).problems
    (rear, *_), levies, (fight,), wounds, _ = war_in(application, "one")
    assert (rear.path, rear.progress, rear.came_from, rear.beaten, rear.companions) == ((2, 3), 1250, 3, 1199, (4, 5))
    assert [levy.journeys for levy in levies if levy.journeys] == [{30: 200, 1: 50}] and wounds == [Wound(6, 1201)]
    assert (fight.attacking, fight.year, fight.ready, fight.held, fight.terms.ambusher) == (1, 1199, 1, True, None)
    assert [[m.value for m in side] for side in (*fight.terms.ruled, *fight.terms.shaken)] == [[2], [], [], [-2]]
    assert fight.terms.murdered == (7,)
    assert_it_comes_back(application)


def test_a_siege_of_land_that_has_passed_to_a_neutral_comes_back(application):
    bring(application, "one", besieging("East", "Wulf", 2, 40, 1199))
    bring(application, "one", b"name,born,house\nNed,1170,Nedding\n")
    application.act("one", "cede", {"territory": "East", "character": "Edda", "to": "Ned"})
    assert war_in(application, "one")[-1][0].breaches == 2
    assert_it_comes_back(application)


def test_an_old_workbook_brings_back_no_battle_wound_or_journey(application):
    bring(application, "one", as_xlsx(WAR))
    old = exported(application)
    application.act("one", "end_war", {"war": "The Salt War", **WHY})
    application.act("one", "advance", {"from_year": 1200})
    now, report = war_in(application, "one"), bring(application, "one", old)
    assert not report.problems and "The Sally is over" in str(report.warnings) and war_in(application, "one") == now


def test_a_workbook_of_only_war_sheets_is_taken_in(application):
    bring(application, "one", as_xlsx({name: SHEETS[name] for name in ("People", "Territories")}))
    report = bring(application, "one", as_xlsx({name: SHEETS[name] for name in ("Roads", "Wars", "Armies")}))
    assert report.imported and report.tally == "2 routes, 1 army and 1 war" and war_in(application, "one")[0]


@pytest.mark.parametrize(
    ("sheet", "column", "cell", "cause"),
    [
        ("Armies", "route", "West", "No route joins West and West"),
        ("Armies", "route", None, "Say where the army is bound"),
        ("Armies", "companions", "Cole", "Cole is wounded until 1201"),
        ("Armies", "companions", "Edda", "Edda is at war with Wulf"),
        ("Levies", "on the way home", "200", "such as 200 in 30 days"),
        ("Battles", "place", "West", "an army of each side in West"),
        ("Battle modifiers", "battle", "Hastings", "no battle called Hastings"),
    ],
)
def test_a_row_that_cannot_be_is_refused_with_its_cause(application, sheet, column, cell, cause):
    headings, first, *rest = WAR[sheet]
    row = [cell if heading == column else old for heading, old in zip(headings, first, strict=True)]
    assert cause in str(bring(application, "one", as_xlsx(WAR | {sheet: [headings, row, *rest]})).problems)


def test_the_export_names_what_it_leaves_out(application):
    bring(application, "one", as_xlsx(WAR))
    assert values_in(exported(application))["Left out"][1:] == [(left_out.ALWAYS,)]
    application.act("one", "make_peace", {"war": "The Salt War", "character": "Wulf"})
    application.act("one", "write_biography", {"character": "Wulf", "text": "A grey man."})
    named = [row[0] for row in values_in(exported(application))["Left out"][1:-1]]
    assert named == ["Characters' biographies and portraits (1)", "Offers that wait for an answer (1)"]
