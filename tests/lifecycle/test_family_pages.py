"""What a player and a moderator see of all this."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.houses import BORTE, KIYAT, ROOT, TEMUJIN, Houses
from tests.support.village import CAMPAIGN


@pytest.fixture
def houses(application, client):
    return Houses(application, client)


def words(page):
    return " ".join(re.sub(r"<[^>]+>", "", page).split())


def test_a_couple_marry_and_agree_a_plan_on_their_phones(houses, site):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    his, hers = (site.signed_in(CAMPAIGN, houses.ids[name], width=390) for name in ("Ana", "Ben"))
    hers.goto(f"{ROOT}/my-house")
    expect(hers.locator(".waiting")).to_contain_text(re.compile("would be of .*Kiyat, and not of .*Onggirat"))
    press(hers, "Accept")
    his.goto(f"{ROOT}/my-house")
    his.get_by_role("link", name="Plan a family").click()
    his.locator("[name=children]").fill("3")
    with his.expect_navigation():
        his.locator("form.action button").first.click()
    assert "until 3 are living" in houses.texts("Ben", "awaiting")[0]
    hers.reload()
    hers.get_by_role("link", name="Accept").click()
    with hers.expect_navigation():
        hers.locator("form.action button").first.click()
    expect(hers.locator("#couples")).to_contain_text("2 years apart, until 3 are living. A birth roll next turn.")
    hers.get_by_role("link", name="Change the plan").click()
    expect(hers.locator("[name=children]")).to_have_value("3")
    assert "chance of death" in houses.page(None, f"/characters/{BORTE}")


def test_a_player_whose_main_dies_is_offered_the_son_whom_a_moderator_added(application, client, site):
    houses = Houses(application, client)
    houses.enrol("Cem")
    made = houses.act("Cem", "create_character", name="Orda", sex="M", age=40, skills={"melee": 9})
    (main,) = made["created"]["character"]
    houses.act("Cem", "found_dynasty", name="Barlas", founder=main)
    houses.act(
        "Mod", "create_character", name="Sartaq", sex="M", age=16, role="auxiliary", father=main, dynasty="Barlas"
    )
    houses.act("Mod", "kill_character", character=main, reason="A fall")
    assert houses.texts("Cem", "awaiting") == ["Orda is dead, and their player has no main character."]
    page = site.signed_in(CAMPAIGN, houses.ids["Cem"], width=390)
    page.goto(f"{ROOT}/my-house")
    guide = page.locator("#carry-on")
    expect(guide).to_contain_text(re.compile(r"Orda died.*aged 40\.\s+Sartaq now leads .*Barlas", re.DOTALL))
    guide.locator("[name='skills.melee']").fill("3")
    expect(guide.get_by_role("status")).to_have_text("1 of 4 points left to spend.")
    guide.locator("[name='skills.spy']").fill("1")
    press(page, "Carry on as Sartaq")
    expect(guide).to_have_count(0)
    assert houses.texts("Cem", "awaiting") == []


def test_forms_reopen_with_what_stands(houses):
    houses.act("Ana", "set_name_lists", dynasty=KIYAT, sons=["Jochi", "Tolui"], daughters=["Alaqai"])
    for address in (f"/do/set_name_lists?dynasty={KIYAT}", "/do/set_name_lists"):
        assert all(f'value="{name}"' in houses.page("Ana", address) for name in ("Jochi", "Tolui", "Alaqai"))
    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Agreed")
    houses.act("Ben", "request_birth", mother=BORTE, standing=True, son_name="Ogedei")
    form = houses.page("Ben", f"/do/request_birth?mother={BORTE}")
    assert 'value="Ogedei"' in form and re.search(r'<input[^>]*name="standing"[^>]*checked', form)


def test_nothing_is_entered_for_a_revoked_player(application, houses):
    application.accounts.change(CAMPAIGN, houses.ids["Ana"], revoked=True)
    wedding = {"character": TEMUJIN, "spouse": BORTE, "reason": "As posted", "on_behalf_of": houses.ids["Ana"]}
    reply = houses.ask("Mod", "POST", f"/api/v1/campaigns/{CAMPAIGN}/actions/marry", json=wedding)
    assert (reply.is_client_error, houses.get(None, "marriages")["items"]) == (True, [])


def test_a_birth_roll_that_kills_the_child_tells_both(application, houses):
    rows = [{"low": 1, "high": 2, "outcome": "lost", "effects": ["child_dies"]}]
    houses.act("Mod", "change_game", parts={"tables": {"birth": [{"name": "birth", "sides": 2, "rows": rows}]}})
    houses.act("Mod", "marry", character=TEMUJIN, spouse=BORTE, reason="Agreed")
    houses.act("Ben", "request_birth", mother=BORTE)
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    (roll,) = houses.get(None, "rolls?purpose=birth")["items"]
    told = words(houses.page(None, f"/rolls/{roll['id']}"))
    assert "was born to" in told and "died at birth" in told


def test_the_table_is_on_the_rules_page_and_the_forecast_counts_matches(houses):
    houses.act("Mod", "set_rules", rules={"matchmaking": "on"})
    houses.act("Mod", "change_game", parts={"tables": {"matches": {"heir": 5}}})
    assert "every year, with +5 to the chance" in words(houses.page(None, "/rules"))
    assert "About 0.6 of the unplayed will find a match" in words(houses.page("Mod", "/advance"))
    assert 'name="tables.matches.ages.1.women"' in houses.page("Mod", "/game/life")


def test_a_new_campaign_is_filled_with_houses_from_the_command_line(regnal):
    assert "3 made-up houses" in regnal("new", "steppe", "--year", 1200, "--houses", 3)
    assert [house["seat"] for house in regnal.json("list", "steppe", "dynasties")] == ["held"] * 3
