"""Bringing in, exporting and updating stocks, assets, choices and trades."""

import pytest
from msgspec import structs

from application.audits import audit_campaign
from tests.economy.conftest import CAMPAIGN, WHY
from tests.formats.conftest import Office
from tests.formats.test_sheet_updates import exported, send, type_in
from tests.support.economy import ECONOMY
from tests.support.spreadsheets import xlsx

WORLD = {
    "People": [["id", "Name", "Age", "House"], ["hugh", "Hugh", 40, "Varley"], ["bram", "Bram", 30, "Holt"]],
    "Territories": [["Name", "Owner"], ["Ashcombe", "hugh"], ["Holtwood", "bram"]],
    "Resources": [["House", "Resource", "Quantity"], ["Varley", "timber", "1,200"], ["Holt", "Grain", 7]],
    "Buildings": [
        ["Building", "House", "Province", "To", "Level", "Being built"],
        ["market", None, "Ashcombe"],
        ["Tower", "Varley", "Holtwood", None, 2, "1 in 3 months"],
        ["Granary", None, "Holtwood", None, None, "2 in 1 month"],
        ["Galley", "Holt", None, None, 12],
        ["Ferry", "Holt", "Holtwood", "Ashcombe"],
    ],
    "Choices": [["Choice", "House", "Territory", "Option"], ["Tolls", None, "Ashcombe", "high"]],
    "Trades": [["House", "With", "Gives", "Takes", "Months"], ["Varley", "Holt", "3 Timber; 1 Grain", "20 money", 5]],
}
LISTS = ("stocks", "assets", "standing_choices", "trades")


@pytest.fixture
def office(application):
    for campaign in (CAMPAIGN, "copy"):
        application.found(campaign, {"year": 1200})
        application.act(campaign, "change_game", {"parts": ECONOMY})
    return Office(application)


@pytest.fixture
def book(office):
    office.load(xlsx(WORLD))
    return exported(office)


def position(application, campaign=CAMPAIGN):
    rows = {name: map(structs.asdict, application.listed(campaign, name, {})) for name in LISTS}
    return {name: [row | {"id": 0} for row in found] for name, found in rows.items()}


def stocks(application):
    return {(s.dynasty_name, s.good): s.amount for s in application.listed(CAMPAIGN, "stocks", {}) if s.amount}


def assets(application):
    return [(a.asset, a.dynasty_name, a.level, a.status) for a in application.listed(CAMPAIGN, "assets", {})]


def test_sheets_as_people_keep_them_bring_in_the_economy(book, application):
    assert stocks(application) == {("Varley", "Timber"): 1_200, ("Holt", "Grain"): 7}
    assert [asset[:3] for asset in assets(application)] == [
        ("Market", "Varley", 1),
        ("Granary", "Holt", None),
        ("Tower", "Varley", 2),
        ("Galley", "Holt", 12),
        ("Ferry", "Holt", 1),
    ]
    (trade,) = application.listed(CAMPAIGN, "trades", {})
    assert (trade.gives, trade.takes, trade.months_left) == ({"Timber": 3, "Grain": 1}, {"money": 20}, 5)
    assert application.listed(CAMPAIGN, "standing_choices", {"territory": "Ashcombe"})[0].option == "High"


def test_an_export_makes_the_same_economy_in_a_new_campaign_and_changes_nothing_in_its_own(book, office, application):
    before, workbook = position(application), office.export("workbook")
    report = office.load(workbook)
    assert (report.warnings, position(application)) == ([], before)
    office.load(workbook, campaign="copy")
    assert position(application, "copy") == before


def test_an_old_export_does_not_bring_back_what_was_spent_given_up_or_ended(book, office, application):
    workbook = office.export("workbook")
    application.act(CAMPAIGN, "grant_goods", {"good": "Grain", "dynasty": "Holt", "amount": -7, **WHY})
    application.act(CAMPAIGN, "give_up_asset", {"asset": "Galley", "dynasty": "Holt"})
    application.act(CAMPAIGN, "end_trade", {"trade": 1})
    before = position(application)
    assert len(office.load(workbook).warnings) == 3
    assert position(application) == before


def test_an_update_changes_and_adds_stocks_assets_and_choices_by_ordinary_rulings(book, application):
    type_in(book["Stocks"], 2, "amount", 50)
    book["Stocks"].append(["Holt", "Timber", 4])
    type_in(book["Assets"], 2, "level", 3)
    type_in(book["Assets"], 2, "status", "halted")
    type_in(book["Assets"], 5, "level", 0)
    book["Assets"].append(["Market", "Holt", "Holtwood", None, 2])
    type_in(book["Choices"], 3, "option", "High")
    report = send(application, book)
    assert (report.problems, report.imported) == ([], True)
    assert stocks(application) == {("Varley", "Timber"): 50, ("Holt", "Timber"): 4, ("Holt", "Grain"): 7}
    assert assets(application)[:2] == [("Market", "Varley", 3, "halted"), ("Market", "Holt", 2, "working")]
    assert "Galley" not in str(assets(application))
    assert application.listed(CAMPAIGN, "standing_choices", {"territory": "Holtwood"})[0].option == "High"
    assert send(application, book).changes == []
    assert audit_campaign(application, CAMPAIGN).ok


@pytest.mark.parametrize(
    ("sheet", "row", "cause"),
    [
        ("Resources", ["Holt", "Silk", 1], "no good called Silk"),
        ("Resources", ["Holt", "Timber", -1], "0"),
        ("Buildings", ["Market", "Holt"], "Say which territory"),
        ("Buildings", ["Tower", None, "Ashcombe", None, 101], "cannot be above 100"),
        ("Buildings", ["Tower", None, "Ashcombe", None, 1, "soon"], "such as: 2 in 3 months"),
        ("Choices", ["Tolls", None, "Holtwood", "Cruel"], "Tolls is one of: Low, High."),
        ("Trades", ["Holt", "Varley", "1 Unrest"], "is a meter"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(office, application, sheet, row, cause):
    (problem,) = office.take(xlsx(WORLD | {sheet: [*WORLD[sheet], row]})).problems
    assert (problem.place.sheet, problem.place.line) == (sheet, len(WORLD[sheet]) + 1) and cause in problem.message
    assert stocks(application) == {}
