"""Turns on a schedule. The schedule stays outside the log, where its turns look like any that the host asks for."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from itertools import islice, takewhile
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace
from pydantic import AwareDatetime, Field

from application.application import Application
from application.archived import require_not_archived
from application.schedule.months import next_step
from application.schedule.timetable import Timetable, read_timetable
from application.stored_settings import StoredSetting
from domain.core.actors import Actor
from domain.core.fields import Form, Name
from domain.core.refusals import Missing, Refused, require
from domain.core.words import Words
from domain.core.years import Date, month_of

# A turn that runs later than this is reported to the moderators.
LATE = timedelta(minutes=15)
RETRY = timedelta(seconds=10)
RESTORED = "The clock is paused, because the campaign was restored from a backup. Resume it if this is the live game."


class Schedule(Form):
    when: Name
    """Such as “Sundays at 20:00”, “Mon, Thu at 8pm” or “every 3 days at noon”."""
    zone: Name
    """The campaign's time zone, such as Europe/London."""
    carry_over: bool = False
    """Run the turn even if a moderator is holding a battle. This matters only in a game with war."""


class Extension(Form):
    hours: Annotated[int, Field(ge=1, le=24 * 60)]
    """How much later the next deadline is to be. Those after it stay as they are."""
    deadline: AwareDatetime | None = None
    """The deadline as it stands. If you give it, sending this twice extends it once."""


class Hold(Struct, frozen=True):
    why: str
    again: datetime


class Clock(Struct, frozen=True):
    timetable: Timetable
    first: date
    carry_over: bool
    # None while paused.
    next: datetime | None
    # Fixed before the turn is asked for, so that a second worker or a retry asks for the same one.
    from_year: int | None = None
    hold: Hold | None = None
    notice: str | None = None
    from_month: int | None = None
    # When `next` was to be, if it has been extended or brought forward.
    scheduled: datetime | None = None

    def wound(self, now: datetime) -> "Clock":
        return replace(self.paused(), next=next(self.timetable.turns(now, self.first)))

    def after_a_turn(self, now: datetime) -> "Clock":
        """A turn that came early stands for the next one on the timetable, so that no month is cut short."""
        early = self.scheduled is not None and now < self.scheduled
        return replace(self.paused(), next=next(islice(self.timetable.turns(now, self.first), early, None)))

    def paused(self) -> "Clock":
        return replace(self, next=None, from_year=None, hold=None, scheduled=None)

    def restored(self) -> "Clock":
        return replace(self.paused(), notice=RESTORED) if self.next else self

    def is_due(self, now: datetime) -> bool:
        return self.next is not None and (self.hold.again if self.hold else self.next) <= now

    def is_too_far_ahead(self, now: datetime) -> bool:
        """Whether the next turn was scheduled while the server's time was far ahead.

        Being one turn ahead is no proof, because the time may have gone back by only a second.
        """
        if self.hold and self.hold.again > now + 2 * RETRY:
            return True
        second = next(islice(self.timetable.turns(now, self.first), 1, None))
        return self.next is not None and second < (self.scheduled or self.next)

    def spelt(self, moment: datetime) -> str:
        local = self.timetable.local(moment)
        return f"{local:%A} {local.day} {local:%B %Y at %H:%M %Z}"


CLOCK = StoredSetting("clock", Clock)


