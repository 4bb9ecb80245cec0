"""On PostgreSQL with an rq worker, a scheduled month opens each order once, though its worker is killed midway."""

from collections import Counter
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest
from msgspec.structs import replace
from sqlalchemy import text

from application.accounts import NewMember
from application.audits import audit_campaign, log_of
from application.schedule.clock import CLOCK, Schedule, set_clock
from cli.settings import Settings
from cli.wiring import build_application
from ledger import tables as log_tables
from ledger.audit import verify
from ledger.lines import read_entry
from projections import tables
from tests.support.servers import eventually
from tests.support.village import CAMPAIGN
from workers.queue import JobQueue

PLAYERS = range(1, 61)
WAITING = text("SELECT count(*) FROM pg_locks WHERE relation = CAST(:table AS regclass) AND NOT granted")


@pytest.fixture
def application(postgres, redis, monkeypatch):
    """It wakes no worker and does no duty itself."""
    monkeypatch.setenv("REGNAL_DATABASE_URL", postgres.new_database())
    with closing(build_application(Settings())) as application:
        yield application.waking(lambda *_: None)


def seal_an_order_each(application):
    application.found(CAMPAIGN, {"year": 1200, "game": "crowns"})
    ids = [application.accounts.add(CAMPAIGN, NewMember(name=f"Player {n}", role="player")).id for n in PLAYERS]
    people = [{"ref": f"r{id}", "name": f"Lord {id}", "sex": "M", "born": 1175, "player": id} for id in ids]
    application.act(CAMPAIGN, "import_roster", {"people": [each | {"dynasty": each["name"]} for each in people]})
    for id in ids:
        application.act(CAMPAIGN, "create_territory", {"name": f"Land {id}", "holder": id, "yearly_yield": 200})
        order = {"action": "raise_army", "input": {"territory": id, "size": 10}, "repeat": True}
        application.act(CAMPAIGN, "seal_order", order, application.accounts.actor(CAMPAIGN, id))


@contextmanager
def stopped_at(application, table):
    """Yields a function that waits until some other process is in the midst of writing to the table."""
    with application.projector.engine.connect() as holder:
        holder.execute(text(f"LOCK TABLE {table.name} IN EXCLUSIVE MODE"))
        yield lambda: eventually(lambda: holder.scalar(WAITING, {"table": table.name}), seconds=120)


def test_a_scheduled_month_opens_sixty_players_orders_once(application, redis, regnal):
    def kill(worker):
        worker.kill()
        worker.wait()
        JobQueue(redis.url).release("clock", CAMPAIGN)  # which spares waiting for its claim to run out

    def count_of_events():
        return Counter(read_entry(line).event.fact.TYPE for line in application.ledger.store.lines(CAMPAIGN))

    seal_an_order_each(application)
    set_clock(application, CAMPAIGN, Schedule(when="Sundays at 20:00", zone="UTC"))
    due = application.ledger.clock() - timedelta(seconds=1)
    CLOCK.amend(application, CAMPAIGN, lambda clock: replace(clock, next=due))

    # The first has opened the orders and decided the month, and dies as it stores that.
    with stopped_at(application, log_tables.events) as reached:
        worker = regnal.start("worker")
        reached()
        kill(worker)
    assert count_of_events()["order_opened"] == 0
    # The second stores the month, and dies before it has shown it or moved the clock on.
    with stopped_at(application, tables.chronicle) as reached:
        worker = regnal.start("worker")
        reached()
        kill(worker)
    assert count_of_events()["order_opened"] == len(PLAYERS) and CLOCK.get(application, CAMPAIGN).next == due

    regnal.start("worker")
    eventually(
        lambda: CLOCK.get(application, CAMPAIGN).next > due and not application.projector.lag(CAMPAIGN), seconds=120
    )
    counts = count_of_events()
    assert [counts[type] for type in ("order_sealed", "unsealed", "order_run", "army_raised")] == [len(PLAYERS)] * 4
    assert counts["month_began"] == counts["orders_renewed"] == 1
    assert len(application.listed(CAMPAIGN, "opened_orders", {})) == len(PLAYERS)
    assert audit_campaign(application, CAMPAIGN).ok and verify(log_of(application, CAMPAIGN, public=True)).ok
