import re

from fastapi.testclient import TestClient

from application.accounts import OWNER, SERVER
from application.accounts.invitation_store import NewInvitation
from tests.support.houses import ROOT
from tests.support.village import CAMPAIGN


def link_for(houses, name):
    return f"/sign-in/{houses.application.accounts.issue(CAMPAIGN, houses.ids[name], 'link')}"


def form_on(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]+)"', page.text))


def test_a_second_tap_signs_in_although_the_first_answer_was_lost_and_nobody_else_can(houses):
    link = link_for(houses, "Ana")
    first, second, other = (TestClient(houses.client.app) for _ in range(3))
    tapped, seen_elsewhere = form_on(first.get(link)), form_on(other.get(link))
    assert [each.post(link, data=tapped).url.path for each in (first, second)] == [f"{ROOT}/my-house"] * 2
    assert [other.post(link, data=form).status_code for form in (seen_elsewhere, {})] == [404, 404]


def test_a_moderator_who_opens_a_players_link_is_asked_first(houses):
    link = link_for(houses, "Ana")
    for asked in (houses.ask("Mod", "GET", link), houses.ask("Mod", "POST", link)):
        assert "This link is for Ana" in asked.text and "set-cookie" not in asked.headers
    switched = houses.ask("Mod", "POST", link, data=form_on(asked) | {"switch": "true"}, follow_redirects=False)
    assert switched.headers["location"] == f"{ROOT}/my-house"


def test_a_used_link_gives_a_signed_in_player_a_way_on(houses, client):
    client.post(link := link_for(houses, "Ana"))
    assert f'href="{ROOT}/my-house">Go on to The Steppe as Ana' in client.get(link).text
    assert "The Steppe" not in TestClient(client.app).get(link).text


def test_revoking_is_confirmed_first(houses):
    address, revoked = f"{ROOT}/members/{houses.ids['Ana']}", {"revoked": "true"}
    asked = houses.ask("Mod", "POST", address, data=revoked)
    assert "Revoke the access of Ana?" in asked.text and houses.page("Ana", "/my-house")
    houses.ask("Mod", "POST", address, data=revoked | form_on(asked))
    assert houses.ask("Ana", "GET", f"{ROOT}/my-house").status_code == 401


def test_a_mistake_in_a_members_name_shows_beside_its_field(houses):
    reply = houses.ask("Mod", "POST", f"{ROOT}/members/{houses.ids['Ana']}", data={"name": "ben", "role": "player"})
    assert reply.status_code == 422
    assert re.search(r'id="name-2"[^>]*value="ben"[^>]*aria-invalid.*\s*.*ben is already a member', reply.text)


def test_creating_a_campaign_twice_is_once_and_a_cyrillic_title_needs_no_address(application, client):
    owner = {"Cookie": f"regnal-owner={application.accounts.issue(SERVER, OWNER, 'session')}"}
    form = {"name": "Красная степь", "campaign": "", "year": "1200", "moderator": "Me", "preset": "as_written"}

    def create(**changes):
        return client.post("/", data=form | changes, headers=owner, follow_redirects=False)

    first, second = create(), create()
    (campaign,) = application.campaigns()
    assert first.headers["location"] == second.headers["location"] == f"/c/{campaign}/moderate"
    session = application.accounts.find(second.cookies[f"regnal-in-{campaign}"], "session")
    assert [(m.id, m.name, m.role) for m in application.accounts.members(campaign)] == [
        (session.member, "Me", "moderator")
    ]
    assert [create(year="1300").status_code, create(moderator="Another").status_code] == [422, 422]
    assert create(name="Белая степь").status_code == 303


def test_without_houses_a_player_is_signed_in_to_a_page_that_exists(application, client, regnal):
    regnal("new", "quest", "--year", 1, "--game", "violet-flower")
    invited = f"/sign-in/{application.accounts.invite('quest', NewInvitation())}"
    assert client.post(invited, data={"name": "Ana"}).raise_for_status().url.path == "/c/quest"
    assert (
        client.post(f"/sign-in/{application.accounts.issue('quest', 1, 'link')}").raise_for_status().url.path
        == "/c/quest"
    )
    assert not any(
        "house" in client.get(f"/c/quest/{page}").text.partition("<main")[2] for page in ("account", "notices")
    )


def test_an_invitation_tapped_twice_admits_one_and_once_full_gives_its_member_a_way_on(houses, client):
    invited = f"/sign-in/{houses.application.accounts.invite(CAMPAIGN, NewInvitation(places=1))}"
    form, lost = form_on(client.get(invited)) | {"name": "Cai"}, TestClient(client.app)
    assert [each.post(invited, data=form).url.path for each in (lost, client)] == [f"{ROOT}/join"] * 2
    assert list(houses.application.accounts.names(CAMPAIGN).values()).count("Cai") == 1
    assert "Go on to The Steppe as Cai" in client.get(invited).text


def test_an_owner_is_asked_before_joining_and_is_still_the_owner_after_signing_out(houses, application):
    owner = TestClient(houses.client.app)
    owner.post(f"/sign-in/{application.accounts.issue(SERVER, OWNER, 'link')}")
    link = f"/sign-in/{application.accounts.invite(CAMPAIGN, NewInvitation())}"
    assert "Stay as the owner" in owner.post(link, data={"name": "Olga"}).text
    assert application.accounts.named(CAMPAIGN, "Olga") is None
    owner.post(link, data={"name": "Olga", "switch": "true"})
    assert owner.get(f"{ROOT}/moderate").status_code == 403
    owner.post(f"{ROOT}/sign-out")
    assert [owner.get(path).status_code for path in ("/owner", f"{ROOT}/moderate")] == [200, 200]
    assert "regnal owner" in owner.post(f"{ROOT}/sign-out").text and owner.get("/owner").status_code == 200
    owner.post("/owner/sign-out")
    assert owner.get("/owner").status_code == 403 and application.accounts.credentials(SERVER, "session") == []
