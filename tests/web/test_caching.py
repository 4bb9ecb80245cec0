"""Each change here is made by another process, which the one that serves hears nothing from."""

from contextlib import closing
from datetime import timedelta

import pytest

from api.traffic import page_cache
from application.accounts import NewMember
from cli.wiring import build_application
from ledger.ledger import now
from projections.reading.readers import Readers
from tests.support.browser import cookie_for

FRONT, FEED = "/c/steppe", "/c/steppe/feed.atom"


@pytest.fixture
def other(settings, application):
    application.found("steppe", {"year": 1200})
    application.act("steppe", "import_roster", {"people": [{"ref": "T", "name": "Temur", "born": 1180}]})
    with closing(build_application(settings)) as other:
        yield other


@pytest.fixture
def read(client, monkeypatch):
    """The reply, and whether the read models were asked for it."""
    readings, reading = [], Readers.open
    monkeypatch.setattr(Readers, "open", lambda *given: readings.append(1) or reading(*given))

    def read(path, headers=None):
        readings.clear()
        reply = client.get(path, headers=headers)
        reply.made = bool(readings)
        return reply

    return read


def warm(read, path, headers=None):
    _, first, second = (read(path, headers) for _ in range(3))  # a member's first visit of the day is itself a change
    assert (second.status_code, second.made, second.content) == (200, False, first.content)
    return second


def test_a_page_is_made_once_and_again_after_any_action(each_database, other, read):
    page = f"{FRONT}/characters/1"
    assert "Temur" in warm(read, page).text
    other.act("steppe", "rename", {"character": 1, "name": "Batu"})
    assert "<title>Batu" in read(page).text


def test_no_page_outlives_a_revocation_a_demotion_or_going_private(each_database, other, read):
    ana, bo = (other.accounts.add("steppe", NewMember(name=name, role="moderator")).id for name in ("Ana", "Bo"))
    cookies, desk = [cookie_for(other, "steppe", member) for member in (ana, bo)], f"{FRONT}/moderate"
    tag = {"If-None-Match": warm(read, desk, cookies[0]).headers["etag"]}
    other.accounts.change("steppe", ana, revoked=True)
    assert read(desk, cookies[0] | tag).status_code == 401
    warm(read, desk, cookies[1])
    other.accounts.change("steppe", bo, role="player")
    assert read(desk, cookies[1]).status_code == 403
    tags = {path: {"If-None-Match": warm(read, path).headers["etag"]} for path in (FRONT, FEED)}
    other.accounts.set("steppe", "private", True)
    assert [read(path, tag).status_code for path, tag in tags.items()] == [404, 404]


def test_each_asker_gets_their_own_page_and_only_a_strangers_may_stay_in_the_browser(other, read):
    ana, bo = (other.accounts.add("steppe", NewMember(name=name)).id for name in ("Anaximander", "Boroldai"))
    cookies = [cookie_for(other, "steppe", member) for member in (ana, bo)]
    pages = [warm(read, FRONT, headers) for headers in (*cookies, None)]
    assert [("Anaximander" in page.text, "Boroldai" in page.text) for page in pages] == [(1, 0), (0, 1), (0, 0)]
    assert [page.headers["cache-control"] for page in pages] == ["no-store", "no-store", "private, no-cache"]


@pytest.mark.parametrize("path", [FRONT, FEED, "/api/v1/campaigns/steppe/actions"])
def test_replies_are_compressed_and_not_sent_again_until_they_differ(other, read, path):
    other.act("steppe", "advance", {"from_year": 1200})
    packed, plain = read(path), read(path, {"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.content == plain.content and int(packed.headers["content-length"]) < len(plain.content)
    held = {"If-None-Match": f'"other", {packed.headers["etag"]}'}
    assert (read(path, held).status_code, read(path, held).content) == (304, b"")
    other.act("steppe", "advance", {"from_year": 1201})
    other.act("steppe", "rename", {"character": 1, "name": "Batu"})
    assert read(path, held).status_code == 200


@pytest.fixture
def small_cache(monkeypatch):
    """Name this before `read`, which starts the server."""
    monkeypatch.setattr(page_cache, "MAX_BYTES", 20_000)


def test_pages_grow_old_and_make_room(small_cache, application, other, read):
    warm(read, FRONT)
    application.ledger.clock = lambda: now() + timedelta(seconds=31)
    assert read(FRONT).made
    for number in range(10):  # each counts as at least 2,000 bytes
        warm(read, f"{FRONT}?n={number}")
    assert read(FRONT).made


def test_no_page_or_feed_outlives_a_hiding_in_any_year(other, read):
    other.act("steppe", "rename", {"character": 1, "name": "Elm Street"})
    other.act("steppe", "advance", {"from_year": 1200})
    paths = (f"{FRONT}/characters/1", f"{FRONT}/characters/1?year=1200", FEED)
    assert all("Elm Street" in warm(read, path).text for path in paths)
    other.act("steppe", "hide_text", {"text": "Elm Street", "reason": "A stranger's address."})
    assert not any("Elm Street" in read(path).text for path in paths)


def test_what_readers_share_never_holds_who_was_reading_or_a_members_name(application, other):
    ana, bo = (other.accounts.add("steppe", NewMember(name=name)).id for name in ("Ana", "Bo"))
    worked = []

    def asked_by(member, question):
        with application.read("steppe", application.accounts.actor("steppe", member)) as reader:
            return reader.share(question, lambda: worked.append(member) or question(reader))

    def year(reader):
        return reader.year

    def who(reader):
        return reader.as_of(None).viewer.member

    assert ([asked_by(member, year) for member in (ana, bo)], worked) == ([1200, 1200], [ana])
    assert [asked_by(member, who) for member in (ana, bo)] == [ana, bo]
    other.act("steppe", "assign_character", {"character": 1, "player": ana})
    assert application.listed("steppe", "characters", {})[0].player_name == "Ana"
    other.accounts.rename("steppe", ana, "Anna")
    assert application.listed("steppe", "characters", {})[0].player_name == "Anna"
