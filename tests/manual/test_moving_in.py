"""The walk-through that opens docs/moving-in.md works on a phone, with the sheet that the page gives."""

import re

from application.accounts import OWNER, SERVER
from tests.manual.test_first_ten_minutes import PHONE, follow, unfold
from tests.support.browser import press
from tests.support.host import ROOT

SHEET = re.search(r"```csv\n(.*?)```", (ROOT / "docs" / "moving-in.md").read_text("utf-8"), re.DOTALL)[1]


def test_a_moderator_goes_from_a_pasted_sheet_to_the_first_report(site, application):
    page = site.visitor(PHONE)
    page.set_default_timeout(20_000)
    page.goto(f"/sign-in/{application.accounts.issue(SERVER, OWNER, 'link')}")
    press(page, "Sign in")
    for label, text in (("Title", "Steppe"), ("Opening year", "1200"), ("Your name", "Rowan")):
        page.get_by_label(label).fill(text)
    press(page, "Create the campaign")

    follow(page, "Moderate")
    assert page.get_by_role("heading", name="Getting started").is_visible()
    follow(page, "Import a roster")
    page.get_by_label("Or paste a table").fill(SHEET)
    press(page, "Check the file")
    assert "9 characters, 3 houses" in page.get_by_role("status").inner_text()
    press(page, "Import")
    follow(page, "See the almanac")

    follow(page, "Moderate")
    follow(page, "Members and invitations")
    for name in ("Ana", "Bo"):
        unfold(page, name)
        press(page, "New sign-in link")
        assert "/sign-in/" in page.get_by_label(f"Sign-in link for {name}").input_value()
    page.get_by_label("Name", exact=True).fill("Cai")
    press(page, "Make a sign-in link")
    unfold(page, "Cai")
    follow(page, "Give a house")
    page.get_by_label("House", exact=True).fill("Irbis")
    page.get_by_label("Reason").fill("Cai asked for it")
    press(page, "Hand over house")

    follow(page, "Moderate")
    follow(page, "Run the first turn")
    page.get_by_role("button", name="Advance", exact=True).click()
    page.wait_for_url("**/reports/1201*")
    assert page.get_by_role("link", name="Copy for Reddit").is_visible()
    played = {house.name: house.player for house in application.listed("steppe", "dynasties", {})}
    assert len(set(played.values()) - {None, ""}) == 3
