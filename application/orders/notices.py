"""Notices about sealed orders that depend on the clock, or on members' access. Both are kept outside the log."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from application.accounts.access_store import AccessChange
from application.application import Application
from application.outside import from_accounts, outside
from application.schedule.clock import clock_face
from domain.orders.readiness import MarkReady
from projections.orders.dates import in_words, is_locked, next_date
from projections.orders.readiness import readiness_of
from projections.reading.notice import Notice, see, take
from projections.reading.reader import Reader

REMINDER = timedelta(hours=24)
# A notice of a new way into an account cannot be dismissed, because whoever holds that way in could dismiss it.
WARNING = timedelta(days=7)


def _near_deadline(application: Application, campaign: str) -> str | None:
    face = clock_face(application, campaign)
    return face.next_in_words if face and 0 < (face.seconds_left or 0) <= REMINDER.total_seconds() else None


def reminders(application: Application, reader: Reader, me: int) -> Iterator[Notice]:
    deadline = outside(application, reader, _near_deadline)
    if deadline and not (readiness_of(reader, [me])[0].ready or is_locked(reader)):
        text = (
            f"Orders for {in_words(reader, next_date(reader))} close on {deadline}. "
            "Whatever is sealed by then will be carried out, even without saying “ready”."
        )
        yield Notice(text, (see("My orders", "/orders"), take("I am ready", MarkReady.NAME)), (me,), secret=True)


def _this_hour(application: Application, campaign: str) -> datetime:
    return application.ledger.clock().replace(minute=0, second=0, microsecond=0)


def _ways_in_since(application: Application, campaign: str, since: datetime) -> dict[int, list[AccessChange]]:
    return application.accounts.ways_in(campaign, since)


def ways_in(application: Application, reader: Reader, me: int) -> Iterator[Notice]:
    """Whoever makes a player's link or token could read their orders with it, so the player is told."""

    def recent(reader: Reader) -> list[AccessChange]:
        since = outside(application, reader, _this_hour) - WARNING  # whole hours, so that the query is seldom run
        return from_accounts(application, reader, _ways_in_since, since).get(me, [])

    for change in reader.ask((ways_in, me), recent):
        text = (
            f"{reader.mask(change.text)} That gives access to sealed orders. "
            "If it was not expected, sign out of other devices and remove unknown tokens under My account."
        )
        answers = (see("My account", "/account"), see("Changes of access", "/access"))
        yield Notice(text, answers, (me,), key=f"{change.text} {change.at}", secret=True)
