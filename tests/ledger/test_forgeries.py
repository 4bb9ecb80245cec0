"""The audit catches a cheat, even one who recomputes every hash."""

import pytest

from application.audits import log_of
from ledger.audit import verify
from tests.support.forgery import first, opened, without, written
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, found_village

DIGEST = "ab" * 32


@pytest.fixture
def lines(application):
    found_village(application, years=1)
    application.act(CAMPAIGN, "rename", {"character": HEIR, "name": "Chinggis"})
    application.act(CAMPAIGN, "roll", {"expression": "d20"})
    application.act(CAMPAIGN, "advance", {"from_year": 1201})
    return list(log_of(application, CAMPAIGN, public=True))


def a_changed_die(log):
    roll = first(log, "rolled", character=AUNT)
    die = roll["data"]["dice"][0]
    die["value"] = die["value"] % 20 + 1
    roll["data"]["total"] = die["value"] + 5
    return log, roll["position"]


def a_changed_modifier(log):
    roll = first(log, "rolled", character=AUNT)
    roll["data"]["modifiers"][0]["value"] += 1
    roll["data"]["total"] += 1
    return log, roll["position"]


def a_changed_outcome(log):
    roll = first(log, "rolled", character=KHAN)
    roll["data"]["outcome"] = "survives"
    return log, roll["position"]


def dropping(type, **data):
    def forge(log):
        event = first(log, type, **data)
        return without(log, lambda other: other is event), event["position"]

    return forge


def a_turn_cut_short(log):
    turn = first(log, "year_began")["action"]
    last = max(line["event"]["position"] for line in log if line["event"]["action"] == turn)
    return without(log, lambda event: event["position"] == last), last


def an_added_event(log):
    last = log[-1]["event"]
    return [*log, {"hash": "", "event": last | {"position": last["position"] + 1}}], last["position"] + 1


FORGERIES = {
    "a changed die": (a_changed_die, "where draw 1 gives"),
    "a changed modifier": (a_changed_modifier, "its modifiers is"),
    "a changed outcome": (a_changed_outcome, "its outcome is 'survives', not 'dies'"),
    "a dropped roll": (dropping("rolled", character=AUNT), "rolled event differs"),
    "a dropped death": (dropping("died", character=KHAN), "where the replay has died"),
    "a dropped aging tick": (dropping("aged", character=HEIR), "aged event differs"),
    "the last event of an action dropped": (a_turn_cut_short, "which the log lacks"),
    "an added event": (an_added_event, "which the replay lacks"),
}


def test_a_log_that_is_rewritten_unchanged_is_byte_for_byte_the_same_and_clean(lines):
    assert written(opened(lines)) == lines
    audit = verify(lines)
    assert (audit.ok, audit.events, audit.draws, audit.verdicts) == (True, len(lines), 3, {"verified": 8})


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_found_at_the_first_event_that_differs(lines, name):
    forge, finding = FORGERIES[name]
    log, position = forge(opened(lines))
    careless, careful = verify(written(log, rehash=False), quick=True), verify(written(log))
    assert (careless.ok, careless.failure.event) == (False, position)
    assert (careful.ok, careful.failure.event) == (False, position)
    assert finding in careful.failure.text


def test_a_quick_check_finds_a_changed_die_and_leaves_modifiers_to_the_replay(lines):
    assert not verify(written(a_changed_die(opened(lines))[0]), quick=True).ok
    assert verify(written(a_changed_modifier(opened(lines))[0]), quick=True).ok


def test_only_a_kept_checkpoint_shows_that_a_whole_action_was_removed(lines):
    log = opened(lines)
    checkpoint, renaming = log[-1]["hash"], first(log, "character_renamed")["action"]
    forged = written(without(log, lambda event: event["action"] == renaming))
    assert verify(forged).ok
    assert "without the checkpoint" in verify(forged, checkpoint).failure.text
    assert verify(lines, checkpoint).ok


def test_an_older_checkpoint_holds_as_the_log_grows_and_a_newer_one_shows_a_log_cut_short(lines):
    log = opened(lines)
    cut = first(log, "character_renamed")["position"]
    assert verify(lines, log[cut - 1]["hash"]).ok
    assert not verify(lines[:cut], log[-1]["hash"]).ok


def test_a_whole_draw_cannot_be_removed_even_without_a_checkpoint(lines):
    log = opened(lines)
    disliked = first(log, "rolled", purpose="free")["action"]
    assert "asks for draw 3, not 2" in verify(written(without(log, lambda e: e["action"] == disliked))).failure.text


def test_another_secret_cannot_stand_in_for_the_committed_one(lines):
    log = opened(lines)
    first(log, "draw_revealed")["data"]["secret"] = "00" * 32
    assert "not the one that was committed to" in verify(written(log), quick=True).failure.text


def test_an_action_that_the_rules_refuse_is_found(lines):
    log = opened(lines)
    renaming = log[first(log, "character_renamed")["action"] - 1]["event"]
    renaming["data"]["order"]["actor"] = {"role": "player", "member": 9}
    assert "not your character" in verify(written(log)).failure.text


@pytest.mark.parametrize(("seal", "finding"), [([], "neither an order"), ([DIGEST], "a sealed action can")])
def test_a_forged_turn_cannot_pass_as_a_secret_action(lines, seal, finding):
    log, _ = a_changed_modifier(opened(lines))
    turn = log[first(log, "year_began")["action"] - 1]["event"]
    del turn["data"]["order"]
    turn["sealed"] = seal
    assert finding in verify(written(log)).failure.text


@pytest.mark.parametrize(("seal", "finding"), [([], "neither reveals"), ([DIGEST], "roll in the open")])
def test_a_forged_die_cannot_pass_as_a_blind_one(lines, seal, finding):
    log, _ = a_changed_die(opened(lines))
    reveal = first(log, "draw_revealed")
    reveal["data"]["secret"], reveal["sealed"] = None, seal
    assert finding in verify(written(log)).failure.text


def test_the_stored_log_must_hold_every_sealed_part(application):
    found_village(application, years=1).act(CAMPAIGN, "name_true_father", {"child": 5, "father": KHAN})
    stored, stripped = (list(log_of(application, CAMPAIGN, public)) for public in (False, True))
    assert verify(stored, whole=True).ok
    assert verify(stripped).verdicts["sealed"] == 1
    assert "have been removed" in verify(stripped, whole=True).failure.text


def test_a_changed_sealed_part_does_not_match_its_digest(application):
    found_village(application, years=1).act(CAMPAIGN, "name_true_father", {"child": 5, "father": KHAN})
    log = opened(log_of(application, CAMPAIGN, public=False))
    log[-1]["sealed"][0]["data"]["father"] = HEIR
    assert "does not match its digest" in verify(written(log), quick=True).failure.text


@pytest.mark.parametrize("sides", [0, -6, 2**64 + 1])
def test_an_impossible_die_fails_without_hanging_the_check(lines, sides):
    log = opened(lines)
    first(log, "rolled")["data"]["dice"][0]["sides"] = sides
    assert not verify(written(log), quick=True).ok


@pytest.mark.parametrize("junk", [b"", b"not json", b"{}", b"[]", b"\xff\xfe", b'{"hash":"","event":' + b"[" * 100_000])
def test_a_line_that_is_no_event_is_named(lines, junk):
    failure = verify([*lines[:4], junk, *lines[5:]]).failure
    assert (failure.event, failure.text[:29]) == (5, "It cannot be read as an event")


def test_an_empty_log_is_not_clean():
    assert verify([]).failure.text == "The log is empty."
