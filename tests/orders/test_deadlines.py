"""Readiness, reminders, extending a deadline, and beginning when all are ready."""

from datetime import UTC, datetime, timedelta

import pytest

from application.schedule.clock import Extension, Schedule, clock_status, extend, pause, set_clock
from domain.core.actors import HOST, PUBLIC
from tests.support.game import refused
from tests.support.sealed_war import EAST, FAR, MIDDLE, WEST, WHY
from tests.support.village import CAMPAIGN
from workers.duties import attempt, duties_due

SUNDAY = datetime(2030, 1, 6, 20, tzinfo=UTC)
WEEK = timedelta(days=7)


@pytest.fixture
def at(war):
    """Moves the time to a moment, and does what is then due."""

    def at(moment):
        war.application.ledger.clock = lambda: moment
        for name in list(duties_due(war.application, CAMPAIGN)):
            assert attempt(war.application, name, CAMPAIGN)

    at(SUNDAY - timedelta(days=3))
    return at


def on_sundays(war):
    set_clock(war.application, CAMPAIGN, Schedule(when="Sundays at 20:00", zone="UTC"))


def deadline(war):
    return clock_status(war.application, CAMPAIGN, HOST).next


def ready(war, viewer="Judge"):
    return {each.name: each.ready for each in war.listed(viewer, "readiness")}


def all_say_ready(war):
    for name in ("Ann", "Bo", "Cy"):
        war.act(name, "mark_ready")


def test_a_moderator_sees_who_is_ready_and_a_player_sees_only_themselves(war):
    war.act("Ann", "mark_ready")
    war.seal("Bo", "march_army", army=2, to=FAR)
    assert ready(war) == {"Ann": True, "Bo": False, "Cy": False} and ready(war, "Bo") == {"Bo": False}
    assert war.application.listed(CAMPAIGN, "readiness", {}, PUBLIC) == []
    war.act("Ann", "mark_ready", ready=False)
    war.act("Judge", "mark_ready", on_behalf_of="Cy")
    assert ready(war) == {"Ann": False, "Bo": False, "Cy": True}
    war.next_month()
    assert not any(ready(war).values())


def test_those_with_nothing_to_order_count_as_ready(war):
    war.act("Judge", "set_levy", territory=FAR, size=0, **WHY)
    assert ready(war) == {"Ann": False, "Bo": False, "Cy": True}
    war.act("Judge", "set_rules", rules={"only_sealed": []})
    assert not ready(war)["Cy"]


def test_the_unready_are_reminded_and_their_orders_run_all_the_same(war, at):
    def reminded():
        return [name for name in war.ids if any("Orders for Thaw" in text for text in war.told(name))]

    on_sundays(war)
    war.act("Ann", "mark_ready")
    order = war.seal("Bo", "march_army", army=2, to=FAR)
    assert reminded() == []
    at(SUNDAY - timedelta(hours=5))
    assert reminded() == ["Bo", "Cy"]
    at(SUNDAY)
    assert war.listed("Cy", "opened_orders", id=order)[0].outcome == "carried_out"


@pytest.mark.parametrize(("hours", "then"), [(24, SUNDAY + WEEK), (24 * 15, SUNDAY + 3 * WEEK)])
def test_one_deadline_is_extended_and_the_rest_keep_to_the_schedule(war, at, hours, then):
    on_sundays(war)
    extend(war.application, CAMPAIGN, Extension(hours=hours, deadline=SUNDAY))
    with refused("deadline_changed"):
        extend(war.application, CAMPAIGN, Extension(hours=hours, deadline=SUNDAY))
    for moment in (SUNDAY - timedelta(days=1), SUNDAY + timedelta(hours=hours - 1)):
        at(moment)
        assert war.month == 1
    at(SUNDAY + timedelta(hours=hours))
    assert (war.month, deadline(war)) == (2, then) and not clock_status(war.application, CAMPAIGN, HOST).notice


def test_a_deadline_is_extended_by_route_and_by_command_and_only_by_a_moderator(war, client, regnal):
    on_sundays(war)
    first, address = deadline(war), f"/api/v1/campaigns/{CAMPAIGN}/clock/extend"
    assert client.post(address, json={"hours": 2}, headers=war.headers["Ann"]).status_code == 403
    assert client.post(address, json={"hours": 2}, headers=war.headers["Judge"]).is_success
    regnal("clock", CAMPAIGN, "--extend", 3)
    assert deadline(war) == first + timedelta(hours=5)


def test_the_month_waits_for_its_deadline_unless_the_house_rule_says_otherwise(war):
    all_say_ready(war)
    assert war.month == 1
    war.act("Judge", "set_rules", rules={"begin_when_ready": True})
    assert war.month == 2
    war.act("Ann", "mark_ready")
    war.act("Bo", "mark_ready")
    assert war.month == 2
    war.act("Cy", "mark_ready")
    assert war.month == 3


def test_a_month_that_begins_early_gives_the_next_one_a_whole_week(war, at):
    on_sundays(war)
    war.act("Judge", "set_rules", rules={"begin_when_ready": True})
    for month in (2, 3):
        all_say_ready(war)
        assert (war.month, deadline(war)) == (month, SUNDAY + WEEK)
    pause(war.application, CAMPAIGN)
    all_say_ready(war)
    assert war.month == 3


def test_a_reversed_month_does_not_begin_again_by_itself(war):
    war.act("Judge", "set_rules", rules={"begin_when_ready": True})
    all_say_ready(war)
    (month,) = war.listed("Judge", "actions", name="next_month")
    war.act("Judge", "reverse_action", action=month.id, **WHY)
    assert war.month == 1 and all(ready(war).values())


def test_where_nobody_has_anything_to_order_one_player_cannot_move_time_on(war):
    war.act("Judge", "set_rules", rules={"begin_when_ready": True, "only_sealed": ["march_army"]})
    for army in (1, 2):
        war.act("Judge", "dismiss_army", army=army)
    war.act("Ann", "mark_ready")
    assert war.month == 1
    all_say_ready(war)
    assert war.month == 2


@pytest.mark.parametrize(("days", "verb"), [(25, "entered"), (30, "reached")])
def test_the_holder_of_a_land_hears_of_an_army_that_passes_through(war, days, verb):
    war.act("Judge", "set_route", territory=MIDDLE, to=EAST, days=days)
    war.act("Judge", "set_route", territory=WEST, to=MIDDLE, days=30)
    war.seal("Ann", "march_army", army=1, to=FAR)
    for _ in range(2):
        war.next_month()
    assert f"Host of West, of Wulf, {verb} East." in war.told("Bo") and war.listed("Bo", "armies")[0].place == EAST
