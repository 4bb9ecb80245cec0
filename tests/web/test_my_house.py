"""What waits on a player is the first thing on their page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.village import CAMPAIGN, enrol, found_village

HOME = f"/c/{CAMPAIGN}/my-house"
SKILLS = {"melee": 5}


@pytest.fixture
def players(application, site):
    found_village(application)
    ids = [enrol(application, name, "player")[0] for name in ("Ana", "Ben")]
    for id, name in zip(ids, ("Jamukha", "Toghrul"), strict=True):
        details = {"name": name, "sex": "M", "age": 20, "role": "main", "skills": SKILLS}
        application.act(CAMPAIGN, "create_character", details | {"on_behalf_of": id})
    return [site.signed_in(CAMPAIGN, id, width=390) for id in ids]


def test_a_challenge_is_answered_from_the_top_of_the_page(application, players):
    challenger, challenged = players
    application.act(CAMPAIGN, "challenge", {"challenger": "Jamukha", "opponent": "Toghrul"})
    for page, buttons in ((challenger, ["Withdraw"]), (challenged, ["Accept", "Decline"])):
        page.goto(HOME)
        expect(page.locator(".waiting")).to_contain_text("Jamukha challenges Toghrul to a duel on foot")
        expect(page.locator(".waiting button")).to_have_text(buttons)
        expect(page.locator(".waiting")).to_be_in_viewport(ratio=1)
    press(challenged, "Accept")
    expect(challenged.locator(".waiting button")).to_have_text(["Fight"])
    challenger.reload()
    expect(challenger.locator(".waiting")).to_contain_text("Round 1 of the duel waits on Jamukha")


def test_only_the_accomplice_is_asked_to_join_a_plot(application, players):
    plot = {"assassin": "Jamukha", "target": "Temujin", "location": "outdoors", "reason": "An old wrong"}
    application.act(CAMPAIGN, "file_plot", plot | {"accomplices": ["Toghrul"], "on_behalf_of": "Ana"})
    for page in players:
        page.goto(HOME)
    expect(players[0].locator(".waiting")).to_have_count(0)
    expect(players[1].locator(".waiting")).to_contain_text("Toghrul is asked to join a plot")
