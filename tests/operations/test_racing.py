from contextlib import closing
from datetime import UTC, datetime

from cli.wiring import build_application
from ledger.store import Store


def test_two_requests_alike_to_the_millisecond_are_still_two_actions(each_database, settings, monkeypatch):
    def clock():
        return datetime(2030, 1, 1, tzinfo=UTC)

    with closing(build_application(settings, clock)) as one, closing(build_application(settings, clock)) as other:
        one.found("steppe", {"year": 1000})
        rival = []

        def append_just_too_late(campaign, entries):
            if not rival:
                rival.append(other.act("steppe", "roll", {"expression": "d6"}))
            Store.append(one.ledger.store, campaign, entries)

        monkeypatch.setattr(one.ledger.store, "append", append_just_too_late)
        assert one.act("steppe", "roll", {"expression": "d6"}).action > rival[0].action
        assert [draw.number for draw in one.listed("steppe", "draws", {})] == [1, 2]
