"""An outsider cannot tell apart two campaigns that differ only in their sealed orders, goals and readiness."""

import shutil
from contextlib import ExitStack, closing
from random import Random

import pytest
from fastapi.testclient import TestClient
from msgspec import json

from api.app import create_app
from application.campaign.forecasts import forecast_of
from application.previews.actions import preview_action
from domain.core.actions import offered_actions
from domain.core.actors import Audience
from tests.support import prying
from tests.support.improviser import Improviser
from tests.support.order_twins import leaks, lists_and_notices, outcome_of
from tests.support.sealed_war import EAST, EDDA, FAR, FINN, MIDDLE, WEST, WHY, WULF, SealedSite
from tests.support.twins import HUSH, court_in
from tests.support.village import CAMPAIGN

PAGES = ("", "/orders", "/orders/opened", "/orders/report", "/readiness", "/moderate", "/notices", "/my-house")
PAGES += ("/advance", "/secrets", "/armies/1", "/wars", "/atlas", *(f"/orders/{id}" for id in range(1, 9)))


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    home = tmp_path_factory.mktemp("orders") / "past"
    with closing(court_in(home)) as application:
        war = SealedSite(application)
        grant = war.act("Judge", "grant_money", character=WULF, amount=500, **WHY)
    return home, war.headers, grant


def play(war, twin):
    """Each step looks the same from outside. The first month opens the same leg and the same gift in both."""

    def either(one, other):
        return other if twin else one

    war.seal("Ann", "march_army", army=1, to=either(EAST, FAR))
    war.seal("Bo", "transfer", payer=EDDA, payee=FINN, amount=5, repeat=either(True, False))
    dropped = war.seal(either("Ann", "Bo"), "roll", expression=either("d6", "d20"), purpose=HUSH)
    war.act(either("Ann", "Bo"), "withdraw_order", order=dropped)
    war.month_played = war.next_month()
    if twin:
        war.seal("Ann", "raise_army", territory=WEST, name=HUSH)
        war.seal("Ann", "transfer", payer=WULF, payee=EDDA, amount=9, reason=HUSH, repeat=True)
    else:
        war.seal("Bo", "march_army", army=2, to=MIDDLE)
        war.seal("Bo", "declare_war", character=EDDA, on=FINN, name=HUSH)
    war.sealed = tuple(each.sealed_by for each in war.listed("Cy", "envelopes"))


@pytest.fixture
def pair(past, tmp_path):
    with ExitStack() as stack:
        homes = [shutil.copytree(past[0], tmp_path / name) for name in "ab"]
        pair = [SealedSite(stack.enter_context(closing(court_in(home))), found=False) for home in homes]
        for twin, war in enumerate(pair):
            play(war, twin)
        yield pair


def pages(war, headers):
    with TestClient(create_app(war.application), headers=headers) as client:
        for path in (*PAGES, *(f"/actions/{id}" for id in war.sealed)):
            yield path, client.get(f"/c/{CAMPAIGN}{path}").content


def test_every_route_gives_a_moderator_the_same_bytes(past, pair):
    def by_route(war):
        with TestClient(create_app(war.application), headers=past[1]["Judge"], follow_redirects=False) as client:
            for reply in map(client.get, prying.addresses([1, war.sealed[-1]])):
                assert reply.status_code < 500 and reply.status_code != 429, reply.url
                yield (str(reply.url), reply.status_code), reply.content

    assert leaks(pair, by_route) == []


def test_a_rival_the_host_and_a_moderator_read_the_same_lists_notices_and_pages(past, pair):
    for who in ("Cy", "Judge", None):
        assert leaks(pair, lambda war, who=who: lists_and_notices(war, who)) == []
    assert leaks(pair, lambda war: pages(war, past[1]["Cy"])) == []


def test_who_is_ready_is_kept_from_other_players(past, pair):
    for war, who in zip(pair, ("Ann", "Bo"), strict=True):
        war.act(who, "mark_ready")
    assert leaks(pair, lambda war: [*lists_and_notices(war, "Cy"), *pages(war, past[1]["Cy"])]) == []
    assert ("readiness", {}) in leaks(pair, lambda war: lists_and_notices(war, "Judge"))


def test_previews_forecasts_and_corrections_show_no_unopened_order(past, pair):
    def rulings(war):
        application, judge = war.application, war.actor("Judge")
        yield "forecast", json.encode(forecast_of(application, CAMPAIGN, judge))
        month = {"from_year": 1200, "from_month": 2}
        yield "month", outcome_of(preview_action, application, CAMPAIGN, "next_month", month, judge)
        for id in (*war.sealed, past[2], war.month_played):
            reversal = {"action": id} | WHY
            yield id, outcome_of(preview_action, application, CAMPAIGN, "reverse_action", reversal, judge)
        for id in (past[2], war.month_played):
            yield (
                id,
                json.encode(
                    application.outcome(
                        CAMPAIGN, application.act(CAMPAIGN, "reverse_action", {"action": id} | WHY, judge), judge
                    )
                ),
            )
            yield from lists_and_notices(war, "Judge")

    assert leaks(pair, rulings) == []


def test_no_refusal_depends_on_anothers_orders(pair):
    with pair[0].application.ledger.state(CAMPAIGN) as state:
        improviser = Improviser(Random(0), state, [1, 2, 3])
        kinds = [kind for kind in offered_actions() if kind.subject() in ("war", "realm", "orders")]
        tries = [(kind.NAME, improviser.input_for(kind)) for kind in kinds * 2]
    tries += [("seal_order", {"action": name, "input": input}) for name, input in tries]
    march = {"action": "march_army", "input": {"army": 2, "to": WEST}}
    for behalf in ({}, {"on_behalf_of": 1}, {"on_behalf_of": 2}):
        tries += [
            ("seal_order", march | behalf),
            *(("seal_order", march | behalf | {"replaces": id}) for id in (1, 4, 5)),
        ]
        tries += [("withdraw_order", behalf | {"order": id}) for id in range(1, 6)]

    def attempts(war):
        for name, input in tries:
            for who in ("Cy", "Judge"):
                yield (who, name, input), outcome_of(war.act, who, name, **input)

    assert leaks(pair, attempts) == []


def test_the_comparison_fails_when_moderators_are_let_in(pair, monkeypatch):
    monkeypatch.setattr(Audience, "judged_by", lambda audience, actor: actor.moderates)
    assert ("orders", {}) in leaks(pair, lambda war: lists_and_notices(war, "Judge"))
