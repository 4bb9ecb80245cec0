"""Open houses, and applying to play one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from application.accounts.application_store import OPEN, JoinRequest, Status
from application.accounts.credential_store import digest_of
from application.application import Application
from application.archived import require_not_archived
from application.hidden_text import masked, masking_refusals
from application.members.co_playing import require_free_to_share, share
from application.members.enrolment import enrolling
from domain.core.actors import Actor
from domain.core.fields import MAX_ID, DynastyId, Form, Line, Name
from domain.core.refusals import Forbidden, Missing, Refused, require
from domain.dynasty.people import Dynasty
from projections.dynasty.houses import DynastyQuery, House, dynasties
from projections.dynasty.players import players_of_houses
from projections.name_keys import name_key
from projections.reading.reader import Reader

MAX_WAITING = 300
CLOSED = "applications_closed"


class Applying(Form):
    dynasty: DynastyId
    """An open house, or a played one to ask to be its co-player."""
    name: Name | None = None
    """As the community knows you. A member leaves it out."""
    note: Line | None = None
    """Anything that the moderators should know."""


class Admissions(Form):
    open: bool


class ApplicationView(Struct, frozen=True):
    id: str
    name: str
    dynasty: int
    house: str
    co_player: bool
    note: str
    status: Status


def viewed(reader: Reader, each: JoinRequest) -> ApplicationView:
    house = reader.get(Dynasty, each.dynasty)
    name = house.name if house else f"#{each.dynasty}"
    applicant, note = reader.mask((each.name, each.note))
    return ApplicationView(each.id, applicant, each.dynasty, name, each.player is not None, note, each.status)


def takes_applications(application: Application, campaign: str) -> bool:
    return not application.accounts.setting(campaign, CLOSED)


def set_admissions(application: Application, campaign: str, open: bool) -> None:
    application.accounts.set(campaign, CLOSED, None if open else True)


def living_houses(reader: Reader) -> list[House]:
    houses = [house for house in dynasties(reader, DynastyQuery(limit=MAX_ID)) if house.living]
    return sorted(houses, key=lambda house: (-house.living, house.name))


def _player_of(application: Application, campaign: str, dynasty: int) -> tuple[Dynasty, int | None]:
    with application.read(campaign) as reader:
        require("dynasty" not in reader.rules.subjects_off, "game_off", "This campaign does not play with houses.")
        house = reader.one(Dynasty, dynasty)
        require(house.seat != "extinct", "extinct", f"House {house.name} has died out. Choose another.", "dynasty")
        return house, players_of_houses(reader, [house])[house.id]


def apply(
    application: Application,
    campaign: str,
    viewer: Actor,
    asked: Applying,
    secret: str,
    discord_user: str | None = None,
) -> JoinRequest:
    """`secret` is the applicant's alone. The same one again is the same application, and changes nothing."""
    application.admit(campaign, viewer)
    accounts, me = application.accounts, viewer.person
    if earlier := accounts.join_request(secret):
        return earlier
    require_not_archived(application, campaign)
    message = "This campaign is not taking applications. Ask a moderator for a sign-in link."
    require(takes_applications(application, campaign), "closed", message)
    house, player = _player_of(application, campaign, asked.dynasty)
    name = accounts.member(campaign, me).name if me else asked.name or ""
    shown = masked(application, campaign, name)
    require(name, "no_name", "Give the name that the community knows you by.", "name")
    taken = f"{shown} is already a member. If that is you, sign in first. If not, choose another name."
    require(me or not accounts.named(campaign, name), "name_taken", taken, "name")
    waiting = accounts.applications(campaign, *OPEN)
    again = any(
        name_key(a.name) == name_key(name) or (discord_user and a.discord_user == discord_user) for a in waiting
    )
    message = f"An application from {shown} is already waiting. If it is yours, wait for the answer."
    require(not again, "already_applied", message, "name")
    require(len(waiting) < MAX_WAITING, "too_many", f"{MAX_WAITING} applications are waiting. Try again later.")
    require(not player or player != viewer.member, "own_house", f"House {house.name} is yours already.", "dynasty")
    if me and player:
        with masking_refusals(application, campaign):
            require_free_to_share(application, campaign, me, player)
    status: Status = "with_player" if player else "with_moderators"
    made = (digest_of(secret), campaign, int(time.time()), name, house.id, asked.note or "", status)
    accounts.file(join_request := JoinRequest(*made, me, player, discord_user))
    application.wake(campaign)
    return join_request


