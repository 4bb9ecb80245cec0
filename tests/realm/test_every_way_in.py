"""The economy and own fields on a real ledger, by API, command line and page."""

import json
import re

import pytest

from application.audits import audit_campaign, log_of
from ledger.audit import verify
from tests.support.browser import cookie_for
from tests.support.group_rolls import fever
from tests.support.village import AUNT, CAMPAIGN, HEIR, WIFE, enrol, found_village

API, SITE = f"/api/v1/campaigns/{CAMPAIGN}", f"/c/{CAMPAIGN}"


@pytest.fixture
def act(application):
    """In 1201 Temujin has just inherited Onon, which yields 100."""
    found_village(application, years=1)
    return lambda action, /, **input: application.act(CAMPAIGN, action, input)


@pytest.fixture
def pyramid(act):
    act("grant_land", territory="Onon", vassal="Hoelun", share=50, may_grant=True)
    act("grant_land", territory="Onon", vassal=WIFE, share=33)
    act("charge", dynasties=["Kiyat"], amount=7, yearly=True, reason="Post horses")
    act("advance", from_year=1201)


def items(client, name, headers=None, **query):
    reply = client.get(f"{API}/{name}", params=query, headers=headers)
    assert reply.is_success, reply.text
    return reply.json()["items"]


def test_a_statement_explains_every_unit_and_the_realm_audits(each_database, application, client, pyramid):
    assert [(e["reason"], e["amount"], e["balance"]) for e in items(client, "statement", character=HEIR)] == [
        ("Post horses", -7, 109),
        ("The liege's share of Onon: 50% of 33", 16, 116),
        ("Tax from Onon", 100, 100),
    ]
    assert [(p["lord"], p["kept"]) for p in items(client, "tax")] == [(WIFE, 67), (AUNT, 17), (HEIR, 16)]
    assert {p["id"]: p["balance"] for p in items(client, "treasuries")} == {HEIR: 109, AUNT: 17, WIFE: 67}
    assert [(g["liege_name"], g["vassal_name"]) for g in items(client, "grants", character=WIFE)] == [
        ("Hoelun", "Börte")
    ]
    assert [(t["holder"], t["liege"], t["overlord"]) for t in items(client, "territories")] == [(WIFE, AUNT, HEIR)]
    assert items(client, "grants", year=1200) == []
    assert audit_campaign(application, CAMPAIGN).ok


def test_the_command_line_lists_grants_and_dues(pyramid, regnal):
    assert re.search(r"Onon\s+Hoelun\s+Börte\s+33\s+tax", regnal("list", CAMPAIGN, "grants"))
    assert re.search(r"House Kiyat\s+charge\s+Post horses\s+7", regnal("list", CAMPAIGN, "dues"))


def test_the_pages_of_land_and_money_follow_the_year(client, pyramid):
    def shows(text, path):
        now, then = (client.get(f"{SITE}{path}{year}") for year in ("", "&year=1200"))
        assert now.status_code == then.status_code == 200
        return text in now.text, text in then.text

    assert shows("Lieges and vassals", "/territories?") == (True, False)
    assert shows("passes up 33% (33)", "/territories/1?") == (True, False)
    assert shows("Post horses", "/treasuries?") == (True, False)
    assert shows("50% of 33", "/statement?dynasty=Kiyat") == (True, False)
    assert shows("Has granted", f"/characters/{HEIR}?") == (True, False)


def test_an_estate_in_abeyance_is_shown_as_one(client, act, pyramid):
    act("create_character", name="Cousin", sex="F", age=20, role="auxiliary", dynasty="Olkhunut")
    act("revoke_grant", territory=1, vassal=WIFE)
    act("change_game", parts={"named_tables": [fever()]})
    act("roll_for_group", table="a fever", characters=[AUNT])
    assert [(t["holder"], t["holder_name"]) for t in items(client, "territories")] == [(None, "The estate of Hoelun")]
    for path in ("/territories", "/territories/1"):
        assert "The estate of" in client.get(SITE + path).text


@pytest.fixture
def fields(application, act):
    """Anna plays Temujin, and Boris plays no one."""
    members = {
        name: enrol(application, name, role)
        for name, role in (("Anna", "player"), ("Boris", "player"), ("Mod", "moderator"))
    }
    act("hand_over_house", dynasty="Kiyat", player="Anna", reason="Hers.")
    act("define_field", name="Title", set_by_players=True)
    act("define_field", name="Troops", holds="number", seen_by="its_player")
    act("define_field", name="True faith", on="dynasty", seen_by="moderators")
    act("define_field", name="Wiki", on="territory", holds="link")
    act("set_field", field="Title", character=HEIR, value="<b>Khan</b>")
    act("set_field", field="Wiki", territory="Onon", value="https://wiki.example/Onon")
    troops = [{"field": "Troops", "character": id, "value": n} for id, n in ((HEIR, "73,519"), (AUNT, 900))]
    act("set_fields", entries=[*troops, {"field": "True faith", "dynasty": "Kiyat", "value": "Moon cult"}])
    return members


