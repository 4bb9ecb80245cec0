"""A preview opens with a few sentences: what changes, what falls and whose it is."""

from application.previews.actions import preview_action
from tests.support.battlefield import MARTIAL
from tests.support.disputes import FOG
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, enrol, found_village

WHY = {"reason": "On the evidence"}


def disputed_death(application):
    """Ann plays the heir, who has given away what he inherited."""
    found_village(application, years=1)
    ann = enrol(application, "Ann", "player")[0]
    application.act(CAMPAIGN, "assign_character", {"character": HEIR, "player": ann})
    for amount in (60, 40):
        gift = {"payer": HEIR, "payee": AUNT, "amount": amount}
        application.act(CAMPAIGN, "transfer", gift, application.accounts.actor(CAMPAIGN, ann))
    (roll,) = application.listed(CAMPAIGN, "rolls", {"character": KHAN})
    application.act(CAMPAIGN, "dispute_roll", {"roll": roll.id, "reason": "He had a healer"})
    return {"dispute": 1, **WHY}


def test_a_correction_says_what_changes_and_whose_actions_fall(application):
    ruling = disputed_death(application)
    summary = preview_action(application, CAMPAIGN, "correct_roll", ruling | {"modifier": FOG | {"value": 90}}).summary
    assert summary[0].startswith("Roll 1, old age for Yesugei, goes from “dies")
    assert "No longer so: Yesugei died of old age, aged 91." in summary
    assert "Purses change: Hoelun from 100 to 0 and Yesugei from 0 to 100." in summary
    assert "2 later actions fall: all are Ann's." in summary
    assert "The first is Ann's “send money”: Temujin has no money." in summary


def test_a_void_says_that_its_outcome_is_not_known(application):
    summary = preview_action(application, CAMPAIGN, "void_roll", disputed_death(application)).summary
    assert summary[0] == "Roll 1, old age for Yesugei, is rolled again."
    assert "will need new dice" in summary[-1]


def test_a_take_back_says_what_is_no_longer_so(application):
    disputed_death(application)
    summary = preview_action(
        application, CAMPAIGN, "take_back_year", {"year": 1201, "undo_later_actions": True, **WHY}
    ).summary
    assert summary[0].startswith("The year 1201 was taken back.")
    assert "No longer so: Yesugei died of old age, aged 91." in summary
    assert "Purses change: Hoelun from 100 to 0." in summary
    assert "3 later actions fall: 2 of Ann's and 1 of the host's." in summary


def test_the_summary_and_its_button_fit_a_phones_first_screen_and_the_details_are_folded(site, application):
    disputed_death(application)
    page = site.signed_in(CAMPAIGN, enrol(application, "Mo", "moderator")[0], width=390)
    page.goto(f"/c/{CAMPAIGN}/do/overrule_roll?dispute=1&reason=Mercy&outcome=He+recovers")
    page.get_by_role("button", name="See what would change").click()
    button = page.get_by_role("button", name="Confirm").bounding_box()
    assert button["y"] + button["height"] < 844
    assert (
        page.locator(".action-preview details").count() >= 4
        and not page.locator(".action-preview details[open]").count()
    )


def mistyped_payment(application):
    found_village(application)
    application.act(CAMPAIGN, "grant_money", {"character": KHAN, "amount": 20_000, "reason": "Herds"})
    gift = {"payer": KHAN, "payee": HEIR, "amount": 19_000, "reason": "A dowry"}
    return {"action": application.act(CAMPAIGN, "transfer", gift).action, **WHY}


def test_an_amendment_gives_the_old_and_new_amounts_and_the_purses(application):
    ruling = mistyped_payment(application) | {"changes": {"amount": 1_900}}
    assert preview_action(application, CAMPAIGN, "amend_action", ruling).summary == [
        f"Action {ruling['action']} (send money) was amended by a moderator: the amount changed from 19,000 to 1,900.",
        "Now: Yesugei sent 1,900 to Temujin: A dowry",
        "No longer so: Yesugei sent 19,000 to Temujin: A dowry",
        "Purses change: Yesugei from 1,000 to 18,100 and Temujin from 19,000 to 1,900.",
        "No later action falls.",
    ]


def test_a_reversal_says_what_is_undone(application):
    assert preview_action(application, CAMPAIGN, "reverse_action", mistyped_payment(application)).summary[1:] == [
        "No longer so: Yesugei sent 19,000 to Temujin: A dowry",
        "Purses change: Yesugei from 1,000 to 20,000 and Temujin from 19,000 to 0.",
        "No later action falls.",
    ]


def test_a_corrected_battle_leads_with_its_new_winner(application):
    def act(action, /, **input):
        return application.act(CAMPAIGN, action, input)

    found_village(application)
    act("set_rules", rules=MARTIAL, **WHY)
    act("import_roster", people=[{"ref": name, "name": name, "sex": "M", "born": 1170} for name in ("Ed", "Ben")])
    for lord, land in (("Ed", "South"), ("Ben", "Mid")):
        act("create_territory", name=land, holder=lord, yearly_yield=2_000)
        act("grant_money", character=lord, amount=10_000, **WHY)
    act("set_route", territory="South", to="Mid", days=30)
    act("declare_war", character="Ed", on="Ben")
    for land in ("South", "Mid"):
        act("raise_army", territory=land, size=1_000)
    act("amend_army", army=1, place="Mid", **WHY)
    act("set_battle_terms", battle=1, attackers_modifiers=[FOG | {"value": 40}], ambush="nobody", **WHY)
    act("fight_battle", battle=1)
    attack = min(roll.id for roll in application.listed(CAMPAIGN, "rolls", {"purpose": "battle_round"}))
    act("dispute_roll", roll=attack, reason="The fog was on the other side")
    ruling = {"dispute": 1, "modifier": FOG | {"value": -80}, "every_roll": True, **WHY}

    summary = preview_action(application, CAMPAIGN, "correct_roll", ruling).summary

    assert "Ben won the Battle of Mid." in summary[1]
    assert any(line.startswith("No longer so: Ed won the Battle of Mid.") for line in summary[2:])


def test_the_chronicle_says_once_why_an_action_fell(application, client):
    ruling = mistyped_payment(application)
    application.act(CAMPAIGN, "transfer", {"payer": HEIR, "payee": AUNT, "amount": 5_000})
    application.act(CAMPAIGN, "reverse_action", ruling)
    lines = application.listed(CAMPAIGN, "chronicle", {})
    assert [line.struck for line in lines if line.struck] == [WHY["reason"]] * 2
    assert sum("Temujin has no money" in line.text for line in lines) == 1
    page = client.get(f"/c/{CAMPAIGN}/chronicle").text
    assert (page.count(f"Struck: {WHY['reason']}"), page.count(">Struck<")) == (1, 1)
