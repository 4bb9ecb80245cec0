"""An expedition played through its pages, with real dice."""

from playwright.sync_api import expect

from application.accounts import NewMember
from application.audits import audit_campaign


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def fill(page, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).first.fill(str(value))


def make_and_outfit_a_hero(page):
    page.goto("/c/quest/expedition")
    fill(page, Name="Itzel")
    press(page, "Roll the dice")
    fill(page, Athletics=4, Nature=5, Their_religion="Dreamers")
    expect(page.locator("output")).to_have_text("3 of 12 points left")
    page.get_by_label("Specialised skill 1").select_option("craft")
    page.get_by_label("In what").first.fill("weaving")
    page.get_by_label("Points").first.fill("3")
    press(page, "Keep these skills")
    fill(page, Spear=1, Tent=1, Snare=1)  # 26 jade, and the poorest hero has 30
    press(page, "Buy")
    with page.expect_navigation():
        page.locator(".pack li", has_text="Snare").get_by_role("button", name="Return").click()
    press(page, "Set out")
    expect(page.locator(".entourage li")).to_have_count(20)
    for shown in ("Craft (Weaving)", "Spear Ready", "Load 2 of", "0 jade"):
        expect(page.locator(".sheet")).to_contain_text(shown)


def fight_until_the_foes_break(player, moderator):
    """Fifteen attacks cannot skip from over half of thirty foes to none, so a test of morale always comes."""
    for _ in range(200):
        step = moderator.locator(".now").get_attribute("data-step")
        if step == "end":
            return
        if step == "round":
            press(moderator, "Roll initiative")
        elif step == "morale" or moderator.get_by_text("Raiders held firm").count():
            follow(moderator, "With modifiers" if step == "morale" else "Roll morale")
            fill(moderator, Band="Raiders", Name="Omens", Value=-2, Reason="The sun went dark.")
            press(moderator, "Roll morale")
        elif moderator.get_by_role("group", name="Orders for Raiders").count():
            moderator.get_by_label("Target", exact=True).select_option(
                index=2
            )  # a warrior, so that the hero lives to rest
            press(moderator, "Attack")
        else:
            player.goto(moderator.url)
            player.get_by_text("Who strikes whom").click()
            player.get_by_label("Itzel waits").check()
            player.get_by_label("Hauler 1", exact=True).select_option(index=1)
            press(player, "Attack")
            expect(player.locator(".blows")).not_to_contain_text("Itzel →")
            with moderator.expect_navigation():
                moderator.clock.run_for(5_000)  # the open tracker notices the player's move
    raise AssertionError("the fight never ended")


def test_a_hero_is_made_fights_rests_and_visits_a_guidestone_and_it_audits_clean(site, application):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    members = (NewMember.parse({"name": role, "role": role}) for role in ("player", "moderator"))
    ids = [application.accounts.add("quest", member).id for member in members]
    player, moderator = site.signed_in("quest", ids[0], width=390), site.signed_in("quest", ids[1])
    for page in (player, moderator):  # or a tracker might reload itself in the middle of a step
        page.clock.install(time=0)
        page.clock.pause_at(3_600)
    make_and_outfit_a_hero(player)
    sheet = player.url.partition("?")[0]

    moderator.goto("/c/quest/expedition")
    fill(moderator, Where_or_what="The ford")
    press(moderator, "Begin")
    fill(moderator, Name="Raiders", Count=30, Armour_class=2)
    moderator.get_by_label("Type").select_option("villager")
    press(moderator, "Add foes")
    fight_until_the_foes_break(player, moderator)
    expect(moderator.locator(".tracker")).to_contain_text("Raiders must test morale: down to half strength")
    expect(moderator.locator(".tracker")).to_contain_text("Raiders broke")
    assert player.evaluate("document.documentElement.scrollWidth") <= 390
    press(moderator, "End the encounter")

    application.act("quest", "adjust_hit_points", {"fighter": "Itzel", "change": -2, "reason": "A slip on the bank."})
    player.goto(sheet)
    press(player, "Rest a full day")
    expect(player.get_by_role("status")).to_contain_text("rested for 1 full day, and recovered")

    moderator.goto("/c/quest/expedition")
    follow(moderator, "Raise a Guidestone")
    fill(moderator, Name="The Singing Stone", Region="the Delta", Deed="A river parted.", Status="Ferry-friend")
    moderator.get_by_label("Sign", exact=True).select_option("macaw")
    press(moderator, "Raise guidestone")
    follow(moderator, "The Singing Stone")
    press(moderator, "Record the visit")

    player.goto(sheet)
    player.emulate_media(media="print")
    expect(player.get_by_role("row", name="The Singing Stone")).to_contain_text("1200, day 2")
    expect(player.get_by_role("button")).to_have_count(0)
    assert player.pdf(format="A4").count(b"/Type /Page\n") == 1
    audit = audit_campaign(application, "quest")
    assert audit.ok and audit.dice > 100
