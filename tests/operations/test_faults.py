"""The fault harness, briefly. `python -m benchmarks.faults` runs it at length."""

import shutil
from copy import deepcopy

import pytest
from msgspec import to_builtins
from sqlalchemy import delete

from benchmarks.faults.checks import LossChecks
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.players import Acknowledged
from benchmarks.faults.run import run_faults
from benchmarks.rig.population import OPENED
from projections import tables
from tests.support.servers import PostgresServer, program

ON_SQLITE = ["kill_everything", "fill_the_disk", "flush_redis", "kill_a_rebuild", "kill_a_restore"]
ON_POSTGRES = ["kill_a_worker", "restart_postgres", "kill_an_api", "restart_redis", "deliver_jobs_twice"]

needs_linux = pytest.mark.skipif(not shutil.which("prlimit"), reason="the harness needs Linux and its prlimit")


def check(found, faults):
    assert found.losses == []
    assert found.faults.total() == len(faults) and set(faults) <= FAULTS.keys()
    assert found.acknowledged.total() > 2 * len(faults), "the players were heard, and not only the moderators"
    assert found.posts > len(faults) and found.deferred and found.gifts


@needs_linux
def test_nothing_is_lost_to_faults_on_sqlite():
    program("redis-server")
    check(run_faults(None, ON_SQLITE, seed=1, living=300), ON_SQLITE)


@needs_linux
def test_nothing_is_lost_to_faults_on_postgresql():
    program("redis-server")
    postgres = PostgresServer()  # its own, since it will be restarted
    try:
        check(run_faults(postgres, ON_POSTGRES, seed=1, living=300), ON_POSTGRES)
    finally:
        postgres.remove()


def test_the_checks_notice_each_kind_of_loss(application, steppe):
    def roll(key):
        receipt = application.act("steppe", "roll", {"expression": "d20"}, key=key)
        return Acknowledged(key, "roll", to_builtins(application.outcome("steppe", receipt)))

    def losses(told, years=3):
        return " ".join(LossChecks(application).losses([told], range(OPENED + 1, OPENED + years + 1)))

    told = roll("first")
    told.outcome["rolls"][0]["dice"] = list(told.outcome["rolls"][0]["dice"])
    assert losses(told) == ""
    assert "is lost" in losses(told._replace(key="never stored"))
    assert "checkpoint" in losses(told._replace(outcome=told.outcome | {"checkpoint": "0" * 64}))
    assert "The years are" in losses(told, years=4)
    rerolled = deepcopy(told)
    rerolled.outcome["rolls"][0]["dice"][0]["value"] += 1
    assert "not as it was first shown" in losses(rerolled)
    with application.projector.engine.begin() as connection:
        connection.execute(delete(tables.draws))
    assert "differ from a rebuild in: draws" in losses(told)
    application.ledger.begin_epoch("steppe", "A chance to reroll.")
    assert "audit is not clean" in losses(told)
