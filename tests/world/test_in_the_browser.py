"""Worlds, tribes, grants, own tables and the outlook, as their users meet them in Chromium."""

import pytest
from playwright.sync_api import expect

from application.audits import audit_campaign
from formats.game_files import example_tables
from projections.dynasty.emblems import emblem_of
from tests.support.browser import press
from tests.support.village import CAMPAIGN, enrol, found_village

SITE = f"/c/{CAMPAIGN}"


@pytest.fixture
def moderator(application, site):
    found_village(application, years=1)
    return site.signed_in(CAMPAIGN, enrol(application, "Mod", "moderator")[0])


def test_a_moderator_charts_a_region_and_the_map_follows_its_holder_through_the_years(application, moderator):
    page = moderator
    page.goto(f"{SITE}/map")
    page.get_by_role("link", name="Discover a region").click()
    page.locator("[name=name]").fill("<i>Reeds</i>")
    page.locator("[name='tags.0']").select_option("steppe")
    press(page, "Generate region")
    page.locator(".map a").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>Reeds</i>")
    expect(page.get_by_text("−10 First people")).to_be_visible()
    page.get_by_role("link", name="Meet a people").click()
    page.locator("[name=name]").fill("The Eel Folk")
    press(page, "Generate people")
    page.get_by_role("link", name="The Eel Folk").first.click()
    expect(page.get_by_text("+20 Steppe")).to_be_visible()

    application.act(CAMPAIGN, "claim_region", {"region": 1, "part_of": "Onon"})
    application.act(CAMPAIGN, "advance", {"from_year": 1201})
    page.goto(f"{SITE}/territories/1")
    page.get_by_role("link", name="Grant it").click()
    page.locator("[name=vassal]").fill("Hoelun")
    press(page, "Grant land")
    expect(page.get_by_text("passes up 25% (25)")).to_be_visible()

    page.goto(f"{SITE}/map")
    expect(page.locator(".map .fief")).to_have_attribute("fill", emblem_of(2).colour)
    page.get_by_label("As of").fill("1201")
    press(page, "Show")
    expect(page.locator(".map .fief")).to_have_count(0)
    expect(page.locator(".map .ground")).to_have_attribute("fill", emblem_of(1).colour)
    page.goto(f"{SITE}/map?year=1200")
    expect(page.get_by_text("No region has been charted by 1200")).to_be_visible()
    assert audit_campaign(application, CAMPAIGN).ok


def test_a_player_on_a_phone_describes_a_tribe_and_looks_ahead(application, site):
    found_village(application)
    application.act(CAMPAIGN, "generate_region", {"name": "The Plain"})
    page = site.signed_in(CAMPAIGN, enrol(application, "Anna", "player")[0], width=390)
    page.goto(f"{SITE}/tribes/new?region=1")
    page.get_by_label("Name", exact=True).fill("The Riders")
    page.get_by_label("The bow").fill("Horn and sinew.")
    page.get_by_label("Armour and iron").fill("Boiled hide.")
    press(page, "Save the profile")
    page.get_by_label("Word").fill("olom")
    page.get_by_label("Meaning").fill("A ford.")
    press(page, "Save the word")
    expect(page.locator("main .kicker")).to_have_text("A tribe of The Plain")
    page.get_by_role("link", name="Edit the profile").click()
    page.get_by_label("Region", exact=True).fill("")
    page.get_by_label("Armour and iron").fill("")
    press(page, "Save the profile")
    expect(page.locator("main .kicker")).to_have_text("A tribe")
    expect(page.locator(".columns")).to_contain_text("olom A ford.")
    expect(page.locator(".columns")).not_to_contain_text("Boiled hide.")
    page.get_by_role("link", name="History of edits").click()
    expect(page.locator("del")).to_have_text("Boiled hide.")

    page.goto(f"{SITE}/dynasties/2")
    page.get_by_role("link", name="Will the line survive").click()
    press(page, "Look ahead from 1200")
    expect(page.get_by_role("heading", name="Who rules in 1225?")).to_be_visible(timeout=120_000)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_moderator_sees_the_effect_of_own_tables_before_adopting_them(application, moderator):
    page = moderator
    page.goto(f"{SITE}/game/file")
    page.get_by_label("A game in TOML").set_input_files(
        {"name": "a.toml", "mimeType": "text/plain", "buffer": example_tables("gentler").encode()}
    )
    page.get_by_label("Merge it").check()
    press(page, "See the effect")
    expect(page.get_by_text("kills the mother, from age 15")).to_contain_text("0.75%")
    press(page, "Change the game")
    page.goto(f"{SITE}/game/life")
    page.locator("[type=number][name='tables.birth.0.rows.0.high']").fill("20")
    press(page, "See the effect")
    expect(page.get_by_role("alert")).to_contain_text("Row 2 of the young mother table (51–550) leaves a gap")
    page.locator("[type=number][name='tables.birth.0.rows.1.low']").fill("21")
    press(page, "See the effect")
    expect(page.get_by_text("kills the mother, from age 15")).to_contain_text("0.30%")
    with application.read(CAMPAIGN) as reader:
        assert reader.rules.tables.birth[0].rows[0].high == 50
    press(page, "Change the game")
    page.goto(f"{SITE}/rules")
    expect(page.get_by_role("row", name="21–550")).to_contain_text("No child")
