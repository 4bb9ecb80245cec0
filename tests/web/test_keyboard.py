"""The parts of the site that scripts work on, used with a keyboard alone, and the text forms of its pictures."""

import re

from playwright.sync_api import expect

from domain.geography.places import Place
from domain.tourneys.tourneys import Tourney
from tests.support.accessibility import PHONE
from tests.support.expedition import SKILLS, modifier
from tests.support.village import AUNT, HEIR, KHAN, WIFE, enrol, found_village

MOST_STOPS = 150
# An element that is clipped away can have the focus and still not be seen.
_SHOWS_FOCUS = """(element) => {
  const style = getComputedStyle(element);
  return style.outlineStyle !== "none" && style.clipPath === "none" && element.checkVisibility();
}"""


def tab_to(target):
    """Press Tab until the target has the focus, which must show."""
    element = target.element_handle()
    for _ in range(MOST_STOPS):
        if element.evaluate("(element) => element === document.activeElement"):
            assert element.evaluate(_SHOWS_FOCUS)
            return
        target.page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reaches {target}.")


def use(target, *keys):
    tab_to(target)
    for key in keys:
        target.page.keyboard.press(key)


def follow(page, role, name):
    target = page.get_by_role(role, name=name, exact=True).first
    tab_to(target)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def submit(page):
    with page.expect_navigation():
        use(page.locator("main form[method=post] button:not([type=button])").first, "Enter")


def test_skipping_to_the_page_rolling_a_die_the_menu_and_a_picker(site, application):
    page = site.signed_in("steppe", enrol(found_village(application), "Mod", "moderator")[0], width=PHONE)
    page.goto("/c/steppe/do/roll")
    use(page.get_by_role("link", name="Skip to the page"), "Enter")
    use(page.locator("main form input:not([type=hidden]), main form textarea").first, "d", "6")
    submit(page)
    expect(page.locator(".rolls .die")).to_have_count(1)

    menu, first = page.locator(".more summary"), page.locator(".more a").first
    use(menu, "Enter", "Tab")
    expect(first).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(first).to_be_hidden()
    use(menu, "Enter", "Shift+Tab")
    expect(first).to_be_hidden()

    page.goto("/c/steppe/do/rename")
    use(page.locator("[name=character]"), *"Tem")
    expect(page.locator("datalist option")).to_have_count(1)
    page.keyboard.type("ujin")
    use(page.locator("main [name=name]"), *"Chinggis")
    submit(page)
    assert "Chinggis" in [person.name for person in application.listed("steppe", "characters", {})]


def test_a_picker_does_not_suggest_the_payer_as_the_payee(site, application):
    found_village(application).act("steppe", "grant_money", {"character": "Temujin", "amount": 9, "reason": "Loot."})
    page = site.signed_in("steppe", enrol(application, "Mod", "moderator")[0], width=PHONE)
    page.goto("/c/steppe/do/transfer")
    page.locator("[name=payer]").fill("Temujin")
    page.locator("[name=payee]").focus()
    expect(page.locator("[name=payee]")).to_have_attribute("list", re.compile("."))
    options = page.locator(f"#{page.locator('[name=payee]').get_attribute('list')} option")
    expect(options.filter(has_text="Yesugei")).to_have_count(1)
    expect(options.filter(has_text="Temujin")).to_have_count(0)


def test_the_tree_zooms_starts_from_someone_else_and_reads_as_text(site, application):
    found_village(application)
    page = site.visitor(PHONE)
    page.goto("/c/steppe/dynasties/1")
    width = page.locator(".tree").bounding_box()["width"]
    use(page.get_by_role("button", name="Zoom in"), "Enter", "Enter", "Enter")
    assert page.locator(".tree").bounding_box()["width"] > 1.9 * width
    left = page.locator(".tree-view").evaluate("view => view.scrollLeft")
    use(page.locator(".tree-view"), "ArrowRight")
    page.wait_for_function(f"() => document.querySelector('.tree-view').scrollLeft > {left}")
    follow(page, "link", "Start the tree from Temujin")
    expect(page.get_by_role("heading", level=1)).to_have_text("Temujin")
    use(page.get_by_role("link", name="Skip the tree"), "Enter", "Tab")
    expect(page.locator(".tree-frame :focus")).to_have_count(0)

    follow(page, "link", "↑ From Yesugei")
    follow(page, "link", "Read as text")
    expect(page.locator(".tree-text")).to_have_text(
        ["Yesugei (b. 1110) is the head. Children: Temujin.", "Temujin (b. 1178) is the heir. Married to Börte."]
    )


