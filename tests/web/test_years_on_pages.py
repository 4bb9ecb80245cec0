"""Years before the era are written in the game's words."""

import re

import pytest

from domain.core.refusals import Refused
from tests.support.browser import cookie_for
from tests.support.village import enrol


def test_the_almanac_and_a_reports_neighbours_have_the_era(application, client):
    words = {"era": "AD", "era_before": "BC", "year_zero": False}
    application.found("rome", {"name": "Rome", "year": -27, "game": {"words": words}})
    gaius = {"ref": "gaius", "name": "Gaius", "sex": "M", "born": -62, "dynasty": "Julii"}
    application.act("rome", "import_roster", {"people": [gaius]})
    application.act("rome", "advance", {"from_year": -27})
    client.headers.update(cookie_for(application, "rome", enrol(application, "Ana", "moderator", "rome")[0]))

    def text(page):
        return re.sub("<[^>]*>", " ", client.get(f"/c/rome{page}?year=-27").text)

    almanac = text("/almanac")
    assert "63 BC" in almanac and "-62" not in almanac
    assert "27 BC →" in text("/reports/-27")
    assert "← 28 BC" in text("/reports/-26")


def test_no_page_post_or_link_preview_shows_a_year_before_the_era_as_a_negative_number(application, client):
    words = {"era": "AD", "era_before": "BC", "year_zero": False}
    application.found("rome", {"name": "Rome", "year": -427, "game": {"words": words}})
    ana = enrol(application, "Ana", "moderator", "rome")[0]
    gaius = {"name": "Gaius", "sex": "M", "dynasty": "Julii", "player": ana}
    people = [gaius | {"ref": str(born), "born": born} for born in (-517, -450, -448)]
    application.act("rome", "import_roster", {"people": people})
    application.act("rome", "grant_money", {"character": 2, "amount": 5, "reason": "Spoils"})
    application.act("rome", "advance", {"from_year": -427})
    client.headers.update(cookie_for(application, "rome", ana))
    pages = ["", "/chronicle", "/almanac", "/my-house", "/notices", "/moderate", "/advance", "/rules"]
    pages += ["/reports/-426", "/reports/-426/posts", "/rolls", "/rolls/1", "/rolls/1/posts", "/actions"]
    pages += ["/characters/1", "/characters/2", "/dynasties/1", "/dynasties/1/book", "/characters/1/tree", "/reigns/1"]
    pages += [
        "/treasuries",
        "/statement",
        "/actions/1",
        "/dynasties/1/changes",
        "/search?q=Gaius",
        "/chronicle?year=-427",
    ]
    slips = {}
    for page in pages:
        html = client.get(f"/c/rome{page}").raise_for_status().text
        previews = re.findall(r'<meta [^>]*content="([^"]*)"', html)
        typed_in = re.findall(r'<input [^>]*type="number"[^>]* value="([^"]*)"', html)
        shown = " ".join([re.sub("<[^>]*>", " ", html), *previews, *typed_in])
        # An address and a die's label hold the stored number.
        slips[page] = re.findall(r"(?<!\S)(?:\S+ ){0,3}\(?-[45]\d\d\b(?!/)", shown)
    assert {page: found for page, found in slips.items() if found} == {}
    assert "For 10 BC, type -9." in client.get("/c/rome/do/correct_character").text
    named = {"character": "Gaius (Julii, b. 451 BC)", "text": "He spoke."}
    assert application.outcome("rome", application.act("rome", "add_history", named)).news[0].words[1].id == 2


def test_a_refusal_writes_its_years_as_the_game_does(application, client):
    words = {"era": "AD", "era_before": "BC", "year_zero": False}
    application.found("rome", {"name": "Rome", "year": -27, "game": {"words": words}})
    gaius = {"ref": "gaius", "name": "Gaius", "sex": "M", "born": -62}
    for action, input, said in (
        ("advance", {"from_year": -30}, "The campaign is in 28 BC, so it cannot advance from 31 BC."),
        ("import_roster", {"people": [gaius | {"born": 3}]}, "3 AD is after the campaign's year, 28 BC."),
        ("import_roster", {"people": [gaius | {"died": -70}]}, "Died in 71 BC, before being born in 63 BC."),
    ):
        with pytest.raises(Refused, match=said):
            application.act("rome", action, input)
    application.publish("rome")
    assert "The chronicle runs from 28 BC to 28 BC." in client.get("/api/v1/campaigns/rome/characters?year=-40").text
    assert "No turn has led to 28 BC." in client.get("/api/v1/campaigns/rome/reports/-27").text
