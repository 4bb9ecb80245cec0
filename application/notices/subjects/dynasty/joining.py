"""Applications to play a house."""

from collections.abc import Iterator

from court import joining
from court.accounts.application_store import OPEN, Application
from court.court import Court
from court.membership import present
from court.notices.notice import AWAITING, DECISIONS, INBOX, Answer, Notice, see
from projections.lists.players import players
from projections.reader import Reader

DECISIONS |= {
    f"{decide.__name__}_application": decide for decide in (joining.approve, joining.decline, joining.dismiss)
}


def _answer(verb: str, decision: str, application: Application) -> Answer:
    return Answer(verb, f"{decision}_application", {"id": application.id}, f"/applications/{application.id}/{decision}")


def _asked(reader: Reader, application: Application, yes: str, to: tuple[int | None, ...] = ()) -> Notice:
    id, shown = application.id, joining.viewed(reader, application)
    text = f"{shown.name} asks to {'co-play' if application.player else 'play'} House {shown.house}."
    answers = _answer(yes, "approve", application), _answer("Decline", "decline", application)
    shares = " A co-player acts for the house and sees its secrets." if application.player else ""
    note = f" “{shown.note}”" if shown.note else ""
    return Notice(text + shares + note, answers, to, key=f"application {id}, {application.status}")


@AWAITING.at(15)
def would_be_co_players(court: Court, reader: Reader) -> Iterator[Notice]:
    """Applications are outside the log, so no reader hides them. Only the player's own are given."""
    if me := reader.viewer.person:
        for application in court.accounts.applications(reader.campaign, "with_player", player=me):
            yield _asked(reader, application, "Agree", (me,))


@INBOX.at(15)
def applications(court: Court, reader: Reader) -> Iterator[Notice]:
    waiting = court.accounts.applications(reader.campaign, *OPEN)
    signed_in = present(court, reader.campaign) if waiting else set()
    for application in waiting:
        if application.status == "with_moderators" or application.player not in signed_in:
            yield _asked(reader, application, "Approve")


@INBOX.at(16)
def co_players_with_people_of_their_own(court: Court, reader: Reader) -> Iterator[Notice]:
    shared = court.accounts.co_players(reader.campaign)
    for id in sorted(shared.keys() & players(reader)) if shared else ():
        text = f"{reader.members[id]} was given characters, and cannot play them while a co-player."
        yield Notice(text, (see("See the members", "/members"),))


@AWAITING.at(16)
def settled_applications(court: Court, reader: Reader) -> Iterator[Notice]:
    """The chronicle tells of a house that was handed over, and of none of these."""
    untold = {"member": reader.viewer.person or 0, "told": False, "discord_user": None}
    for application in court.accounts.applications(reader.campaign, "approved", "declined", **untold):
        if application.player or application.status == "declined":
            text = f"The application for House {joining.viewed(reader, application).house} was {application.status}."
            yield Notice(text, (_answer("Dismiss", "dismiss", application),), (reader.viewer.member,))
