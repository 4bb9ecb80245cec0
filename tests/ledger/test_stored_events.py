"""What an event holds, and how older and newer ones are read."""

import pytest
from msgspec import Raw

from domain.core.facts import FACTS, Fact, fact
from domain.core.state import ENGINE
from ledger.audit import verify
from ledger.lines import read_fact
from tests.support.forgery import first, opened, written
from tests.support.game import refused
from tests.support.village import CAMPAIGN, KHAN, found_village


@pytest.fixture
def raid(monkeypatch):
    """A fact in its third version: `cows` became `cattle`, and then `horses` was added."""

    @fact("raid", lambda v1: {"cattle": v1["cows"]}, lambda v2: v2 | {"horses": 0})
    class Raid(Fact, frozen=True):
        cattle: int
        horses: int

    monkeypatch.setitem(FACTS, "raid", Raid)
    return Raid


@pytest.mark.parametrize(
    ("version", "data"), [(1, b'{"cows":7}'), (2, b'{"cattle":7}'), (3, b'{"cattle":7,"horses":0}')]
)
def test_every_earlier_version_is_lifted_to_the_present_one(raid, version, data):
    assert read_fact("raid", version, Raw(data)) == raid(cattle=7, horses=0)


@pytest.mark.parametrize(("type", "version"), [("raid", 4), ("dragon_hatched", 1), ("os.system", 1)])
def test_an_event_outside_the_registry_is_refused(raid, type, version):
    with refused("newer_release"):
        read_fact(type, version, Raw(b"{}"))


def test_an_action_from_a_newer_engine_is_not_called_a_forgery(application):
    log = opened(found_village(application).ledger.store.lines(CAMPAIGN))
    first(log, "action_taken")["data"]["engine"] = ENGINE + 1
    with refused("newer_release"):
        verify(written(log))


def test_an_action_records_its_input_actor_time_key_and_engine_and_an_event_its_year_and_cause(application):
    turn = found_village(application).act(CAMPAIGN, "advance", {"from_year": 1200}, key="turn-1").action
    log = opened(application.ledger.store.lines(CAMPAIGN))
    taken = first(log, "action_taken", id=turn)["data"]
    order = taken["order"]
    assert (order["name"], order["input"]["from_year"], order["actor"]) == ("advance", 1200, {"role": "host"})
    assert (order["key"], taken["engine"], taken["at"][-1]) == ("turn-1", ENGINE, "Z")
    roll, death = first(log, "rolled", character=KHAN), first(log, "died")
    assert (death["action"], death["year"], death["cause"]) == (turn, 1201, roll["position"])
    assert first(log, "head_seated", after=KHAN)["cause"] == death["position"]
