"""Notices about the clock, the beacon and Discord. What they report is kept outside the log."""

from collections.abc import Iterator
from datetime import timedelta

from application.application import Application
from application.direct_messages import MESSAGES_PAUSED, RESTORED
from application.schedule.beacon import beacon_wait
from application.schedule.clock import clock_face
from application.webhook_status import webhook_status
from domain.core.years import Month, date_in_words, month_among
from projections.dynasty.players import players
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader

WARNING = timedelta(hours=24)


def coming_turn(application: Application, reader: Reader) -> Iterator[Notice]:
    face = clock_face(application, reader.campaign)
    if face and face.seconds_left and face.seconds_left <= WARNING.total_seconds():
        rules, month = reader.rules, month_among(reader.rules, reader.owned(Month, reader.present))
        if month < len(rules.months):
            text = f"{date_in_words(rules, reader.present, month)} ends on {face.next_in_words}."
        else:
            births = " Ask for any birth rolls before then." if "lifecycle" not in rules.subjects_off else ""
            text = f"The year {rules.words.year(reader.present)} ends on {face.next_in_words}.{births}"
        yield Notice(text, (see("My house", "/my-house"),), tuple(players(reader)))


def late_turns(application: Application, reader: Reader) -> Iterator[Notice]:
    face, clock = clock_face(application, reader.campaign, reader.viewer.moderates), see("See the clock", "/clock")
    if face and face.held:
        yield Notice(f"The scheduled turn is waiting. {face.held}", (clock, see("Advance…", "/advance")))
    if face and face.notice:
        yield Notice(face.notice, (clock,))


def unreachable_beacon(application: Application, reader: Reader) -> Iterator[Notice]:
    wait = beacon_wait(application, reader.campaign)
    if wait and wait.trouble:
        yield Notice(str(wait), (see("What can be done", "/beacon"),), key=f"beacon for {wait.action}")


def paused_direct_messages(application: Application, reader: Reader) -> Iterator[Notice]:
    if MESSAGES_PAUSED.get(application, reader.campaign):
        yield Notice(RESTORED, (see("See the Discord app", "/discord"),))


def failing_webhook(application: Application, reader: Reader) -> Iterator[Notice]:
    status = webhook_status(application, reader.campaign)
    if status and status.trouble:
        yield Notice(str(status), (see("See the webhook", "/webhook"),))
