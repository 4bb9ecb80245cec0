"""A new moderator's checklist, and the grouped menus."""

import re
from html import unescape

import pytest

from domain.campaign.game import HouseRules
from tests.support.browser import cookie_for
from tests.support.village import CAMPAIGN, HEIR, KHAN, PEOPLE, enrol, found_village

ROOT = f"/c/{CAMPAIGN}"


@pytest.fixture
def visit(application, client):
    def found(game):
        application.found(CAMPAIGN, {"year": 1200, "game": game})
        client.headers.update(cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))

    return found


def steps_on(client):
    """Each step's title, and whether it is ticked."""
    found = re.findall(r'(Done|To do):</span>\s*<a href="[^"]+">([^<]+)', client.get(f"{ROOT}/moderate").text)
    return {title: status == "Done" for status, title in found}


def menu_on(client, path):
    found = re.findall(r'<ul class="bare" aria-label="([^"]+)">(.*?)</ul>', client.get(ROOT + path).text, re.S)
    return {heading: re.findall(r">([^<]+)</a>", items) for heading, items in found}


def test_each_step_ticks_itself_and_the_first_turn_ends_the_list(application, client, visit):
    visit("steppe")
    steps = steps_on(client)
    assert len(steps) == 7 and not any(steps.values()) and list(steps)[-1] == "Run the first turn"

    def ticked():
        was, now = dict(steps), steps_on(client)
        steps.update(now)
        return [title for title in now if now[title] != was[title]]

    application.act(CAMPAIGN, "set_rules", {"rules": {"majority": 18}})
    assert ticked() == ["Look over the house rules"]
    application.act(CAMPAIGN, "import_roster", {"people": PEOPLE})
    assert ticked() == ["Import a roster"]
    application.act(CAMPAIGN, "create_territory", {"name": "Onon", "holder": KHAN, "yearly_yield": 100})
    assert ticked() == ["Add the land"]
    ana, bo = (enrol(application, name, "player")[0] for name in ("Ana", "Bo"))
    assert ticked() == ["Invite your players"]
    application.act(CAMPAIGN, "assign_character", {"character": HEIR, "player": ana})
    assert ticked() == [] and "Still without a character: Bo." in client.get(f"{ROOT}/moderate").text
    application.act(CAMPAIGN, "hand_over_house", {"dynasty": "Olkhunut", "player": bo, "reason": "Asked."})
    assert ticked() == ["Give each player a house"]
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    assert steps_on(client) == {}


@pytest.mark.parametrize("game", ["steppe", "crowns", "violet-flower"])
def test_every_link_of_the_checklist_leads_to_a_page(client, visit, game):
    visit(game)
    steps = client.get(f"{ROOT}/moderate").text.partition('class="checklist"')[2].partition("</ol>")[0]
    links = [unescape(link) for link in re.findall(r'href="([^"]+)"', steps)]
    assert len(links) >= 5 and {client.get(link).status_code for link in links} == {200}


def test_without_years_the_list_ends_when_its_steps_are_done(application, client, visit):
    visit("violet-flower")
    player = enrol(application, "Bo", "player")[0]
    assert [title for title, done in steps_on(client).items() if done] == ["Invite your players"]
    application.act(CAMPAIGN, "roll_hero", {"name": "Itzel", "player": player})
    assert steps_on(client) == {}


def test_a_game_has_only_the_groups_and_items_that_it_uses(application, client, visit):
    visit("crowns")
    assert {"Territories", "Economy"} <= set(menu_on(client, "/moderate")["Rule and trade"])
    assert "Rule and trade</h2>" in client.get(f"{ROOT}/do").text

    application.act(CAMPAIGN, "set_rules", {"rules": {module.name: False for module in HouseRules.MODULES}})
    menu = menu_on(client, "/moderate")
    assert not {"Marry and inherit", "Rule and trade", "Fight and compete", "Act in secret"} & menu.keys()
    assert menu["Run the game"] == ["Every action", "Sealed rolls"]
    headings = re.findall(r'<h2 class="kicker">([^<]+)', client.get(f"{ROOT}/do").text)
    assert "Roll and check dice" in headings and set(headings) <= menu.keys()


@pytest.mark.parametrize(
    ("path", "headings"),
    [
        (f"/characters/{KHAN}", ["Sheet", "Land and purse", "Kin", "Act", "Life story"]),
        ("/dynasties/1", ["Line of succession", "Lands and treasury", "Direct the house", "Rulers", "History"]),
        ("/territories/1", ["Who holds it", "Moderate", "History"]),
        ("/titles/1", ["Who could claim it", "How it passes", "Holders"]),
    ],
)
def test_the_present_comes_before_the_history(application, client, path, headings):
    found_village(application).act(CAMPAIGN, "create_title", {"name": "Khan", "rank": "king", "holder": KHAN})
    page = client.get(ROOT + path, headers=cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))
    assert [found for found in re.findall(r"<h2[^>]*>([^<]+)", page.text) if found in headings] == headings
