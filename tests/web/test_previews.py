"""What is confirmed is what the form on screen says, and only once it has been previewed."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.group_rolls import DEADLY, fever
from tests.support.village import AUNT, CAMPAIGN, enrol, found_village

SITE = f"/c/{CAMPAIGN}"


@pytest.fixture
def page(application, site):
    found_village(application)
    return site.signed_in(CAMPAIGN, enrol(application, "Mod", "moderator")[0], java_script_enabled=False)


def rollers(application):
    return [roll.character for roll in application.listed(CAMPAIGN, "rolls", {})]


def test_a_plague_narrowed_after_its_preview_is_previewed_again_and_strikes_only_that_house(application, page):
    application.act(CAMPAIGN, "change_game", {"parts": {"named_tables": [fever(DEADLY, "a plague")]}})
    page.goto(f"{SITE}/try/roll_for_group?table=a+plague")
    press(page, "See the effect")
    page.locator("[name='dynasties.0']").fill("Olkhunut")
    press(page, "Roll it now")
    expect(page.get_by_role("alert")).to_contain_text("You edited the form after its preview")
    with page.expect_navigation():
        page.locator("[name=from_age]").press("Enter")
    assert rollers(application) == []
    press(page, "Roll it now")
    assert rollers(application) == [AUNT]


@pytest.mark.parametrize("example", ["Try the gentler example", "Try Regnal's default tables"])
def test_tables_from_a_file_are_confirmed_at_once_unless_they_were_edited(application, page, example):
    def old_age_die():
        with application.read(CAMPAIGN) as reader:
            return reader.rules.tables.old_age.sides

    def try_the_example():
        page.goto(f"{SITE}/game")
        with page.expect_navigation():
            page.get_by_role("link", name=example).click()
        press(page, "See the effect")

    old_age = {"sides": 555, "bands": [{"from_age": 60, "chance": 9}]}
    application.act(CAMPAIGN, "change_game", {"parts": {"tables": {"old_age": old_age}}})
    try_the_example()
    page.get_by_label("Or its text").fill("[tables.old_age]\nsides = 777")
    press(page, "Change the game")
    assert old_age_die() == 555
    press(page, "Change the game")
    assert old_age_die() == 777

    try_the_example()
    press(page, "Change the game")
    assert old_age_die() != 777
