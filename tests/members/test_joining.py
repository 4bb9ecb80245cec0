import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO

from fastapi.testclient import TestClient
from sqlalchemy import update

from application.accounts.attendance_store import today
from application.accounts.invitation_store import NewInvitation
from application.accounts.tables import attendance, invitations
from cli.settings import Settings
from cli.wiring import build_application
from formats.backups.archives import back_up, restore
from tests.support.houses import ALCHI, API, BORTE, JADARAN, KIYAT, ROOT, TEMUJIN
from tests.support.village import CAMPAIGN


def browser(houses):
    return TestClient(houses.client.app)


def attempt_in(page):
    return {"attempt": re.search(r'name="attempt" value="([^"]+)"', page.text)[1]}


def decide(houses, who, decision, name):
    (id,) = (each["id"] for each in houses.get("Mod", "applications") if each["name"] == name)
    return houses.ask(who, "POST", f"{API}/applications/{id}/{decision}")


def test_a_visitor_applies_and_once_approved_signs_in_to_their_house(each_database, houses):
    assert [house["name"] for house in houses.get(None, "open-houses")] == ["Jadaran"]
    cai, dev = browser(houses), browser(houses)
    addresses = []
    for visitor, name in ((cai, "Cai"), (cai, "Cai"), (dev, "Dev")):
        visitor.get(f"{ROOT}/join")
        waiting = visitor.post(f"{ROOT}/join", data={"dynasty": "Jadaran", "name": name, "note": "<b>Please</b>"})
        assert "Your application is waiting" in waiting.text
        addresses.append(waiting.url.path)
    assert addresses[0] == addresses[1] and len(houses.texts("Mod", "inbox")) == 2
    assert "&lt;b&gt;Please" in houses.page("Mod", "/moderate")
    assert (cai.post(addresses[0]).url.path, cai.get(f"{ROOT}/my-house").status_code) == (addresses[0], 401)
    assert [decide(houses, who, "approve", "Cai").status_code for who in ("Ana", "Mod")] == [404, 200]
    assert (houses.player_of(JADARAN), houses.texts("Mod", "inbox")) == ("Cai", [])
    assert "Jamukha" in cai.post(addresses[0], data=attempt_in(cai.get(addresses[0]))).text
    assert "was declined" in dev.get(addresses[2]).text


def test_an_application_takes_no_members_name_and_none_is_taken_when_closed(houses, regnal):
    def apply(name):
        return (
            houses.ask(None, "POST", f"{API}/applications", json={"dynasty": JADARAN, "name": name}).json().get("code")
        )

    assert [apply("ana"), apply("Cai"), apply("CAI"), apply(None)] == ["name_taken", None, "already_applied", "no_name"]
    regnal("applications", CAMPAIGN, "--closed")
    assert apply("Dev") == "closed"
    houses.act("Mod", "hand_over_house", dynasty=JADARAN, player="Ben", reason="Meanwhile")
    (waiting,) = regnal.json("applications", CAMPAIGN)
    assert "changed hands" in regnal.run("applications", CAMPAIGN, "--approve", waiting["id"]).err
    assert (houses.player_of(JADARAN), len(houses.get(None, "members"))) == ("Ben", 3)


def test_a_member_whose_application_is_declined_is_told_until_they_dismiss_it(houses):
    houses.enrol("Cai", "spectator")
    houses.ask("Cai", "POST", f"{ROOT}/join", data={"dynasty": "Jadaran"})
    decide(houses, "Mod", "decline", "Cai")
    (told,) = houses.get("Cai", "notices")["awaiting"]
    assert told["text"] == "The application for House Jadaran was declined."
    houses.ask("Cai", "POST", ROOT + told["answers"][0]["path"])
    assert houses.texts("Cai", "awaiting") == []