class ClockStatus(Struct, frozen=True):
    when: str
    zone: str
    paused: bool
    next: datetime | None
    next_in_words: str | None
    # Zero once the turn is due.
    seconds_left: int | None
    # The rest is for moderators: outsiders are not told why a turn waits.
    carry_over: bool | None = None
    held: str | None = None
    notice: str | None = None

    @property
    def schedule(self) -> dict[str, object]:
        return {"when": self.when, "zone": self.zone, "carry_over": self.carry_over}

    @property
    def countdown(self) -> str:
        minutes = -(-(self.seconds_left or 0) // 60)
        parts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
        return " ".join([f"{n} {unit}{'s' if n != 1 else ''}" for unit, n in parts.items() if n][:2])


def clock_status(application: Application, campaign: str, viewer: Actor) -> ClockStatus | None:
    application.admit(campaign, viewer)
    return clock_face(application, campaign, viewer.moderates)


def clock_face(application: Application, campaign: str, for_moderators: bool = False) -> ClockStatus | None:
    """For a page or a notice, whose reader has already been admitted."""
    clock = CLOCK.get(application, campaign)
    if clock is None:
        return None
    due, timetable = clock.next, clock.timetable
    left = max(0, int((due - application.ledger.clock()).total_seconds())) if due else None
    face = ClockStatus(str(timetable), timetable.zone, due is None, due, clock.spelt(due) if due else None, left)
    if not for_moderators:
        return face
    return replace(face, carry_over=clock.carry_over, held=clock.hold.why if clock.hold else None, notice=clock.notice)


def set_clock(application: Application, campaign: str, schedule: Schedule) -> None:
    """With the timetable unchanged the clock keeps its place, so a turn that is due stays due."""
    require_not_archived(application, campaign)
    timetable = read_timetable(schedule.when, schedule.zone)
    upcoming = next(timetable.turns(application.ledger.clock()))
    fresh = Clock(timetable, timetable.local(upcoming).date(), schedule.carry_over, upcoming)

    def reset(old: Clock) -> Clock:
        if old.timetable == timetable and not old.is_too_far_ahead(application.ledger.clock()):
            return replace(old, carry_over=schedule.carry_over, hold=None)
        return replace(fresh, next=upcoming if old.next else None, notice=old.notice)

    if not CLOCK.amend(application, campaign, reset):
        CLOCK.put(application, campaign, fresh)


def _adjust(application: Application, campaign: str, change: Callable[[Clock], Clock]) -> None:
    if not CLOCK.amend(application, campaign, change):
        raise Missing("no_clock", "This campaign's turns are not on a schedule. Set one first.")


def pause(application: Application, campaign: str) -> None:
    _adjust(application, campaign, Clock.paused)


def resume(application: Application, campaign: str) -> None:
    """Start the clock again. Turns that were due during the pause are skipped."""
    require_not_archived(application, campaign)

    def resumed(clock: Clock) -> Clock:
        notice = None if clock.notice == RESTORED else clock.notice
        return clock if clock.next else replace(clock.wound(application.ledger.clock()), notice=notice)

    _adjust(application, campaign, resumed)


def extend(application: Application, campaign: str, extension: Extension) -> None:
    """Put off one deadline. A turn that is overdue and waiting is put off from now."""
    now = application.ledger.clock()

    def extended(clock: Clock) -> Clock:
        if clock.next is None:
            raise Refused("paused", "The clock is paused, so there is no deadline to extend. Resume it first.")
        message = f"The deadline has changed since you looked. It is now {clock.spelt(clock.next)}."
        require(extension.deadline in (None, clock.next), "deadline_changed", message)
        message = "That deadline has passed, and its turn is being played. You can extend the next one in a moment."
        require(clock.from_year is None or clock.hold, "too_late", message)
        later = max(clock.next, now) + timedelta(hours=extension.hours)
        return replace(clock.paused(), next=later, scheduled=clock.scheduled or clock.next)

    _adjust(application, campaign, extended)


def bring_forward(application: Application, campaign: str, ending: Date) -> bool:
    """Make the turn that ends this month due now. False if the campaign has no clock."""
    now = application.ledger.clock()

    def brought(clock: Clock) -> Clock:
        if clock.next is None or clock.next <= now:
            return clock
        return replace(clock, next=now, scheduled=clock.next, from_year=ending.year, from_month=ending.month)

    return CLOCK.amend(application, campaign, brought) is not None


def dismiss_notice(application: Application, campaign: str) -> None:
    _adjust(application, campaign, lambda clock: replace(clock, notice=None))


def remove_clock(application: Application, campaign: str) -> None:
    CLOCK.put(application, campaign, None)


def recover(application: Application, campaign: str) -> None:
    """Put the clock right after the server's time has jumped ahead and come back."""
    now = application.ledger.clock()

    def rewound(clock: Clock) -> Clock | None:
        if clock.next is None or not clock.is_too_far_ahead(now):
            return None
        if clock.next <= now:
            return replace(clock, hold=None)
        notice = f"The server's time went back, so the next turn no longer waits until {clock.spelt(clock.next)}."
        return replace(clock.wound(now), notice=f"{notice} A turn may have run early.")

    CLOCK.amend(application, campaign, rewound)


def run_due_turn(application: Application, campaign: str) -> None:
    """Ask for the month or the turn that is due: one, however many were missed."""
    now = application.ledger.clock()
    with application.ledger.state(campaign) as state:
        rules, year, month = state.rules, state.year, month_of(state)

    def pinned(clock: Clock) -> Clock | None:
        if not clock.is_due(now):
            return None
        return replace(clock, from_year=year, from_month=month) if clock.from_year is None else clock

    struck = CLOCK.amend(application, campaign, pinned)
    if struck is None:
        return
    hold, from_year = None, struck.from_year
    try:
        message = "An earlier turn or roll has yet to get its dice. Try again when it has them."
        require(not application.ledger.awaited(campaign), "pending", message)
        assert from_year is not None
        application.act(campaign, *next_step(rules, from_year, struck.from_month or month, struck.carry_over))
    except Refused as refusal:
        hold = Hold(str(refusal), now + RETRY)
        if refusal.code in ("wrong_year", "wrong_month"):  # the year was taken back meanwhile
            from_year = None

    def settled(clock: Clock) -> Clock | None:
        if clock.next != struck.next:
            return None
        if hold:
            return replace(clock, hold=hold, from_year=from_year)
        return replace(clock.after_a_turn(now), notice=_lateness(struck, now, rules.words) or clock.notice)

    CLOCK.amend(application, campaign, settled)


def _lateness(clock: Clock, now: datetime, words: Words) -> str | None:
    assert clock.next and clock.from_year is not None
    skipped = sum(1 for _ in takewhile(lambda turn: turn <= now, clock.timetable.turns(clock.next, clock.first)))
    if not skipped and now - clock.next < LATE:
        return None
    turn = f"The turn from {words.year(clock.from_year)}"
    late = f"{turn}, due on {clock.spelt(clock.next)}, waited until {clock.spelt(now)}."
    more = "One later turn was" if skipped == 1 else f"{skipped:,} later turns were"
    return f"{late} {more} skipped. Advance by hand to make up for that." if skipped else late
