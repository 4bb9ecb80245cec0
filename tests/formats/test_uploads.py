import pytest
from playwright.sync_api import expect

from application.accounts import NewMember
from ledger.audit import verify
from tests.support.browser import cookie_for
from tests.support.spreadsheets import values_in

API = "/api/v1/campaigns/steppe"
SHEET = b"Who,Clan,Winters,Notes\n<q>Batu</q>,Khasar,38,tall\n"


@pytest.fixture(autouse=True)
def steppe(application):
    application.found("steppe", {"year": 1200})
    application.accounts.add("steppe", NewMember(name="Heron", role="moderator"))
    application.accounts.add("steppe", NewMember(name="Wren"))


def test_a_moderator_checks_a_file_maps_its_columns_imports_it_and_downloads_the_result(site, office):
    page = site.signed_in("steppe", 1, width=390, java_script_enabled=False)
    page.goto("/c/steppe/import")
    page.get_by_label("Roster file").set_input_files({"name": "ours.csv", "mimeType": "text/csv", "buffer": SHEET})
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_text("No column is headed name")).to_be_visible()
    expect(page.get_by_role("button", name="Import")).to_have_count(0)

    page.get_by_label("Who").select_option("name")
    page.get_by_role("button", name="Check the file").click()
    expect(page.get_by_role("status")).to_contain_text("Ignored columns: Winters, Notes.")
    # What has not been checked is not imported.
    page.get_by_label("Winters").select_option("age")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("<q>Batu</q> b. 1162")).to_be_visible()
    assert office.people() == {}

    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("It added 1 character and 1 house")
    assert office.people()["<q>Batu</q>"].born == 1162

    page.goto("/c/steppe/downloads")
    with page.expect_download() as download:
        page.get_by_role("link", name="almanac.xlsx").click()
    assert download.value.suggested_filename == "steppe-1200-almanac.xlsx"
    assert values_in(download.value.path().read_bytes())["Almanac"][1][1] == "<q>Batu</q>"


def test_a_moderator_keeps_an_unknown_column_as_a_new_field(site, office):
    page = site.signed_in("steppe", 1, java_script_enabled=False)
    page.goto("/c/steppe/import")
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": b"Name,Age,Faith\nBatu,38,Tengri\n"}
    page.get_by_label("Roster file").set_input_files(file)
    page.get_by_role("button", name="Check the file").click()
    page.get_by_label("Faith").select_option(label="(keep as a new field)")
    page.get_by_role("button", name="Check the file").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("It added 1 character, 1 field and 1 field value")
    assert [held.value for held in office.listed("field_values")] == ["Tengri"]


def test_only_a_moderator_may_upload_and_a_bad_file_is_explained(client, application):
    def sent(member, content=SHEET):
        headers = cookie_for(application, "steppe", member) if member else {}
        return client.post("/c/steppe/import", files={"file": ("ours.csv", content)}, headers=headers)

    assert [sent(member).status_code for member in (None, 2, 1)] == [401, 403, 200]
    assert "Line 1 is not UTF-8" in sent(1, b"\xff\xfe").text


def test_the_api_rehearses_imports_and_exports(client, application, office):
    def sent(member, content=SHEET, **query):
        headers = {"Authorization": f"Bearer {application.accounts.issue('steppe', member, 'token')}"}
        return client.post(f"{API}/imports", content=content, params=query, headers=headers)

    assert (client.post(f"{API}/imports", content=SHEET).status_code, sent(2).status_code) == (401, 403)
    assert sent(1, dry_run=True).json()["problems"][0]["place"]["line"] == 1
    assert sent(1, b"name,age\nBatu,old\n").json()["errors"][0]["field"] == "line 2, column age"
    assert (sent(1, map="Who=name", dry_run=True).json()["imported"], office.people()) == (False, {})
    assert sent(1, map=["Who=name", "Winters=age"]).json()["imported"]
    assert "<q>Batu</q>,,1162" in client.get(f"{API}/exports/csv").text

    application.accounts.set("steppe", "private", True)
    assert [client.get(path).status_code for path in (f"{API}/exports/csv", "/c/steppe/downloads/csv")] == [404, 404]


def test_a_member_of_a_private_campaign_downloads_its_public_log_and_a_stranger_cannot(client, application):
    application.accounts.set("steppe", "private", True)
    application.act("steppe", "define_field", {"name": "Plan", "on": "territory", "seen_by": "moderators"})
    application.act("steppe", "create_territory", {"name": "Onon"})
    application.act("steppe", "set_field", {"field": "Plan", "territory": "Onon", "value": "Burn it"})
    log = client.get("/c/steppe/downloads/log", headers=cookie_for(application, "steppe", 1)).content
    assert verify(log.splitlines()).ok and b"Onon" in log and b"Burn it" not in log
    assert client.get("/c/steppe/downloads/log").status_code == 404
