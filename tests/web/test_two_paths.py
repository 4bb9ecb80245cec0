"""A moderator's path and a player's, in Chromium."""

import re

from playwright.sync_api import expect
from sqlalchemy import func, update

from application.accounts import NewMember
from projections import tables
from tests.support.browser import fill_in_a_campaign
from tests.support.servers import eventually
from tests.support.village import CAMPAIGN, HEIR, KHAN, found_village

ROSTER = """id,name,sex,born,dynasty,father,spouse
1,Yesugei,M,1110,Kiyat,,
2,Temujin,M,1178,Kiyat,1,3
3,Börte,F,1180,,,2
"""


def test_a_moderator_goes_from_an_empty_server_to_the_second_turn(regnal, browser, tmp_path):
    server = regnal.serve()
    link = eventually(lambda: re.search(r"http://\S+/sign-in/\S+", server.log.read_text()))[0]
    page = browser.new_context(viewport={"width": 390, "height": 844}).new_page()
    page.goto(link)
    page.get_by_role("button", name="Sign in").click()

    fill_in_a_campaign(page, address="草原")
    page.get_by_role("button", name="Create the campaign").click()
    expect(page.get_by_label("Address")).to_have_accessible_description(re.compile("1 to 50 small letters"))
    page.get_by_label("Address").fill("Red Steppe")
    page.get_by_role("button", name="Create the campaign").click()

    (tmp_path / "roster.csv").write_text(ROSTER)
    page.locator(".checklist").get_by_role("link", name="Import a roster").click()
    page.get_by_label("Roster file").set_input_files(tmp_path / "roster.csv")
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_role("main")).to_contain_text("Temujin")
    assert regnal.json("list", "red-steppe", "characters") == []
    page.get_by_role("button", name="Import", exact=True).click()

    page.get_by_role("link", name="Moderate", exact=True).click()
    page.get_by_role("link", name="Invite your players").click()
    page.get_by_label("Name", exact=True).fill("Ana")
    page.get_by_role("button", name="Make a sign-in link").click()
    expect(page.get_by_label("Sign-in link for Ana")).to_have_value(re.compile(f"^{server.url}/sign-in/"))
    page.locator("summary", has_text="Ana").click()
    page.get_by_role("link", name="Assign a character").last.click()
    page.get_by_label("Character").fill("Temu")
    expect(page.locator("datalist option")).to_have_attribute("value", "Temujin (Kiyat, b. 1178, male) #2")
    page.get_by_role("button", name="Assign character").click()
    expect(page.get_by_label("Character")).to_have_accessible_description(re.compile("Did you mean Temujin"))
    page.get_by_label("Character").fill("temujin")
    page.get_by_role("button", name="Assign character").click()

    page.get_by_role("link", name="Moderate", exact=True).click()
    page.get_by_role("link", name="Look over the house rules").click()
    page.get_by_label("Majority").fill("18")
    page.get_by_role("button", name="See the effect").click()
    page.get_by_role("button", name="Change the rules").click()
    expect(page.get_by_role("status")).to_contain_text("majority is now 18")

    page.get_by_role("link", name="Moderate", exact=True).click()
    page.get_by_role("link", name="Advance to 1201").click()
    expect(page.get_by_role("row", name="Yesugei")).to_contain_text("100%")
    page.get_by_role("button", name="Advance").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text("1201")
    expect(page.get_by_role("main")).to_contain_text("Temujin became head of House Kiyat")
    page.get_by_role("link", name="Advance again").click()
    page.get_by_role("button", name="Advance").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1202")

    assert [a["name"] for a in regnal.json("list", "red-steppe", "actions")].count("advance") == 2
    assert regnal.json("list", "red-steppe", "characters")[1]["player_name"] == "Ana"
    assert regnal.json("audit", "red-steppe")["ok"]
    page.context.close()


