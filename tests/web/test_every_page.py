"""Every kind of page of the two demo campaigns, as a stranger, a player and a moderator see it on a phone.

A browser is slow, so it opens only enough pages to see every kind of element, and axe-core reads the most varied of
those. ALL_PAGES=1 has it read every kind of page for each viewer, and every further page or form with its own markup.
"""

import os
from io import BytesIO

from PIL import Image

from cli.demo.playing import demo_player, stage_demo, stage_expedition
from cli.demo.staging import CAMPAIGN, EXPEDITION
from domain.dynasty.people import Character
from tests.support.accessibility import PHONE, faults_of, names_in, too_wide_with_long_names
from tests.support.browser import cookie_for, press
from tests.support.crawling import crawl, most_varied, shape_of
from tests.support.village import enrol, found_village

ALL_PAGES = bool(os.environ.get("ALL_PAGES"))
READ_BY_AXE = 6
HOSTILE = "<img src=x>\"'&{{7*7}}"


def viewers_of_the_demo(application):
    """Each is a campaign and a member, who is None for a stranger."""
    moderator, guide = stage_demo(application), stage_expedition(application)
    hero = next(member.id for member in application.accounts.members(EXPEDITION) if member.role == "player")
    members = {CAMPAIGN: (moderator, demo_player(application), None), EXPEDITION: (guide, hero, None)}
    return [(campaign, member) for campaign in members for member in members[campaign]]


def first_of_each_kind(pages):
    """A page outside the campaigns, such as the manual, is one kind whoever reads it."""
    first = {}
    for viewer, address in pages:
        first.setdefault((address.startswith("/c/") and viewer, shape_of(address)), (viewer, address))
    return set(first.values())


def test_every_page_is_accessible_fits_a_phone_and_has_a_strict_policy(site, application, client):
    viewers = viewers_of_the_demo(application)
    with application.read(CAMPAIGN) as reader:
        for person in [person for person in reader.all(Character) if person.alive][:40:3]:
            application.act(CAMPAIGN, "rename", {"character": person.id, "name": HOSTILE})
    pages = {}
    for campaign, member in viewers:
        headers = cookie_for(application, campaign, member) if member else {}
        found = crawl(client, campaign, headers, thorough=ALL_PAGES)
        pages |= {((campaign, member), address): reply for address, reply in found.items()}
    assert len(pages) > 300 and any("&lt;img src=x&gt;" in reply.text for reply in pages.values())
    for reply in pages.values():
        assert "default-src 'none'" in reply.headers["content-security-policy"] and "<img src=x" not in reply.text

    varied = most_varied(pages)
    opened = {*varied, *(first_of_each_kind(pages) if ALL_PAGES else ())}
    read_by_axe = opened if ALL_PAGES else varied[:READ_BY_AXE]
    faults = {}
    for viewer in viewers:
        page = site.signed_in(*viewer, width=PHONE) if viewer[1] else site.visitor(PHONE)
        names = names_in(application, viewer[0])
        for address in sorted(address for reader, address in opened if reader == viewer):
            page.goto(address)
            found = faults_of(page, (viewer, address) in read_by_axe) + too_wide_with_long_names(page, names)
            if found:
                faults[viewer, address] = found
        page.close()
    assert not faults, "\n".join(f"{key}: {fault}" for key, found in faults.items() for fault in found)


def test_a_missing_page_signing_in_a_refused_form_and_the_open_menu_are_accessible(site, application):
    moderator, _ = enrol(found_village(application), "Mod", "moderator")
    page = site.visitor(PHONE)
    for address in ("/c/steppe/characters/999", f"/sign-in/{application.accounts.issue('steppe', moderator, 'link')}"):
        page.goto(address)
        assert faults_of(page) == []
    press(page, "Sign in")
    page.goto("/c/steppe/do/transfer?payer=1&payee=1&amount=5")
    with page.expect_navigation():
        page.locator("main form[method=post] button").first.click()
    assert page.get_by_role("alert").is_visible() and faults_of(page) == []
    page.goto("/c/steppe/dynasties/1?tree=text")
    assert faults_of(page) == []
    page.locator(".more summary").click()
    # The page has just been checked. Its buttons would now count as too small wherever the menu covers them.
    page.locator("main").evaluate("main => main.inert = true")
    assert faults_of(page) == []


def test_the_checks_find_what_they_look_for(site):
    page = site.visitor(PHONE)
    page.set_content('<body style="background:#fff"><p style="color:#aaa;width:900px">Pale</p><input name="age">')
    assert faults_of(page, with_axe=False)[:4] == [
        "light: it scrolls sideways",
        "light: it has not exactly one h1",
        "light: the field age has no label",
        "light: “Pale” is too faint",
    ]
    page.set_content("""<html lang="en" style="color-scheme: light dark; background: light-dark(#fff, #111)">
        <title>A page</title><h1 style="color: #222">Batu</h1><img src="data:,">""")
    assert [fault for fault in faults_of(page) if "axe" in fault] == [
        """light: axe's image-alt: <img src="data:,">""",
        """dark: axe's color-contrast: <h1 style="color: #222">Batu</h1>""",
    ]
    assert too_wide_with_long_names(page, {"Berke"}) == []
    assert too_wide_with_long_names(page, {"Batu"}) == ["long names make it scroll sideways", "h1"]


def test_black_arms_can_be_seen_in_the_dark(site, application):
    page = site.signed_in("steppe", enrol(found_village(application), "Mod", "moderator")[0], color_scheme="dark")
    arms = Image.new("RGBA", (64, 64))
    arms.paste("black", (16, 16, 48, 48))
    arms.save(file := BytesIO(), "PNG")
    page.goto("/c/steppe/dynasties/1/lore")
    page.set_input_files("[type=file]", {"name": "arms.png", "mimeType": "image/png", "buffer": file.getvalue()})
    with page.expect_navigation():
        page.locator("form:has([type=file]) button").first.click()
    page.goto("/c/steppe/dynasties/1")
    shown = Image.open(BytesIO(page.locator(".arms.large").screenshot())).convert("L")
    middle, edge = (shown.getpixel((x, shown.height // 2)) for x in (shown.width // 2, shown.width // 10))
    assert middle < 20 and edge > 180
