"""Receipts, private reports, and what a player is told when a moderator could get at their orders."""

import json
from datetime import timedelta
from hashlib import sha256

import pytest

from application.accounts import NewMember
from application.members.co_playing import share
from formats.backups.moderator_backups import backup_for
from tests.support.game import refused
from tests.support.sealed_war import EDDA, FAR, FINN, MIDDLE, WHY, WULF
from tests.support.village import CAMPAIGN

API = f"/api/v1/campaigns/{CAMPAIGN}"


def reports_to(war, who):
    return [text for text in war.told(who) if "sealed orders for" in text]


def test_a_receipt_matches_the_public_log(war, client):
    order = {"action": "raise_army", "input": {"territory": "Middle", "name": "Night raiders"}}
    sealed = client.post(f"{API}/actions/seal_order", json=order, headers=war.headers["Ann"]).json()
    (id,) = sealed["created"]["envelope"]
    receipt = client.get(f"{API}/orders/{id}/receipt", headers=war.headers["Ann"]).json()
    line = json.loads(client.get(f"{API}/log").text.splitlines()[receipt["order"]["event"] - 1])
    assert "Night raiders" in receipt["part"] and line["hash"] == receipt["checkpoint"]
    assert sha256(receipt["part"].encode()).hexdigest() == receipt["digest"] == line["event"]["sealed"][0]
    assert client.get(f"{API}/orders/{id}/receipt", headers=war.headers["Judge"]).status_code == 404


def test_each_player_gets_one_report_of_their_own_orders(war):
    war.seal("Ann", "march_army", army=1, to=FAR)
    war.seal("Ann", "raise_army", territory=MIDDLE, size=100)
    for payee in (EDDA, FINN):
        war.seal("Ann", "transfer", payer=WULF, payee=payee, amount=6_000)
    war.seal("Bo", "march_army", army=2, to=FAR)
    war.next_month()
    (told,) = reports_to(war, "Ann")
    assert "3 carried out, 1 failed. Order 4 failed: " in told and reports_to(war, "Cy") == []
    (report,) = war.listed("Ann", "order_reports")
    paid, unpaid, raised, march = report.orders
    assert [[line.type for line in each.did] for each in (unpaid, raised, march)] == [
        [],
        ["army_raised"],
        ["march_ordered"],
    ]
    assert len(paid.did) == 1 and "4,000" in unpaid.order.why
    assert [line.text for line in march.afterwards] == ["Host of West, of Wulf, entered Middle."]
    assert (march.order.text, march.order.opens_as) == tuple(
        f"March Host of West to {place}" for place in ("Far", "East")
    )


def test_a_report_follows_a_correction(war):
    grant = war.act("Judge", "grant_money", character=WULF, amount=5_000, **WHY)
    war.seal("Ann", "transfer", payer=WULF, payee=EDDA, amount=12_000)
    war.seal("Ann", "raise_army", territory=MIDDLE)
    war.next_month()
    seen = war.notices("Ann").position
    war.act("Judge", "reverse_action", action=grant, **WHY)
    (notice,) = (each for each in war.notices("Ann").news if "sealed orders for" in each.text)
    assert "1 carried out, 1 failed" in notice.text and notice.event > seen
    assert [len(each.did) for each in war.listed("Ann", "order_reports")[0].orders] == [0, 1]
    assert war.application.projector.proofread(CAMPAIGN) == []


def test_a_turn_that_comes_early_gives_a_report_for_each_month(war):
    war.seal("Ann", "transfer", payer=WULF, payee=EDDA, amount=1, repeat=True)
    war.act("Judge", "advance", from_year=1200)
    reports = war.listed("Ann", "order_reports")
    assert [len(each.orders[0].did) for each in reports] == [1] * 12 == [1] * len(reports_to(war, "Ann"))
    assert [each.status for each in war.listed("Ann", "orders")] == ["under_way"]


