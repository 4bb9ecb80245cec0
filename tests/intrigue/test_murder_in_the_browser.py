from playwright.sync_api import expect

from application.audits import audit_campaign
from tests.support.murder import ASSASSIN, HEIR, ROOT, VICTIM, approve_plot, file_plot, found_feud
from tests.support.village import CAMPAIGN


def test_a_plot_goes_from_filing_to_a_death_that_the_public_can_check_and_later_read(site, application):
    table = found_feud(application)
    plotter, moderator, wronged = (
        site.signed_in(CAMPAIGN, id) for id in (table.plotter, table.moderator, table.wronged)
    )
    file_plot(plotter)
    approve_plot(moderator)

    wronged.goto(f"{ROOT}/characters/{HEIR}")
    expect(wronged.get_by_role("main")).to_contain_text("Temujin became head of House Kiyat after Yesugei")
    wronged.goto(f"{ROOT}/assassinations")
    expect(wronged.get_by_role("main")).to_contain_text("By an unknown hand")
    wronged.get_by_role("link", name="Check the roll").click()
    wronged.get_by_role("button", name="Check in my browser").click()
    expect(wronged.locator("#own-check")).to_have_class("card verdict verified")
    assert "Asleep" not in wronged.content() and "Megujin" not in wronged.content()

    moderator.get_by_role("link", name="Unseal…").click()
    moderator.get_by_label("Reason").fill("The story is over.")
    moderator.get_by_role("button", name="Unseal plot").click()
    expect(moderator.get_by_text("Unsealed", exact=True)).to_be_visible()
    wronged.reload()
    expect(wronged.get_by_role("main")).to_contain_text("Asleep")
    wronged.goto(f"{ROOT}/assassinations")
    wronged.get_by_role("link", name="Read the unsealed plot").click()
    expect(wronged.get_by_role("main")).to_contain_text("He raided our camp.")
    assert audit_campaign(application, CAMPAIGN).ok


def test_two_players_fight_a_round_and_one_yields(site, application):
    table = found_feud(application)
    one, other = (site.signed_in(CAMPAIGN, id, width=390) for id in (table.plotter, table.wronged))
    one.goto(f"{ROOT}/characters/{VICTIM}")
    one.get_by_role("link", name="Challenge to a duel").click()
    one.get_by_role("button", name="Challenge").click()
    one.get_by_role("link", name="Megujin against Yesugei").click()

    other.goto(f"{ROOT}/my-house")
    expect(other.locator(".waiting")).to_contain_text("Megujin challenges Yesugei")
    other.get_by_role("button", name="Accept").click()
    other.get_by_role("link", name="See the duel").click()
    other.get_by_role("button", name="Fight round 1").click()
    expect(other.get_by_text("Ready for round 1")).to_be_visible()
    one.reload()
    one.get_by_role("button", name="Fight round 1").click()
    expect(one.locator("#state")).to_contain_text("Round 2 is next")
    one.get_by_role("button", name="Yield").click()
    one.get_by_role("button", name="Yes, go on").click()
    expect(one.locator("#state")).to_contain_text("Won by Yesugei")
    assert application.listed(CAMPAIGN, "duels", {"fighter": ASSASSIN})[0].rounds_fought == 1
