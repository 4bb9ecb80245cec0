"""The edits of "Changing the rules" in docs/architecture.md keep history with their safeguards, and fail without.

Each edit is patched into the running code. Actions and facts are found by their stored names, which never change.
"""

import json
import shutil
import tarfile
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from msgspec import defstruct, structs
from pydantic import create_model

import domain
from cli.wiring import build_application
from domain.core.actions import ACTIONS, Action
from domain.core.facts import FACTS
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ENGINE
from domain.lifecycle.engine_1 import OLD_AGE
from games import rules_of
from ledger import ledger, lines, snapshot_codec, snapshots
from ledger.audit import verify
from tests.golden.corpus import RELEASE, lines_of
from tests.golden.shapes import changes, present_shapes, recorded_shapes
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, found_village


def faults_in(log):
    audit = verify(lines_of(log), whole=True)
    return " ".join(note.text for note in (*audit.differences, audit.damage) if note)


@pytest.fixture
def turn_pending(home):
    """A released data folder, whose campaign has asked for the turn of 1202. Name this fixture before `regnal`."""
    with tarfile.open(RELEASE / "pending-turn.tar.xz") as folder:
        folder.extractall(home, filter="data")


def edit_rolls(monkeypatch, edit):
    record = Scene.record

    def record_edited(scene, fact, *more, **options):
        return record(scene, edit(fact) if fact.TYPE == "rolled" else fact, *more, **options)

    monkeypatch.setattr(Scene, "record", record_edited)


def test_a_reworded_roll_is_counted_and_told_in_the_new_words(regnal, application, monkeypatch):
    found_village(application, years=1)
    edit_rolls(monkeypatch, lambda roll: structs.replace(roll, rows=("The end comes on a 1",)))
    audit = verify(lines_of("own_game"), whole=True)
    assert audit.ok and audit.reworded >= sum(b'"type":"rolled"' in line for line in lines_of("own_game")) > 0
    explained = regnal("audit", CAMPAIGN, "--roll", 1)
    assert "The end comes on a 1" in explained and "Verified" in explained


def test_rewording_what_is_not_prose_fails(monkeypatch):
    edit_rolls(monkeypatch, lambda roll: structs.replace(roll, outcome="reworded"))
    assert "This rolled event differs" in faults_in("own_game")


def tighten_transfers(monkeypatch, since_engine):
    check = ACTIONS["transfer"].check

    def tighter(action, state, actor):
        require(action.amount >= 10**9 or state.engine < since_engine, "petty", "That is too little.")
        check(action, state, actor)

    monkeypatch.setattr(ACTIONS["transfer"], "check", tighter)


def test_a_check_tightened_behind_the_engine_binds_only_new_actions(regnal, application, monkeypatch):
    tighten_transfers(monkeypatch, since_engine=ENGINE)
    assert faults_in("grants_and_debts") == ""
    found_village(application)
    petty = json.dumps({"payer": AUNT, "payee": HEIR, "amount": 1})
    assert "That is too little." in regnal.run("act", CAMPAIGN, "transfer", petty).err


def test_a_check_tightened_for_every_engine_fails(monkeypatch):
    tighten_transfers(monkeypatch, since_engine=1)
    assert "That is too little." in faults_in("grants_and_debts")


def relabel_dice(monkeypatch, since_engine):
    roll = Scene.roll

    def relabelled(scene, label, sides):
        return roll(scene, f"{label}/new" if scene.state.engine >= since_engine else label, sides)

    monkeypatch.setattr(Scene, "roll", relabelled)


def test_a_decision_changed_behind_the_engine_spares_a_pending_turn(turn_pending, regnal, monkeypatch):
    relabel_dice(monkeypatch, since_engine=ENGINE)
    assert faults_in("own_game") == ""
    regnal("advance", "steppe", "--from-year", 1201, "--years", 2, "--carry-over")
    rolls = regnal.json("list", "steppe", "rolls")
    relabelled = {(roll["year"], die["label"].endswith("/new")) for roll in rolls for die in roll["dice"]}
    assert {pair for pair in relabelled if pair[0] > 1201} == {(1202, False), (1203, True)}
    assert regnal.json("audit", "steppe")["ok"]


def test_a_decision_changed_for_every_engine_fails(monkeypatch):
    relabel_dice(monkeypatch, since_engine=1)
    assert "/new" in faults_in("own_game")


def rename_a_field(monkeypatch, renamed):
    """`rename_dynasty` now takes `called` where it took `name`."""
    old = ACTIONS["rename_dynasty"]
    new = create_model("Renamed", __base__=Action, dynasty=int, called=str)
    new.NAME, new.PERMISSION, new.RENAMED = old.NAME, old.PERMISSION, renamed
    new.subject = old.subject
    new.decide = lambda action, scene: old(dynasty=action.dynasty, name=action.called).decide(scene)
    monkeypatch.setitem(ACTIONS, old.NAME, new)


