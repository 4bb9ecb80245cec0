"""A workbook that is imported again after more play."""

import pytest

from tests.support.spreadsheets import xlsx

WHY = {"reason": "So it was played"}
NAMES = {"Al": "Vane", "Bo": "Holt", "Cy": "Marsh", "Di": "Holt", "Ed": "Marsh", "Flo": "Vane"}
GAME = {
    "Game": [["State"], ["The Isles"]],
    "People": [["Name", "Born", "House", "Oath"], *([name, 1160, house, "Sworn"] for name, house in NAMES.items())],
    "Territories": [["Name", "Holder"], ["Fen", "Al"], ["Moor", "Al"], ["Crag", "Cy"]],
    "Grants": [["Territory", "Liege", "Vassal", "Share"], ["Moor", "Al", "Bo", 20]],
    "Titles": [["Name", "Holder"], ["King of the Isles", "Al"]],
    "Fealty": [["House", "Liege"], ["Holt", "King of the Isles"], ["Marsh", "House Holt"]],
    "Captives": [["Captive", "Captor", "Ransom"], ["Di", "Al", 10], ["Ed", "Al"]],
    "Balances": [["Character", "Balance"], ["Bo", 500]],
    "Routes": [["From", "To"], ["Fen", "Crag"]],
    "Wars": [["Name", "Attacker", "Defender"], ["The Salt War", "Al", "Cy"]],
    "Armies": [["Name", "Lord", "Size", "Place"], ["Van", "Al", 500, "Fen"], ["Rear", "Al", 500, "Fen"]],
    "Fields": [["Name", "Seen by"], ["Oath", "everyone"]],
}


@pytest.fixture(params=["typed", "exported"])
def workbook(request, office, application):
    application.found("steppe", {"year": 1200})
    application.act("steppe", "set_rules", {"rules": {"geography": True, "war": True}})
    office.load(content := xlsx(GAME))
    return content if request.param == "typed" else office.export("workbook")


def again(office, workbook):
    before = office.application.ledger.store.tip("steppe").position
    report = office.load(workbook)
    assert (report.additions, office.application.ledger.store.tip("steppe").position) == ([], before)
    return [warning.message for warning in report.warnings]


def test_what_play_has_ended_is_skipped_and_named(office, application, workbook):
    application.act("steppe", "pay_ransom", {"captive": "Di", "payer": "Bo", "amount": 10})
    application.act("steppe", "kill_character", {"character": "Ed", **WHY})
    application.act("steppe", "revoke_grant", {"territory": "Moor", "vassal": "Bo"})
    application.act("steppe", "renounce_fealty", {"dynasty": "Holt"})
    application.act("steppe", "renounce_fealty", {"dynasty": "Marsh"})
    application.act("steppe", "join_armies", {"army": "Rear", "into": "Van"})
    application.act("steppe", "close_route", {"territory": "Fen", "to": "Crag"})
    application.act("steppe", "end_war", {"war": "The Salt War", **WHY})
    application.act("steppe", "set_field", {"field": "Oath", "character": "Flo"})
    assert sorted(said.partition(" has ended")[0] for said in again(office, workbook) if " has ended" in said) == [
        "The Oath of Flo",
        "The army Rear",
        "The captivity of Di",
        "The captivity of Ed",
        "The grant of Moor to Bo",
        "The oath of Holt to King of the Isles",
        "The oath of Marsh to House Holt",
        "The route from Fen to Crag",
        "The war between Al and Cy (The Salt War)",
    ]
    assert [army.size for army in office.listed("armies")] == [1000]


def test_what_has_been_renamed_does_not_double(office, application, workbook):
    application.act("steppe", "rename_territory", {"territory": "Fen", "name": "Wash"})
    application.act("steppe", "rename_dynasty", {"dynasty": "Holt", "name": "Wood"})
    application.act("steppe", "change_title", {"title": "King of the Isles", "name": "High King", **WHY})
    application.act("steppe", "rename_field", {"field": "Oath", "name": "Word"})
    application.act("steppe", "rename", {"character": "Al", "name": "Alan"})
    assert sum("has been renamed in play" in said for said in again(office, workbook)) == 4


def test_the_death_of_a_lord_and_a_removed_field_stop_nothing(office, application, workbook):
    application.act("steppe", "kill_character", {"character": "Al", **WHY})
    application.act("steppe", "remove_field", {"field": "Oath"})
    assert any("Oath is no longer in the campaign" in said for said in again(office, workbook))


def test_an_import_that_was_taken_back_can_be_made_again(office, application):
    office.load("name,born\nZed,1190\n")
    application.act("steppe", "advance", {"from_year": 1200})
    workbook = xlsx({name: GAME[name] for name in ("People", "Territories", "Captives")})
    first = office.load(workbook).additions
    application.act("steppe", "take_back_year", {"year": 1201, "undo_later_actions": True, **WHY})
    assert len(office.load(workbook).additions) == len(first) > 10
