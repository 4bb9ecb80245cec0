import re

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import update

from api.app import create_app
from application.accounts import OWNER, SERVER, NewMember, credentials
from tests.support.browser import cookie_for
from tests.support.village import CAMPAIGN, enrol, found_village

ROOT = f"/c/{CAMPAIGN}"


@pytest.fixture
def ana(application):
    return enrol(found_village(application), "Ana", "player")[0]


def link_for(application, member):
    return f"/sign-in/{application.accounts.issue(CAMPAIGN, member, 'link')}"


def test_a_preview_does_not_use_a_link_up_and_signing_in_does(application, client, ana):
    link = link_for(application, ana)
    assert [client.get(link).status_code for _ in range(3)] == [200] * 3
    cookie = client.post(link, follow_redirects=False).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie
    assert (client.get(f"{ROOT}/my-house").status_code, client.post(link).status_code) == (200, 404)


def test_a_link_expires_and_a_new_one_replaces_the_old(application, client, ana):
    old, new = link_for(application, ana), link_for(application, ana)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    with application.accounts.engine.begin() as connection:
        connection.execute(update(credentials).values(expires=credentials.c.expires - 7 * 86_400 - 1))
    assert client.post(new).status_code == 404


def test_signing_out_or_being_revoked_ends_a_session(application, client, ana):
    phone, laptop = (cookie_for(application, CAMPAIGN, ana) for _ in range(2))

    def statuses():
        return [client.get(f"{ROOT}/my-house", headers=cookie).status_code for cookie in (phone, laptop)]

    client.post(f"{ROOT}/sign-out", headers=phone)
    assert statuses() == [401, 200]
    application.accounts.change(CAMPAIGN, ana, revoked=True)
    assert statuses() == [401, 401]


@pytest.mark.parametrize(
    "sender",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://other.example"},
        {"Origin": "null"},
    ],
)
def test_a_form_sent_from_another_site_does_nothing(application, client, ana, sender):
    sent = client.post(
        f"{ROOT}/do/roll", data={"expression": "d6"}, headers=cookie_for(application, CAMPAIGN, ana) | sender
    )
    assert (sent.status_code, client.post(link_for(application, ana), headers=sender).status_code) == (403, 403)
    assert application.listed(CAMPAIGN, "rolls", {}) == []


@pytest.mark.parametrize(
    "back", ["https://other.example/", "//other.example/c/steppe/", "/c/steppe-two", "/c/steppe/\r\nX: y"]
)
def test_a_form_returns_only_to_its_own_campaign(application, client, ana, back):
    form = {"expression": "d6", "_back": back}
    sent = client.post(
        f"{ROOT}/do/roll", data=form, headers=cookie_for(application, CAMPAIGN, ana), follow_redirects=False
    )
    assert re.fullmatch(f"{ROOT}/actions/[0-9]+", sent.headers["location"])


def test_behind_a_tls_proxy_links_and_cookies_are_secure(application):
    found_village(application).site.url = "https://regnal.example"
    moderator, client = (
        enrol(application, "Mod", "moderator")[0],
        TestClient(create_app(application), "http://127.0.0.1:8000"),
    )
    headers = cookie_for(application, CAMPAIGN, moderator) | {"Origin": "https://regnal.example"}
    invited = client.post(f"{ROOT}/members", data={"name": "Ana", "role": "player"}, headers=headers)
    link = re.search(r'value="https://regnal.example(/sign-in/[^"]+)"', invited.text)[1]
    reply = client.post(link, follow_redirects=False)
    assert "Secure" in reply.headers["set-cookie"] and reply.headers["location"] == f"{ROOT}/my-house"


def test_a_private_campaign_looks_like_none_to_a_stranger(application, client, ana):
    moderator = cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0])
    client.post(f"{ROOT}/privacy", data={"private": "true"}, headers=moderator)
    assert client.get(ROOT).text == client.get("/c/nosuch").text.replace("nosuch", CAMPAIGN)
    assert CAMPAIGN not in client.get("/").text
    assert CAMPAIGN in client.get("/", headers=cookie_for(application, CAMPAIGN, ana)).text


def test_only_the_owner_creates_campaigns_and_a_members_session_is_not_the_owners(application, client, ana):
    form = {"name": "New", "campaign": "new", "year": "1", "moderator": "Me", "preset": "as_written"}
    borrowed = {"Cookie": f"regnal-owner={application.accounts.issue(CAMPAIGN, ana, 'session')}"}
    assert client.post("/", data=form, headers=borrowed).status_code == 403
    client.post(f"/sign-in/{application.accounts.issue(SERVER, OWNER, 'link')}")
    assert client.post("/", data=form).url.path == "/c/new/moderate"


def test_the_host_can_print_sign_in_links(application, client, regnal, ana):
    for printed, greeting in (
        (regnal("owner"), "Become the owner"),
        (regnal("invite", CAMPAIGN, "ana"), "Welcome, Ana"),
    ):
        assert greeting in client.get(printed.strip().removeprefix("http://127.0.0.1:8000")).text


def test_a_member_revokes_only_their_own_tokens(application, client, ana):
    cookie, (other, _) = cookie_for(application, CAMPAIGN, ana), enrol(application, "Ben", "player")
    tokens = {token.member: token.id for token in application.accounts.credentials(CAMPAIGN, "token")}
    replies = [
        client.post(f"{ROOT}/tokens/{tokens[member]}/revoke", headers=cookie, follow_redirects=False)
        for member in (other, ana)
    ]
    assert [reply.status_code for reply in replies] == [404, 303]
    assert [token.member for token in application.accounts.credentials(CAMPAIGN, "token")] == [other]


def test_a_moderator_renames_a_member_and_changes_their_role_but_the_last_cannot_step_down(application, client, ana):
    moderator = enrol(application, "Mod", "moderator")[0]
    cookie = cookie_for(application, CAMPAIGN, moderator)

    def change(member, **form):
        return client.post(f"{ROOT}/members/{member}", data=form, headers=cookie, follow_redirects=False).status_code

    assert [change(ana, name="mod"), change(moderator, role="player"), change(ana, name="Anna", role="spectator")] == [
        422,
        422,
        303,
    ]
    assert [(m.name, m.role) for m in application.accounts.members(CAMPAIGN)] == [
        ("Anna", "spectator"),
        ("Mod", "moderator"),
    ]


def test_inviting_someone_whom_a_roster_named_gives_their_link_but_not_once_they_have_signed_in(application, client):
    cookie = cookie_for(application, CAMPAIGN, enrol(found_village(application), "Mod", "moderator")[0])
    wren = application.accounts.add(CAMPAIGN, NewMember(name="Wren")).id
    application.act(CAMPAIGN, "assign_character", {"character": "Hoelun", "player": wren})
    suitor = application.outcome(
        CAMPAIGN,
        application.act(CAMPAIGN, "create_character", {"name": "Suitor", "sex": "M", "age": 40, "role": "auxiliary"}),
    )
    application.act(CAMPAIGN, "propose_marriage", {"suitor": suitor.created["character"][0], "to": "Hoelun"})

    def seen():
        invited = client.post(f"{ROOT}/members", data={"name": "wren", "role": "player"}, headers=cookie).text
        return "Sign-in link for Wren" in invited, "Wren has not signed in" in client.get(
            f"{ROOT}/moderate", headers=cookie
        ).text

    assert seen() == (True, True)
    cookie_for(application, CAMPAIGN, wren)
    assert seen() == (False, False)
