"""The shop, captives, checks and secrets, by their own forms and by the command line."""

import re
from html import unescape

import pytest

from tests.support.browser import cookie_for
from tests.support.murder import ASSASSIN, HEIR, ROOT, VICTIM, found_feud
from tests.support.village import CAMPAIGN


@pytest.fixture
def table(application):
    return found_feud(application)


@pytest.fixture
def visit(application, client):
    """The words on a page. With input, it is the page that the form leads back to."""

    def visit(member, path, action=None, /, **input):
        client.cookies = dict([cookie_for(application, CAMPAIGN, member)["Cookie"].split("=", 1)] if member else [])
        if action:
            reply = client.post(f"{ROOT}/do/{action}", data=input | {"_back": ROOT + path})
        else:
            reply = client.get(ROOT + path)
        assert reply.status_code == 200, reply.text
        return " ".join(unescape(re.sub("<[^>]+>", "", reply.text)).split())

    return visit


def test_armour_is_stocked_bought_and_worn_in_public(table, visit):
    visit(table.moderator, "/shop", "stock_shop", name="<b>Mail</b>", use="armour", bonus=2, price=200)
    assert "Yesugei, who has 300" in visit(table.wronged, "/shop", "buy_item", character=VICTIM, ware=1, price=200)
    shop = visit(None, "/shop")
    assert "Purchases are public" in shop and "Yesugei bought <b>Mail</b> for 200" in shop
    visit(table.wronged, "/shop", "declare_armour", character=VICTIM, armour=1)
    assert "armour +2 Worn" in visit(None, f"/characters/{VICTIM}")


def test_a_roll_page_shows_that_a_plots_modifiers_move_the_chance_and_not_the_die(application, table, visit):
    plot = {"assassin": ASSASSIN, "target": VICTIM, "location": "indoors", "kind": "open"}
    visit(table.plotter, "/plots", "file_plot", **plot)
    ruling = {"plot": application.listed(CAMPAIGN, "plots", {})[0].id, "reason": "Sound"}
    application.act(CAMPAIGN, "approve_plot", ruling | {"modifiers": [{"name": "Fog", "value": 30, "reason": "Thick"}]})
    page, die = visit(None, "/rolls/1"), application.listed(CAMPAIGN, "rolls", {})[0].dice[0].value
    assert "The attempt on Yesugei" in page and "Elsewhere indoors: 10 in 20" in page
    assert f"The chance, in 2020 The die, which is within that{die}" in page and "Total" not in page


def test_each_side_of_a_captivity_is_offered_its_own_choices(table, visit, client):
    visit(table.moderator, "/captives", "take_captive", captive=HEIR, captor=ASSASSIN, reason="An ambush")
    captor = visit(table.plotter, "/captives", "demand_ransom", captive=HEIR, amount=400)
    family = visit(table.wronged, "/captives")
    offers = ("Execute…", "Release…", "Try to escape…", "Pay the ransom…")
    assert [[offer in page for offer in offers] for page in (captor, family)] == [[1, 1, 0, 0], [0, 0, 1, 1]]
    assert "Temujin, held by Megujin for 400" in visit(table.wronged, "/my-house")
    assert f"amount=400&amp;payer={VICTIM}" in client.get(f"{ROOT}/captives").text
    assert "Nobody is held" in visit(table.wronged, "/captives", "pay_ransom", captive=HEIR, payer=VICTIM, amount=400)


def test_an_accomplice_is_asked_on_their_own_page_and_the_queue_waits_for_them(application, table, visit):
    plot = {"assassin": ASSASSIN, "target": VICTIM, "accomplices.0": HEIR, "location": "indoors", "reason": "Haste"}
    visit(table.plotter, "/plots", "file_plot", **plot)
    id = application.listed(CAMPAIGN, "plots", {})[0].id
    for member, path in ((table.wronged, "/my-house"), (table.moderator, "/queue")):
        assert "Temujin has not yet agreed" in visit(member, path)
    assert "Temujin joins" in visit(table.wronged, f"/plots/{id}")
    assert "Approve and roll" not in visit(table.moderator, f"/plots/{id}")
    assert "To kill 11/20" in visit(
        table.wronged, f"/plots/{id}", "answer_plot", plot=id, accomplice=HEIR, joins="true"
    )
    assert "Approve and roll" in visit(table.moderator, f"/plots/{id}")


def test_a_blind_check_and_a_true_father_reach_the_public_only_through_the_moderator(application, table, visit):
    check = {"character": ASSASSIN, "test": "spying", "chance": 20, "blind": "true"}
    assert "succeeds" not in visit(table.plotter, "/checks", "check", **check)
    visit(table.wronged, "/checks", "name_true_father", child=HEIR, father=ASSASSIN)
    secrets = visit(table.moderator, "/secrets")
    assert "Megujin fathered Temujin" in secrets and "Megujin: spying" in secrets
    assert "True father" not in visit(None, f"/characters/{HEIR}")

    visit(table.moderator, "/secrets", "unseal_father", paternity="Megujin, father of Temujin", reason="Confessed")
    assert "Unseal…" not in visit(
        table.moderator, "/secrets", "unseal_roll", blind_roll="Megujin: spying", reason="Past"
    )
    assert "True father Megujin" in visit(None, f"/characters/{HEIR}")
    assert "Megujin rolled for spying: succeeds" in visit(None, "/checks")


def test_a_plot_is_filed_queued_and_rolled_by_the_command_line(table, regnal):
    plot = {"assassin": "Megujin", "target": "Yesugei", "location": "outdoors", "weapon": "ranged", "reason": "A raid"}
    regnal.act(CAMPAIGN, "file_plot", **plot)
    assert re.search(r"Megujin against Yesugei\W+open\W+13\W+20", regnal("list", CAMPAIGN, "plots"))
    asleep = [{"name": "Asleep", "value": 7, "reason": "As posted"}]
    rolled = regnal.act(CAMPAIGN, "approve_plot", plot="Megujin against Yesugei", modifiers=asleep, reason="Fair")
    assert [roll["outcome"] for roll in rolled["rolls"]] == ["kills", "escapes"]
    assert regnal.run("audit", CAMPAIGN).status == 0


def test_the_lists_of_items_and_captives_name_their_holders(table, regnal, application):
    regnal.act(CAMPAIGN, "grant_item", character="Megujin", name="Bow", use="weapon", bonus=1, reason="A prize")
    regnal.act(CAMPAIGN, "take_captive", captive="Temujin", captor="Megujin", reason="An ambush")
    assert re.search(r"Bow\W+weapon\W+1\W+Megujin", regnal("list", CAMPAIGN, "items"))
    assert re.search(r"Temujin\W+Megujin\W+1200", regnal("list", CAMPAIGN, "captives"))
    for name in ("items", "captives"):
        assert [len(application.listed(CAMPAIGN, name, {"holder": holder})) for holder in ("Megujin", "Yesugei")] == [
            1,
            0,
        ]