def test_each_reader_sees_only_the_values_meant_for_them(client, fields):
    def seen(headers):
        return {value["value"] for value in items(client, "field_values", headers)} - {
            "<b>Khan</b>",
            "https://wiki.example/Onon",
        }

    assert len(items(client, "field_values")) == 2
    assert seen(None) == seen(fields["Boris"][1]) == set()
    assert seen(fields["Anna"][1]) == {"73519"}
    assert seen(fields["Mod"][1]) == {"73519", "900", "Moon cult"}


def test_a_secret_value_is_in_no_public_page_or_log_and_both_logs_verify(application, client, fields):
    public, whole = (list(log_of(application, CAMPAIGN, public)) for public in (True, False))
    pages = ("/almanac", "/fields", "/fields?on=dynasty", "/dynasties/1", f"/characters/{HEIR}", "/chronicle")
    shown = b"".join(public).decode() + "".join(client.get(SITE + page).text for page in pages)
    assert b"Moon cult" in b"".join(whole)
    assert "Moon cult" not in shown and '"73519"' not in shown and ">73519" not in shown
    assert "&lt;b&gt;Khan" in shown
    assert verify(public).ok and verify(whole).ok


def test_the_almanac_filters_by_own_fields_as_far_as_the_reader_may_see(each_database, application, client, fields):
    def found(member, **query):
        page = client.get(f"{SITE}/almanac", params=query, headers=cookie_for(application, CAMPAIGN, fields[member][0]))
        return set(re.findall(r'<th scope="row"[^>]*><a href="[^"]*/characters/(\d+)', page.text))

    assert found("Boris", field1="khan") == {str(HEIR)}
    assert found("Mod", field2=">= 900") == {str(HEIR), str(AUNT)}
    assert found("Anna", field2=">= 900") == {str(HEIR)}
    assert found("Boris", field2=">= 900") == set()
    assert str(HEIR) in found("Mod", field3="moon") and str(AUNT) not in found("Mod", field3="moon")


def test_secret_values_follow_a_change_of_player(application, client, act, fields):
    act("hand_over_house", dynasty="Kiyat", player="Boris", reason="Anna has left.")
    assert [len(items(client, "field_values", fields[name][1], field="Troops")) for name in ("Anna", "Boris")] == [0, 1]
    assert audit_campaign(application, CAMPAIGN).ok


@pytest.mark.parametrize(
    ("member", "input", "code"),
    [
        ("Anna", {"field": "Title", "character": HEIR, "value": "Great Khan"}, None),
        ("Boris", {"field": "Title", "character": HEIR, "value": "Fool"}, "not_yours"),
        ("Anna", {"field": "Troops", "character": HEIR, "value": 10**6}, "not_yours"),
        ("Mod", {"field": "Troops", "character": HEIR, "value": "1,2"}, "not_a_number"),
        ("Mod", {"field": "Troops", "dynasty": 1, "value": 5}, "wrong_subject"),
        ("Mod", {"field": "Wiki", "territory": 1, "value": "javascript:alert(1)"}, "not_a_link"),
    ],
)
def test_who_may_set_what(client, fields, member, input, code):
    assert client.post(f"{API}/actions/set_field", json=input, headers=fields[member][1]).json().get("code") == code


def test_fields_are_cleared_renamed_and_removed_from_the_command_line(fields, regnal):
    mixed = [{"field": name, "character": HEIR, "value": "1"} for name in ("Title", "Troops")]
    assert "cannot be set together" in regnal.run("act", CAMPAIGN, "set_fields", json.dumps({"entries": mixed})).err
    regnal.act(CAMPAIGN, "set_field", field="Troops", character="Hoelun")
    regnal.act(CAMPAIGN, "rename_field", field="Troops", name="Riders")
    regnal.act(CAMPAIGN, "remove_field", field="Title")
    left = regnal.json("list", CAMPAIGN, "field_values", "--where", "field=Riders", "--where", "value=>0")
    assert [(value["subject_name"], value["value"]) for value in left] == [("Temujin", "73519")]
    assert len(regnal.json("list", CAMPAIGN, "field_values", "--character", HEIR)) == 1
