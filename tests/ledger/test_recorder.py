"""The `eventsourcing` library's own test cases, run on our recorders, on SQLite files and on PostgreSQL."""

from uuid import uuid4

import pytest
from eventsourcing.persistence import StoredEvent
from eventsourcing.system import NotificationLogReader
from eventsourcing.tests import persistence as library

from application.followers import Follower
from ledger import tables
from ledger.recorder import CampaignRecorder, Recorder
from ledger.store import StoreTrouble
from ledger.tracking import Positions
from projections.tables import builds
from tests.support.sql import run_sql
from tests.support.village import CAMPAIGN, found_village


class Events(library.AggregateRecorderTestCase):
    __test__ = False

    def new_originator_id(self):
        return str(uuid4())  # a stream's id is text

    def create_recorder(self):
        return Recorder(self.application.ledger.store.engine, tables.events)


class ReadModelPositions(library.TrackingRecorderTestCase):
    __test__ = False

    def create_recorder(self):
        return Positions(self.enterContext(self.application.projector.engine.begin()), builds, live=1)


class FollowerPositions(library.TrackingRecorderTestCase):
    __test__ = False

    def create_recorder(self):
        return Follower("webhook").positions(self.enterContext(self.application.accounts.engine.begin()))


@pytest.mark.parametrize(
    ("case", "test"),
    [
        pytest.param(case, test, id=f"{case.__name__}-{test}")
        for case in (Events, ReadModelPositions, FollowerPositions)
        for test in dir(case)
        if test.startswith("test_")
    ],
)
def test_the_librarys_own_cases(each_database, application, case, test):
    """pytest cannot give parameters to a unittest class, so each of its tests is run from here."""
    running = case(test)
    running.application = application
    running.debug()


def test_a_campaigns_notification_log_has_its_own_events_in_order(each_database, application):
    store = application.ledger.store
    recorder = CampaignRecorder(store.engine, "a")
    assert recorder.max_notification_id() is None
    recorder.insert_events(
        [StoredEvent(stream, n, f"topic{n % 2}", bytes([0, 255, n])) for stream in "ab" for n in range(1, 8)]
    )
    log = store.notification_log("a")
    read = list(NotificationLogReader(log, 3).read(start=2))
    assert [(n.originator_id, n.id, n.state) for n in read] == [("a", n, bytes([0, 255, n])) for n in range(2, 8)]
    assert [n.id for n in log.select(3, 9, stop=6, topics=["topic1"], inclusive_of_start=False)] == [5]
    assert [line[-1] for line in store.lines("a", 2, 5)] == [3, 4, 5]
    assert (list(store.lines("a", 5, 5)), recorder.max_notification_id()) == ([], 7)


def test_trouble_with_the_log_is_not_taken_for_damaged_read_models(each_database, application):
    found_village(application)
    version = application.projector.live(CAMPAIGN)
    run_sql(application, "ALTER TABLE events RENAME TO elsewhere")
    with pytest.raises(StoreTrouble):
        application.projector.rebuild(CAMPAIGN)
    assert application.projector.live(CAMPAIGN) == version
