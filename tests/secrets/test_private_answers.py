"""Neither a rival nor a concerned moderator can tell apart the two campaigns of `answer_twins`."""

import pytest
from fastapi.testclient import TestClient
from msgspec import json

from api.app import create_app
from application.audits import audit_campaign
from application.previews.actions import preview_action
from domain.core.actors import Audience
from tests.support import prying
from tests.support.answer_twins import found_past, twins_of
from tests.support.order_twins import leaks, lists_and_notices, outcome_of
from tests.support.sealed_war import EDDA, WHY
from tests.support.twins import HUSH
from tests.support.village import CAMPAIGN

PAGES = ("", "/requests", "/scouting", "/orders", "/tables", "/notices", "/my-house", "/moderate", "/secrets")
PAGES += ("/fields", "/rolls", "/chronicle", "/dynasties/1", "/armies/1", *(f"/rolls/{id}" for id in (1, 2, 3)))


@pytest.fixture(scope="module")
def past(tmp_path_factory):
    return found_past(tmp_path_factory.mktemp("answers") / "past")


@pytest.fixture
def pair(past, tmp_path):
    with twins_of(past[0], tmp_path) as pair:
        yield pair


def pages(war, headers):
    own = (path for id in war.sealed for path in (f"/actions/{id}", f"/requests/{id}"))
    with TestClient(create_app(war.application), headers=headers) as client:
        for path in (*PAGES, *own):
            yield path, client.get(f"/c/{CAMPAIGN}{path}").content


def test_every_route_gives_the_concerned_moderator_the_same_bytes(past, pair):
    def by_route(war):
        with TestClient(create_app(war.application), headers=past[1]["Ann"], follow_redirects=False) as client:
            for reply in map(client.get, prying.addresses([1, war.sealed[1]])):
                assert reply.status_code < 500 and reply.status_code != 429, reply.url
                yield (str(reply.url), reply.status_code), reply.content

    assert leaks(pair, by_route) == []


def test_a_rival_and_the_concerned_moderator_read_the_same_lists_notices_and_pages(past, pair):
    for war in pair:
        war.secret_roll()
    assert leaks(pair, lambda war: [*lists_and_notices(war, "Cy"), *pages(war, past[1]["Cy"])]) == []
    # She may read the secret fields of other houses, which the table can change.
    shown = leaks(pair, lambda war: [*lists_and_notices(war, "Ann"), *pages(war, past[1]["Ann"])])
    assert set(map(str, shown)) <= {"('field_values', {})", "/fields"}
    assert all(audit_campaign(war.application, CAMPAIGN).ok for war in pair)


def test_no_moderator_and_not_the_host_reads_a_mission_or_a_secret_roll(pair):
    war = pair[0]
    war.secret_roll()
    for name, own in (("missions", 2), ("secret_table_rolls", 1)):
        assert len(war.listed("Bo", name)) == own
        assert war.listed("Judge", name) == war.application.listed(CAMPAIGN, name, {}) == []
    assert "secretly bound for Far" in war.listed("Bo", "missions")[1].learned[0]
    assert [roll.character for roll in war.listed("Judge", "rolls") if roll.purpose == "scouting"] == [None]
    assert not any("spy" in text for text in war.told("Judge"))


def test_refusals_previews_and_corrections_show_nothing(past, pair):
    def attempts(war):
        tries = [("scout", {"spy": EDDA, "army": 1}), ("ask_moderators", {"text": "Hello", "on_behalf_of": 2})]
        tries += [("add_to_field", {"field": "Hoard", "dynasty": 1, "amount": "999999999999900"})]
        for id in war.sealed:
            tries += [(name, {"request": id}) for name in ("withdraw_request", "ask_to_publish")]
            tries += [("answer_request", {"request": id, "text": "No"}), ("unseal_request", {"request": id} | WHY)]
            tries += [("recall_spy", {"mission": id}), ("dispute_action", {"action": id} | WHY)]
            tries += [("amend_action", {"action": id, "changes": {"text": "x"}} | WHY)]
        for name, input in tries:
            for who in ("Cy", "Ann"):
                yield (who, name, input), outcome_of(war.act, who, name, **input)
        yield "for Bo", outcome_of(war.act, "Ann", "scout", spy=EDDA, dynasty=3, on_behalf_of=2)
        application, ann = war.application, war.actor("Ann")
        month = {"from_year": 1200, "from_month": 2}
        yield "month", outcome_of(preview_action, application, CAMPAIGN, "next_month", month, ann)
        for id in (*war.sealed, war.month_played, past[2]):
            yield id, outcome_of(preview_action, application, CAMPAIGN, "reverse_action", {"action": id} | WHY, ann)
        for id in (war.month_played, past[2]):
            receipt = application.act(CAMPAIGN, "reverse_action", {"action": id} | WHY, war.actor("Judge"))
            yield id, json.encode(application.outcome(CAMPAIGN, receipt, ann))
        yield from lists_and_notices(war, "Ann")

    assert leaks(pair, attempts) == []
    assert pair[0].listed("Bo", "missions")[-1].learned and pair[0].listed("Bo", "requests")[-1].answer == HUSH


def test_the_comparison_fails_when_every_moderator_is_let_in(pair, monkeypatch):
    monkeypatch.setattr(Audience, "judged_by", lambda audience, actor: actor.moderates)
    found = leaks(pair, lambda war: lists_and_notices(war, "Ann"))
    assert all((name, {}) in found for name in ("requests", "missions", "field_values"))
