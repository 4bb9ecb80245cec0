from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from application.audits import audit_campaign
from application.schedule.clock import Schedule, clock_status, pause, resume, run_due_turn, set_clock
from domain.core.actors import HOST, PUBLIC
from tests.support.servers import eventually
from workers.duties import DUTIES, duties_due

API = "/api/v1/campaigns/steppe"
SUNDAYS = {"when": "Sundays at 20:00", "zone": "Europe/London"}


@pytest.fixture(autouse=True)
def on_a_friday(steppe, time):
    time.set("2027-03-19T12:00Z")


@pytest.fixture
def sundays(application, on_a_friday):
    set_clock(application, "steppe", Schedule(**SUNDAYS))


def year(application):
    with application.read("steppe") as reader:
        return reader.present


@pytest.fixture
def year_at(application, time):
    def swept(moment):
        time.set(moment)
        for name in duties_due(application, "steppe"):
            DUTIES[name].work(application, "steppe")
        return year(application)

    return swept


def face(application):
    return clock_status(application, "steppe", HOST)


def test_turns_run_at_the_scheduled_time_on_both_sides_of_a_clock_change(application, sundays, year_at):
    assert face(application).countdown == "2 days 8 hours"
    moments = ("03-21T19:59:59", "03-21T20:00:01", "03-21T20:00:03", "03-28T18:59:59", "03-28T19:00:01", "03-28T20:01")
    assert [year_at(f"2027-{moment}Z") for moment in moments] == [1200, 1201, 1201, 1201, 1202, 1202]
    assert (face(application).next_in_words, face(application).notice) == ("Sunday 4 April 2027 at 20:00 BST", None)
    assert audit_campaign(application, "steppe").ok


def test_after_ten_weeks_down_one_turn_runs_and_only_the_moderators_are_told(application, sundays, year_at):
    assert [year_at("2027-05-25T09:00Z"), year_at("2027-05-25T09:01Z")] == [1201, 1201]
    assert "due on Sunday 21 March 2027 at 20:00 GMT" in face(application).notice
    assert "9 later turns were skipped" in face(application).notice
    assert face(application).next == datetime(2027, 5, 30, 19, tzinfo=UTC)
    assert clock_status(application, "steppe", PUBLIC).notice is None


def test_a_pause_runs_nothing_and_owes_nothing(application, sundays, year_at):
    pause(application, "steppe")
    assert year_at("2027-04-07T12:00Z") == 1200
    resume(application, "steppe")
    assert [year_at("2027-04-07T12:01Z"), year_at("2027-04-11T19:00Z")] == [1200, 1201]
    assert face(application).notice is None


def test_resuming_or_saving_a_running_clock_does_not_lose_the_turn_that_is_due(application, time, sundays, year_at):
    time.set("2027-03-21T20:00:01Z")
    resume(application, "steppe")
    set_clock(application, "steppe", Schedule(**SUNDAYS, carry_over=True))
    assert year_at(time.now) == 1201


def test_racing_workers_run_one_turn(each_database, application, time, sundays):
    time.set("2027-03-21T20:00Z")
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda _: run_due_turn(application, "steppe"), range(8)))
    application.wake("steppe")
    assert year(application) == 1201


def test_a_worker_that_dies_after_asking_does_not_double_the_turn(application, time, sundays, year_at):
    def die(campaign):
        raise SystemExit

    time.set("2027-03-21T20:00Z")
    wake, application.wake = application.wake, die
    with pytest.raises(SystemExit):
        run_due_turn(application, "steppe")
    application.wake = wake
    application.wake("steppe")
    assert year(application) == 1201
    assert year_at("2027-03-21T20:01Z") == 1201
    assert face(application).next == datetime(2027, 3, 28, 19, tzinfo=UTC)


def test_a_refused_turn_stays_due_and_only_the_moderators_learn_why(application, home, sundays, year_at):
    (home / "dice.key").rename(home / "mislaid")
    assert year_at("2027-03-21T20:00Z") == 1200
    assert "dice key is missing" in face(application).held
    assert (clock_status(application, "steppe", PUBLIC).held, face(application).seconds_left) == (None, 0)
    assert "clock" not in duties_due(application, "steppe")
    (home / "mislaid").rename(home / "dice.key")
    assert year_at("2027-03-21T20:01Z") == 1201
    assert face(application).held is None