def test_a_player_goes_from_an_invitation_to_checking_a_death_roll(site, application):
    found_village(application)
    page = site.signed_in(CAMPAIGN, application.accounts.add(CAMPAIGN, NewMember(name="Ana")).id, width=390)
    form = page.locator("[data-action=create_character]")
    form.get_by_label("Name").fill("Alan <b>Gua</b>")
    form.get_by_label("Sex").select_option("F")
    form.get_by_label("Age", exact=True).fill("25")
    form.get_by_label("Survival").fill("7")
    expect(form.get_by_role("status")).to_have_text("1 too many: age 25 has 6 points.")
    form.get_by_label("Survival").fill("6")
    expect(form.get_by_role("status")).to_have_text("All 6 points are spent.")
    form.get_by_role("button", name="Create").click()
    expect(page.get_by_role("main")).to_contain_text("Alan <b>Gua</b> entered the story.")

    page.get_by_text("Ask for a birth roll").click()
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.get_by_role("main")).to_contain_text("A birth roll next turn")
    page.get_by_label("Dice", exact=True).fill("4d6kh3")
    page.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(page.locator(".notice .die")).to_have_count(4)
    assert len(application.listed(CAMPAIGN, "rolls", {})) == 1

    application.outcome(
        CAMPAIGN, application.act(CAMPAIGN, "advance", {"from_year": 1200, "luck": "Tengri wills it ☀"}), wait=60
    )
    page.get_by_label("Search by name").fill("yesu")
    page.keyboard.press("Enter")
    page.get_by_role("listitem").filter(has_text="1110–1201").get_by_role("link", name="Yesugei").click()
    page.get_by_role("listitem").filter(has_text="died of old age").get_by_role("link", name="roll").click()
    expect(page.get_by_role("main")).to_contain_text("At age 91, death comes on 26 or less")
    expect(page.locator(".verdict").first).to_contain_text("Verified")
    page.get_by_role("button", name="Check in my browser").click()
    expect(page.locator("#finding")).to_contain_text("Confirmed")


def death_roll(application):
    found_village(application)
    application.outcome(CAMPAIGN, application.act(CAMPAIGN, "advance", {"from_year": 1200}), wait=60)
    return application.listed(CAMPAIGN, "rolls", {"character": KHAN})[0]


def test_the_browser_rejects_a_doctored_die_or_secret_whatever_the_server_says(site, application):
    roll, page = death_roll(application), site.visitor()
    face, secret = roll.dice[0].value, application.listed(CAMPAIGN, "draws", {})[0].secret
    for true, false, finding in (
        (
            f"<b>{face}</b>",
            f"<b>{face % 20 + 1}</b>",
            f"The page shows {face % 20 + 1} on a d20, but the secret gives {face}",
        ),
        (secret, secret[::-1], "The secret does not match the fingerprint"),
    ):
        page.unroute_all()
        page.route(
            "**/rolls/*",
            lambda route, _, a=true, b=false: route.fulfill(response=(r := route.fetch()), body=r.text().replace(a, b)),
        )
        page.goto(f"/c/{CAMPAIGN}/rolls/{roll.id}")
        expect(page.locator(".verdict").first).to_contain_text("Verified")
        page.get_by_role("button", name="Check in my browser").click()
        expect(page.locator("#finding")).to_contain_text(f"Rejected. {finding}")


def test_a_roll_doctored_in_the_read_models_fails_the_servers_replay(application, client):
    roll = death_roll(application)
    with application.projector.engine.begin() as connection:
        connection.execute(update(tables.rolls).values(body=func.replace(tables.rolls.c.body, '"dies"', '"survives"')))
    assert "not what the log holds" in client.get(f"/c/{CAMPAIGN}/rolls/{roll.id}").text


def test_a_browser_that_cannot_check_says_so(site, application):
    roll, page = death_roll(application), site.visitor()
    page.add_init_script("Object.defineProperty(crypto, 'subtle', {value: undefined})")
    page.goto(f"/c/{CAMPAIGN}/rolls/{roll.id}")
    page.get_by_role("button", name="Check in my browser").click()
    expect(page.locator("#finding")).to_contain_text("Nothing was checked")


def test_several_years_advance_in_one_click_and_the_year_control_looks_back(site, application):
    found_village(application)
    page = site.signed_in(CAMPAIGN, application.accounts.add(CAMPAIGN, NewMember(name="Mod", role="moderator")).id)
    page.get_by_role("link", name="Advance to 1201").click()
    page.get_by_label("Years", exact=True).fill("3")
    page.context.set_offline(True)
    page.get_by_role("button", name="Advance").click()
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Advance").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("1203", timeout=30_000)
    page.goto(f"/c/{CAMPAIGN}/characters/{HEIR}")
    page.get_by_label("As of").fill("1200")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="House Kiyat").first.click()
    expect(page).to_have_url(re.compile(r"/dynasties/1\?year=1200$"))
    expect(page.locator(".tree .head")).to_contain_text("Yesugei")
