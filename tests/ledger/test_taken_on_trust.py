"""An audit says how much it could not see, and what the log's own times give away."""

from datetime import UTC, datetime, timedelta

import pytest

from application.audits import audit_campaign, log_of
from ledger import beacon
from ledger.audit import Auditor, verify
from ledger.head import in_steps
from ledger.ledger import TIME_WENT_BACK
from ledger.lines import public_line, read_entry
from tests.support.conspiracy import Conspiracy
from tests.support.forgery import first, opened, written
from tests.support.services import PUBLISHED
from tests.support.village import CAMPAIGN, KHAN, found_village

BLIND = {"expression": "d20", "purpose": "the omen"}


def at(application, *moment):
    application.ledger.clock = lambda: datetime(*moment, tzinfo=UTC)


def test_the_last_line_says_how_much_was_taken_on_trust_and_whole_takes_nothing(application, regnal, tmp_path, client):
    found_village(application, years=1).act(CAMPAIGN, "name_true_father", {"child": 5, "father": KHAN})
    shown, _ = (application.act(CAMPAIGN, "roll_blind", BLIND).action for _ in range(2))
    application.act(CAMPAIGN, "unseal_roll", {"blind_roll": shown, "reason": "It is over."})
    full, public = tmp_path / "full.jsonl", tmp_path / "public.jsonl"
    regnal("export", CAMPAIGN, "--format", "log", "-o", full)
    regnal("export", CAMPAIGN, "--format", "log", "--public", "-o", public)
    # A true father has two parts, and a blind roll four.
    trusted = "Taken on trust: the sealed side of 4 of 9 actions, with 6 sealed parts and 1 blind draw unseen."
    assert trusted in regnal("verify", public).splitlines()[-1]
    assert trusted in client.post(f"/c/{CAMPAIGN}/audit", headers={"Sec-Fetch-Site": "same-origin"}).text
    assert "Taken on trust: every action's decision" in regnal("verify", public, "--quick").splitlines()[-1]
    assert "Taken on trust: nothing." in regnal("verify", full, "--whole").splitlines()[-1]
    refused = regnal.run("verify", public, "--whole")
    assert (refused.status, "sealed parts have been removed" in refused.err) == (1, True)
    assert "cannot be --whole" in regnal.run("verify", full, "--whole", "--quick").err


def test_an_action_dated_1999_is_listed(application, regnal):
    at(application, 2026, 5, 1)
    found_village(application)
    at(application, 2026, 4, 30, 23, 59, 58)
    application.act(CAMPAIGN, "roll", {"expression": "d6"})
    assert audit_campaign(application, CAMPAIGN).backdated == [], "clocks may differ by a moment"
    at(application, 1999, 1, 1)
    action = application.act(CAMPAIGN, "roll", {"expression": "d6"}).action
    listed = f"Backdated in 1200 (event {action}): action {action} is dated 1999-01-01 00:00:00, and follows one of"
    assert listed in regnal("audit", CAMPAIGN)


def roll_on_round_42(application, *earlier):
    application.ledger.clock = lambda: beacon.due_at(42) - timedelta(seconds=8)
    for action in earlier:
        action()
    request = application.act(CAMPAIGN, "roll", {"expression": "d6"}).action + 1
    application.conclude(CAMPAIGN, PUBLISHED)
    return request


@pytest.mark.parametrize("fillers", [0, 1])
def test_a_beacon_round_that_rests_on_a_backdated_time_fails(application, fillers):
    application.ledger._time_went_back = lambda state: False  # a host who hides it
    found_village(application).act(CAMPAIGN, "set_rules", {"rules": {"beacon": True}})
    rename = [lambda: application.act(CAMPAIGN, "rename", {"character": KHAN, "name": "Bagatur"})]
    request = roll_on_round_42(application, *rename * fillers)
    for quick in (False, True):
        failure = verify(log_of(application, CAMPAIGN, public=True), quick=quick).failure
        assert (failure.event, failure.text[:48]) == (request, "Its beacon round rests on the time 2023-08-23 15")


def test_an_epoch_is_the_way_on_after_a_clock_has_run_fast(application):
    found_village(application).act(CAMPAIGN, "set_rules", {"rules": {"beacon": True}})
    roll_on_round_42(application, lambda: application.ledger.begin_epoch(CAMPAIGN, "The clock ran fast."))
    audit = audit_campaign(application, CAMPAIGN)
    assert (audit.ok, len(audit.epochs), len(audit.backdated)) == (True, 1, 1)


def test_that_epoch_begins_by_itself_and_only_once(application):
    found_village(application).act(CAMPAIGN, "set_rules", {"rules": {"beacon": True}})
    roll_on_round_42(application), roll_on_round_42(application)
    audit = audit_campaign(application, CAMPAIGN)
    assert (audit.ok, [epoch.text for epoch in audit.epochs]) == (True, [TIME_WENT_BACK])


def test_a_round_named_again_after_its_signature_is_listed(application):
    at(application, 2023, 8, 23)
    found_village(application).act(CAMPAIGN, "set_rules", {"rules": {"beacon": True}})
    roll_on_round_42(application)
    again = roll_on_round_42(application)
    assert [note.event for note in audit_campaign(application, CAMPAIGN).backdated] == [again]


@pytest.mark.parametrize("time", ["yesterday", "2026-01-01T00:00:00", "0001-01-01T00:00:00+05:00"])
def test_a_time_that_is_not_one_in_utc_fails(application, time):
    log = opened(log_of(found_village(application), CAMPAIGN, public=True))
    first(log, "action_taken")["data"]["at"] = time
    assert verify(written(log)).failure.event == 1


def test_a_blind_rolls_page_counts_the_others_that_are_still_sealed(application, client):
    def page(roll):
        return " ".join(client.get(f"/c/{CAMPAIGN}/rolls/{roll}").text.split())

    at(application, 2026, 5, 1)
    found_village(application).act(CAMPAIGN, "roll_blind", BLIND)
    assert "No other blind roll was made within a day of it." in page(1)
    at(application, 2026, 5, 9)
    tries = [application.act(CAMPAIGN, "roll_blind", BLIND).action for _ in range(6)]
    application.act(CAMPAIGN, "roll", {"expression": "d20"})
    application.act(CAMPAIGN, "unseal_roll", {"blind_roll": tries[2], "reason": "The omen is good."})
    assert "5 other blind rolls were made within a day of it, and 5 are still sealed." in page(4)
    assert "6 other blind rolls were made in the same game year, and 6 are still sealed." in page(4)
    assert "5 other blind rolls were made within a day of it, and 4 are still sealed." in page(5)
    assert "made blind" not in page(8)


def test_an_audit_that_is_given_its_log_step_by_step_finds_what_it_would_at_once():
    lines = list(map(public_line, Conspiracy(0, steps=15).lines))
    auditor = Auditor()
    for step in in_steps(map(read_entry, lines)):
        assert auditor.follow(entry.line for entry in step).ok
    assert auditor.audit == verify(lines)
