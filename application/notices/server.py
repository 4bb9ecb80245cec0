"""The coming turn as a deadline, and whatever holds one up."""

from collections.abc import Iterator
from datetime import timedelta

from application.application import Application
from application.notices.notice import AWAITING, INBOX, NEWS, Notice, see
from application.schedule.beacon import beacon_wait
from application.schedule.clock import clock_face
from domain.core.actors import Actor
from domain.core.draws import Draws
from domain.core.orders import RulingMade
from domain.core.state import ONLY
from domain.core.years import Month, date_in_words, month_among
from domain.year_undo.reversing import MonthTakenBack
from domain.year_undo.taking_back import YearTakenBack
from projections.dynasty.players import players
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.reader import Reader

WARNING = timedelta(hours=24)


@AWAITING.at(600)
def coming_turn(application: Application, reader: Reader) -> Iterator[Notice]:
    face = clock_face(application, reader.campaign, Actor("spectator", 0))
    if face and face.seconds_left and face.seconds_left <= WARNING.total_seconds():
        rules, month = reader.rules, month_among(reader.rules, reader.owned(Month, reader.present))
        if month < len(rules.months):
            text = f"{date_in_words(rules, reader.present, month)} ends on {face.next_in_words}."
        else:
            births = " Ask for any birth rolls before then." * ("lifecycle" not in rules.subjects_off)
            text = f"The year {rules.words.year(reader.present)} ends on {face.next_in_words}.{births}"
        yield Notice(text, (see("My house", "/my-house"),), tuple(players(reader)))


@NEWS.at(600)
def time_taken_back(reader: Reader, after: int) -> Iterator[Notice]:
    """That names nobody, and befalls everyone."""
    for kind in (YearTakenBack, MonthTakenBack):
        for line in chronicle(reader, ChronicleQuery(type=kind.TYPE, descending=True)):
            ruling = reader.get(RulingMade, line.action) if line.action > after else None
            if ruling and ruling.moderator != reader.viewer.person:
                first_sentence = line.text.rpartition(". ")[0]
                yield Notice(f"{first_sentence}: “{ruling.reason}”", event=line.event, year=line.year)


@INBOX.at(10)
def stuck_requests(application: Application, reader: Reader) -> Iterator[Notice]:
    if reader.one(Draws, ONLY).pending:
        text = "A turn or roll is waiting for its dice, and holds up play."
        yield Notice(text, (see("Cancel it", "/do/cancel_request"),))


@INBOX.at(600)
def late_turns(application: Application, reader: Reader) -> Iterator[Notice]:
    face, clock = clock_face(application, reader.campaign, reader.viewer), see("See the clock", "/clock")
    if face and face.held:
        yield Notice(f"The scheduled turn is waiting. {face.held}", (clock, see("Advance…", "/advance")))
    if face and face.notice:
        yield Notice(face.notice, (clock,))


@INBOX.at(620)
def unreachable_beacon(application: Application, reader: Reader) -> Iterator[Notice]:
    wait = beacon_wait(application, reader.campaign)
    if wait and wait.trouble:
        yield Notice(str(wait), (see("What can be done", "/beacon"),), key=f"beacon for {wait.action}")
