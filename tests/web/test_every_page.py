"""One of every kind of page, found by following the demo's links, so that a new page is covered by itself."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from cli.demo.playing import stage_demo
from cli.demo.staging import CAMPAIGN
from domain.dynasty.people import Character
from tests.support.browser import cookie_for
from tests.support.village import enrol, found_village

LOOKS = Path(__file__).with_name("looks.js").read_text()
HOSTILE = "<img src=x>\"'&{{7*7}}"


def crawl(client, root, headers):
    """The first address of each shape, with its page."""
    shapes, waiting = set(), ["/", root]
    while waiting:
        address = waiting.pop(0)
        shape = re.sub(r"/do/.+|(?<=/)[0-9]+", "*", urlsplit(address).path)
        if shape not in shapes and (address.startswith(root) or address in ("/", "/api")):
            shapes.add(shape)
            reply = client.get(address, headers=headers)
            assert reply.status_code == 200, address
            if reply.headers["content-type"].startswith("text/html"):
                yield address, reply
                waiting += [link.replace("&amp;", "&") for link in re.findall(r'<a [^>]*href="([^"#]+)', reply.text)]


def test_every_page_fits_a_phone_and_has_labels_contrast_and_a_strict_policy(site, application, client):
    moderator = stage_demo(application)
    with application.read(CAMPAIGN) as reader:
        for person in [person for person in reader.all(Character) if person.alive][:40:3]:
            application.act(CAMPAIGN, "rename", {"character": person.id, "name": HOSTILE})
    pages = dict(crawl(client, f"/c/{CAMPAIGN}", cookie_for(application, CAMPAIGN, moderator)))
    assert len(pages) > 40 and any("&lt;img src=x&gt;" in reply.text for reply in pages.values())
    page, faults = site.signed_in(CAMPAIGN, moderator, width=390), {}
    for address, reply in pages.items():
        assert "default-src 'none'" in reply.headers["content-security-policy"] and "<img src=x" not in reply.text
        page.goto(address)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            if found := page.evaluate(LOOKS):
                faults[address, scheme] = sorted(set(found))[:5]
    assert faults == {}


def test_the_check_of_looks_finds_what_it_looks_for(site):
    page = site.visitor(390)
    page.set_content('<body style="background:#fff"><p style="color:#aaa;width:900px">Pale</p><input name="age">')
    assert page.evaluate(LOOKS) == [
        "it scrolls sideways",
        "it has not exactly one h1",
        "the field age has no label",
        "“Pale” is too faint",
    ]


def test_a_keyboard_alone_skips_to_the_page_and_rolls_a_die(site, application):
    page = site.signed_in("steppe", enrol(found_village(application), "Ana", "player")[0])
    page.goto("/c/steppe/do/roll")
    for key in ("Tab", "Enter", "Tab", "d", "6", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".rolls .die")).to_have_count(1)