def test_a_renamed_field_is_lifted_in_stored_orders_and_refused_from_callers(regnal, application, monkeypatch):
    found_village(application)
    rename_a_field(monkeypatch, {"name": "called"})
    assert faults_in("houses_changing_hands") == ""
    assert regnal.act(CAMPAIGN, "rename_dynasty", dynasty=1, called="Borjigin")["status"] == "done"
    refused = regnal.run("act", CAMPAIGN, "rename_dynasty", '{"dynasty": 1, "name": "Kiyat"}')
    assert "name: There is no such field." in refused.err


def test_a_field_renamed_with_no_record_of_its_old_name_fails(monkeypatch):
    rename_a_field(monkeypatch, {})
    assert "name: There is no such field." in faults_in("houses_changing_hands")


@pytest.fixture
def duels_need_a_ground(monkeypatch):
    """A record that a fact embeds gains a required field. Returns that fact's new class."""
    old = FACTS["duel_offered"]
    record = structs.fields(old)[0].type
    wider = defstruct("Duel", [("ground", str)], bases=(record,), kw_only=True, frozen=True)
    new = defstruct("DuelOffered", [("duel", wider)], bases=(old,), frozen=True)
    monkeypatch.setitem(FACTS, old.TYPE, new)
    monkeypatch.setattr(lines, "_decoder", cache(lines._decoder.__wrapped__))
    return new


def changed_shapes():
    now = present_shapes()
    return [change for name, was in recorded_shapes() if name in now for change in changes(was, now[name])]


def test_a_required_field_with_an_upcaster_is_filled_in_for_old_events(duels_need_a_ground):
    fact = duels_need_a_ground
    fact.UPCASTERS += (lambda old: {"duel": old["duel"] | {"ground": "open"}},)
    fact.VERSION += 1
    facts = [lines.read_entry(line).event.fact for line in lines_of("offers_accepted")]
    assert [offer.duel.ground for offer in facts if isinstance(offer, fact)] == ["open", "open"]
    assert changed_shapes() == []


def test_a_required_field_without_an_upcaster_fails_the_logs_and_the_shapes(duels_need_a_ground):
    assert "missing required field `ground`" in faults_in("offers_accepted")
    assert ".duel.ground is new, and has no default" in changed_shapes()


def test_snapshots_follow_a_changed_apply(settings, application, monkeypatch, tmp_path):
    def cause_of_death():
        with closing(build_application(settings)) as restarted, restarted.ledger.state(CAMPAIGN) as state:
            return state.tables["character"][KHAN].cause_of_death

    found_village(application, years=1)
    apply = FACTS["died"].apply
    monkeypatch.setattr(FACTS["died"], "apply", lambda died, state: apply(structs.replace(died, how="anew"), state))
    assert cause_of_death() == "of old age", "the state should have come from the snapshot"

    # A real edit changes the source too, and nobody has to raise a version.
    source = shutil.copytree(Path(domain.__file__).parent, tmp_path / "domain", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(domain, "__file__", str(source / "__init__.py"))
    monkeypatch.setattr(snapshots, "shape", snapshot_codec.shape.__wrapped__)
    assert cause_of_death() == "of old age"
    with max(source.rglob("*.py")).open("a") as file:
        file.write("# An edit.\n")
    assert cause_of_death() == "anew"


def deadlier(rules):
    old_age = rules.tables.old_age
    bands = tuple(replace(band, chance=band.chance + 1) for band in old_age.bands)
    return replace(rules, tables=replace(rules.tables, old_age=replace(old_age, bands=bands)))


def test_a_rebalanced_table_is_for_new_campaigns_alone(regnal, application, monkeypatch):
    application.found("earlier", {"year": 1200})
    monkeypatch.setattr(ledger, "rules_of", lambda name: deadlier(rules_of(name)))
    application.found("later", {"year": 1200})
    regnal("restore", RELEASE / "backup.zip", "--campaign", "steppe", "--as", "released")
    for campaign, chance in {"released": 1, "earlier": 1, "later": 2}.items():
        regnal("advance", campaign, "--carry-over")
        assert regnal.json("rules", campaign)["tables"]["old_age"]["bands"][0]["chance"] == chance
        assert regnal.json("audit", campaign)["ok"]


def test_rebalancing_the_table_that_stands_in_for_the_oldest_logs_fails(monkeypatch):
    monkeypatch.setitem(vars(OLD_AGE.bands[0]), "chance", 2)
    assert "This rules_adopted event differs" in faults_in("loose_ends")