def test_the_map_is_drawn_zoomed_recoloured_played_and_read_as_text(site, application):
    found_village(application)
    application.act("steppe", "set_rules", {"rules": {"geography": True}})
    application.act("steppe", "create_territory", {"name": "Tuul", "holder": AUNT})
    page = site.signed_in("steppe", enrol(application, "Mod", "moderator")[0], width=PHONE)
    page.goto("/c/steppe/atlas/drawing")
    for across in ("200", "800"):
        use(page.get_by_text("Or type where it lies"), "Enter", "Tab", *across, "Tab", *"500")
        follow(page, "button", "Place it")
    onon, tuul = (page.locator(f'[data-territory="{id}"]') for id in (1, 2))
    assert onon.bounding_box()["x"] < tuul.bounding_box()["x"]

    use(page.get_by_label("Territory", exact=True), "ArrowDown")
    use(tuul, "Enter")  # This must not put the chosen territory in the corner.
    use(page.get_by_label("Days"), *"45")
    use(onon, "Enter")
    with page.expect_navigation():
        use(tuul, "Enter")
    with application.read("steppe") as reader:
        assert [place.point for place in reader.all(Place)] == [(200, 500), (800, 500)]

    application.act("steppe", "advance", {"from_year": 1200})
    page.goto("/c/steppe/atlas")
    use(page.get_by_label("Slide to a year"), "ArrowLeft")
    expect(page.locator("#map-year")).to_have_text("1200")
    use(page.get_by_role("button", name="Show", exact=True))
    use(page.get_by_role("button", name="Play"), "Enter")
    expect(page.locator("#map-year")).to_have_text("1201")
    other_colours = page.locator("#map-views a:not([aria-current])").first
    name = other_colours.inner_text()
    use(other_colours, "Enter")
    expect(page.locator("#map-views [aria-current]:focus")).to_have_text(name)
    lands = page.locator(".lands")
    use(page.locator(".lands-frame"), "+", "+")
    left = lands.bounding_box()["x"]
    page.keyboard.press("ArrowRight")
    assert lands.bounding_box()["width"] > PHONE and lands.bounding_box()["x"] < left
    follow(page, "link", "Read as text")
    expect(page.locator(".gazetteer")).to_contain_text("Routes lead to Tuul (45 days).")


def test_a_round_of_a_fight_is_played_on_the_tracker(site, application):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    for action, input in (
        ("roll_hero", {"name": "Itzel"}),
        ("choose_hero_skills", {"hero": 1, **SKILLS}),
        ("set_out", {"hero": 1}),
        ("begin_encounter", {"name": "The ford", "heroes": [1]}),
        ("add_foes", {"encounter": 1, "name": "Raiders", "count": 2, "type": "villager"}),
        ("begin_round", {"encounter": 1, "modifiers": modifier(20)}),
    ):
        application.act("quest", action, input)
    page = site.signed_in("quest", enrol(application, "Mod", "moderator", "quest")[0], width=PHONE)
    page.goto("/c/quest/encounters/1")
    use(page.get_by_text("Who strikes whom"), "Enter")
    use(page.get_by_label("Itzel waits"), "Space")
    follow(page, "button", "Attack")
    expect(page.locator(".blows li").first).to_be_visible()
    expect(page.locator(".blows")).not_to_contain_text("Itzel →")
    with page.expect_navigation():
        use(page.locator(".blows a").first, "Enter")
    assert "/rolls/" in page.url


def test_a_bracket_is_also_told_bout_by_bout(site, application):
    found_village(application)
    application.act("steppe", "set_rules", {"rules": {"tourneys": True}})
    application.act("steppe", "announce_tourney", {"name": "The Naadam", "host": KHAN})
    application.act("steppe", "enter_tourney", {"tourney": 1, "characters": [AUNT, HEIR, WIFE]})
    application.act("steppe", "run_tourney", {"tourney": 1, "through": "one_round"})
    with application.read("steppe") as reader:
        bouts, names = reader.one(Tourney, 1).bouts, {AUNT: "Hoelun", HEIR: "Temujin", WIFE: "Börte"}
    told = [
        f"{names[bout.pair[0]]} against {names[bout.pair[1]]}, {bout.totals[0]} to {bout.totals[1]}. "
        f"{names[bout.winner]} won."
        if bout.rolls
        else f"{names[bout.winner]} has no opponent."
        for bout in bouts
    ]
    final = " against ".join(names[bout.winner] for bout in bouts)
    page = site.visitor(PHONE)
    page.goto("/c/steppe/tourneys/1")
    use(page.get_by_role("link", name="Skip the bracket"), "Enter", "Tab")
    expect(page.locator(".bouts a").first).to_be_focused()
    expect(page.locator(".bouts li")).to_have_text([*told, f"{final}. This has not been fought."])
