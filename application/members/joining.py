"""Open houses, and applying to play one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from court.accounts.application_store import OPEN, Application, Status
from court.accounts.credential_store import digest_of
from court.archived import require_not_archived
from court.co_playing import require_free_to_share, share
from court.court import Court
from court.enrolment import enrolling
from court.hidden_text import masked, masking_refusals
from domain.core.actors import Actor
from domain.core.fields import MAX_ID, DynastyId, Form, Line, Name
from domain.core.refusals import Forbidden, Missing, Refused, require
from domain.dynasty.people import Dynasty
from projections.lists.houses import DynastyQuery, House, dynasties
from projections.lists.players import players_of_houses
from projections.name_keys import name_key
from projections.reader import Reader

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


def viewed(reader: Reader, each: Application) -> ApplicationView:
    house = reader.get(Dynasty, each.dynasty)
    name = house.name if house else f"#{each.dynasty}"
    applicant, note = reader.mask((each.name, each.note))
    return ApplicationView(each.id, applicant, each.dynasty, name, each.player is not None, note, each.status)


def takes_applications(court: Court, campaign: str) -> bool:
    return not court.accounts.setting(campaign, CLOSED)


def set_admissions(court: Court, campaign: str, open: bool) -> None:
    court.accounts.set(campaign, CLOSED, None if open else True)


def living_houses(reader: Reader) -> list[House]:
    houses = [house for house in dynasties(reader, DynastyQuery(limit=MAX_ID)) if house.living]
    return sorted(houses, key=lambda house: (-house.living, house.name))


def _player_of(court: Court, campaign: str, dynasty: int) -> tuple[Dynasty, int | None]:
    with court.read(campaign) as reader:
        require("dynasty" not in reader.rules.subjects_off, "game_off", "This campaign does not play with houses.")
        house = reader.one(Dynasty, dynasty)
        require(house.seat != "extinct", "extinct", f"House {house.name} has died out.", "dynasty")
        return house, players_of_houses(reader, [house])[house.id]


def apply(
    court: Court, campaign: str, viewer: Actor, asked: Applying, secret: str, discord_user: str | None = None
) -> Application:
    """`secret` is the applicant's alone. The same one again is the same application, and changes nothing."""
    court.admit(campaign, viewer)
    accounts, me = court.accounts, viewer.person
    if earlier := accounts.application(secret):
        return earlier
    require_not_archived(court, campaign)
    require(takes_applications(court, campaign), "closed", "This campaign is not taking applications.")
    house, player = _player_of(court, campaign, asked.dynasty)
    name = accounts.member(campaign, me).name if me else asked.name or ""
    shown = masked(court, campaign, name)
    require(name, "no_name", "Give the name that the community knows you by.", "name")
    taken = f"{shown} is already a member. If that is you, sign in first. If not, choose another name."
    require(me or not accounts.named(campaign, name), "name_taken", taken, "name")
    waiting = accounts.applications(campaign, *OPEN)
    again = any(
        name_key(a.name) == name_key(name) or (discord_user and a.discord_user == discord_user) for a in waiting
    )
    require(not again, "already_applied", f"An application from {shown} is already waiting.", "name")
    require(len(waiting) < MAX_WAITING, "too_many", f"{MAX_WAITING} applications are waiting. Try again later.")
    require(not player or player != viewer.member, "own_house", f"House {house.name} is yours already.", "dynasty")
    if me and player:
        with masking_refusals(court, campaign):
            require_free_to_share(court, campaign, me, player)
    status: Status = "with_player" if player else "with_moderators"
    made = (digest_of(secret), campaign, int(time.time()), name, house.id, asked.note or "", status)
    accounts.file(application := Application(*made, me, player, discord_user))
    court.wake(campaign)
    return application


def _waiting(court: Court, campaign: str, actor: Actor, id: str) -> Application:
    """One that this actor has a say in."""
    for application in court.accounts.applications(campaign, *OPEN):
        if application.id == id and (actor.moderates or (actor.person and actor.person == application.player)):
            return application
    raise Missing("not_found", "No such application waits on you. It may have been settled.")


