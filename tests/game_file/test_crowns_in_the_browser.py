"""A moderator moves in with a game that is not the steppe's."""

import re
from datetime import timedelta
from html import unescape

from playwright.sync_api import expect

from application.accounts import OWNER, SERVER
from application.schedule.clock import CLOCK, Schedule, run_due_turn, set_clock
from domain.core.years import month_of
from tests.support.browser import cookie_for, press
from tests.support.village import enrol
from tests.web.test_modules import every_page

STEPPE = re.compile(
    r"\b(steppe|khans?|trib(es?|al)|tamgas?|tactics|logistician|cunning|survival|charisma)\b"
    # These are also kinds of check and contest, so they count only as names inside a sentence.
    r"|(?-i:[a-z,] (Melee|Archery) [a-z])"
    # The game's word for a head, where Regnal had a verb.
    r"|\blords (a|the|his|hers)\b",
    re.IGNORECASE,
)


def test_crowns_is_opened_given_a_skill_and_a_trait_table_and_played_through_its_months(site, application, client):
    page = site.visitor(390)
    page.goto(f"/sign-in/{application.accounts.issue(SERVER, OWNER, 'link')}")
    press(page, "Sign in")
    page.goto("/")
    for label, text in (("Title", "Albion"), ("Opening year", "262"), ("Your name", "Ana")):
        page.get_by_label(label).fill(text)
    page.get_by_label("Crowns").check()
    press(page, "Create the campaign")
    application.act("albion", "generate_houses", {"houses": 2})

    page.get_by_role("link", name="The game", exact=True).click()
    page.get_by_role("link", name="Skills", exact=True).click()
    page.locator("[name='skills.6.name']").fill("Piety")
    press(page, "See the effect")
    expect(page.get_by_role("status")).to_contain_text("Piety is added")
    press(page, "Change the game")

    page.get_by_role("link", name="Add a table").click()
    typed = {"name": "Virtues", "rows.0.outcome": "Humble", "rows.1.outcome": "Zealous"}
    typed |= {"rows.0.field": "Virtue", "rows.0.add": "Humble", "rows.1.field": "Virtue"}
    for name, text in typed.items():
        page.locator(f"[name='{name}']").fill(text)
    page.locator("[name=when]").select_option("yearly")
    page.locator("[name='modifiers.0.skill']").select_option("Piety")
    press(page, "See the effect")
    expect(page.locator("[name='rows.1.field']")).to_have_attribute("aria-invalid", "true")
    page.locator("[name='rows.1.add']").fill("Zealous")
    press(page, "See the effect")
    expect(page.get_by_role("status")).to_contain_text(
        re.compile("A field called Virtue is made.*d6 \\+ Piety.*50%", re.DOTALL)
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    press(page, "Change the game")

    bo = enrol(application, "Bo", "player", "albion")[0]
    players = site.signed_in("albion", bo, width=390)
    players.goto("/c/albion/do/create_character")
    for label, text in (("Name", "Maud"), ("Age", "25"), ("Piety", "3"), ("Vigour", "5")):
        players.get_by_label(label, exact=True).fill(text)
    players.get_by_label("Sex").select_option("F")
    expect(players.get_by_text("All 8 points are spent.")).to_be_visible()
    press(players, "Create a character")
    maud = application.listed("albion", "characters", {"player": bo})[0].id
    application.act("albion", "grant_money", {"character": maud, "amount": 1200, "reason": "Her 3 manors"})

    page.goto("/c/albion")
    with application.read("albion") as reader:
        months = reader.rules.months
    for month in months[1:]:
        expect(page.get_by_text(f"Orders close when {month} begins")).to_be_visible()
        press(page, f"Begin {month}")
    page.get_by_role("link", name="End the year").click()
    page.get_by_role("button", name="Advance", exact=True).click()
    page.wait_for_url("**/reports/263*")
    expect(page.locator(".brand")).to_contain_text("Deepfrost 263 AC")

    players.goto(f"/c/albion/characters/{maud}")
    for text in ("Piety", "Zealous", "Deepfrost 262 AC", "received 1,200 marks: Her 3 manors"):
        expect(players.locator("main")).to_contain_text(text)
    assert players.locator(".annals .news").first.bounding_box()["width"] > 300
    press(players, "The hunt")
    expect(players.get_by_role("status")).to_contain_text("The hunt, for Maud")

    pages = dict(
        every_page(
            client, "/c/albion", cookie_for(application, "albion", application.accounts.named("albion", "Ana").id)
        )
    )
    # The one page that must name what is off, so that it can be switched on.
    del pages["/c/albion/modules"]
    assert len(pages) > 150
    assert {address: found[0] for address, text in pages.items() if (found := STEPPE.search(text))} == {}


def test_every_form_of_the_game_sent_as_it_was_shown_changes_nothing(site, application):
    application.found(
        "albion", {"name": "Albion", "year": 1, "game": "crowns", "rules": {"world": True, "violet_flower": True}}
    )
    page = site.signed_in("albion", enrol(application, "Ana", "moderator", "albion")[0])
    page.goto("/c/albion/game")
    forms = page.locator("a[href*='/game/parts/'], a[href*='/game/table?']").evaluate_all("all => all.map(a => a.href)")

    assert len(forms) >= 18
    for address in forms:
        page.goto(address)
        press(page, "See the effect")
        expect(page.get_by_role("alert"), address).to_contain_text("That is the game as it stands.")


def test_pages_and_news_take_the_games_words_and_leave_members_own_alone(application, client):
    application.found("isles", {"name": "Isles", "year": 1})
    application.act("isles", "change_game", {"parts": {"words": {"house": "clan", "head": "chief"}}})
    people = [{"ref": "a", "name": "Head", "sex": "M", "born": -30, "dynasty": "Stone House"}]
    application.act("isles", "import_roster", {"people": people})
    application.act("isles", "define_field", {"name": "Faith", "on": "dynasty"})
    application.act("isles", "grant_money", {"character": 1, "amount": 5, "reason": "To build a house"})

    ana = cookie_for(application, "isles", enrol(application, "Ana", "moderator", "isles")[0])
    paths = (
        "",
        "/characters/1",
        "/characters/1/tree",
        "/dynasties",
        "/dynasties/1",
        "/dynasties/1/book",
        "/reports/1",
        "/almanac",
        "/actions",
        "/downloads",
        "/fields",
        "/rules",
        "/do/move_to_dynasty",
    )
    texts = [
        unescape(re.sub("<[^>]*>", " ", client.get(f"/c/isles{path}", headers=ana).raise_for_status().text))
        for path in paths
    ]
    text = " ".join(" ".join(texts).split())

    assert "To build a house" in text and "Head became chief of Clan Stone House" in text
    plain = r".{20}(?<!Stone )(?<!build a )\b(?:houses?(?![ -]rule)|dynast\w+)\b"
    assert re.findall(plain, text, re.IGNORECASE) == []


def test_the_clock_moves_the_months_and_the_last_leads_to_the_turn(application, client, monkeypatch):
    application.found("isles", {"name": "Isles", "year": 1})
    application.act("isles", "change_game", {"parts": {"months": ["Summer", "Winter"]}})
    set_clock(application, "isles", Schedule(when="Sundays at 20:00", zone="UTC"))
    assert "Orders close in" in client.get("/c/isles").text

    dates = []
    for _ in range(3):
        due = CLOCK.get(application, "isles").next + timedelta(seconds=1)
        monkeypatch.setattr(application.ledger, "clock", lambda due=due: due)
        run_due_turn(application, "isles")
        run_due_turn(application, "isles")
        with application.ledger.state("isles") as state:
            dates.append((state.year, month_of(state)))
    assert dates == [(1, 2), (2, 1), (2, 2)]