def test_an_open_plot_does_not_hold_up_the_scheduled_turn(application, time, sundays, year_at):
    application.act("steppe", "create_character", {"name": "Jamukha", "sex": "M", "age": 30, "role": "auxiliary"})
    plot = {"assassin": "Jamukha", "target": "Temur", "location": "outdoors", "reason": "An old debt."}
    application.act("steppe", "file_plot", plot)
    assert year_at("2027-03-21T20:00Z") == 1201


@pytest.mark.parametrize(
    ("action", "input", "ends_in"),
    [("advance", {"from_year": 1201}, 1202), ("take_back_year", {"year": 1201, "reason": "Too soon."}, 1201)],
)
def test_a_waiting_turn_is_run_once_whatever_a_moderator_does_to_the_year(
    application, home, sundays, year_at, action, input, ends_in
):
    assert year_at("2027-03-21T20:00Z") == 1201
    (home / "dice.key").rename(home / "mislaid")
    assert year_at("2027-03-28T19:00Z") == 1201
    (home / "mislaid").rename(home / "dice.key")
    application.act("steppe", action, input)
    assert [year_at(f"2027-03-28T19:0{minute}Z") for minute in (1, 2, 3)][1:] == [ends_in, ends_in]
    assert face(application).next == datetime(2027, 4, 4, 19, tzinfo=UTC)


def test_moderators_set_the_clock_by_api_and_anyone_sees_the_countdown(client, bearer):
    moderator = bearer("moderator")
    assert client.put(f"{API}/clock", json=SUNDAYS, headers=bearer("player")).status_code == 403
    assert client.post(f"{API}/clock/pause", headers=moderator).status_code == 404
    refused = client.put(f"{API}/clock", json=SUNDAYS | {"zone": "EST"}, headers=moderator)
    assert refused.json()["errors"][0]["field"] == "zone"
    client.put(f"{API}/clock", json=SUNDAYS, headers=moderator)
    assert client.get(f"{API}/clock").json()["seconds_left"] == 56 * 3600
    assert client.post(f"{API}/clock/pause", headers=moderator).json()["paused"]
    assert client.post(f"{API}/clock/resume", headers=moderator).json()["next"] == "2027-03-21T20:00:00Z"
    client.delete(f"{API}/clock", headers=moderator)
    assert client.get(f"{API}/clock").json() is None


def test_the_command_changes_one_thing_and_keeps_the_rest(regnal):
    assert "--zone Europe/London" in regnal.run("clock", "steppe", "Sundays at 20:00").err
    assert "The next turn is on Sunday" in regnal("clock", "steppe", "sun 8pm", "--zone", "new york")
    assert regnal("clock", "steppe", "Fridays 9am", "--pause") == (
        "Fridays at 09:00, America/New_York.\nThe clock is paused.\n"
    )
    assert regnal.json("clock", "steppe", "--resume")["seconds_left"] > 0
    assert regnal("clock", "steppe", "--off") == "steppe is advanced by hand.\n"


def test_a_real_worker_back_after_a_decade_runs_one_turn(redis, application, time, regnal):
    time.set(datetime.now(UTC) - timedelta(days=3650, hours=12))
    set_clock(application, "steppe", Schedule(when=f"daily at {time.now + timedelta(minutes=5):%H:%M}", zone="UTC"))
    regnal.start("worker")
    eventually(lambda: year(application) == 1201 and face(application).notice)
    assert "3,650 later turns were skipped" in regnal("clock", "steppe")
    assert face(application).next > datetime.now(UTC)
    assert regnal.json("clock", "steppe", "--dismiss")["notice"] is None
    assert len(application.listed("steppe", "actions", {"name": "advance"})) == 1


def test_the_clock_recovers_when_the_time_jumps_a_year_ahead_and_back(application, sundays, year_at):
    assert [year_at("2028-03-19T12:00Z"), year_at("2027-03-19T12:05Z")] == [1201, 1201]
    assert face(application).next == datetime(2027, 3, 21, 20, tzinfo=UTC)
    assert "The server's time went back" in face(application).notice
    assert year_at("2027-03-21T20:00:01Z") == 1202


def test_time_that_goes_back_across_one_turn_does_not_run_it_twice(application, sundays, year_at):
    moments = ("20:00:01", "19:59:58", "20:00:02")
    assert [year_at(f"2027-03-21T{moment}Z") for moment in moments] == [1201, 1201, 1201]


def test_setting_the_schedule_again_mends_a_clock_that_is_a_year_away(application, sundays, year_at, time):
    year_at("2028-03-19T12:00Z")
    time.set("2027-03-19T12:05Z")
    set_clock(application, "steppe", Schedule(**SUNDAYS))
    assert face(application).next == datetime(2027, 3, 21, 20, tzinfo=UTC)
