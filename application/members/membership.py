"""Changing who takes part."""

from contextlib import suppress
from datetime import date

from msgspec import Struct

from application.accounts import Member, MemberRole
from application.accounts.attendance_store import today
from application.application import Application
from application.members.co_playing import release
from domain.core.actors import Actor
from domain.core.fields import Form, Name
from domain.core.refusals import Refused, require
from projections.dynasty.players import houses_of, latest_actions, players

QUIET_AFTER = 14
EPOCH = date(1970, 1, 1).toordinal()


class Attendance(Struct, frozen=True):
    member: int
    name: str
    signed_in: bool
    # Days since they last came, once that is 14 or more.
    quiet_for: int | None
    houses: list[str]
    co_player_with: int | None


class MemberChange(Form):
    name: Name | None = None
    role: MemberRole | None = None
    revoked: bool | None = None


class Privacy(Form):
    private: bool


def change_member(application: Application, campaign: str, actor: Actor, id: int, change: MemberChange) -> Member:
    stepping_down = change.revoked or change.role not in (None, "moderator")
    message = "A campaign keeps at least one moderator. Make someone else a moderator first."
    require(not (stepping_down and actor.bench == (id,)), "last_moderator", message)
    if change.name:
        application.accounts.rename(campaign, id, change.name)
    member = application.accounts.change(campaign, id, change.role, change.revoked, actor.person)
    if change.revoked or change.role == "spectator":
        # Their access ends whatever the log says. If it refuses, as when it is archived, the inbox asks later.
        with suppress(Refused):
            release(application, campaign, id, actor.person)
    return member


def signed_in_members(application: Application, campaign: str) -> set[int]:
    """The members who can act for themselves, or whose co-player can. A moderator acts for the rest."""
    accounts = application.accounts
    able = {each.member for kind in ("session", "token") for each in accounts.credentials(campaign, kind)}
    able |= {link.member for link in accounts.discord_links(campaign=campaign)}
    return able | {player for member, player in accounts.co_players(campaign).items() if member in able}


def attendance(application: Application, campaign: str) -> list[Attendance]:
    """Who has been away. Only long absences are shown, so that no visit can be matched to a sealed action."""
    accounts, signed_in = application.accounts, signed_in_members(application, campaign)
    last, shared = accounts.last_days(campaign), accounts.co_players(campaign)
    with application.read(campaign, Actor("spectator", 0)) as reader:
        houses = {id: [house.name for house in houses_of(reader, id)] for id in players(reader)}
        last = {id: date.fromisoformat(at[:10]).toordinal() - EPOCH for id, at in latest_actions(reader).items()} | last

    def of(member: Member) -> Attendance:
        away = today() - last.get(member.id, today())
        player = shared.get(member.id)
        quiet = away if away >= QUIET_AFTER else None
        return Attendance(
            member.id, member.name, member.id in signed_in, quiet, houses.get(player or member.id, []), player
        )

    return [of(member) for member in accounts.members(campaign) if not member.revoked]
