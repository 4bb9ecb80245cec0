"""Titles and ties on a real ledger, by API, page and command line."""

import re

import pytest

from application.audits import audit_campaign
from tests.support.houses import ALCHI, BORTE, JAMUKHA, KHAN, KIYAT, ONGGIRAT, TEMUJIN, Houses
from tests.support.village import CAMPAIGN


@pytest.fixture
def houses(application, client):
    houses = Houses(application, client)
    houses.act("Mod", "set_rules", rules={"matchmaking": "off", "old_age_for": "mains"})
    houses.act("Mod", "create_title", name="Great <Khan>", rank="King", holder=KHAN, passes="seat")
    houses.act("Ben", "swear_fealty", dynasty=ONGGIRAT, title="Great <Khan>", share=20)
    return houses


def test_pages_show_a_title_and_its_realm_as_of_any_year(houses, application, regnal):
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Ana", "designate_heir", character=KHAN, heir=TEMUJIN)
    houses.act("Ana", "abdicate", character=KHAN)
    for path in ("/realm", "/titles", "/titles/1"):
        now, then = (houses.page(None, path + year) for year in ("", "?year=1200"))
        assert "Temujin" in now and "Yesugei" in then and "<Khan>" not in now, path
    assert "House Onggirat" in houses.page(None, "/realm")
    assert "abdicated" in houses.page(None, f"/dynasties/{KIYAT}")
    assert "abdicated" not in houses.page(None, f"/dynasties/{KIYAT}?year=1200")
    assert "Temujin became Great <Khan> after Yesugei." in houses.texts("Ben", "news")
    assert re.search(r"Onggirat\s+Great <Khan>\s+Temujin\s+20", regnal("list", CAMPAIGN, "fealty"))
    assert audit_campaign(application, CAMPAIGN).ok


def test_a_vacant_office_waits_on_the_player_whose_gift_it_is(houses):
    houses.act("Mod", "create_title", name="Judge", rank="office", holder=JAMUKHA, passes="appointment", under=1)
    houses.act("Mod", "kill_character", character=JAMUKHA, reason="A fall")
    assert "The title of Judge is vacant, and is Yesugei's to give." in houses.texts("Ana", "awaiting")
    houses.act("Ana", "appoint_to_title", title="Judge", holder=ALCHI)
    (offer,) = houses.get("Ben", "offers")["items"]
    houses.act("Ben", offer["accept"]["action"], **offer["accept"]["input"])
    assert not [text for text in houses.texts("Ana", "awaiting") if "Judge" in text]


def test_a_betrothal_is_answered_from_notices_and_shows_on_both_pages(houses):
    def answer(who, words):
        (notice,) = (notice for notice in houses.get(who, "notices")["awaiting"] if words in notice["text"])
        houses.act(who, notice["answers"][0]["action"], **notice["answers"][0]["input"])

    houses.act("Mod", "advance", from_year=1200)
    houses.act("Ana", "offer_betrothal", suitor=TEMUJIN, to=BORTE, dowry=50, payer=ALCHI, terms="A sable coat")
    answer("Ben", "Alchi pays Temujin a dowry of 50")
    for path in (f"/characters/{TEMUJIN}", f"/characters/{BORTE}", f"/dynasties/{ONGGIRAT}", "/ties"):
        assert "A sable coat" in houses.page("Ben", path)
        assert "A sable coat" not in houses.page("Ben", f"{path}?year=1200")
    answer("Ana", "are betrothed, and of age.")
    answer("Ben", "The other family is ready.")
    assert "of which 50 is owed" in houses.page(None, "/ties?ended=yes")


def test_an_offer_to_a_family_that_nobody_plays_waits_on_the_moderators(houses):
    houses.act("Ana", "offer_wardship", ward=JAMUKHA, guardian=TEMUJIN, kind="hostage")
    (notice,) = (notice for notice in houses.get("Mod", "notices")["inbox"] if "hostage" in notice["text"])
    houses.act("Mod", notice["answers"][0]["action"], **notice["answers"][0]["input"])
    assert "until released" in houses.page("Ana", f"/characters/{TEMUJIN}")
