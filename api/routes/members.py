"""Members, their tokens, and who may read."""

from typing import Annotated

from fastapi import Depends
from msgspec import Struct

from api.access import Caller, Moderator, TheCourt, Viewer
from api.bodies import body_as, json_body
from api.routing import CAMPAIGN, Number, route
from court.accounts import Credential, Member, NewMember
from court.accounts.access_store import AccessChange
from court.co_playing import Sharing, share
from court.hidden_text import masked
from court.membership import Attendance, MemberChange, Privacy, attendance, change_member


class Secret(Struct):
    # Shown this once.
    token: str


@route("GET", f"{CAMPAIGN}/members")
def members(campaign: str, court: TheCourt, viewer: Viewer) -> list[Member]:
    """Everyone who has a part in the campaign."""
    return masked(court, campaign, court.accounts.members(campaign))


@route("POST", f"{CAMPAIGN}/members", 201, takes=NewMember)
def add_member(
    campaign: str, court: TheCourt, moderator: Moderator, new: Annotated[NewMember, Depends(body_as(NewMember))]
) -> Member:
    """Add a member. They need no token if a moderator will act for them."""
    return masked(court, campaign, court.accounts.add(campaign, new, by=moderator.person))


@route("PATCH", f"{CAMPAIGN}/members/{{id}}", takes=MemberChange)
def edit_member(
    campaign: str,
    id: Number,
    court: TheCourt,
    moderator: Moderator,
    change: Annotated[MemberChange, Depends(body_as(MemberChange))],
) -> Member:
    """Change a member's role, or revoke or restore their access."""
    return masked(court, campaign, change_member(court, campaign, moderator, id, change))


@route("POST", f"{CAMPAIGN}/members/{{id}}/tokens", 201)
def issue_token(campaign: str, id: Number, court: TheCourt, moderator: Moderator) -> Secret:
    """Make an API token for a member."""
    return Secret(court.accounts.issue(campaign, id, "token", by=moderator.person))


@route("GET", f"{CAMPAIGN}/tokens")
def tokens(campaign: str, court: TheCourt, _: Moderator) -> list[Credential]:
    """The tokens in force, without their secrets."""
    return court.accounts.credentials(campaign, "token")


@route("DELETE", f"{CAMPAIGN}/tokens/{{id}}")
def revoke_token(campaign: str, id: str, court: TheCourt, _: Moderator) -> None:
    """Revoke a token."""
    court.accounts.revoke(campaign, id)


@route("PUT", f"{CAMPAIGN}/privacy", takes=Privacy)
def set_privacy(
    campaign: str, court: TheCourt, _: Moderator, privacy: Annotated[Privacy, Depends(body_as(Privacy))]
) -> None:
    """Choose whether only members may read the campaign."""
    court.accounts.set(campaign, "private", privacy.private)


@route("GET", f"{CAMPAIGN}/access")
def access_changes(campaign: str, court: TheCourt, viewer: Viewer) -> list[AccessChange]:
    """Every change of role, and every link or token made for another member. The latest comes first."""
    return masked(court, campaign, court.accounts.access_changes(campaign))


@route("GET", f"{CAMPAIGN}/attendance")
def members_attendance(campaign: str, court: TheCourt, _: Moderator) -> list[Attendance]:
    """What each member plays, and who has gone quiet."""
    return masked(court, campaign, attendance(court, campaign))


@route("PUT", f"{CAMPAIGN}/members/{{id}}/co-playing", takes=Sharing)
def set_co_playing(
    campaign: str, id: Number, court: TheCourt, caller: Caller, input: Annotated[object, Depends(json_body)]
) -> None:
    """Make a member another's co-player, as a moderator. Either of the two may end that."""
    share(court, campaign, caller, id, Sharing.parse(input, court.lookup(campaign, caller)).player)
