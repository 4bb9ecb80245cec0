"""Members, their tokens, and who may read."""

from typing import Annotated

from fastapi import Depends
from msgspec import Struct

from api.access import Caller, Moderator, TheApplication, Viewer
from api.bodies import body_as, json_body
from api.routing import CAMPAIGN, Number, Router
from application.accounts import Credential, Member, NewMember
from application.accounts.access_store import AccessChange
from application.hidden_text import masked
from application.members.co_playing import Sharing, share
from application.members.membership import Attendance, MemberChange, Privacy, attendance, change_member

router = Router("members")


class Secret(Struct):
    # Shown this once.
    token: str


@router.json("GET", f"{CAMPAIGN}/members")
def members(campaign: str, application: TheApplication, viewer: Viewer) -> list[Member]:
    """Everyone who has a part in the campaign."""
    return masked(application, campaign, application.accounts.members(campaign))


@router.json("POST", f"{CAMPAIGN}/members", 201, takes=NewMember)
def add_member(
    campaign: str,
    application: TheApplication,
    moderator: Moderator,
    new: Annotated[NewMember, Depends(body_as(NewMember))],
) -> Member:
    """Add a member. They need no token if a moderator will act for them."""
    return masked(application, campaign, application.accounts.add(campaign, new, by=moderator.person))


@router.json("PATCH", f"{CAMPAIGN}/members/{{id}}", takes=MemberChange)
def edit_member(
    campaign: str,
    id: Number,
    application: TheApplication,
    moderator: Moderator,
    change: Annotated[MemberChange, Depends(body_as(MemberChange))],
) -> Member:
    """Change a member's role, or revoke or restore their access."""
    return masked(application, campaign, change_member(application, campaign, moderator, id, change))


@router.json("POST", f"{CAMPAIGN}/members/{{id}}/tokens", 201)
def issue_token(campaign: str, id: Number, application: TheApplication, moderator: Moderator) -> Secret:
    """Make an API token for a member."""
    return Secret(application.accounts.issue(campaign, id, "token", by=moderator.person))


@router.json("GET", f"{CAMPAIGN}/tokens")
def tokens(campaign: str, application: TheApplication, _: Moderator) -> list[Credential]:
    """The tokens in force, without their secrets."""
    return application.accounts.credentials(campaign, "token")


@router.json("DELETE", f"{CAMPAIGN}/tokens/{{id}}")
def revoke_token(campaign: str, id: str, application: TheApplication, _: Moderator) -> None:
    """Revoke a token."""
    application.accounts.revoke(campaign, id)


@router.json("PUT", f"{CAMPAIGN}/privacy", takes=Privacy)
def set_privacy(
    campaign: str, application: TheApplication, _: Moderator, privacy: Annotated[Privacy, Depends(body_as(Privacy))]
) -> None:
    """Choose whether only members may read the campaign."""
    application.accounts.set(campaign, "private", privacy.private)


@router.json("GET", f"{CAMPAIGN}/access")
def access_changes(campaign: str, application: TheApplication, viewer: Viewer) -> list[AccessChange]:
    """Every change of role, and every link or token made for another member. The latest comes first."""
    return masked(application, campaign, application.accounts.access_changes(campaign))


@router.json("GET", f"{CAMPAIGN}/attendance")
def members_attendance(campaign: str, application: TheApplication, _: Moderator) -> list[Attendance]:
    """What each member plays, and who has gone quiet."""
    return masked(application, campaign, attendance(application, campaign))


@router.json("PUT", f"{CAMPAIGN}/members/{{id}}/co-playing", takes=Sharing)
def set_co_playing(
    campaign: str, id: Number, application: TheApplication, caller: Caller, input: Annotated[object, Depends(json_body)]
) -> None:
    """Make a member another's co-player, as a moderator. Either of the two may end that."""
    share(application, campaign, caller, id, Sharing.parse(input, application.lookup(campaign, caller)).player)