def _settle(court: Court, application: Application, status: Status) -> None:
    court.accounts.amend_application(application, status=status)
    court.wake(application.campaign)


def decline(court: Court, campaign: str, actor: Actor, id: str) -> str:
    _settle(court, application := _waiting(court, campaign, actor, id), "declined")
    return f"The application of {masked(court, campaign, application.name)} is declined."


def dismiss(court: Court, campaign: str, actor: Actor, id: str) -> str:
    """The applicant has seen how it ended."""
    for application in court.accounts.applications(campaign, "approved", "declined", member=actor.person or 0):
        if application.id == id:
            court.accounts.amend_application(application, told=True)
            return "That notice is dismissed."
    raise Missing("not_found", "There is no such application of yours.")


def approve(court: Court, campaign: str, actor: Actor, id: str) -> str:
    """Each step is harmless to repeat, so an approval that was cut short can be given again."""
    accounts, application = court.accounts, _waiting(court, campaign, actor, id)
    require_not_archived(court, campaign)
    name = masked(court, campaign, application.name)
    if application.status == "with_player" and actor.person == application.player and not actor.moderates:
        accounts.amend_application(application, status="with_moderators")
        court.wake(campaign)
        return f"The application of {name} now waits on a moderator."
    if not actor.moderates:
        raise Forbidden("role", "Only a moderator may approve that.")
    house, player = _player_of(court, campaign, application.dynasty)
    unchanged = player == application.player or (player and player == application.member)
    require(unchanged, "changed_hands", f"House {house.name} has changed hands since, so decline this application.")
    with masking_refusals(court, campaign), _as_member(court, application) as member:
        if application.player:
            share(court, campaign, actor, member, application.player)
        else:
            handing = {"dynasty": house.id, "player": member, "reason": "Their application was approved."}
            court.act(campaign, "hand_over_house", handing, actor, f"application-{id}")
    # Nothing from here on can be refused.
    _let_in(court, application, member, actor)
    if not application.player:
        accounts.set_co_player(campaign, member, None, actor.person)
        for rival in accounts.applications(campaign, *OPEN, dynasty=house.id):
            if rival.id != id:
                _settle(court, rival, "declined")
    _settle(court, application, "approved")
    return f"{name} now {'co-plays' if application.player else 'plays'} House {house.name}."


@contextmanager
def _as_member(court: Court, application: Application) -> Iterator[int]:
    """The applicant's id. A newcomer is given one, and loses it again if what it was needed for is refused."""
    accounts, campaign = court.accounts, application.campaign
    if application.member:
        member = accounts.member(campaign, application.member)
        require(not member.revoked, "revoked", f"The access of {member.name} is revoked. Restore it first.")
        yield member.id
        return
    message = f"A member has since taken the name {application.name}. Rename them, or decline this application."
    require(not accounts.named(campaign, application.name), "name_taken", message)
    with enrolling(court, campaign, [application.name]):
        newcomer = accounts.named(campaign, application.name)
        assert newcomer
        accounts.amend_application(application, member=newcomer.id)
        try:
            yield newcomer.id
        except Refused:
            accounts.amend_application(application, member=None)
            raise


def _let_in(court: Court, application: Application, member: int, actor: Actor) -> None:
    accounts, campaign = court.accounts, application.campaign
    if accounts.member(campaign, member).role == "spectator":
        accounts.change(campaign, member, "player", by=actor.person)
    # One who has an id and has never visited is a newcomer whose first approval was cut short.
    if application.member and member in accounts.last_days(campaign):
        return
    if application.discord_user is None:
        accounts.grant_link(application.digest, campaign, member)
    elif not accounts.discord_link(campaign, discord_user=application.discord_user):
        accounts.link_discord(campaign, member, application.discord_user, member)
