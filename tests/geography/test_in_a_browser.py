"""The atlas under fingers, on a phone."""

import time
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from application.geography.map_picture import set_map_picture
from tests.support.village import enrol

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def touch(page, *moments):
    """Each moment has a point for every finger. They are 8 ms apart on any machine, which makes a quick flick."""
    session, start = page.context.new_cdp_session(page), time.time() - 0.1
    kinds = ("touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd")
    for step, (kind, fingers) in enumerate(zip(kinds, (*moments, []), strict=True)):
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
        event = {"type": kind, "touchPoints": points, "timestamp": start + 0.008 * step}
        session.send("Input.dispatchTouchEvent", event)


def test_a_visitor_pinches_pans_taps_and_plays_the_years(site, shires):
    shires.advance()
    shires.give("Edda", "Middle")
    shires.advance()
    page = site.visitor(**PHONE)
    page.goto(f"{shires.root}/atlas?by=holder")
    frame, lands = page.locator(".lands-frame").bounding_box(), page.locator(".lands")
    y = frame["y"] + frame["height"] / 2
    touch(page, *([(195 - apart, y), (195 + apart, y)] for apart in (40, 60, 80)))
    expect(lands).to_have_css("width", "780px")
    left = lands.bounding_box()["x"]
    touch(page, *([(x, y)] for x in (150, 190, 230)))
    page.wait_for_function(f"() => document.querySelector('.lands').getBoundingClientRect().x === {left + 80}")
    card = page.locator(".map-details")
    expect(card).to_be_hidden()
    page.locator('[data-territory="2"] .seat').tap()
    expect(card).to_contain_text("Held byEddaRealmEastingGroundforestRoutesWest 30d, East 30d")

    def colours():
        return [page.locator(f'[data-land="{id}"]').get_attribute("color") for id in (1, 2, 3)]

    west, middle, east = colours()
    assert west != middle == east
    page.get_by_label("Slide to a year").fill("1200")
    expect(card).to_contain_text("Held byWulf")
    assert colours() == [west, west, east] and "year=1200" in page.url
    page.get_by_role("button", name="Play").tap()
    expect(page.locator("#map-year")).to_have_text("1202")
    assert colours() == [west, east, east]
    page.get_by_role("link", name="Realms").tap()
    expect(page.locator(".legend")).to_contain_text("Easting 2")
    expect(lands).to_have_css("width", "780px")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_drawing_keeps_its_place_and_days_moves_nothing_unasked_and_reads_over_a_light_picture(site, realm):
    for name in ("West", "East"):
        realm.act("create_territory", name=name)
    Image.new("RGB", (800, 600), "white").save(picture := BytesIO(), "PNG")
    set_map_picture(realm.application, realm.campaign, picture.getvalue())
    moderator, _ = enrol(realm.application, "Mod", "moderator", realm.campaign)
    page = site.signed_in(realm.campaign, moderator, width=390, color_scheme="dark")
    page.set_viewport_size({"width": 390, "height": 600})
    page.goto(f"{realm.root}/atlas/drawing")
    page.get_by_label("Days").fill("45")
    page.get_by_label("Tap where this lies").check()
    page.locator(".lands-frame").scroll_into_view_if_needed()
    box = page.locator(".lands").bounding_box()

    def tap(across):
        page.mouse.click(box["x"] + across * box["width"], box["y"] + box["height"] / 2)

    def places():
        return [round(entry.x, -1) for entry in realm.lands().values()]

    for across in (0.2, 0.8):
        with page.expect_navigation():
            tap(across)
        assert abs(page.locator(".lands").bounding_box()["y"] - box["y"]) <= 1
    before = realm.tip
    tap(0.5)
    assert page.get_by_label("Days").input_value() == "45"
    page.get_by_label("Territory", exact=True).select_option(label="West (placed)")
    assert (realm.tip, places()) == (before, [200, 800])
    with page.expect_navigation():
        tap(0.4)
    assert places() == [400, 800]
    with page.expect_navigation():
        page.get_by_role("button", name="Undo the move").click()
    assert places() == [200, 800]

    page.get_by_label("Tap two places to join them").check()
    page.locator('[data-territory="1"] .seat').click()
    with page.expect_navigation():
        page.locator('[data-territory="2"] .seat').click()
    assert realm.routes() == {"East-West": 45} and page.get_by_label("Days").input_value() == "45"
    expect(page.locator(".days text")).to_be_visible()
    expect(page.locator(".days text")).to_have_text("45d")
    expect(page.locator(".route").first).to_have_css("stroke", "rgb(39, 31, 23)")
