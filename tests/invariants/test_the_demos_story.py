"""The dynasty demo ends in a state that shows the game."""

from cli.demo.playing import demo_player
from cli.demo.staging import CAMPAIGN, OPENS, YEARS
from domain.economy.records import Asset
from domain.orders.records import OrderResult
from domain.war.wars import War
from tests.support.browser import cookie_for


def test_the_demo_ends_in_a_war_with_business_waiting_for_the_visitor(demo, client):
    with demo.ledger.state(CAMPAIGN) as state:
        (war,) = (war for war in state[War] if war.raging)
        assert len(state[OrderResult]) >= 3 and sum(asset.working for asset in state[Asset]) >= 5
    this_year = {line.type for line in demo.listed(CAMPAIGN, "chronicle", {"year": OPENS + YEARS, "limit": 1_000})}
    assert this_year >= {"tourney_ended", "dispute_settled"}
    assert war.name in client.get(f"/c/{CAMPAIGN}").text
    visitor = cookie_for(demo, CAMPAIGN, demo_player(demo))
    assert "accept_offer" in client.get(f"/c/{CAMPAIGN}/my-house", headers=visitor).text
    assert "Physician" in client.get(f"/c/{CAMPAIGN}/orders", headers=visitor).text
