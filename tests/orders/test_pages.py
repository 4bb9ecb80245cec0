"""Sealing from the usual forms, and the pages of orders."""

import re
from html import unescape

import pytest

from application.schedule.clock import Schedule, clock_status, set_clock
from domain.core.actors import HOST
from tests.support.plain_forms import form_in, forms_in
from tests.support.sealed_war import EDDA, FAR, MIDDLE, WHY, WULF
from tests.support.village import CAMPAIGN

ROOT = f"/c/{CAMPAIGN}"


@pytest.fixture
def visit(war, client):
    def visit(who, path, form=None, **typed):
        client.cookies = dict([war.headers[who]["Cookie"].split("=", 1)])
        return client.get(f"{ROOT}{path}") if form is None else client.post(form.action, data=form | typed)

    return visit


def fill_in(visit, who, path, action, **typed):
    return visit(who, path, form_in(visit(who, path), action), **typed)


def test_a_form_that_can_only_seal_says_so_and_seals_once_however_often_it_is_sent(war, visit):
    page = visit("Ann", "/armies/1")
    form = next(form for form in forms_in(page) if form.action.endswith("/march_army"))
    assert "Seal for Thaw 1200" in page.text and ">March</button>" not in page.text
    for _ in range(2):
        reply = visit("Ann", "", form, to=FAR)
    assert reply.url.path == f"{ROOT}/orders" and "March Host of West to Far" in reply.text
    assert len(war.listed("Ann", "orders", past=True)) == 1
    assert ["You have ordered" in visit(who, "/armies/1").text for who in ("Ann", "Judge")] == [True, False]


def test_any_other_form_acts_at_once_unless_it_is_sealed(war, visit):
    gift = {"payer": "Wulf", "payee": "Edda", "amount": 5}
    fill_in(visit, "Ann", "/do/transfer", "/transfer", **gift)
    assert war.listed("Ann", "orders") == []
    fill_in(visit, "Ann", "/do/transfer", "/transfer", **gift, _seal="true", _repeat="true")
    assert [each.repeats for each in war.listed("Ann", "orders")] == [True]


def test_a_moderators_own_march_stays_open_and_one_for_a_player_is_sealed(war, visit):
    fill_in(visit, "Judge", "/do/march_army", "/march_army", army=2, to="Far")
    fill_in(visit, "Judge", "/do/march_army", "/march_army", army=1, to="Far", on_behalf_of="Ann")
    assert [army.bound_for for army in war.listed("Cy", "armies")] == [None, "Far"]
    assert [each.entered_by for each in war.listed("Ann", "orders")] == [war.ids["Judge"]]


def test_an_order_is_changed_and_withdrawn_from_its_page(war, visit):
    war.seal("Ann", "transfer", payer=WULF, payee=EDDA, amount=5, repeat=True)
    change = unescape(re.search(r'href="([^"]+)">Change<', visit("Ann", "/orders").text)[1]).removeprefix(ROOT)
    refusal = fill_in(visit, "Ann", change, "/transfer", amount=99_999)
    form = form_in(refusal, "/transfer")
    assert refusal.status_code == 422 and (form["_replaces"], form["amount"]) == ("1", "99999")
    visit("Ann", "", form, amount=7)
    assert [(each.id, each.input["amount"], each.repeats) for each in war.listed("Ann", "orders")] == [(2, 7, True)]
    assert "no sealed orders waiting" in fill_in(visit, "Ann", "/orders", "/withdraw_order").text


def test_a_mistake_in_a_sealed_form_is_shown_beside_its_field(visit):
    reply = fill_in(visit, "Ann", "/do/raise_army", "/raise_army", territory="Nowhere")
    assert list(form_in(reply, "/raise_army").invalid) == ["territory"]


def test_readiness_and_the_deadline_from_their_pages(war, visit):
    set_clock(war.application, CAMPAIGN, Schedule(when="Sundays at 20:00", zone="UTC"))
    first = clock_status(war.application, CAMPAIGN, HOST).next
    assert "I need more time" in fill_in(visit, "Ann", "/orders", "/mark_ready").text
    assert "2 of 3 are ready" in fill_in(visit, "Judge", "/readiness", "/mark_ready").text
    assert "Always wait" in fill_in(visit, "Judge", "/readiness", "/set_rules").text
    fill_in(visit, "Judge", "/clock", "/extend")
    assert (clock_status(war.application, CAMPAIGN, HOST).next - first).days == 1
    assert "Always wait" not in fill_in(visit, "Judge", "/readiness", "/set_rules").text
    assert visit("Ann", "/readiness").status_code == 403


def test_the_report_the_receipt_and_the_rules(war, visit):
    order = war.seal("Ann", "raise_army", territory=MIDDLE, name="<b>Raiders</b>")
    month = war.next_month()
    (notice,) = (each for each in war.notices("Ann").news if each.answers)
    for who, path in (("Ann", notice.answers[0].path), ("Ann", f"/orders/{order}"), ("Cy", "/orders/opened")):
        assert "as &lt;b&gt;Raiders" in visit(who, path).text
    assert visit("Cy", f"/orders/{order}").status_code == 404
    assert all(words in visit("Cy", "/rules").text for words in ("Raising armies", "raise an army, march an army"))
    war.act("Judge", "reverse_action", action=month, **WHY)
    assert all("was taken back" in visit("Ann", path).text for path in ("/orders", "/do/raise_army"))


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ({"rules.only_sealed.2": "transfer"}, ("raise_army", "march_army", "transfer")),
        ({"rules.only_sealed.0": ""}, ("march_army",)),
        ({"rules.only_sealed.0": "", "rules.only_sealed.1": ""}, ()),
    ],
)
def test_the_list_of_actions_that_must_be_sealed_is_edited_with_the_house_rules(war, visit, typed, saved):
    fill_in(visit, "Judge", "/do/set_rules", "/set_rules", **typed)
    with war.application.read(CAMPAIGN) as reader:
        assert reader.rules.only_sealed == saved


def test_a_player_can_choose_only_the_tables_that_players_may_roll(visit):
    def tables(who):
        listed = re.search(r'name="table".*?</select>', visit(who, "/do/roll_named_table").text, re.S)[0]
        return re.findall(r'<option value="([^"]+)', listed)

    assert tables("Ann") == ["The hunt"] and {"The hunt", "Harvest"} < set(tables("Judge"))
