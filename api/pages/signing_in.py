"""What a secret address leads to: one member's sign-in, a community's invitation, or an application.

A GET only asks. A chat app fetches every link that it shows, and must not use one up.
"""

from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from api.access import TheCourt
from api.routing import router
from api.web import sessions
from api.web.routes import page, read_form
from api.web.templating import render
from api.web.visit import Visit
from court.accounts import SERVER, Credential, NewMember
from court.accounts.credential_store import new_secret
from court.accounts.invitation_store import Invitation
from court.court import Court
from court.hidden_text import mask_refusal, masked
from court.joining import viewed
from domain.core.refusals import Refused


def first_page(court: Court, campaign: str, member: int, for_players: str = "/my-house") -> str:
    role = court.accounts.member(campaign, member).role
    with court.read(campaign) as reader:
        has_houses = "dynasty" not in reader.rules.subjects_off
    return f"/c/{campaign}" + {"moderator": "/moderate", "player": for_players * has_houses, "spectator": ""}[role]


def _title(court: Court, campaign: str) -> str:
    with court.read(campaign) as reader:
        return reader.name


def _signed_in(request: Request, court: Court, campaign: str) -> dict[str, str] | None:
    """Who this browser is in a campaign, and their way on."""
    actor = sessions.member_in(request, court, campaign)
    if actor is None or actor.person is None:
        return None
    member = masked(court, campaign, court.accounts.member(campaign, actor.person))
    address, title = first_page(court, campaign, member.id), _title(court, campaign)
    return {"name": member.name, "role": member.role, "address": address, "campaign": title}


def _spent(request: Request, court: Court, secret: str) -> Response:
    application = court.accounts.application(secret)
    if application and application.status != "approved":
        with court.read(application.campaign) as reader:
            shown = {"application": viewed(reader, application), "campaign": reader.name}
        return render("application.html", root=f"/c/{application.campaign}", **shown)
    ways = (_signed_in(request, court, each) for each in sessions.campaigns_in(request))
    owner = sessions.visitor(request, court, SERVER).moderates
    return render(
        "spent_link.html",
        404,
        ways=list(filter(None, ways)),
        owner=owner,
        with_discord=court.site.signs_in_with_discord,
    )


def _displaced(request: Request, court: Court, link: Credential) -> dict[str, str] | None:
    """Whom this browser would stop being."""
    if link.campaign == SERVER:
        return None
    visitor = sessions.visitor(request, court, link.campaign)
    if visitor.role == "host" and court.accounts.member(link.campaign, link.member).role != "moderator":
        return {"name": "the owner", "role": "moderator", "address": f"/c/{link.campaign}/moderate"}
    return _signed_in(request, court, link.campaign) if visitor.person != link.member else None


def _ask(request: Request, court: Court, link: Credential) -> Response:
    owner = link.campaign == SERVER
    return render(
        "sign_in.html",
        member=None if owner else masked(court, link.campaign, court.accounts.member(link.campaign, link.member)),
        campaign=None if owner else _title(court, link.campaign),
        displaced=_displaced(request, court, link),
        attempt=new_secret(),
    )


def _is_the_owner(request: Request, court: Court, invitation: Invitation) -> bool:
    """Joining would make them a mere member of this campaign."""
    return sessions.visitor(request, court, invitation.campaign).role == "host"


def _welcome(request: Request, court: Court, invitation: Invitation, status: int = 200, **typed: str) -> Response:
    shown: dict[str, Any] = {"name": "", "error": "", "attempt": new_secret()} | typed
    current, title = _signed_in(request, court, invitation.campaign), _title(court, invitation.campaign)
    shown |= {"current": current, "owner": _is_the_owner(request, court, invitation)}
    return render("invitation.html", status, invitation=invitation, campaign=title, **shown)


@router.get("/sign-in/{secret}", include_in_schema=False)
def offer(secret: str, request: Request, court: TheCourt) -> Response:
    if link := court.accounts.find(secret, "link"):
        return _ask(request, court, link)
    if invitation := court.accounts.invitation(secret):
        return _welcome(request, court, invitation)
    return _spent(request, court, secret)


def _join(request: Request, court: Court, secret: str, typed: dict[str, str]) -> Response:
    invitation, name, attempt = court.accounts.invitation(secret), typed["name"], typed.get("attempt", "")
    if invitation and (current := _signed_in(request, court, invitation.campaign)):
        return RedirectResponse(current["address"], 303)
    if invitation and "switch" not in typed and _is_the_owner(request, court, invitation):
        return _welcome(request, court, invitation, name=name)
    try:
        joined = court.accounts.accept_invitation(secret, NewMember.parse({"name": name}).name, attempt)
    except Refused as refusal:
        if invitation is None:
            return _spent(request, court, secret)
        mask_refusal(court, invitation.campaign, refusal)
        return _welcome(request, court, invitation, 422, name=name, error=refusal.problems[0].what)
    if joined is None:
        return _spent(request, court, secret)
    campaign, member = joined
    response = RedirectResponse(first_page(court, campaign, member, "/join"), 303)
    sessions.sign_in(request, response, court, campaign, member)
    return response


def _sign_in(request: Request, court: Court, secret: str, typed: dict[str, str]) -> Response:
    if "name" in typed:
        return _join(request, court, secret, typed)
    link = court.accounts.find(secret, "link")
    if link and "switch" not in typed and _displaced(request, court, link):
        return _ask(request, court, link)
    link = court.accounts.use_link(secret, typed.get("attempt", ""))
    if link is None:
        return _spent(request, court, secret)
    if link.campaign == SERVER:
        court.accounts.set(SERVER, "claimed", True)
        address = "/"
    else:
        address = first_page(court, link.campaign, link.member)
    response = RedirectResponse(address, 303)
    sessions.sign_in(request, response, court, link.campaign, link.member)
    return response


@router.post("/sign-in/{secret}", include_in_schema=False)
async def sign_in(secret: str, request: Request, court: TheCourt) -> Response:
    typed = {name: str(text) for name, text in (await read_form(request)).items()}
    return await run_in_threadpool(_sign_in, request, court, secret, typed)


@page("/sign-out", "POST")
def sign_out(visit: Visit) -> Response:
    """A member who is also the owner stays the owner, since only a shell could make them that again."""
    if visit.viewer.role == "host":
        return RedirectResponse("/owner/sign-out", 303)
    response = RedirectResponse("/", 303)
    sessions.sign_out(visit.request, response, visit.court, visit.campaign)
    return response