def test_a_march_is_listed_until_its_army_arrives(war):
    war.seal("Ann", "march_army", army=1, to=FAR)
    statuses = []
    for _ in range(5):
        statuses += [[(each.status, each.input["to"]) for each in war.listed("Ann", "orders")]]
        war.next_month()
    assert statuses == [[("sealed", FAR)], *[[("under_way", FAR)]] * 3, []]


def test_a_player_is_told_when_someone_else_makes_a_way_into_their_account(war):
    def warnings():
        return [text.partition(".")[0] for text in war.told("Ann") if "gives access to sealed orders" in text]

    accounts = war.application.accounts
    accounts.issue(CAMPAIGN, 1, "token", by=1)
    assert warnings() == [], "a token of one's own is no news"
    accounts.issue(CAMPAIGN, 1, "link", by=4)
    accounts.issue(CAMPAIGN, 1, "token", by=4)
    share(war.application, CAMPAIGN, war.actor("Judge"), 5, 1)
    made = ["Dee a co-player with Ann", "an API token for Ann", "a sign-in link for Ann"]
    assert warnings() == [*(f"Judge made {what}" for what in made), "The host made an API token for Ann"]
    later = war.application.ledger.clock() + timedelta(days=8)
    war.application.ledger.clock = lambda: later
    assert warnings() == []


@pytest.mark.parametrize(
    ("before", "warnings"),
    [("nothing", 0), ("an unused link", 0), ("a token", 2), ("a session", 1), ("a visit", 1)],
)
def test_a_newcomer_is_not_warned_of_their_first_way_in(war, before, warnings):
    accounts = war.application.accounts
    id = war.ids["Eve"] = accounts.add(CAMPAIGN, NewMember(name="Eve", role="player")).id
    if before == "a visit":
        accounts.note_visit(CAMPAIGN, id)
    elif before != "nothing":
        accounts.issue(CAMPAIGN, id, before.split()[-1], by=4)
    accounts.issue(CAMPAIGN, id, "link", by=4)
    assert sum("gives access to sealed orders" in text for text in war.told("Eve")) == warnings
    assert accounts.access_changes(CAMPAIGN)[0].text == "Judge made a sign-in link for Eve."


def test_a_report_tells_of_the_battle_that_an_army_marched_into(war):
    war.act("Ann", "declare_war", character=1, on=2)
    war.seal("Ann", "march_army", army=1, to=FAR)
    war.next_month()
    war.seal("Ann", "march_army", army=1, to=FAR)
    war.next_month()
    (order,) = war.listed("Ann", "order_reports")[0].orders
    assert order.afterwards[-1].text.endswith("The Battle of East waits to be fought.")


def test_a_player_is_told_when_their_house_is_moved_and_its_new_player_reads_nothing(war):
    war.seal("Ann", "march_army", army=1, to=FAR)
    war.act("Judge", "hand_over_house", dynasty=1, player="Judge", **WHY)
    assert any(text.startswith("Ann no longer plays Wulf.") for text in war.told("Ann"))
    assert war.listed("Judge", "orders", past=True) == [] and len(war.listed("Ann", "orders")) == 1


def test_a_moderators_backup_waits_until_no_order_is_private(war):
    def back_up():
        return b"".join(backup_for(war.application, CAMPAIGN, war.actor("Judge")))

    war.act("Ann", "withdraw_order", order=war.seal("Ann", "march_army", army=1, to=MIDDLE))
    with refused("secret_kept"):
        back_up()
    war.next_month()
    assert back_up()
    war.seal("Ann", "march_army", army=1, to=FAR)
    war.next_month()
    with refused("secret_kept"):
        back_up()


def test_the_command_line_seals_for_a_player_and_does_not_show_it(war, regnal):
    regnal("act", CAMPAIGN, "march_army", '{"army": 1, "to": "Far", "on_behalf_of": "Ann"}', "--seal")
    assert regnal.json("list", CAMPAIGN, "orders") == [] and len(war.listed("Ann", "orders")) == 1
