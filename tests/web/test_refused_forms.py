"""What a user sees when a form is wrong, stale or sent again."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from application.schedule.timetable import read_timetable
from tests.support.browser import cookie_for, press
from tests.support.expedition import SKILLS
from tests.support.murder import ASSASSIN, VICTIM, found_feud
from tests.support.plain_forms import form_in, forms_in
from tests.support.village import CAMPAIGN, HEIR, KHAN, enrol, found_village

SITE = f"/c/{CAMPAIGN}"


@pytest.fixture
def moderator(application, client):
    found_village(application)
    member = enrol(application, "Mod", "moderator")[0]
    client.headers.update(cookie_for(application, CAMPAIGN, member) | {"Accept": "text/html"})
    return member


def test_a_second_moderators_table_is_refused_and_then_saved_beside_the_firsts(application, client, moderator):
    def save(form):
        preview = client.post(f"{SITE}/game/life", data=form)
        shown = form_in(preview, "/game/life")
        mark = preview.text.partition('name="_confirm" value="')[2].partition('"')[0]
        return client.post(shown.action, data=shown | {"_confirm": mark}) if mark else preview

    one, other = (form_in(client.get(f"{SITE}/game/life"), "/game/life") for _ in range(2))
    assert save(one | {"tables.old_age.sides": "30"}).url.path == f"{SITE}/game"
    refused = save(other | {"tables.childhood.sides": "40"})
    again = form_in(refused, "/game/life")
    assert (refused.status_code, again["tables.old_age.sides"], again["tables.childhood.sides"]) == (422, "30", "40")
    save(again)
    with application.read(CAMPAIGN) as reader:
        assert (reader.rules.tables.old_age.sides, reader.rules.tables.childhood.sides) == (30, 40)


def test_an_attack_from_last_rounds_tab_is_refused_on_the_tracker(application, client, moderator):
    def act(action, **input):
        application.act(CAMPAIGN, action, input)

    quick = [{"name": "Ambush", "value": 20, "reason": "Ready."}]
    act("set_rules", rules={"violet_flower": True})
    act("roll_hero", name="Itzel")
    act("choose_hero_skills", hero=1, **SKILLS)
    act("set_out", hero=1)
    act("begin_encounter", name="The ford", heroes=[1])
    act("add_foes", encounter=1, name="Bears", type="monster", hit_dice=30, count=2, armour_class=10)
    act("begin_round", encounter=1, modifiers=quick)
    old = form_in(client.get(f"{SITE}/encounters/1"), "/do/order_attack") | {"gang": "3"}
    act("order_hold", band=1)
    act("order_hold", band=2)
    act("begin_round", encounter=1, modifiers=quick)
    refused = client.post(f"{SITE}/do/order_attack", data=old)
    again = form_in(refused, "/do/order_attack")
    assert refused.status_code == 422 and "The ford has changed since" in refused.text and again["gang"] == "3"
    assert "Who strikes whom" in refused.text
    assert not application.listed(CAMPAIGN, "rolls", {"purpose": "expedition_attack"})
    assert client.post(again.action, data=again).status_code == 200
    assert application.listed(CAMPAIGN, "rolls", {"purpose": "expedition_attack"})


def test_an_old_form_does_not_bring_back_what_was_cleared_or_taken_off(application, client, moderator):
    application.act(CAMPAIGN, "define_field", {"name": "Troops", "on": "character", "holds": "number"})
    application.act(
        CAMPAIGN, "grant_item", {"character": KHAN, "name": "Mail", "use": "armour", "bonus": 2, "reason": "Won."}
    )
    for action, about, value in [
        ("set_field", {"field": 1, "character": KHAN}, {"value": "5"}),
        ("declare_armour", {"character": KHAN}, {"armour": 1}),
    ]:
        application.act(CAMPAIGN, action, about | value)
        old = form_in(client.get(f"{SITE}/do/{action}", params=about), f"/do/{action}")
        application.act(CAMPAIGN, action, about)
        refused = client.post(old.action, data=old, follow_redirects=False)
        assert refused.status_code == 422 and "since this form was opened" in refused.text
        assert client.post(old.action, data=form_in(refused, old.action), follow_redirects=False).is_redirect


def test_money_sent_meanwhile_makes_no_payment_stale(application, client, moderator):
    application.act(CAMPAIGN, "grant_money", {"character": KHAN, "amount": 100, "reason": "Loot."})
    form = form_in(client.get(f"{SITE}/do/transfer?payer={KHAN}&payee={HEIR}&amount=5"), "/do/transfer")
    application.act(CAMPAIGN, "transfer", {"payer": KHAN, "payee": HEIR, "amount": 7})
    assert client.post(form.action, data=form, follow_redirects=False).status_code == 303


def test_a_form_turned_to_another_house_shows_its_names_before_it_could_erase_them(application, client, moderator):
    application.act(CAMPAIGN, "set_name_lists", {"dynasty": "Kiyat", "sons": ["Jochi"]})
    form = form_in(client.get(f"{SITE}/do/set_name_lists"), "/do/set_name_lists")
    again = form_in(client.post(form.action, data=form | {"dynasty": "kiyat", "daughters.0": "Alaqa"}), form.action)
    assert (again["sons.0"], again["daughters.0"]) == ("Jochi", "Alaqa")
    client.post(again.action, data=again)
    with application.ledger.state(CAMPAIGN) as state:
        house = state.tables["dynasty"][1]
    assert (house.sons_names, house.daughters_names) == (("Jochi",), ("Alaqa",))


def test_a_mistake_in_a_filter_is_shown_beside_it_with_no_code_in_the_page(application, client, moderator):
    application.act(CAMPAIGN, "define_field", {"name": "Troops", "on": "character", "holds": "number"})
    for path, right, wrong in [
        ("chronicle", {}, ["dynasty"]),
        ("almanac", {"name": "Tem"}, ["dynasty"]),
        ("almanac", {"name": "Tem"}, ["field1"]),
        ("fields", {}, ["field1"]),
        ("rolls", {"purpose": "birth"}, ["in"]),
        ("rolls", {"purpose": "birth"}, ["character", "in"]),
        ("actions", {"in": "1200"}, ["member"]),
    ]:
        typed = right | dict.fromkeys(wrong, "Nobody <b>")
        reply = client.get(f"{SITE}/{path}", params=typed)
        (again,) = (each for each in forms_in(reply) if each.invalid)
        assert (reply.status_code, list(again.invalid), again.typed) == (422, wrong, typed)
        assert "Nobody <b>" not in reply.text


def test_an_exemption_is_given_from_a_blank_form_and_ended_from_the_characters_page(application, client, moderator):
    def exempt():
        with application.ledger.state(CAMPAIGN) as state:
            return state.tables["character"][KHAN].exempt

    blank = form_in(client.get(f"{SITE}/do/exempt"), "/do/exempt")
    client.post(blank.action, data=blank | {"character": "Yesugei", "exempt": "true", "reason": "Away."})
    assert exempt()
    link = re.search(r'href="([^"]+)">End the exemption', client.get(f"{SITE}/characters/{KHAN}").text)[1]
    client.post(blank.action, data=form_in(client.get(unescape(link)), "/do/exempt") | {"reason": "Back."})
    assert not exempt()


def test_approving_a_plot_stops_while_its_scene_has_unsaved_changes(application, site):
    table = found_feud(application)
    plot = {"assassin": ASSASSIN, "target": VICTIM, "location": "outdoors", "reason": "A raid"}
    application.act(CAMPAIGN, "file_plot", plot, application.accounts.actor(CAMPAIGN, table.plotter))
    page = site.signed_in(CAMPAIGN, table.moderator)
    page.goto(f"{SITE}/plots/{application.listed(CAMPAIGN, 'plots', {})[0].id}")
    page.get_by_text("Correct the scene, or add modifiers").click()
    page.locator("[name=guards]").fill("3")
    page.locator("[data-action=approve_plot]").get_by_label("Reason").fill("Sound.")
    page.get_by_role("button", name="Approve and roll").click()
    expect(page.get_by_role("alert")).to_contain_text("Press “Save and see the odds” first")
    assert not application.listed(CAMPAIGN, "rolls", {})


def test_the_desk_tells_of_a_house_given_in_the_opening_year(application, client, moderator):
    link = re.search(r'href="([^"]+)">Give each player a house', client.get(f"{SITE}/moderate").text)[1]
    form = form_in(client.get(unescape(link)), "/do/hand_over_house")
    sent = client.post(
        form.action, data=form | {"dynasty": "Kiyat", "player": "Mod", "reason": "Claimed."}, follow_redirects=False
    )
    desk = client.get(sent.headers["location"])
    assert (desk.url.path, desk.status_code) == (f"{SITE}/moderate", 200) and "See the record" in desk.text


def test_a_stale_advance_page_says_that_no_turn_ran(application, client, moderator):
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    assert "No turn ran" in client.post(f"{SITE}/advance", data={"from_year": 1200}).text


def test_a_limit_is_told_in_plain_words(client, moderator):
    reply = client.post(f"{SITE}/do/transfer", data={"payer": KHAN, "payee": HEIR, "amount": 0})
    assert "This must be at least 1." in unescape(reply.text)


@pytest.mark.parametrize("when", ["Sundays at 12 noon", "sundays at noon", "Sundays 12:00 midday"])
def test_noon_is_twelve(when):
    assert str(read_timetable(when, "UTC")) == "Sundays at 12:00"


def test_on_a_phone_an_action_is_two_taps_away_and_no_typing_is_lost(application, site):
    found_village(application)
    ana = enrol(application, "Ana", "player")[0]
    application.act(CAMPAIGN, "assign_character", {"character": HEIR, "player": ana})
    application.act(CAMPAIGN, "grant_money", {"character": HEIR, "amount": 10, "reason": "A purse."})
    page = site.signed_in(CAMPAIGN, ana, width=390)
    page.goto(f"{SITE}/characters/{KHAN}")
    page.get_by_role("link", name="Actions…").click()
    page.get_by_label("Find an action").fill("money")
    expect(page.get_by_role("link", name="Issue a challenge")).to_be_hidden()
    page.get_by_role("link", name="Send money").click()
    expect(page.get_by_label("To", exact=True)).to_have_value("Yesugei (Kiyat, b. 1110) #1")

    page.goto(f"{SITE}/my-house")
    page.get_by_text("Name a child, or rename").click()
    page.locator("[data-action=rename]").get_by_label("Name", exact=True).fill("Chinggis")
    page.get_by_label("Dice", exact=True).fill("d6+")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Press “Give the name” first")
    press(page, "Roll")
    expect(page.get_by_label("Dice", exact=True)).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("d6+")
    assert page.url.endswith("/my-house")
    page.get_by_label("Dice", exact=True).fill("d6")
    press(page, "Roll")
    expect(page.locator(".notice .die")).to_have_count(1)
    assert page.url.endswith("/my-house")
    small = "all => all.filter(each => each.offsetHeight && each.offsetHeight < 44).map(each => each.textContent)"
    assert page.locator("button, .button, summary, select, nav a").evaluate_all(small) == []
    page.set_viewport_size({"width": 390, "height": 660})
    page.locator(".notice .rolls a").click()
    expect(page.locator(".verdict").first).to_be_in_viewport(ratio=1)
