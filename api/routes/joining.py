"""Open houses, applications and invitations."""

from typing import Annotated, Literal

from fastapi import Depends, Request
from msgspec import Struct

from api.access import AnyMember, Moderator, TheApplication, Viewer
from api.bodies import body_as, json_body
from api.dynasty.joining import limit_applications
from api.routing import CAMPAIGN, Number, Router
from api.web.sessions import site_url
from application.accounts.application_store import OPEN
from application.accounts.credential_store import new_secret
from application.accounts.invitation_store import Invitation, NewInvitation
from application.members import joining
from application.members.co_playing import give_up_house
from application.members.joining import DECISIONS, Admissions, ApplicationView, Applying
from projections.dynasty.houses import House

router = Router("joining")


class SecretLink(Struct):
    # Shown this once.
    link: str


class Applied(Struct):
    id: str
    # Where a newcomer follows it, and signs in once it is approved. Shown this once.
    link: str | None


class Said(Struct):
    text: str


@router.json("GET", f"{CAMPAIGN}/open-houses")
def open_houses(campaign: str, application: TheApplication, viewer: Viewer) -> list[House]:
    """The living houses that nobody plays, the largest first."""
    with application.read(campaign, viewer) as reader:
        return [house for house in joining.living_houses(reader) if house.player is None]


@router.json("POST", f"{CAMPAIGN}/applications", 201, takes=Applying)
def apply(
    campaign: str,
    request: Request,
    application: TheApplication,
    viewer: Viewer,
    input: Annotated[object, Depends(json_body)],
) -> Applied:
    """Apply to play a house. A newcomer needs no token."""
    limit_applications(request)
    asked, secret = Applying.parse(input, application.lookup(campaign, viewer)), new_secret()
    id = joining.apply(application, campaign, viewer, asked, secret).id
    return Applied(id, None if viewer.person else f"{site_url(request, application)}/sign-in/{secret}")


@router.json("GET", f"{CAMPAIGN}/applications")
def applications(campaign: str, application: TheApplication, moderator: Moderator) -> list[ApplicationView]:
    """The applications that are waiting."""
    with application.read(campaign, moderator) as reader:
        return [joining.viewed(reader, each) for each in application.accounts.applications(campaign, *OPEN)]


@router.json("POST", f"{CAMPAIGN}/applications/{{id}}/{{decision}}")
def decide_application(
    campaign: str,
    id: str,
    decision: Literal["approve", "decline", "dismiss"],
    application: TheApplication,
    caller: AnyMember,
) -> Said:
    """Answer an application, as a moderator or as the player whom it would join. Its applicant dismisses the answer."""
    return Said(DECISIONS[f"{decision}_application"](application, campaign, caller, id))


@router.json("PUT", f"{CAMPAIGN}/admissions", takes=Admissions)
def set_admissions(
    campaign: str,
    application: TheApplication,
    _: Moderator,
    wanted: Annotated[Admissions, Depends(body_as(Admissions))],
) -> None:
    """Choose whether the campaign takes applications."""
    joining.set_admissions(application, campaign, wanted.open)


@router.json("POST", f"{CAMPAIGN}/invitations", 201, takes=NewInvitation)
def invite(
    campaign: str,
    request: Request,
    application: TheApplication,
    _: Moderator,
    new: Annotated[NewInvitation, Depends(body_as(NewInvitation))],
) -> SecretLink:
    """Make one link by which many may join."""
    return SecretLink(f"{site_url(request, application)}/sign-in/{application.accounts.invite(campaign, new)}")


@router.json("GET", f"{CAMPAIGN}/invitations")
def invitations(campaign: str, application: TheApplication, _: Moderator) -> list[Invitation]:
    """The invitations that can still be used, without their secrets."""
    return application.accounts.invitations(campaign)


@router.json("DELETE", f"{CAMPAIGN}/invitations/{{id}}")
def withdraw_invitation(campaign: str, id: str, application: TheApplication, _: Moderator) -> None:
    """Withdraw an invitation. Those who joined by it stay."""
    application.accounts.withdraw_invitation(campaign, id)


@router.json("POST", f"{CAMPAIGN}/devices", 201)
def add_device(campaign: str, request: Request, application: TheApplication, caller: AnyMember) -> SecretLink:
    """Make a sign-in link for yourself."""
    assert caller.person
    secret = application.accounts.issue(campaign, caller.person, "link", by=caller.person)
    return SecretLink(f"{site_url(request, application)}/sign-in/{secret}")


@router.json("POST", f"{CAMPAIGN}/dynasties/{{id}}/give-up")
def give_up(campaign: str, id: Number, application: TheApplication, caller: AnyMember) -> Said:
    """Give up a house of yours. It passes to a co-player, or else is open."""
    return Said(give_up_house(application, campaign, caller, id))
