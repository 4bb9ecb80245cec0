"""Roles, tokens and private campaigns."""

import pytest

from tests.support.village import CAMPAIGN, HEIR, WIFE, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"
RENAME, NEW_NAME = f"{API}/actions/rename", {"character": HEIR, "name": "Chinggis"}


@pytest.fixture
def tokens(application):
    found_village(application).found("other", {"year": 1})
    roles = {"Mod": "moderator", "Anna": "player", "Boris": "player", "Sam": "spectator"}
    headers = {name: enrol(application, name, role)[1] for name, role in roles.items()}
    application.act(CAMPAIGN, "assign_character", {"character": HEIR, "player": "Anna"})
    # In her own campaign she has the same member id as Mod has in this one.
    return headers | {"Foreign": enrol(application, "Foreign", "moderator", "other")[1], "Nobody": {}}


def answer(reply):
    return reply.status_code, reply.json().get("code")


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("Nobody", (401, "no_token")),
        ("Sam", (403, "role")),
        ("Foreign", (403, "role")),
        ("Boris", (403, "not_yours")),
        ("Anna", (200, None)),
        ("Mod", (200, None)),
    ],
)
def test_a_character_answers_to_their_player_and_the_moderator(client, tokens, who, expected):
    assert answer(client.post(RENAME, json=NEW_NAME, headers=tokens[who])) == expected
    assert client.get(f"{API}/characters/{HEIR}").json()["name"] == ("Temujin" if expected[1] else "Chinggis")


@pytest.mark.parametrize("body", [b"{not json", b'{"no such field": 1}', b"[" * 100_000, b" " * 2_000_000], ids=len)
@pytest.mark.parametrize("path", ["actions/advance", "members"])
def test_permission_is_checked_before_the_body(client, tokens, path, body):
    statuses = [client.post(f"{API}/{path}", content=body, headers=tokens[who]).status_code for who in tokens]
    assert statuses[0] in (413, 422)
    assert statuses[1:] == [403, 403, 403, 403, 401]


def test_a_revoked_token_stops_working_and_the_members_other_token_does_not(client, tokens):
    known = client.get(f"{API}/tokens", headers=tokens["Mod"]).json()
    (first,) = (token["id"] for token in known if token["member"] == 2)
    second = client.post(f"{API}/members/2/tokens", headers=tokens["Mod"]).json()["token"]
    assert client.delete(f"/api/v1/campaigns/other/tokens/{first}", headers=tokens["Foreign"]).status_code == 404
    assert client.delete(f"{API}/tokens/{first}", headers=tokens["Mod"]).status_code == 200
    refusal = client.post(RENAME, json=NEW_NAME, headers=tokens["Anna"])
    assert (answer(refusal), refusal.headers["www-authenticate"]) == ((401, "bad_token"), "Bearer")
    assert client.post(RENAME, json=NEW_NAME, headers={"Authorization": f"Bearer {second}"}).status_code == 200


def test_restoring_a_revoked_member_does_not_revive_their_tokens(client, tokens):
    for revoked in (True, False):
        assert client.patch(f"{API}/members/2", json={"revoked": revoked}, headers=tokens["Mod"]).is_success
        assert answer(client.post(RENAME, json=NEW_NAME, headers=tokens["Anna"])) == (401, "bad_token")


def test_a_change_of_role_binds_at_once_and_the_last_moderator_stays(client, tokens):
    step_down = {"url": f"{API}/members/1", "json": {"role": "player"}, "headers": tokens["Mod"]}
    assert answer(client.patch(**step_down)) == (422, "last_moderator")
    client.patch(f"{API}/members/2", json={"role": "moderator"}, headers=tokens["Mod"])
    assert client.patch(**step_down).is_success
    assert answer(client.post(RENAME, json=NEW_NAME, headers=tokens["Mod"])) == (403, "not_yours")


@pytest.mark.parametrize("kind", ["link", "session"])
def test_a_sign_in_link_or_session_is_no_token(client, application, tokens, kind):
    header = {"Authorization": f"Bearer {application.accounts.issue(CAMPAIGN, 1, kind)}"}
    assert answer(client.post(RENAME, json=NEW_NAME, headers=header)) == (401, "bad_token")


def test_a_moderator_acts_for_a_player_who_has_no_token(client, tokens):
    assert client.post(f"{API}/members", json={"name": "By post"}, headers=tokens["Mod"]).status_code == 201
    client.post(f"{API}/actions/assign_character", json={"character": WIFE, "player": "by post"}, headers=tokens["Mod"])
    asked = {"mother": WIFE, "on_behalf_of": "By post", "post": "https://forum.example/t/1"}
    done = client.post(f"{API}/actions/request_birth", json=asked, headers=tokens["Mod"]).json()
    taken = client.get(f"{API}/actions/{done['action']}").json()
    assert (taken["member_name"], taken["on_behalf_of_name"], taken["input"]["post"]) == (
        "Mod",
        "By post",
        asked["post"],
    )
    unknown = client.post(f"{API}/actions/request_birth", json=asked | {"on_behalf_of": 99}, headers=tokens["Mod"])
    assert answer(unknown) == (404, "not_found")


def test_a_private_campaign_is_for_its_members_alone(client, tokens):
    def readers():
        return [who for who in tokens if client.get(f"{API}/characters", headers=tokens[who]).is_success]

    assert readers() == list(tokens)
    client.put(f"{API}/privacy", json={"private": True}, headers=tokens["Mod"])
    assert readers() == ["Mod", "Anna", "Boris", "Sam"]
    assert [campaign["id"] for campaign in client.get("/api/v1/campaigns").json()] == ["other"]
