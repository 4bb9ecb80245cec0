"""Paging, problem details, retries, and the OpenAPI document."""

import pytest
import schemathesis
from fastapi.testclient import TestClient

from application.audits import log_of
from domain.core.actions import offered_actions
from domain.core.actors import HOST
from ledger.audit import verify
from projections.reading.listings import all_listings
from tests.support.village import AUNT, CAMPAIGN, WIFE, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"


@pytest.fixture
def moderator(application, client):
    client.headers.update(enrol(found_village(application, years=2), "Mod", "moderator")[1])
    return client


def test_healthz_needs_no_campaign(client):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize(("size", "pages"), [(1, [1] * 6), (3, [3, 3]), (4, [4, 2]), (1_000, [6])])
def test_following_next_gives_every_item_once(moderator, size, pages):
    found, address = [], f"{API}/characters?limit={size}&descending=true"
    while address:
        page = moderator.get(address).json()
        found.append([person["id"] for person in page["items"]])
        address = page["next"]
    assert list(map(len, found)) == pages
    assert [id for ids in found for id in ids] == [6, 5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "field"),
    [
        ("GET", "/api/v1/nothing", None, 404, "not_found", None),
        ("GET", "/api/v1/campaigns/nowhere/characters", None, 404, "no_campaign", None),
        ("GET", "/api/v1/campaigns/%00/characters", None, 404, "no_campaign", None),
        ("GET", f"{API}/dragons", None, 404, "unknown_list", None),
        ("GET", f"{API}/characters/99", None, 404, "not_found", None),
        ("GET", f"{API}/characters/{10**30}", None, 422, "invalid_input", "id"),
        ("GET", f"{API}/characters?limit=1001", None, 422, "page_too_long", "limit"),
        ("GET", f"{API}/characters?offset=-1", None, 422, "invalid_input", "offset"),
        ("GET", f"{API}/characters?colour=red", None, 422, "invalid_input", "colour"),
        ("GET", f"{API}/characters?year=1203", None, 422, "year_out_of_range", "year"),
        ("DELETE", f"{API}/characters", None, 405, "method_not_allowed", None),
        ("POST", f"{API}/actions/fly", b"{}", 404, "unknown_action", None),
        ("POST", f"{API}/actions/begin_epoch", b"{}", 403, "role", None),
        ("POST", f"{API}/actions/advance", b"\xff", 422, "invalid_input", ""),
        ("POST", f"{API}/actions/advance", b"", 422, "invalid_input", "from_year"),
        ("POST", f"{API}/actions/advance", b'{"from_year": 1300}', 422, "wrong_year", "from_year"),
    ],
)
def test_a_refusal_is_a_problem_detail(moderator, method, path, body, status, code, field):
    reply = moderator.request(method, path, content=body)
    problem = reply.json()
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
    assert (problem["status"], problem["code"]) == (status, code)
    assert all(problem[member] for member in ("type", "title", "detail"))
    assert [error["field"] for error in problem["errors"]] == ([] if field is None else [field])


def test_a_fault_is_a_problem_detail_that_gives_nothing_away(client):
    client.app.add_api_route("/api/fault", lambda: {}["a secret"])
    reply = TestClient(client.app, raise_server_exceptions=False).get("/api/fault")
    assert (reply.status_code, reply.json()["code"], "secret" in reply.text) == (500, "fault", False)


def test_whoever_acts_sees_the_result_in_their_next_read_and_a_retry_is_safe(moderator):
    request = {"json": {"expression": "d1000"}, "headers": {"Idempotency-Key": "race-1"}}
    first, again = (moderator.post(f"{API}/actions/roll", **request).json() for _ in "ab")
    assert again == first | {"repeated": True}
    assert moderator.get(f"{API}/rolls?purpose=free").json()["items"] == first["rolls"]


def test_a_turn_with_no_worker_is_accepted_and_holds_others_off_with_a_409(moderator, application, monkeypatch):
    monkeypatch.setattr("api.routes.actions.WAIT", 0)
    monkeypatch.setattr("application.application.PATIENCE", 0)
    application.wake = lambda campaign: None
    turn = moderator.post(f"{API}/actions/advance", json={"from_year": 1202})
    held = moderator.post(f"{API}/actions/roll", json={"expression": "d6"})
    assert (turn.status_code, held.status_code, held.headers["retry-after"]) == (202, 409, "2")
    assert moderator.get(turn.headers["location"]).json()["status"] == "pending"
    assert moderator.post(f"{API}/actions/cancel_request", json={"reason": "Stuck."}).is_success
    assert moderator.get(turn.headers["location"]).json()["status"] == "cancelled"
    assert len(moderator.get(f"{API}/audit").json()["cancellations"]) == 1


def test_the_forecast_follows_each_action(moderator):
    def at_risk():
        return [(risk["character"], risk["purpose"]) for risk in moderator.get(f"{API}/forecast").json()["risks"]]

    assert at_risk() == at_risk() == [(AUNT, "old_age"), (WIFE, "birth")]
    moderator.post(f"{API}/actions/exempt", json={"character": AUNT, "reason": "Away."})
    assert at_risk() == [(WIFE, "birth")]


def test_anyone_can_download_the_log_and_verify_it_against_a_report(client, application):
    found_village(application, years=2)
    checkpoint = client.get(f"{API}/reports/1201").json()["checkpoint"]
    audit = verify(client.get(f"{API}/log").content.splitlines(), checkpoint)
    assert (audit.ok, audit.checkpoint) == (True, client.get(API).json()["checkpoint"])


def test_the_openapi_document_is_valid_and_has_every_action_and_list(client):
    document = client.get("/openapi.json").json()
    schemathesis.openapi.from_dict(document).validate()
    paths, root = document["paths"], "/api/v1/campaigns/{campaign}"
    assert all("requestBody" in paths[f"{root}/actions/{action.NAME}"]["post"] for action in offered_actions())
    assert all(paths[f"{root}/{name}"]["get"]["summary"] for name in all_listings())

    def references(node):
        if isinstance(node, dict) and "$ref" in node:
            yield node["$ref"].removeprefix("#/components/schemas/")
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from references(child)

    assert set(references(document)) <= document["components"]["schemas"].keys()


def test_an_action_whose_result_is_not_yet_readable_is_pending_and_not_refused(application):
    found_village(application)
    receipt = application.ledger.act(CAMPAIGN, application.prepare(CAMPAIGN, "roll", {"expression": "d6"}, HOST), HOST)
    unread = application.outcome(CAMPAIGN, receipt)
    assert unread.status == "pending" and len(unread.checkpoint) == 64
    assert verify(log_of(application, CAMPAIGN, public=True), unread.checkpoint).ok
    application.publish(CAMPAIGN)
    assert application.outcome(CAMPAIGN, receipt).status == "done"
