"""Each change here is made by another process, which the one that serves hears nothing from."""

from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import event

from api.web import templating
from api.web.personal import gap_for
from application.accounts import NewMember
from application.notices import gathering
from application.schedule.clock import CLOCK, Schedule, set_clock
from cli.wiring import build_application
from domain.dynasty.people import Character
from domain.realm.treasury import Treasury
from ledger.ledger import now
from projections.reading import results
from projections.reading.notice import Notice
from projections.reading.readers import Readers
from projections.reading.subjects import Subject
from tests.support.browser import cookie_for

FRONT, FEED = "/c/steppe", "/c/steppe/feed.atom"


@pytest.fixture
def other(settings, application):
    moment = now()
    application.ledger.clock = lambda: moment
    application.found("steppe", {"year": 1200, "game": "crowns"})
    application.act("steppe", "import_roster", {"people": [{"ref": "T", "name": "Temur", "born": 1180}]})
    with closing(build_application(settings)) as other:
        yield other


@pytest.fixture
def read(client, monkeypatch):
    """The reply, whether its template was rendered, and whether the read models were opened for it."""
    calls, reading, rendering = [], Readers.open, templating.render
    monkeypatch.setattr(Readers, "open", lambda *given: calls.append("opened") or reading(*given))
    monkeypatch.setattr(templating, "render", lambda *given, **more: calls.append("made") or rendering(*given, **more))

    def read(path, headers=None):
        calls.clear()
        reply = client.get(path, headers=headers)
        reply.made, reply.opened = "made" in calls, "opened" in calls
        return reply

    return read


def warm(read, path, headers=None):
    _, first, second = (read(path, headers) for _ in range(3))  # a member's first visit of the day is itself a change
    assert (second.status_code, second.opened, second.content) == (200, False, first.content)
    return second


def test_a_page_is_made_once_and_again_after_a_change_to_what_it_shows(each_database, other, read):
    page = f"{FRONT}/characters/1"
    assert "Temur" in warm(read, page).text
    other.act("steppe", "rename", {"character": 1, "name": "Batu"})
    assert "<title>Batu" in read(page).text


def test_no_page_outlives_a_revocation_a_demotion_or_going_private(each_database, other, read):
    ana, bo = (other.accounts.add("steppe", NewMember(name=name, role="moderator")).id for name in ("Ana", "Bo"))
    cookies, desk = [cookie_for(other, "steppe", member) for member in (ana, bo)], f"{FRONT}/secrets"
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
    """Name this before `application`."""
    monkeypatch.setattr(results, "MAX_BYTES", 400_000)


def test_pages_make_room(small_cache, application, other, read):
    warm(read, FRONT)
    for number in range(30):
        read(f"{FRONT}?n={number}")
    assert read(FRONT).made and not read(f"{FRONT}?n=29").made


def test_a_countdown_moves_with_the_time(application, other, read):
    set_clock(other, "steppe", Schedule(when="every day at 20:00", zone="UTC"))
    due = CLOCK.get(other, "steppe").next
    application.ledger.clock = lambda: due - timedelta(seconds=90)
    assert 'data-seconds-left="90"' in warm(read, FRONT).text
    application.ledger.clock = lambda: due - timedelta(seconds=89)
    assert 'data-seconds-left="89"' in read(FRONT).text


@pytest.fixture
def players(other):
    """The cookies of Ana and Bo, who play the houses 1 and 2, whose heads are 2 and 3."""
    ids = [other.accounts.add("steppe", NewMember(name=name)).id for name in ("Ana", "Bo", "Cy")]
    heads = [{"ref": str(id), "name": f"Head {id}", "born": 1170, "dynasty": f"Of {id}", "player": id} for id in ids]
    other.act("steppe", "import_roster", {"people": [head | {"role": "main", "sex": "M"} for head in heads]})
    return [cookie_for(other, "steppe", id) for id in ids[:2]]


OWN_PAGES = ("/my-house", "/dynasties/1", "/characters/2", "/wars", "/atlas", "/notices")


def test_no_page_is_made_again_for_a_change_that_it_does_not_show(each_database, other, read, players):
    """If this fails, a panel on one of these pages may be using `context.application`. Use `context.outside`."""
    pages = {path: warm(read, FRONT + path, players[0]).text for path in ("", "/chronicle", *OWN_PAGES)}
    other.found("other", {"year": 1})
    other.accounts.set("other", "private", True)
    other.accounts.mark_read("steppe", 2, other.projector.position("steppe"))
    assert [path for path in pages if read(FRONT + path, players[0]).made] == []
    other.act("steppe", "grant_money", {"character": 4, "amount": 5, "reason": "A prize"})
    other.act("steppe", "add_history", {"dynasty": 3, "text": "A hard winter."})
    other.act("steppe", "roll", {"expression": "d20", "character": 4})
    assert [path for path in pages if read(FRONT + path, players[0]).made] == ["", "/chronicle"]


