"""Notices about applications to play, and about members' access. Both are kept outside the log."""

from collections import defaultdict
from collections.abc import Iterator

from application.accounts.application_store import OPEN, JoinRequest
from application.application import Application
from application.members import joining
from application.members.membership import signed_in_members
from application.outside import from_accounts
from projections.dynasty.players import players
from projections.reading.notice import Answer, Notice, see, take
from projections.reading.reader import Reader


def _answer(verb: str, decision: str, join_request: JoinRequest) -> Answer:
    return Answer(
        verb, f"{decision}_application", {"id": join_request.id}, f"/applications/{join_request.id}/{decision}"
    )


def _asked(reader: Reader, join_request: JoinRequest, yes: str, to: tuple[int | None, ...] = ()) -> Notice:
    id, shown = join_request.id, joining.viewed(reader, join_request)
    text = f"{shown.name} asks to {'co-play' if join_request.player else 'play'} House {shown.house}."
    answers = _answer(yes, "approve", join_request), _answer("Decline", "decline", join_request)
    shares = " A co-player acts for the house and sees its secrets." if join_request.player else ""
    note = f" “{shown.note}”" if shown.note else ""
    return Notice(text + shares + note, answers, to, key=f"application {id}, {join_request.status}")


def _by_member(application: Application, campaign: str) -> dict[int | None, list[JoinRequest]]:
    """The applications that a member must answer as a house's player, or has yet to hear the outcome of."""
    found, accounts = defaultdict(list), application.accounts
    for join_request in accounts.applications(campaign, "with_player"):
        found[join_request.player].append(join_request)
    for join_request in accounts.applications(campaign, "approved", "declined", told=False, discord_user=None):
        found[join_request.member].append(join_request)
    return dict(found)


def own_applications(application: Application, reader: Reader) -> list[Notice]:
    """Applications are outside the log, so no reader hides them. Only the member's own are given."""
    if not (me := reader.viewer.person):
        return []
    notices = []
    for join_request in reader.ask(
        _by_member, lambda reader: from_accounts(application, reader, _by_member).get(me, [])
    ):
        if join_request.is_open:
            notices.append(_asked(reader, join_request, "Agree", (me,)))
        # The chronicle tells of a house that was handed over, and of none of these.
        elif join_request.player or join_request.status == "declined":
            text = f"The application for House {joining.viewed(reader, join_request).house} was {join_request.status}."
            notices.append(Notice(text, (_answer("Dismiss", "dismiss", join_request),), (reader.viewer.member,)))
    return notices


def applications(application: Application, reader: Reader) -> Iterator[Notice]:
    waiting = application.accounts.applications(reader.campaign, *OPEN)
    signed_in = signed_in_members(application, reader.campaign) if waiting else set()
    for join_request in waiting:
        if join_request.status == "with_moderators" or join_request.player not in signed_in:
            yield _asked(reader, join_request, "Approve")


def co_players_with_people_of_their_own(application: Application, reader: Reader) -> Iterator[Notice]:
    shared = application.accounts.co_players(reader.campaign)
    for id in sorted(shared.keys() & players(reader)) if shared else ():
        text = f"{reader.members[id]} was given characters, and cannot play them while a co-player."
        yield Notice(text, (see("See the members", "/members"),))


def players_without_access(application: Application, reader: Reader) -> Iterator[Notice]:
    playing = set(players(reader))
    for member in application.accounts.members(reader.campaign):
        if member.id in playing and (member.revoked or member.role == "spectator"):
            text = f"{reader.members[member.id]} can no longer play, but still has characters."
            yield Notice(text, (take("Open them to others", "release_player", player=member.id),))