def _waiting(application: Application, campaign: str, actor: Actor, id: str) -> JoinRequest:
    """One that this actor has a say in."""
    for join_request in application.accounts.applications(campaign, *OPEN):
        if join_request.id == id and (actor.moderates or (actor.person and actor.person == join_request.player)):
            return join_request
    raise Missing("not_found", "No such application waits on you. It may have been settled.")


def _settle(application: Application, join_request: JoinRequest, status: Status) -> None:
    application.accounts.amend_application(join_request, status=status)
    application.wake(join_request.campaign)


def decline(application: Application, campaign: str, actor: Actor, id: str) -> str:
    _settle(application, join_request := _waiting(application, campaign, actor, id), "declined")
    return f"The application of {masked(application, campaign, join_request.name)} is declined."


def dismiss(application: Application, campaign: str, actor: Actor, id: str) -> str:
    """The applicant has seen how it ended."""
    for join_request in application.accounts.applications(campaign, "approved", "declined", member=actor.person or 0):
        if join_request.id == id:
            application.accounts.amend_application(join_request, told=True)
            return "That notice is dismissed."
    raise Missing("not_found", "There is no such application of yours.")


def approve(application: Application, campaign: str, actor: Actor, id: str) -> str:
    """Each step is harmless to repeat, so an approval that was cut short can be given again."""
    accounts, join_request = application.accounts, _waiting(application, campaign, actor, id)
    require_not_archived(application, campaign)
    name = masked(application, campaign, join_request.name)
    if join_request.status == "with_player" and actor.person == join_request.player and not actor.moderates:
        accounts.amend_application(join_request, status="with_moderators")
        application.wake(campaign)
        return f"The application of {name} now waits on a moderator."
    if not actor.moderates:
        raise Forbidden("role", "Only a moderator may approve that.")
    house, player = _player_of(application, campaign, join_request.dynasty)
    unchanged = player == join_request.player or (player and player == join_request.member)
    require(unchanged, "changed_hands", f"House {house.name} has changed hands since, so decline this application.")
    with masking_refusals(application, campaign), _as_member(application, join_request) as member:
        if join_request.player:
            share(application, campaign, actor, member, join_request.player)
        else:
            handing = {"dynasty": house.id, "player": member, "reason": "Their application was approved."}
            application.act(campaign, "hand_over_house", handing, actor, f"application-{id}")
    # Nothing from here on can be refused.
    _let_in(application, join_request, member, actor)
    if not join_request.player:
        accounts.set_co_player(campaign, member, None, actor.person)
        for rival in accounts.applications(campaign, *OPEN, dynasty=house.id):
            if rival.id != id:
                _settle(application, rival, "declined")
    _settle(application, join_request, "approved")
    return f"{name} now {'co-plays' if join_request.player else 'plays'} House {house.name}."


@contextmanager
def _as_member(application: Application, join_request: JoinRequest) -> Iterator[int]:
    """The applicant's id. A newcomer is given one, and loses it again if what it was needed for is refused."""
    accounts, campaign = application.accounts, join_request.campaign
    if join_request.member:
        member = accounts.member(campaign, join_request.member)
        require(not member.revoked, "revoked", f"The access of {member.name} is revoked. Restore it first.")
        yield member.id
        return
    message = f"A member has since taken the name {join_request.name}. Rename them, or decline this application."
    require(not accounts.named(campaign, join_request.name), "name_taken", message)
    with enrolling(application, campaign, [join_request.name]):
        newcomer = accounts.named(campaign, join_request.name)
        assert newcomer
        accounts.amend_application(join_request, member=newcomer.id)
        try:
            yield newcomer.id
        except Refused:
            accounts.amend_application(join_request, member=None)
            raise


def _let_in(application: Application, join_request: JoinRequest, member: int, actor: Actor) -> None:
    accounts, campaign = application.accounts, join_request.campaign
    if accounts.member(campaign, member).role == "spectator":
        accounts.change(campaign, member, "player", by=actor.person)
    # One who has an id and has never visited is a newcomer whose first approval was cut short.
    if join_request.member and member in accounts.last_days(campaign):
        return
    if join_request.discord_user is None:
        accounts.grant_link(join_request.digest, campaign, member)
    elif not accounts.discord_link(campaign, discord_user=join_request.discord_user):
        accounts.link_discord(campaign, member, join_request.discord_user, member)


# The answers to an application, by the names that its notice uses. Each checks the actor's right, and says what it did.
DECISIONS = {"approve_application": approve, "decline_application": decline, "dismiss_application": dismiss}
