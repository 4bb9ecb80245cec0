import io
from datetime import timedelta

import pytest

from application.pictures.store import PictureStore
from application.schedule.clock import CLOCK, Schedule, set_clock
from domain.core.refusals import Refused
from ledger.ledger import now
from ledger.store import StoreTrouble
from tests.support.browser import cookie_for
from tests.support.sql import run_sql
from workers.duties import duties_due


@pytest.fixture(autouse=True)
def two(regnal):
    for campaign in ("steppe", "other"):
        regnal("new", campaign, "--year", 1200)
        regnal("member", campaign, "Ana", "--role", "moderator")
        regnal("advance", campaign)


def test_an_archived_campaign_is_read_and_not_played_until_it_is_reopened(application, client, regnal):
    set_clock(application, "steppe", Schedule(when="every day at noon", zone="UTC"))
    regnal("archive", "steppe")
    assert "is archived" in client.get("/c/steppe").text and "Archived" in client.get("/").text
    with pytest.raises(Refused, match="archived"):
        application.act("steppe", "roll", {"expression": "d6"})
    # An earlier release let the clock be resumed.
    CLOCK.amend(application, "steppe", lambda clock: clock.wound(application.ledger.clock()))
    application.ledger.clock = lambda: now() + timedelta(days=2)
    assert "clock" not in duties_due(application, "steppe")
    regnal("advance", "other")
    regnal("archive", "steppe", "--reopen")
    regnal("roll", "steppe", "d6")
    assert "is archived" not in client.get("/c/steppe").text


def test_deleting_takes_the_name_leaves_a_backup_and_spares_the_rest(
    each_database, application, client, regnal, monkeypatch
):
    cookie, log = cookie_for(application, "steppe", 1), list(application.ledger.store.lines("steppe"))
    assert client.get("/c/steppe/moderate", headers=cookie).is_success
    monkeypatch.setattr("sys.stdin", io.StringIO("other\nsteppe\n"))
    assert "Nothing was deleted" in regnal.run("delete", "steppe").err
    backup = regnal("delete", "steppe").partition("Its backup is ")[2].partition(",")[0]

    assert client.get("/c/steppe/moderate", headers=cookie).status_code == 404
    assert (application.campaigns(), list(application.projector.builds())) == (["other"], ["other"])
    assert (application.accounts.members("steppe"), application.ledger.store.snapshot_positions("steppe")) == ([], [])
    with pytest.raises(StoreTrouble, match="never changed"):
        run_sql(application, "DELETE FROM events")
    assert "clean" in regnal("audit", "other")

    regnal("restore", backup)
    assert list(application.ledger.store.lines("steppe"))[: len(log)] == log
    assert "is archived" in client.get("/c/steppe/moderate", headers=cookie).text


def test_a_new_campaign_at_a_deleted_ones_address_inherits_nothing(application, client, regnal):
    cookie = cookie_for(application, "steppe", 1)
    application.act("steppe", "roll", {"expression": "d6"})
    regnal("delete", "steppe", "--confirm", "steppe")
    regnal("new", "steppe", "--year", 500)
    regnal("member", "steppe", "Bo", "--role", "moderator")
    application.act("steppe", "advance", {"from_year": 500})
    assert client.get("/c/steppe/moderate", headers=cookie).status_code == 401
    assert "The year 501" in client.get("/c/steppe").text


def test_nothing_is_deleted_if_the_backup_cannot_be_written(application, regnal, home):
    (home / "backups").write_text("in the way")
    assert regnal.run("delete", "steppe", "--confirm", "steppe").status == 1
    regnal("advance", "steppe")


def test_pictures_go_with_a_deleted_campaign_and_come_back_with_its_backup(application, regnal):
    digest = PictureStore(application).keep_picture("steppe", b"a banner")
    backup = regnal("delete", "steppe", "--confirm", "steppe").partition("Its backup is ")[2].partition(",")[0]
    assert PictureStore(application).picture("steppe", digest) is None
    regnal("restore", backup)
    assert PictureStore(application).picture("steppe", digest) == b"a banner"
