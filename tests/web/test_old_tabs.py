"""A form that was opened long ago, or a page that is loaded again, undoes nothing."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.group_rolls import DEADLY, fever
from tests.support.village import CAMPAIGN, enrol, found_village

SITE = f"/c/{CAMPAIGN}"


@pytest.fixture
def page(application, site):
    found_village(application)
    return site.signed_in(CAMPAIGN, enrol(application, "Mod", "moderator")[0])


def test_a_profile_saves_only_what_its_editor_changed_even_after_a_refusal(application, page):
    answers = {"bow": "Horn.\n\nAnd sinew.", "food": "Curds.", "dress": "Felt."}
    application.act(CAMPAIGN, "found_tribe", {"name": "Riders", "dynasty": "Kiyat", "answers": answers})
    page.goto(f"{SITE}/tribes/1/edit")
    since = {"bow": "Birch.", "horses": "Dun.", "dress": ""}
    application.act(CAMPAIGN, "describe_tribe", {"tribe": 1, "name": "Wolves", "dynasty": "Olkhunut", "answers": since})
    for topic, text in {"herds": "Yaks.", "food": ""}.items():
        page.locator(f"[name='answers.{topic}']").evaluate("(box, text) => box.value = text", text)
    page.locator("[name=region]").fill("Nowhere")
    press(page, "Save the profile")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    page.locator("[name=region]").fill("")
    press(page, "Save the profile")
    (tribe,) = application.listed(CAMPAIGN, "tribes", {})
    assert (tribe.name, tribe.dynasty) == ("Wolves", 2)
    assert tribe.answers == {"bow": "Birch.", "horses": "Dun.", "herds": "Yaks."}


def test_renaming_a_member_does_not_give_back_a_role_that_they_have_lost(application, page):
    ana, _ = enrol(application, "Ana", "moderator")
    page.goto(f"{SITE}/members")
    application.accounts.change(CAMPAIGN, ana, role="player")
    page.locator("summary", has_text="Ana").click()
    page.locator(f"#name-{ana}").fill("Anna")
    press(page, "Save")
    member = application.accounts.member(CAMPAIGN, ana)
    assert (member.name, member.role) == ("Anna", "player")


def test_changing_one_house_rule_does_not_put_back_another(application, page):
    page.goto(f"{SITE}/try/set_rules")
    application.act(CAMPAIGN, "set_rules", {"rules": {"last_birth_age": 41}})
    page.get_by_label("Majority").fill("18")
    press(page, "See the effect")
    press(page, "Change the rules")
    with application.read(CAMPAIGN) as reader:
        assert (reader.rules.majority, reader.rules.last_birth_age) == (18, 41)


def test_a_reload_neither_ends_a_sign_in_link_nor_makes_another_token(application, page):
    page.goto(f"{SITE}/members")
    page.get_by_label("Name", exact=True).fill("Ana")
    for button in ("Make a sign-in link", "New sign-in link"):
        page.locator("summary", has_text="Mod").click()
        press(page, button)
        expect(page.get_by_role("status")).to_contain_text("ends any earlier link")
        secret = page.locator("#issued").input_value().rpartition("/")[2]
        assert page.reload().request.method == "GET" and page.url.endswith("/members")
        assert application.accounts.find(secret, "link")
    page.goto(f"{SITE}/tokens")
    press(page, "Make a token")
    tokens = application.accounts.credentials(CAMPAIGN, "token")
    page.reload()
    assert application.accounts.credentials(CAMPAIGN, "token") == tokens


def test_back_from_a_rolled_table_finds_its_form_and_rolls_nothing(application, page):
    application.act(CAMPAIGN, "change_game", {"parts": {"named_tables": [fever(DEADLY), fever(DEADLY, "a plague")]}})
    page.goto(f"{SITE}/try/roll_for_group")
    page.locator("[name=table]").select_option("a plague")
    press(page, "See the effect")
    press(page, "Roll it now")
    page.go_back()
    expect(page.locator("[name=table]")).to_have_value("a plague")
    assert len(application.listed(CAMPAIGN, "rolls", {})) == 4


def test_the_address_of_an_audit_offers_to_make_one(page):
    assert page.goto(f"{SITE}/audit").status == 200
    press(page, "Audit the campaign")
    expect(page.get_by_role("heading", level=1)).to_have_text("The audit is clean")


def test_two_taps_on_a_slow_link_make_one_invitation(page):
    page.goto(f"{SITE}/members")
    # No content: the page stays, as it does while an answer is on its way.
    page.route("**/invitations", lambda route: route.fulfill(status=204))
    page.evaluate("sent = []; addEventListener('submit', (event) => sent.push(!event.defaultPrevented))")
    for places in ("5", "5", "6"):
        page.get_by_label("How many people").fill(places)
        page.get_by_role("button", name="Make one link for all").click()
    assert page.evaluate("sent") == [True, False, True]