def test_one_invitation_admits_as_many_as_it_says_however_they_race(each_database, houses, application):
    secret = application.accounts.invite(CAMPAIGN, NewInvitation(places=3))
    with ThreadPoolExecutor(6) as crowd:
        taps = [n // 2 for n in range(12)]
        joined = list(crowd.map(lambda n: application.accounts.accept_invitation(secret, f"Guest {n}", str(n)), taps))
    assert joined[::2] == joined[1::2]
    assert len(set(joined) - {None}) == 3 == len(houses.get(None, "members")) - 3
    assert browser(houses).get(f"/sign-in/{secret}").status_code == 404


def test_an_invitation_opens_a_private_campaign_until_it_expires_or_is_withdrawn(houses, application, regnal):
    application.accounts.set(CAMPAIGN, "private", True)
    first, second = (regnal("invitation", CAMPAIGN, "--days", n).strip().partition(":8000")[2] for n in (1, 9))
    guest = browser(houses)
    taken = guest.post(first, data={"name": "Ana"})
    assert taken.status_code == 422 and "Ana is already a member." in taken.text
    assert guest.post(first, data={"name": "Cai"}).url.path == f"{ROOT}/join"
    assert "Go on as Cai" in guest.get(first).text
    with application.accounts.engine.begin() as connection:
        connection.execute(update(invitations).values(expires=invitations.c.expires - 86_401))
    (left,) = houses.get("Mod", "invitations")
    regnal("invitations", CAMPAIGN, "--withdraw", left["id"])
    assert [browser(houses).post(link, data={"name": "Dev"}).status_code for link in (first, second)] == [404, 404]


def co_play(houses, name):
    houses.enrol(name)
    houses.ask(name, "POST", f"{API}/applications", json={"dynasty": KIYAT})
    assert houses.texts("Mod", "inbox") == [] and "asks to co-play House Kiyat" in houses.texts("Ana", "awaiting")[0]
    assert [decide(houses, who, "approve", name).status_code for who in ("Ben", "Ana", "Ana", "Mod")] == [
        404,
        200,
        403,
        200,
    ]


def test_a_co_player_acts_for_the_house_in_their_own_name_and_shares_its_secrets_until_that_ends(houses, regnal):
    co_play(houses, "Cai")
    houses.act("Ana", "file_plot", assassin=TEMUJIN, target=ALCHI, location="outdoors", reason="A feud")
    proposed = houses.act("Cai", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    assert houses.get(None, f"actions/{proposed['action']}")["member_name"] == "Cai"
    assert len(houses.get("Cai", "plots")["items"]) == 1
    houses.ask("Cai", "POST", f"{ROOT}/account/devices")
    assert [link.member for link in houses.application.accounts.credentials(CAMPAIGN, "link")] == [houses.ids["Cai"]]
    ending = f"{API}/members/{houses.ids['Cai']}/co-playing"
    assert [houses.ask(who, "PUT", ending, json={}).status_code for who in ("Ben", "Ana")] == [403, 200]
    assert houses.get("Cai", "plots")["items"] == []
    assert houses.ask("Cai", "PUT", ending, json={"player": "Ana"}).status_code == 403
    assert "The audit is clean" in regnal("audit", CAMPAIGN)


def test_a_moderators_co_player_does_not_moderate_and_a_promoted_co_player_stops_being_one(houses, regnal):
    houses.enrol("Cai")
    regnal("co-player", CAMPAIGN, "Cai", "--with", "Mod")
    assert houses.ask("Cai", "GET", f"{API}/attendance").status_code == 403
    regnal("member", CAMPAIGN, "Cai", "--role", "moderator")
    assert houses.application.accounts.co_players(CAMPAIGN) == {}
    assert "plays characters of their own" in regnal.run("co-player", CAMPAIGN, "Ben", "--with", "Ana").err


def test_a_house_given_up_passes_to_a_co_player_and_then_is_open(houses):
    co_play(houses, "Cai")

    def give_up(who):
        return houses.ask(who, "POST", f"{API}/dynasties/{KIYAT}/give-up").status_code

    assert "pass to your co-player, Cai" in houses.ask("Ana", "POST", f"{ROOT}/dynasties/{KIYAT}/give-up").text
    assert [give_up(who) for who in ("Ben", "Mod", "Cai", "Ana", "Ana")] == [403, 403, 403, 200, 403]
    assert houses.player_of(KIYAT) == "Cai"
    houses.act("Cai", "rename", character=TEMUJIN, name="Chinggis")
    assert give_up("Cai") == 200
    assert [house["name"] for house in houses.get(None, "open-houses")] == ["Kiyat", "Jadaran"]


def test_members_shows_only_a_long_absence(houses, application):
    houses.page("Ana", ""), houses.page("Ben", "")
    with application.accounts.engine.begin() as connection:
        for name, away in (("Ana", 13), ("Ben", 20)):
            connection.execute(update(attendance).filter_by(member=houses.ids[name]).values(day=today() - away))
    assert [(each["quiet_for"], each["houses"]) for each in houses.get("Mod", "attendance")] == [
        (None, []),
        (None, ["Kiyat"]),
        (20, ["Onggirat"]),
    ]
    assert "Quiet for 20 days" in houses.page("Mod", "/members")


def test_demoting_the_other_moderator_to_read_a_plot_leaves_a_public_trace_that_a_backup_keeps(
    houses, regnal, tmp_path
):
    regnal("member", CAMPAIGN, "Ben", "--role", "moderator")
    before = len(houses.get(None, "access"))
    for role in ("player", "moderator"):
        houses.ask("Ben", "PATCH", f"{API}/members/{houses.ids['Mod']}", json={"role": role})
    houses.ask("Ben", "POST", f"{ROOT}/members/{houses.ids['Ana']}", data={"issue": "link"})
    houses.ask("Ben", "POST", f"{API}/members/{houses.ids['Ana']}/tokens")
    houses.ask("Ben", "POST", f"{API}/members", json={"name": "Puppet", "role": "moderator"})
    houses.ask("Ben", "POST", f"{API}/devices")
    changes = houses.get(None, "access")
    assert [change["text"] for change in changes[:-before]][::-1] == [
        "Ben made Mod a player.",
        "Ben made Mod a moderator.",
        "Ben made a sign-in link for Ana.",
        "Ben made an API token for Ana.",
        "Ben made Puppet a moderator.",
    ]
    assert regnal.json("access", CAMPAIGN) == changes and "Ben made Mod a player." in houses.page(None, "/access")
    back_up(houses.application, archive := BytesIO())
    with closing(build_application(Settings(home=tmp_path / "elsewhere"))) as elsewhere:
        for address in (CAMPAIGN, "copy"):
            restore(elsewhere, BytesIO(archive.getvalue()), address=address)
            assert elsewhere.accounts.access_changes(address) == houses.application.accounts.access_changes(CAMPAIGN)
