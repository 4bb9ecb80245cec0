"""A war and a tourney as players meet them, on a phone."""

import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from application.audits import audit_campaign
from integrations.posts.bulletins import bulletin_of, in_public
from tests.support.battlefield import MARTIAL
from tests.support.browser import press
from tests.support.village import CAMPAIGN, enrol

ROOT = f"/c/{CAMPAIGN}"
PHONE = 390


@pytest.fixture
def members(application):
    """Wulf's skills are past any die, so the test needs no particular roll."""
    application.found(CAMPAIGN, {"name": "The Marches", "year": 1200, "preset": "as_written", "rules": MARTIAL})
    ids = {
        name: enrol(application, name, "moderator" if name == "Mod" else "player")[0] for name in ("Mod", "Ana", "Ben")
    }
    people = [
        {
            "ref": "w",
            "name": "Wulf",
            "dynasty": "Westing",
            "player": ids["Ana"],
            "skills": {"tactics": 90, "survival": 20},
        },
        {"ref": "e", "name": "Edda", "dynasty": "Easting", "player": ids["Ben"], "skills": {"survival": 20}},
    ]
    application.act(
        CAMPAIGN,
        "import_position",
        {
            "people": [person | {"born": 1175, "sex": "F", "role": "main"} for person in people],
            "territories": [{"name": name, "overlord": ref} for name, ref in (("West", "w"), ("East <i>", "e"))],
            "balances": [{"character": ref, "balance": 5_000} for ref in "we"],
        },
    )
    return ids


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link, exact=True).first.click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def draw_the_map(page):
    picture = BytesIO()
    Image.new("RGB", (800, 600), "tan").save(picture, "PNG")
    page.goto(f"{ROOT}/atlas/drawing")
    page.set_input_files("#file", {"name": "map.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    press(page, "Upload")
    for across in (0.25, 0.75):
        box = page.locator(".lands").bounding_box()
        with page.expect_navigation():
            page.locator(".lands").click(position={"x": box["width"] * across, "y": box["height"] / 2})
    page.get_by_label("Days").fill("45")
    page.locator('[data-territory="1"] .seat').click()
    with page.expect_navigation():
        page.locator('[data-territory="2"] .seat').click()
    assert page.locator(".lands img").evaluate("img => img.naturalWidth") == 800 and fits(page)


def test_two_players_raise_march_and_fight_and_a_besieged_land_changes_hands(site, application, members):
    mod, ana, ben = (site.signed_in(CAMPAIGN, members[name], width=PHONE) for name in ("Mod", "Ana", "Ben"))
    draw_the_map(mod)
    points = [place.point for place in application.listed(CAMPAIGN, "places", {})]
    assert [n for point in points for n in point] == pytest.approx([250, 500, 750, 500], abs=6)

    ana.goto(f"{ROOT}/wars")
    follow(ana, "Declare war")
    ana.get_by_label("On", exact=True).fill("Edda")
    press(ana, "Declare war")
    for page in (ben, ana):
        page.goto(f"{ROOT}/wars")
        follow(page, "Raise")
        press(page, "Raise an army")
    ana.locator("select[name=to]").select_option(label="East <i> (45 days)")
    press(ana, "March")
    assert fits(ana) and "Marching from West to East <i>, 45 days away" in ana.inner_text("main")

    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    mod.goto(f"{ROOT}/notices")
    assert "Wulf (500 warriors, 100.00% to win) attacks Edda" in mod.inner_text("main")
    for page in (ben, ana):
        page.goto(f"{ROOT}/atlas")
        with page.expect_navigation():
            page.locator(".lands a.battle").click()
        assert fits(page)
        press(page, "Give battle")
    assert "Round 1: Wulf smashed into Edda, who lost 75 warriors against 5." in ana.inner_text("main")
    (fight,) = application.listed(CAMPAIGN, "battles", {})
    with in_public(application, CAMPAIGN) as reader:
        assert any(
            "Wulf won the Battle of East" in item.text for item in bulletin_of(reader, "actions", fight.action).items
        )

    def east(year=""):
        ben.goto(f"{ROOT}/atlas{year}")
        spot = ben.locator('[data-territory="2"]')
        return spot.locator("title").text_content(), spot.locator(".seat").get_attribute("fill")

    besieged = east()
    assert besieged[0] == "East <i>: held by Edda, under siege"
    # The only road leads through the victors, so Edda's army has scattered.
    assert [host.lord_name for host in application.listed(CAMPAIGN, "armies", {})] == ["Wulf"]
    application.act(CAMPAIGN, "advance", {"from_year": 1201})
    assert east() == ("East <i>: held by Wulf", ben.locator('[data-territory="1"] .seat').get_attribute("fill"))
    assert east("?year=1201") == besieged and fits(ben)
    for path in ("/wars", "/wars/1", "/armies/1", "/armies/2", "/territories/2", "/characters/1", "/my-house"):
        assert ben.goto(ROOT + path).ok and fits(ben), path
    assert audit_campaign(application, CAMPAIGN).ok


def test_names_on_a_crowded_map_never_overlap_and_all_show_once_it_is_zoomed_in(site, application, members):
    for n in range(16):
        application.act(CAMPAIGN, "create_territory", {"name": f"The Long Marches {n}", "holder": 1})
        application.act(CAMPAIGN, "place_territory", {"territory": n + 3, "x": 110 * (n % 4), "y": 110 * (n // 4)})
    page = site.visitor(PHONE)
    page.goto(f"{ROOT}/atlas")
    shown = page.locator(".lands .name:visible")
    expect(shown).not_to_have_count(16)
    boxes = [name.evaluate("name => name.getBoundingClientRect().toJSON()") for name in shown.all()]
    assert len(boxes) > 2
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    for _ in range(3):
        page.get_by_role("button", name="Zoom in").click()
    expect(shown).to_have_count(16)


def test_a_tourney_of_33_is_entered_run_in_one_click_and_drawn(site, application, members):
    knights = [{"ref": f"k{n}", "name": f"Knight {n}", "born": 1180} for n in range(32)]
    application.act(CAMPAIGN, "import_roster", {"people": knights})
    ana, ben = (site.signed_in(CAMPAIGN, members[name], width=PHONE) for name in ("Ana", "Ben"))
    ana.goto(f"{ROOT}/tourneys")
    ana.locator("main [name=name]").fill("The Spring Lists")
    ana.get_by_label("Prize").fill("300")
    press(ana, "Announce a tourney")
    application.act(CAMPAIGN, "enter_tourney", {"tourney": 1, "characters": list(range(3, 35))})
    ben.goto(f"{ROOT}/notices")
    follow(ben, "Enter")
    press(ben, "Enter Edda")
    ana.goto(f"{ROOT}/tourneys/1")
    press(ana, "Run it all")
    (held,) = application.listed(CAMPAIGN, "tourneys", {})
    assert ana.locator(".bracket .total").count() == 64 and fits(ana)
    champion = ana.locator(".bracket .champion text").text_content()
    ana.goto(f"{ROOT}/characters/{held.champion}")
    story = ana.inner_text("main")
    assert f"{champion} won The Spring Lists, and 300." in story and re.search("beat .* in the final", story)
