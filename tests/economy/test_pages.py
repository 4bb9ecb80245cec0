"""The economy's lists, pages, forms, previews and notices."""

import re
import tomllib
from html import unescape

import pytest
from playwright.sync_api import expect

from application.audits import audit_campaign
from application.game_file.game_changes import effect_of_change
from tests.economy.conftest import CAMPAIGN, WHY
from tests.support.browser import press
from tests.support.economy import ECONOMY, MARKETS
from tests.support.plain_forms import form_in


def text(reply):
    assert reply.status_code < 500
    return " ".join(unescape(re.sub("<[^>]*>", " ", reply.text)).split())


@pytest.fixture
def markets(valley):
    valley.act("change_game", parts=tomllib.loads(MARKETS))
    valley.act("grant_money", character="Lord Varley", amount=2_000, **WHY)
    valley.act("grant_goods", good="Timber", dynasty="Varley", amount=5, **WHY)
    return valley


def test_the_list_of_stocks_has_the_dynasty_the_good_and_the_amount(markets, client):
    markets.act("build", "Ana", asset="Market", territory="Ashcombe")
    (stock,) = client.get(f"/api/v1/campaigns/{CAMPAIGN}/stocks").json()["items"]
    assert stock.items() >= {"dynasty": 1, "good": "Timber", "amount": 3}.items()


def test_a_statement_has_every_payment_with_its_month_its_reason_and_the_stock_after_it(each_database, markets):
    markets.months_pass(1)
    gift = markets.act("give_goods", "Ana", good="Timber", amount=1, to="Holt", reason="For the bridge")
    markets.months_pass(2)
    markets.act("build", "Ana", asset="Market", territory="Ashcombe")

    def lines(**query):
        found = markets.listed("goods_statement", dynasty="Varley", good="timber", **query)
        return [(line.month, line.reason, line.other_name, line.amount, line.balance) for line in found]

    opening = ("Spring", WHY["reason"], None, 5, 5)
    built = ("Autumn", "Building Market in Ashcombe", None, -2)
    assert lines() == [(*built, 2), ("Summer", "For the bridge", "Holt", -1, 4), opening]
    assert lines(offset=2) == [opening]
    assert markets.listed("statement", dynasty="Varley")[0].month == "Autumn"
    assert "Summer 262 For the bridge to House Holt −1 4" in text(markets.visit("/dynasties/1/goods?good=Timber"))

    markets.act("amend_action", action=gift, changes={"amount": 3}, **WHY)
    corrected = [(*built, 0), ("Summer", "For the bridge", "Holt", -3, 2), opening]
    assert lines() == corrected
    markets.application.projector.rebuild(CAMPAIGN)
    assert lines() == corrected
    assert audit_campaign(markets.application, CAMPAIGN).ok


def test_a_territory_says_what_can_be_built_what_it_costs_and_why_not(markets):
    cost = "Market Costs 2,000 marks and 2 Timber, and takes 2 months. Yields 150 marks a month."
    own, others = (text(markets.visit("/territories/1", by)) for by in ("Ana", "Ben"))
    assert cost in own and "Build Market" in own
    assert "its holder must agree" in others and "and House Holt has 0 marks and 0 Timber." in others
    assert "Build Market" not in others + text(markets.visit("/territories/1"))


def test_a_houses_page_has_next_months_lines_and_a_warning_and_its_player_is_told_what_has_stopped(valley):
    valley.act("change_game", parts=ECONOMY)
    valley.act("set_asset", asset="Market", territory="Ashcombe", level=3, **WHY)
    valley.act("set_choice", "Ana", choice="Tolls", option="High", territory="Ashcombe")
    page = text(valley.visit("/dynasties/1/economy"))
    assert "As Summer 262 begins It will be short of 1 Timber." in page
    assert "Money Fields in Ashcombe +2 to +12 Market × 3 in Ashcombe +45 In all +47 to +57" in page
    assert "Timber Fields in Ashcombe +2 Upkeep of Market × 3 in Ashcombe −3 In all −1" in page
    valley.months_pass(1)
    told = [text(valley.visit("/notices", by)) for by in ("Ana", "Ben")]
    assert ["Market in Ashcombe stopped working for want of upkeep" in each for each in told] == [True, False]
    assert "was short of 1 Timber for Market in Ashcombe" in told[0]
    assert "Stopped, unpaid" in text(valley.visit("/dynasties/1/economy", "Ana"))
    assert "Whatever cannot be paid for is lost" in text(valley.visit("/economy"))