def test_players_share_a_public_page_but_not_their_names_notices_or_positions(other, read, players):
    for path in ("", "/chronicle", "/atlas", "/my-house"):
        warm(read, FRONT + path, players[0])
    assert not any(read(FRONT + path, players[1]).made for path in ("", "/chronicle", "/atlas"))
    other.accounts.mark_read("steppe", 1, other.projector.position("steppe"))
    other.accounts.mark_read("steppe", 2, other.projector.position("steppe"))
    other.act("steppe", "add_history", {"dynasty": 2, "text": "A hard winter."})
    anas, bos = (read(f"{FRONT}/atlas", cookie) for cookie in players)
    assert not (anas.made or bos.made)
    assert "Ana, player" in anas.text and 'class="count"' not in anas.text
    assert "Bo, player" in bos.text and '<span class="count">1</span>' in bos.text
    own = read(f"{FRONT}/my-house", players[0])
    assert not own.made and f'name="_seen" value="{other.projector.position("steppe")}"' in own.text


def test_a_page_that_is_new_takes_few_queries_after_a_roll_however_many_members_there_are(application, other, read):
    queries = []
    for engine in (application.accounts.engine, application.projector.engine, application.ledger.store.engine):
        event.listen(engine, "before_cursor_execute", lambda *_: queries.append(1))
    cookie = cookie_for(other, "steppe", other.accounts.add("steppe", NewMember(name="Mod", role="moderator")).id)

    def queries_for(path, new_members):
        names = [f"{path} {new_members} {number}" for number in range(new_members)]
        ids = [other.accounts.add("steppe", NewMember(name=name)).id for name in names]
        heads = [{"ref": str(id), "name": "Head", "born": 1170, "dynasty": f"Of {id}", "player": id} for id in ids]
        other.act("steppe", "import_roster", {"people": heads})
        read(FRONT + path, cookie)
        read(FRONT + path, cookie)
        other.act("steppe", "roll", {"expression": "d20"})
        queries.clear()
        assert read(f"{FRONT}{path}?members={new_members}", cookie).made
        return len(queries)

    for path in ("/members", "/characters/1"):
        assert queries_for(path, 2) == queries_for(path, 20) < 50


def test_nobody_can_type_a_gap_into_a_page(other, read, players):
    gap = gap_for("visitor")
    other.act("steppe", "write_biography", {"character": 2, "text": f"Before {gap!s} after"})
    other.act("steppe", "rename", {"character": 2, "name": str(gap)})
    assert warm(read, f"{FRONT}/characters/2", players[0]).text.count("Ana, player") == 1


def test_a_source_of_notices_runs_once_for_all_players_and_again_only_after_its_records_change(
    application, other, players, monkeypatch
):
    runs = []

    def rich_heads(reader):
        runs.append(reader.present)
        return [Notice("Spend it.", to=(reader.one(Character, purse.id).player,)) for purse in reader.all(Treasury)]

    def awaiting():
        for member in (1, 2):
            with application.read("steppe", application.accounts.actor("steppe", member)) as reader:
                yield [notice.text for notice in gathering.awaiting_me(application, reader)]

    monkeypatch.setattr(gathering, "switched_on", lambda reader: Subject(awaiting=(rich_heads,)))
    assert (list(awaiting()), len(runs)) == ([[], []], 1)
    other.act("steppe", "add_history", {"dynasty": 1, "text": "A hard winter."})
    assert (list(awaiting()), len(runs)) == ([[], []], 1)
    other.act("steppe", "grant_money", {"character": 3, "amount": 5, "reason": "A prize"})
    assert (list(awaiting()), len(runs)) == ([[], ["Spend it."]], 2)


def test_a_reader_who_began_before_a_change_neither_sees_it_nor_hides_it_from_others(each_database, application, other):
    def name(reader):
        return reader.share(name, lambda reader: reader.one(Character, 1).name)

    with application.read("steppe") as early:
        other.act("steppe", "rename", {"character": 1, "name": "Batu"})
        with application.read("steppe") as late:
            assert [name(reader) for reader in (late, early, late, early)] == ["Batu", "Temur"] * 2
    with application.read("steppe") as reader:
        assert name(reader) == "Batu"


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
            return reader.share(question, lambda reader: worked.append(member) or question(reader))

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
