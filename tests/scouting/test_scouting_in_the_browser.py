"""On a phone, two players seal marches, one scouts the other, and both read their reports."""

from playwright.sync_api import expect

from application.audits import audit_campaign
from tests.support.sealed_war import FAR, WEST, SealedSite
from tests.support.village import CAMPAIGN

ROOT = f"/c/{CAMPAIGN}"


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_players_seal_marches_and_one_scouts_the_other(site, application):
    war = SealedSite(application)
    war.act("Judge", "change_game", parts={"scouting_table": {"rows": [{"margin": 0, "outcome": "exact"}]}})
    ann, bo = (site.signed_in(CAMPAIGN, war.ids[name], width=390) for name in ("Ann", "Bo"))
    for page, army, goal in ((ann, 1, FAR), (bo, 2, WEST)):
        page.goto(f"{ROOT}/armies/{army}")
        page.get_by_label("To", exact=True).select_option(str(goal))
        page.get_by_role("button", name="Seal for Thaw 1200 AC").click()
        expect(page.get_by_role("main")).to_contain_text("It opens in Thaw 1200 AC")

    bo.goto(f"{ROOT}/armies/1")
    bo.get_by_role("link", name="Send a spy…").click()
    assert fits(bo)
    bo.get_by_role("button", name="Send a spy").click()
    expect(bo.get_by_role("main")).to_contain_text("The report comes when Thaw 1200 AC begins")
    war.next_month()

    bo.goto(f"{ROOT}/armies/1")
    expect(bo.get_by_role("main")).not_to_contain_text("Far")
    bo.goto(f"{ROOT}/notices")
    assert fits(bo)
    bo.get_by_role("link", name="Read the spy's report").click()
    expect(bo.get_by_role("main")).to_contain_text("Host of West is secretly bound for Far.")
    assert fits(bo)
    for page, order in ((ann, "Host of West to Far"), (bo, "Host of East to West")):
        page.goto(f"{ROOT}/notices")
        page.get_by_role("link", name="Read the report").click()
        for words in ("Your report for Thaw 1200 AC", "Carried out", order, "Its goal is still secret"):
            expect(page.get_by_role("main")).to_contain_text(words)
        page.get_by_role("link", name="Your orders").click()
        assert fits(page)
    expect(bo.get_by_role("main")).to_contain_text("secretly bound for Far")
    expect(ann.get_by_role("main")).not_to_contain_text("Spying on")
    assert not any("spy" in text for text in war.told("Ann")) and audit_campaign(application, CAMPAIGN).ok