def test_a_trade_is_offered_by_form_and_its_notice_has_all_the_terms(markets):
    form = form_in(markets.visit("/dynasties/1/economy", "Ana"), "/do/offer_trade")
    typed = {"to": "Holt", "gives.Timber": "9", "takes.money": "40"}
    refusal = markets.visit("/do/offer_trade", "Ana", form | typed)
    assert "That takes 9 Timber, and House Varley has 5 Timber." in text(refusal)
    assert form_in(refusal, "/do/offer_trade")["gives.Timber"] == "9"
    markets.visit("/do/offer_trade", "Ana", form | typed | {"monthly": "true", "months": "6"})
    terms = "House Varley offers 9 Timber to House Holt for 40 marks, every month for 6 months."
    assert [offer.text for offer in markets.listed("offers")] == [f"{terms} Either side could end it at any time."]
    markets.act("accept_offer", "Ben", offer=1)
    assert "Gives 40 marks to House Varley for 9 Timber" in text(markets.visit("/dynasties/2/economy", "Ben"))


def test_the_maker_of_a_trade_is_told_why_it_cannot_be_accepted_for_as_long_as_that_holds(markets):
    markets.act("offer_trade", "Ana", to="Holt", gives={"Timber": 5})
    why = "That takes 5 Timber, and House Varley has 4 Timber."
    for page in ("/notices", "/my-house"):
        assert "It waits for Ben." in text(markets.visit(page, "Ana"))
    markets.act("give_goods", "Ana", good="Timber", amount=1, to="Holt")
    for page, who in (("/notices", "Ana"), ("/my-house", "Ana"), ("/notices", "Ben")):
        assert why in text(markets.visit(page, who))
    markets.act("grant_goods", good="Timber", dynasty="Varley", amount=1, **WHY)
    assert "It waits for Ben." in text(markets.visit("/notices", "Ana"))


def test_a_trade_that_cannot_be_paid_waits_through_a_change_to_either_house(markets):
    markets.act("offer_trade", "Ana", to="Holt", gives={"Timber": 5})
    markets.act("give_goods", "Ana", good="Timber", amount=1, to="Holt")
    for player, house in (("Ana", "Varley"), ("Ben", "Holt")):
        markets.act("rename_dynasty", player, dynasty=house, name=f"New {house}")
        assert len(markets.listed("offers")) == 1
    markets.act("grant_goods", good="Timber", dynasty="New Varley", amount=1, **WHY)
    markets.act("accept_offer", "Ben", offer=1)
    assert audit_campaign(markets.application, CAMPAIGN).ok


def test_a_house_that_owns_no_asset_is_not_offered_to_give_one_up(markets):
    markets.act("build", "Ana", asset="Market", territory="Ashcombe")
    assert ["/do/give_up_asset" in markets.visit("/do", who).text for who in ("Ana", "Ben")] == [True, False]


def test_a_house_that_can_pay_for_nothing_is_not_offered_to_build_and_the_forms_own_page_says_so(markets):
    def offered():
        listed, warned = '/do/build"' in markets.visit("/do", "Ana").text, text(markets.visit("/do/build", "Ana"))
        return listed, "This is not possible now." in warned

    assert offered() == (True, False)
    markets.act("give_goods", "Ana", good="Timber", amount=5, to="Holt")
    assert offered() == (False, True)


def test_the_record_of_a_trade_says_which_way_each_good_goes(markets):
    action = markets.act("offer_trade", "Ana", to="Holt", gives={"Timber": 5})
    assert "You give: Timber 5" in text(markets.visit(f"/actions/{action}"))


def test_an_offer_of_land_names_the_assets_that_come_with_it_and_their_upkeep(markets):
    markets.act("set_asset", asset="Market", territory="Ashcombe", **WHY)
    markets.act("cede", "Ana", territory="Ashcombe", character="Lord Varley", to="Lord Holt")
    (offer,) = markets.listed("offers")
    assert offer.text.endswith("Whoever holds Ashcombe also owns: Market (upkeep 10 marks a month).")


