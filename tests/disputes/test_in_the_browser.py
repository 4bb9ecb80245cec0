from playwright.sync_api import expect

from application.audits import audit_campaign
from tests.support.browser import press
from tests.support.murder import HEIR, ROOT, VICTIM, approve_plot, file_plot, found_feud
from tests.support.village import CAMPAIGN


def murder_and_dispute(site, application):
    table = found_feud(application)
    plotter, moderator, wronged = (
        site.signed_in(CAMPAIGN, id) for id in (table.plotter, table.moderator, table.wronged)
    )
    file_plot(plotter)
    approve_plot(moderator)
    wronged.goto(f"{ROOT}/characters/{VICTIM}")
    wronged.get_by_role("listitem").filter(has_text="died by").get_by_role("link", name="roll").click()
    wronged.get_by_text("Dispute this roll").click()
    wronged.get_by_label("Reason").fill("He was awake: see my later post.")
    wronged.get_by_role("button", name="Raise the dispute").click()
    expect(wronged.get_by_role("main")).to_contain_text("A moderator has yet to rule.")
    moderator.goto(f"{ROOT}/moderate")
    moderator.get_by_role("link", name="Rule on it").click()
    expect(moderator.get_by_role("complementary")).to_contain_text("Dice verified, with the workings sealed.")
    return moderator, wronged


def test_a_plot_is_filed_and_kills_and_a_dispute_overturns_the_death(site, application):
    moderator, wronged = murder_and_dispute(site, application)
    moderator.get_by_text("Correct a modifier, and keep the dice").click()
    form = moderator.locator("[data-action=correct_roll]")
    for field, text in {
        "modifier.name": "Wide awake",
        "modifier.value": "-20",
        "modifier.reason": "His later post",
    }.items():
        form.locator(f'[name="{field}"]').fill(text)
    form.locator("[name=reason]").fill("His later post came before the plot.")
    form.get_by_role("button", name="See what would change").click()
    expect(moderator.get_by_role("status")).to_contain_text("Yesugei: 0 becomes 500.")
    assert not application.listed(CAMPAIGN, "characters", {"id": VICTIM})[0].alive
    moderator.get_by_role("button", name="Confirm").click()
    expect(moderator.get_by_role("status")).to_contain_text("had a modifier corrected, and kept its dice")

    wronged.reload()
    expect(wronged.get_by_role("main")).to_contain_text("A ruling struck this roll")
    wronged.get_by_role("link", name="Roll 3", exact=True).click()
    expect(wronged.get_by_role("main")).to_contain_text("This takes the place of roll 1.")
    wronged.goto(f"{ROOT}/dynasties/1")
    expect(wronged.locator(".lede")).to_contain_text("Led by Yesugei")
    expect(wronged.locator("s", has_text="Yesugei died")).to_be_visible()
    wronged.goto(f"{ROOT}/disputes/1")
    assert "Wide awake" not in wronged.content() and "Megujin" not in wronged.content()
    assert [(purse.id, purse.balance) for purse in application.listed(CAMPAIGN, "treasuries", {}) if purse.balance] == [
        (VICTIM, 500)
    ]
    assert [land.holder for land in application.listed(CAMPAIGN, "territories", {})] == [VICTIM]
    assert audit_campaign(application, CAMPAIGN).ok


def overrule(moderator):
    moderator.get_by_text("Overrule it").click()
    form = moderator.locator("[data-action=overrule_roll]")
    form.get_by_label("Outcome").fill("He wakes in time")
    form.get_by_label("Reason").fill("His later post came before the plot.")
    form.get_by_role("button", name="See what would change").click()


def test_a_confirmation_is_asked_again_if_play_has_moved_on_and_the_player_whose_action_falls_is_told(
    site, application
):
    moderator, wronged = murder_and_dispute(site, application)
    wronged.goto(f"{ROOT}/my-house")
    expect(wronged.get_by_role("main")).to_contain_text("In dispute: roll 1 (Yesugei)")
    overrule(moderator)
    application.act(CAMPAIGN, "transfer", {"payer": HEIR, "payee": 1, "amount": 200, "on_behalf_of": 3})

    moderator.get_by_role("button", name="Confirm").click()
    expect(moderator.get_by_role("alert")).to_contain_text("Play has moved on")
    expect(moderator.get_by_role("status")).to_contain_text("no longer stands: Temujin has no money.")
    moderator.get_by_role("button", name="Confirm").click()

    expect(moderator.get_by_role("status")).to_contain_text("was overruled")
    wronged.goto(f"{ROOT}/notices")
    expect(wronged.get_by_role("main")).to_contain_text("(send money) by Wronged no longer stands")
    expect(wronged.get_by_role("main")).not_to_contain_text("In dispute")


def test_after_a_turn_the_ruling_is_offered_from_now_on_and_says_what_it_leaves(site, application):
    moderator, _ = murder_and_dispute(site, application)
    application.act(CAMPAIGN, "transfer", {"payer": HEIR, "payee": 1, "amount": 200})
    application.act(CAMPAIGN, "exempt", {"dynasty": 1, "reason": "Mourning"})
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    overrule(moderator)
    expect(moderator.get_by_role("alert")).to_contain_text("a turn has been played since. Overrule it from now on")
    moderator.get_by_label("From now").check()
    moderator.get_by_role("button", name="See what would change").click()
    expect(moderator.get_by_role("status")).to_contain_text("300 went back from Temujin to Yesugei")
    expect(moderator.get_by_role("status")).to_contain_text("The attempt on Yesugei stays on record")
    assert not application.listed(CAMPAIGN, "characters", {"id": VICTIM})[0].alive
    moderator.get_by_role("button", name="Confirm").click()
    expect(moderator.get_by_role("status")).to_contain_text("Yesugei lives after all")


def test_on_a_phone_a_mistyped_payment_is_found_from_the_statement_and_amended(site, application):
    table = found_feud(application)
    wronged = application.accounts.actor(CAMPAIGN, table.wronged)
    application.act(CAMPAIGN, "grant_money", {"character": VICTIM, "amount": 19_000, "reason": "The spoils of Tatary"})
    for amount in (1_000, 5_000):
        application.act(CAMPAIGN, "transfer", {"payer": VICTIM, "payee": HEIR, "amount": amount}, wronged)
    page = site.signed_in(CAMPAIGN, table.moderator, width=390)
    page.set_viewport_size({"width": 390, "height": 740})

    page.goto(f"{ROOT}/statement?character={VICTIM}")
    page.get_by_role("link", name="The spoils of Tatary").click()
    page.get_by_role("link", name="Amend it").click()
    expect(page.get_by_label("Amount")).to_have_value("19000")
    page.get_by_label("Amount").fill("1900")
    page.get_by_label("Why it is amended").fill("I typed one zero too many.")
    press(page, "See what would change")

    for words in ("amount changed from 19,000 to 1,900", "Yesugei from 13,500 to 1,400", "That takes 5,000"):
        expect(page.get_by_role("status").get_by_text(words).first).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Confirm the amendment")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Confirm the amendment")

    expect(page.get_by_role("main")).to_contain_text("was amended by a moderator")
    page.goto(f"{ROOT}/statement?character={VICTIM}")
    expect(page.locator(".lede")).to_contain_text("1,400")
    expect(page.get_by_role("table")).not_to_contain_text("19,000")
    assert audit_campaign(application, CAMPAIGN).ok
