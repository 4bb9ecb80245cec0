"""The log on both databases: it only grows, takes each request once, and replays to the live state."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from application.audits import audit_campaign
from cli.wiring import build_application
from domain.core.actors import Actor
from domain.core.refusals import Busy, Invalid, Problem
from ledger import snapshots
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from ledger.store import AppendConflict, StoreTrouble
from tests.support.game import refused
from tests.support.sql import run_sql
from tests.support.village import CAMPAIGN, HEIR, contents, found_village

pytestmark = pytest.mark.usefixtures("each_database")
GIFT = {"character": HEIR, "amount": 10, "reason": "Loot."}


def stored(application):
    return list(application.ledger.store.lines(CAMPAIGN))


def replayed(lines):
    head = Head()
    for step in in_steps(map(read_entry, lines)):
        head.replay(step)
    return head


def test_the_database_refuses_to_change_or_remove_an_event(application):
    before = stored(found_village(application))
    for statement in ("UPDATE events SET topic = 'x'", "DELETE FROM events WHERE originator_version = 3"):
        with pytest.raises(StoreTrouble, match="never changed or removed"):
            run_sql(application, statement)
    assert stored(application) == before


def test_an_append_that_collides_stores_none_of_its_events(application):
    found_village(found_village(application), "longer", years=1)
    before = stored(application)
    overlapping = [read_entry(line) for line in application.ledger.store.lines("longer", len(before) - 1)]
    with pytest.raises(AppendConflict):
        application.ledger.store.append(CAMPAIGN, overlapping[1:] + overlapping[:1])
    assert stored(application) == before


def test_replay_a_snapshot_and_the_live_state_agree(application, settings):
    found_village(application, years=4).act(CAMPAIGN, "grant_money", GIFT)
    lines = stored(application)
    with application.ledger.state(CAMPAIGN) as live, closing(build_application(settings)) as restarted:
        assert contents(replayed(lines).state) == contents(live)
        with restarted.ledger.state(CAMPAIGN) as loaded:
            assert contents(loaded) == contents(live)
    snapshot = snapshots.load(application.ledger.store, CAMPAIGN)
    assert 0 < snapshot.position < len(lines)
    assert contents(snapshot.state) == contents(replayed(lines[: snapshot.position]).state)


def test_a_request_repeated_with_its_key_is_done_once_even_after_a_turn_and_a_restart(application, settings):
    first = found_village(application).act(CAMPAIGN, "roll", {"expression": "d20"}, key="once")
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    before = stored(application)
    with closing(build_application(settings)) as restarted:
        again = restarted.act(CAMPAIGN, "roll", {"expression": "d20"}, key="once")
        with refused("key_reused"):
            restarted.act(CAMPAIGN, "roll", {"expression": "d6"}, key="once")
    assert (again.action, again.repeated, stored(application)) == (first.action, True, before)


def test_a_key_is_each_members_own_and_a_refusal_does_not_use_it_up(application):
    found_village(application)
    with refused("bad_dice"):
        application.act(CAMPAIGN, "roll", {"expression": "d0"}, Actor("player", 1), "k")
    receipts = [application.act(CAMPAIGN, "roll", {"expression": "d6"}, Actor("player", id), "k") for id in (1, 2)]
    assert [receipt.repeated for receipt in receipts] == [False, False]


def test_two_applications_that_race_lose_nothing_and_leave_no_gap_in_the_draws(application, settings):
    found_village(application)
    with closing(build_application(settings)) as other, ThreadPoolExecutor(4) as pool:
        rolling = [pool.submit(side.act, CAMPAIGN, "roll", {"expression": "d6"}) for side in (application, other) * 8]
        assert len({future.result().action for future in rolling}) == 16
    assert [draw.number for draw in application.listed(CAMPAIGN, "draws", {})] == list(range(1, 17))
    assert audit_campaign(application, CAMPAIGN).ok


def test_a_writer_that_loses_a_race_decides_again_without_loading_its_state(application, settings, monkeypatch):
    found_village(application)
    append, before = application.ledger.store.append, len(stored(application))
    with closing(build_application(settings)) as rival:
        rival.act(CAMPAIGN, "grant_money", GIFT)

        def overtaken_once(*arguments):
            monkeypatch.setattr(application.ledger.store, "append", append)
            rival.act(CAMPAIGN, "roll", {"expression": "d6"})
            append(*arguments)

        monkeypatch.setattr(application.ledger.store, "append", overtaken_once)
        monkeypatch.setattr(snapshots, "load", lambda *_: pytest.fail("The state was loaded again."))
        application.act(CAMPAIGN, "roll", {"expression": "d20"}, key="mine")
    monkeypatch.undo()
    taken = [each for each in application.listed(CAMPAIGN, "actions", {}) if each.id > before]
    assert [each.input.get("expression") for each in sorted(taken, key=lambda each: each.id)] == [None, "d6", "d20"]
    with application.ledger.state(CAMPAIGN) as state:
        assert contents(state) == contents(replayed(stored(application)).state)
    assert audit_campaign(application, CAMPAIGN).ok


def test_a_refusal_can_cross_to_another_process():
    for refusal in (Busy("contended", "Try again.", "year"), Invalid([Problem("name", "Too long.")])):
        copy = pickle.loads(pickle.dumps(refusal))
        assert (type(copy), str(copy), vars(copy)) == (type(refusal), str(refusal), vars(refusal))


def test_a_pending_turn_holds_other_actions_off_and_is_decided_once(application, monkeypatch):
    monkeypatch.setattr("application.application.PATIENCE", 0)
    found_village(application).wake = lambda campaign: None
    asked, again = (application.act(CAMPAIGN, "advance", {"from_year": 1200}) for _ in "ab")
    assert (asked.pending, again.action) == (True, asked.action)
    with refused("pending"):
        application.act(CAMPAIGN, "grant_money", GIFT)
    assert [application.ledger.conclude(CAMPAIGN) for _ in "ab"] == [True, False]
    assert application.act(CAMPAIGN, "advance", {"from_year": 1200}).action == asked.action
    with refused("wrong_year"):
        application.act(CAMPAIGN, "advance", {"from_year": 1202})
