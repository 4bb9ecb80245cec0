from datetime import timedelta

import pytest

from application.accounts import SERVER
from application.schedule.clock import Schedule, set_clock
from ledger.ledger import now
from workers import sweeper
from workers.sweeper import IDLE_PER_SWEEP, Sweeper

CAMPAIGNS = [f"c{number:02}" for number in range(4 * IDLE_PER_SWEEP)]


@pytest.fixture
def swept(application, monkeypatch):
    """One sweep: the campaigns that it asked, and the duties that it found."""
    for campaign in CAMPAIGNS:
        application.found(campaign, {"year": 1000})
    asked, found, due = [], [], sweeper.duties_due
    monkeypatch.setattr(
        sweeper, "duties_due", lambda application, campaign: asked.append(campaign) or due(application, campaign)
    )
    one = Sweeper(application, lambda *job: found.append(job))

    def swept():
        asked.clear()
        found.clear()
        one.sweep()
        return set(asked) - {SERVER}, found

    assert swept() == (set(CAMPAIGNS), [])
    return swept


def test_idle_campaigns_are_asked_a_few_at_a_time_and_none_is_passed_over(swept):
    rounds = [swept()[0] for _ in range(4)]
    assert [len(asked) for asked in rounds] == [IDLE_PER_SWEEP] * 4
    assert set().union(*rounds) == set(CAMPAIGNS)


def test_a_lost_wake_up_and_a_clock_that_falls_due_are_found_at_the_next_sweep(each_database, application, swept):
    set_clock(application, CAMPAIGNS[-2], Schedule(when="every day at noon", zone="UTC"))
    application.waking(lambda *_: None).act(CAMPAIGNS[-1], "advance", {"from_year": 1000})
    assert swept()[1] == [("turn", CAMPAIGNS[-1])]
    application.ledger.clock = lambda: now() + timedelta(days=1)
    assert ("clock", CAMPAIGNS[-2]) in swept()[1]
