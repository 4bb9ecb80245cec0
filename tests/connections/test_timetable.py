from datetime import datetime
from itertools import islice

import pytest

from application.schedule.timetable import read_timetable, read_zone
from domain.core.refusals import Refused


def turns(when, zone, after, count):
    found = read_timetable(when, zone).turns(datetime.fromisoformat(after))
    return [f"{turn:%m-%d %H:%M}" for turn in islice(found, count)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Sundays at 20:00", "Sundays at 20:00"),
        ("  every SUNDAY 8 P.M. ", "Sundays at 20:00"),
        ("20.00 on sun", "Sundays at 20:00"),
        ("Sun @ 20h00", "Sundays at 20:00"),
        ("thurs & tues, 8:30pm", "Tuesdays and Thursdays at 20:30"),
        ("Fri-Mon at 12am", "Mondays, Fridays, Saturdays and Sundays at 00:00"),
        ("weekends at noon", "Saturdays and Sundays at 12:00"),
        ("Monday to Wednesday 7:05", "Mondays, Tuesdays and Wednesdays at 07:05"),
        ("daily at 8pm and 8am", "Every day at 08:00 and 20:00"),
        ("every other day at 09:00:00", "Every 2 days at 09:00"),
        ("every other Friday at 18:30", "Every 2 weeks on Fridays at 18:30"),
    ],
)
def test_a_schedule_is_read_as_people_type_it_and_its_own_wording_reads_back(typed, meant):
    timetable = read_timetable(typed, "UTC")
    assert str(timetable) == meant
    assert read_timetable(meant, "UTC") == timetable


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Sundays", "no time of day"),
        ("20:00", "no day"),
        ("Sundays at 8", "“8” is not a clear time"),
        ("Sundays at 25:00", "no such time as 25:00"),
        ("Sundays at 13pm", "no such time"),
        ("Sundays at 20:00 EST", "“est” is not a day"),
        ("monthly at 20:00", "“monthly” is not a day"),
        ("every 0 days at 20:00", "from 1 to 52"),
        ("every other weekday at 20:00", "not clear which days"),
        ("Sundays at midnight", "which night"),
        ("Sundays at 8am and Fridays at 8pm", "same times"),
    ],
)
def test_an_unclear_schedule_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        read_timetable(typed, "UTC")


def test_a_zone_is_a_place_and_never_a_fixed_offset():
    assert [read_zone(z) for z in ("new york", "europe/LONDON", "utc")] == ["America/New_York", "Europe/London", "UTC"]
    for unclear in ("EST", "Etc/GMT+5", "Atlantis"):
        with pytest.raises(Refused, match="by a city"):
            read_zone(unclear)


def test_turns_keep_to_the_wall_clock_across_daylight_saving():
    assert turns("Sundays at 20:00", "London", "2027-03-20T00:00Z", 2) == ["03-21 20:00", "03-28 19:00"]
    assert turns("Sundays at 20:00", "London", "2027-10-23T00:00Z", 2) == ["10-24 19:00", "10-31 20:00"]
    assert turns("Sundays at 20:00", "Sydney", "2027-03-27T00:00Z", 2) == ["03-28 09:00", "04-04 10:00"]


def test_a_time_that_the_clocks_skip_or_repeat_gives_one_turn():
    assert turns("daily 2:30", "New York", "2027-03-13T00:00Z", 3) == ["03-13 07:30", "03-14 07:30", "03-15 06:30"]
    assert turns("daily 1:30", "New York", "2027-11-07T00:00Z", 2) == ["11-07 05:30", "11-08 06:30"]
    assert turns("daily 1:30", "New York", "2027-11-07T06:10Z", 1) == ["11-08 06:30"]
    assert turns("daily 2:30, 3:30", "New York", "2027-03-14T00:00Z", 2) == ["03-14 07:30", "03-15 06:30"]


def test_an_interval_counts_from_the_first_turn():
    assert turns("every 3 days at noon", "UTC", "2027-01-01T13:00Z", 3) == ["01-02 12:00", "01-05 12:00", "01-08 12:00"]
    assert turns("every other Sunday at noon", "UTC", "2027-01-01T13:00Z", 2) == ["01-03 12:00", "01-17 12:00"]
