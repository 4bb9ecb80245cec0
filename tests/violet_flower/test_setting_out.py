"""The last step of making a hero loses their jade, so it never happens by mistake."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.village import enrol


@pytest.fixture
def page(application, site):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    player, _ = enrol(application, "Ana", "player", "quest")
    application.act("quest", "roll_hero", {"name": "Itzel", "player": player})
    points = {"athletics": 6, "nature": 6}
    application.act("quest", "choose_hero_skills", {"hero": 1, "religion": "Dreamers", "points": points})
    page = site.signed_in("quest", player, java_script_enabled=False)
    page.goto("/c/quest/heroes/1")
    return page


def itzel(application):
    (hero,) = application.listed("quest", "heroes", {})
    return hero.stage, {item.key: item.count for item in hero.gear}


def test_what_is_typed_in_the_shop_is_bought_on_setting_out_or_else_nobody_leaves(application, page):
    page.get_by_label("Spear", exact=True).fill("999")
    press(page, "Set out")
    expect(page.get_by_role("alert")).to_contain_text("Itzel has not set out. That costs")
    expect(page.get_by_label("Spear", exact=True)).to_have_value("999")
    assert itzel(application) == ("outfitting", {})
    page.get_by_label("Spear", exact=True).fill("1")
    press(page, "Set out")
    assert itzel(application) == ("questing", {"spear": 1})


def test_a_hero_with_an_empty_pack_is_asked_first(application, page):
    page.get_by_label("Spear", exact=True).fill("0")
    press(page, "Set out")
    expect(page.get_by_role("alert")).to_contain_text("Itzel has bought nothing")
    assert itzel(application) == ("outfitting", {})
    press(page, "Set out all the same")
    assert itzel(application) == ("questing", {})


def test_a_mistake_in_the_basket_is_shown_at_its_ware(page):
    page.locator("#shop").evaluate("form => form.noValidate = true")
    page.get_by_label("Knife", exact=True).fill("1")
    page.get_by_label("Spear", exact=True).fill("-2")
    press(page, "Buy")
    expect(page.locator("#shop").get_by_role("alert")).to_contain_text("See Spear.")
    expect(page.locator("[aria-invalid]")).to_have_value("-2")
    expect(page.locator(".ware:has([aria-invalid]) .error")).to_contain_text("0")
    expect(page.get_by_label("Knife", exact=True)).to_have_value("1")


def test_on_a_phone_a_refusal_far_down_the_page_is_brought_into_view(page, site):
    phone = site.signed_in("quest", 1, width=390)
    phone.goto("/c/quest/heroes/1")
    phone.get_by_label("Spear", exact=True).fill("999")
    with phone.expect_navigation():
        phone.locator("#shop").evaluate("form => form.submit()")
    expect(phone.get_by_role("alert")).to_contain_text("That costs")
    expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_returning_a_weapon_keeps_the_basket_and_readies_another(application, page):
    application.act("quest", "buy_gear", {"hero": 1, "wares": {"spear": 1, "knife": 1}})
    page.reload()
    page.get_by_label("Spear", exact=True).fill("999")
    press(page, "Buy")
    expect(page.locator("#shop").get_by_role("alert")).to_contain_text("That costs")
    page.locator(".pack li", has_text="Spear").get_by_role("button", name="Return").click()
    expect(page.locator(".pack li")).to_contain_text(["Knife Ready"])
    expect(page.get_by_label("Spear", exact=True)).to_have_value("999")