def test_a_preview_gives_the_new_terms_the_change_in_income_and_what_would_stop_counting(markets):
    markets.act("set_asset", asset="Market", territory="Ashcombe", **WHY)

    def changes(**parts):
        return " ".join(effect_of_change(markets.application, CAMPAIGN, {"parts": parts}).changes)

    dearer = changes(assets=[{"name": "Market", "cost": {"money": 900}, "yields": {"money": 100}}])
    assert "Costs: 900 marks. Yields: 100 marks a month. It earns back its cost in money in 9 months." in dearer
    assert "The largest change is for Varley, from 140 marks to 100 marks." in dearer
    gone = changes(goods=[], assets=[{"name": "Mill", "yields": {"money": "field.rivers"}}])
    assert "Market no longer counts in the 1 place where it stands." in gone
    assert "The 5 Timber in store no longer count." in gone and "field.rivers counts as 0 for now." in gone


def test_the_form_points_at_a_faulty_formula_and_renaming_keeps_what_stands(markets):
    markets.act("set_asset", asset="Market", territory="Ashcombe", **WHY)
    path = "/game/asset?name=Market"
    form = form_in(markets.visit(path, "Mod"), "/game/asset")
    refusal = markets.visit(path, "Mod", form | {"yields.0.value": "150 * levle"})
    assert text(refusal).count("At character 7: There is no name levle here.") >= 1
    assert form_in(refusal, "/game/asset")["yields.0.value"] == "150 * levle"
    preview = form_in(markets.visit(path, "Mod", form | {"name": "Bazaar"}), "/game/asset")
    markets.visit(path, "Mod", preview | preview.buttons)
    assert [(asset.asset, asset.level) for asset in markets.listed("assets")] == [("Bazaar", 1)]


def test_a_moderator_adds_a_building_by_form_and_a_player_on_a_phone_builds_it_and_sees_its_yield(valley, site):
    valley.act("set_rules", rules={"economy": True})
    moderator = site.signed_in(CAMPAIGN, valley.ids["Mod"])
    moderator.goto(f"/c/{CAMPAIGN}/game")
    moderator.get_by_role("link", name="Add a good").click()
    moderator.get_by_label("Name", exact=True).fill("Timber")
    press(moderator, "See the effect")
    press(moderator, "Change the game")
    moderator.get_by_role("link", name="Add a building").click()
    moderator.locator("[name=name]").fill("Market")
    moderator.locator("[name=months]").fill("2")
    moderator.locator("[data-name=cost] [data-add-row]").click()
    for row, (good, amount) in {"cost.0": ("money", 2000), "cost.1": ("Timber", 2), "yields.0": ("money", 150)}.items():
        moderator.locator(f"[name='{row}.name']").select_option(good)
        moderator.locator(f"[name='{row}.value']").fill(str(amount))
    press(moderator, "See the effect")
    expect(moderator.get_by_role("status")).to_contain_text("Costs: 2,000 marks and 2 Timber. Takes: 2 months.")
    press(moderator, "Change the game")
    valley.act("grant_money", character="Lord Varley", amount=2_000, **WHY)
    valley.act("grant_goods", good="Timber", dynasty="Varley", amount=2, **WHY)

    phone = site.signed_in(CAMPAIGN, valley.ids["Ana"], width=390)
    phone.goto(f"/c/{CAMPAIGN}/territories/1")
    press(phone, "Build Market")
    expect(phone.locator("#assets")).to_contain_text("Being built: 1, ready in 2 months")
    valley.months_pass(1, 2, 3)
    phone.goto(f"/c/{CAMPAIGN}/my-house")
    phone.get_by_role("link", name="Income, upkeep and trade").click()
    expect(phone.get_by_role("row", name="Market in Ashcombe")).to_contain_text("+150")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    phone.get_by_role("link", name="Money", exact=True).click()
    expect(phone.get_by_role("row", name="Yield of Market in Ashcombe")).to_contain_text("Winter 262")


def test_a_liege_is_asked_to_take_on_what_came_with_renounced_land(valley):
    valley.act("change_game", parts={"assets": [{"name": "Garrison", "upkeep": {"money": 7}}]})
    valley.act("declare_state", name="The Vale")
    valley.act("grant_land", territory="Ashcombe", vassal="Lord Holt")
    valley.act("build", "Ben", asset="Garrison", territory="Ashcombe", number=3)
    valley.act("renounce_grant", "Ben", territory="Ashcombe", vassal="Lord Holt")
    asked = "Garrison × 3 (upkeep 7 marks each a month) in Ashcombe has passed to you."
    assert asked in valley.visit("/notices", "Ana").text and asked not in valley.visit("/notices", "Ben").text
    assert "Not taken on yet" in valley.visit("/dynasties/1/economy").text
    valley.act("take_on_asset", "Ana", asset="Garrison", territory="Ashcombe")
    assert asked not in valley.visit("/notices", "Ana").text
