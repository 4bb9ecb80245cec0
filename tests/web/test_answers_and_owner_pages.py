"""The pages that no link leads a crawler to: the server owner's, and those that answer a posted form."""

from application.accounts import OWNER, SERVER
from tests.support.accessibility import PHONE, faults_of
from tests.support.browser import fill_in_a_campaign, press
from tests.support.houses import BORTE, JAMUKHA, ROOT, Houses

ROSTER = "name,sex,born,house,father\nBatu,M,1190,Kiyat,Temujin\nBerke,M,,Kiyat,\n"


def send(page, within="main"):
    with page.expect_navigation():
        page.locator(f"{within} form[method=post], form{within}").last.locator("button").first.click()


def test_the_owners_pages_are_accessible_and_fit_a_phone(site, application, client):
    Houses(application, client)
    page, session = site.visitor(PHONE), application.accounts.issue(SERVER, OWNER, "session")
    page.context.add_cookies([{"name": "regnal-owner", "value": session, "url": site.url}])
    page.goto("/")
    fill_in_a_campaign(page, address="草原")
    press(page, "Create the campaign")
    assert page.locator("[aria-invalid=true]").count() == 1 and faults_of(page) == []

    page.goto("/owner")
    press(page, "Back up now")
    press(page, "Archive steppe")
    press(page, "Restore")
    assert page.get_by_role("alert").is_visible() and faults_of(page) == []
    page.goto("/owner/sign-out")
    assert faults_of(page) == []


def test_previews_confirmations_dry_runs_and_refusals_are_accessible_and_fit_a_phone(site, application, client):
    houses, faults = Houses(application, client), {}
    death = houses.act("Mod", "kill_character", character=JAMUKHA, reason="A fever")["action"]
    page = site.signed_in("steppe", houses.ids["Mod"], width=PHONE)

    def read(kind, shows):
        assert shows in page.locator("main").inner_text()
        faults[kind] = faults_of(page)

    page.goto(f"{ROOT}/import")
    page.get_by_label("Roster file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    )
    press(page, "Check the file")
    read("a dry run", "Berke has no birth year")

    page.goto(f"{ROOT}/try/set_rules")
    page.locator("[name='rules.majority']").fill("18")
    page.get_by_label("Reason").fill("A later majority")
    press(page, "See the effect")
    read("a preview of new rules", "18")

    page.goto(f"{ROOT}/do/reverse_action?action={death}&reason=Wrong")
    send(page)
    read("a confirmation", "Jamukha")
    assert not houses.get("Mod", f"characters/{JAMUKHA}")["alive"]

    page.goto(f"{ROOT}/do/transfer?payer=1&payee={BORTE}&amount=5")
    send(page)
    read("a refused form", "Nothing was changed")

    page.goto(f"{ROOT}/members")
    page.locator("form[action$='/members']").get_by_label("Name").fill("Cy")
    send(page, "[action$='/members']")
    read("a new sign-in link", "Cy")
    sizes = "links => links.map(link => parseFloat(getComputedStyle(link).fontSize))"
    assert min(page.locator(".masthead nav a").evaluate_all(sizes)) >= 14
    assert {kind: found for kind, found in faults.items() if found} == {}
