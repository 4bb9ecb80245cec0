import re
from contextlib import closing
from datetime import timedelta
from io import BytesIO

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from application.accounts import OWNER, SERVER, NewMember
from cli.settings import Settings
from cli.wiring import build_application
from formats.backups.archives import restore
from formats.backups.folder import stored_backups
from ledger.ledger import now
from tests.support.browser import cookie_for, press
from tests.support.plain_forms import form_in
from workers.duties import attempt
from workers.sweeper import Sweeper


def as_owner(application):
    application.accounts.set(SERVER, "claimed", True)
    return TestClient(
        create_app(application), cookies={"regnal-owner": application.accounts.issue(SERVER, OWNER, "session")}
    )


@pytest.fixture(autouse=True)
def steppe(application):
    application.found("steppe", {"year": 1200})
    for name, role in {"Judge": "moderator", "Wronged": "moderator", "Rival": "player"}.items():
        application.accounts.add("steppe", NewMember(name=name, role=role))


def test_the_owner_downloads_a_backup_and_restores_it_on_another_server(application, tmp_path):
    owner = as_owner(application)
    (link,) = re.findall(r'"(/owner/backups/[^"]+)"', owner.post("/owner/backups").text)
    backup = owner.get(link).content
    with closing(build_application(Settings(home=tmp_path / "new"))) as new:
        assert "damaged" in as_owner(new).post("/owner/restore", files={"file": ("a.zip", backup[:-30])}).text
        assert "Restored" in as_owner(new).post("/owner/restore", files={"file": ("a.zip", backup)}).text
        assert list(new.accounts.names("steppe").values()) == ["Judge", "Wronged", "Rival"]
        new.act("steppe", "advance", {"from_year": 1200})

    stored = {"stored": link.rpartition("/")[2], "only": "steppe"}
    taken = owner.post("/owner/restore", data=stored)
    assert taken.status_code == 422 and "give it a new address" in taken.text and 'value="steppe"' in taken.text
    owner.post("/owner/restore", data=stored | {"address": "steppe-again"})
    assert "Reopen steppe" in owner.post("/owner/campaigns/steppe", data={"archive": ""}).text
    assert application.campaigns() == ["steppe", "steppe-again"]


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"stored": ""}, "file"), ({"only": "tundra"}, "only"), ({}, "address"), ({"address": "No way"}, "address")],
)
def test_a_refused_restore_marks_the_field_that_would_mend_it(application, typed, field):
    owner = as_owner(application)
    owner.post("/owner/backups")
    typed = {"stored": stored_backups(application)[0].path.name} | typed
    form = form_in(owner.post("/owner/restore", data=typed), "/owner/restore")
    assert list(form.invalid) == [field] and typed.items() <= form.items()


def test_nobody_else_has_the_owners_page_and_it_gives_only_backups(application, client):
    owner, moderator = as_owner(application), cookie_for(application, "steppe", 1)
    owner.post("/owner/backups")
    asked = [("GET", ""), ("GET", f"/backups/{stored_backups(application)[0].path.name}")]
    asked += [("POST", path) for path in ("/backups", "/schedule", "/restore", "/campaigns/steppe")]
    for method, path in asked:
        assert client.request(method, f"/owner{path}", headers=moderator).status_code == 403
        if method == "POST":
            assert owner.post(f"/owner{path}", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert owner.get("/owner/backups/..%2Fdice.key").status_code == 404


def test_backups_are_made_on_schedule_and_only_the_latest_are_kept(application, regnal, home):
    start = now()

    def sweep_at(hours):
        application.ledger.clock = lambda: start + timedelta(hours=hours)
        Sweeper(application, lambda *job: attempt(application, *job)).sweep()
        return [round((each.made - start) / timedelta(hours=1)) for each in stored_backups(application)]

    wrong = form_in(
        as_owner(application).post("/owner/schedule", data={"every": "daily", "keep": "0"}), "/owner/schedule"
    )
    assert (wrong.typed, list(wrong.invalid)) == ({"every": "daily", "keep": "0"}, ["keep"])
    assert sweep_at(0) == []
    as_owner(application).post("/owner/schedule", data={"every": "daily", "keep": "2"})
    assert [sweep_at(hours) for hours in (0, 23, 25, 50)] == [[0], [0], [25, 0], [50, 25]]
    assert "daily, and 3 are kept" in regnal("backups", "--keep", 3)

    (home / "backups").rename(home / "moved")
    (home / "backups").write_text("in the way")
    sweep_at(80)
    assert "The last scheduled backup failed" in as_owner(application).get("/owner").text
    (home / "backups").unlink()
    assert sweep_at(81) == [81] and "failed" not in as_owner(application).get("/owner").text


def test_a_moderator_gets_a_backup_on_the_record_unless_it_holds_a_secret_from_them(application, client):
    people = [
        {"ref": "v", "name": "Victim", "sex": "M", "born": 1170, "player": 2, "role": "main"},
        {"ref": "r", "name": "Plotter", "sex": "M", "born": 1170, "player": 3, "role": "main"},
    ]
    application.act("steppe", "import_roster", {"people": people})
    plot = {"kind": "anonymous", "assassin": 2, "target": 1, "location": "outdoors", "reason": "A grudge."}
    application.act("steppe", "file_plot", plot, application.accounts.actor("steppe", 3))

    replies = [client.post("/c/steppe/backup", headers=cookie_for(application, "steppe", id)) for id in (3, 2, 1)]
    assert [reply.status_code for reply in replies] == [403, 403, 200]
    assert "kept from you" in replies[1].text
    assert [each.campaign for each in restore(application, BytesIO(replies[2].content), address="copy")] == ["copy"]
    assert re.findall(r"(\w+) took a backup", client.get("/c/steppe/access").text) == ["Judge"]

    token = {"Authorization": f"Bearer {application.accounts.issue('steppe', 1, 'token')}"}
    assert client.post("/api/v1/campaigns/steppe/backup", headers=token).content.startswith(b"PK")


def test_the_owners_and_moderators_pages_work_on_a_phone(site, application, tmp_path):
    owner = site.visitor(390)
    owner.context.add_cookies(
        [{"name": "regnal-owner", "value": application.accounts.issue(SERVER, OWNER, "session"), "url": site.url}]
    )
    owner.goto("/")
    owner.get_by_role("link", name="Backups and archiving").click()
    press(owner, "Back up now")
    with owner.expect_download() as download:
        owner.get_by_role("link", name="UTC, manual").click()
    download.value.save_as(tmp_path / "backup.zip")
    owner.get_by_label("Or a file").set_input_files(tmp_path / "backup.zip")
    owner.get_by_label("New address").fill("again")
    press(owner, "Restore")
    press(owner, "Archive again")
    assert application.campaigns() == ["again", "steppe"] and application.accounts.setting("again", "archived")
    for path in ("/owner", "/c/again/allowances", "/c/again/backup", "/c/again"):
        assert owner.goto(path).ok and owner.evaluate("document.documentElement.scrollWidth") == 390
