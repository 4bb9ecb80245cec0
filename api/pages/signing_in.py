"""What a secret address leads to: one member's sign-in, a community's invitation, or an application.

A GET only asks. A chat app fetches every link that it shows, and must not use one up.
"""

from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from api.access import TheApplication
from api.web import sessions
from api.web.page_context import PageContext
from api.web.routes import PageRouter, read_form
from api.web.templating import render
from application.accounts import SERVER, Credential, NewMember
from application.accounts.credential_store import new_secret
from application.accounts.invitation_store import Invitation
from application.application import Application
from application.hidden_text import mask_refusal, masked
from application.members.joining import viewed
from domain.core.refusals import Refused

router = PageRouter()


def first_page(application: Application, campaign: str, member: int, for_players: str = "/my-house") -> str:
    role = application.accounts.member(campaign, member).role
    with application.read(campaign) as reader:
        has_houses = "dynasty" not in reader.rules.subjects_off
    return f"/c/{campaign}" + {"moderator": "/moderate", "player": for_players * has_houses, "spectator": ""}[role]


def _title(application: Application, campaign: str) -> str:
    with application.read(campaign) as reader:
        return reader.name


def _signed_in(request: Request, application: Application, campaign: str) -> dict[str, str] | None:
    """Who this browser is in a campaign, and their way on."""
    actor = sessions.member_in(request, application, campaign)
    if actor is None or actor.person is None:
        return None
    member = masked(application, campaign, application.accounts.member(campaign, actor.person))
    address, title = first_page(application, campaign, member.id), _title(application, campaign)
    return {"name": member.name, "role": member.role, "address": address, "campaign": title}


def _spent(request: Request, application: Application, secret: str) -> Response:
    join_request = application.accounts.join_request(secret)
    if join_request and join_request.status != "approved":
        with application.read(join_request.campaign) as reader:
            shown = {"join_request": viewed(reader, join_request), "campaign": reader.name}
        return render("application.html", root=f"/c/{join_request.campaign}", **shown)
    ways = (_signed_in(request, application, each) for each in sessions.campaigns_in(request))
    owner = sessions.visitor(request, application, SERVER).moderates
    return render(
        "spent_link.html",
        404,
        ways=list(filter(None, ways)),
        owner=owner,
        with_discord=application.site.signs_in_with_discord,
    )


def _displaced(request: Request, application: Application, link: Credential) -> dict[str, str] | None:
    """Whom this browser would stop being."""
    if link.campaign == SERVER:
        return None
    visitor = sessions.visitor(request, application, link.campaign)
    if visitor.role == "host" and application.accounts.member(link.campaign, link.member).role != "moderator":
        return {"name": "the owner", "role": "moderator", "address": f"/c/{link.campaign}/moderate"}
    return _signed_in(request, application, link.campaign) if visitor.person != link.member else None


def _ask(request: Request, application: Application, link: Credential) -> Response:
    owner = link.campaign == SERVER
    return render(
        "sign_in.html",
        member=None
        if owner
        else masked(application, link.campaign, application.accounts.member(link.campaign, link.member)),
        campaign=None if owner else _title(application, link.campaign),
        displaced=_displaced(request, application, link),
        attempt=new_secret(),
    )


def _is_the_owner(request: Request, application: Application, invitation: Invitation) -> bool:
    """Joining would make them a mere member of this campaign."""
    return sessions.visitor(request, application, invitation.campaign).role == "host"


def _welcome(
    request: Request, application: Application, invitation: Invitation, status: int = 200, **typed: str
) -> Response:
    shown: dict[str, Any] = {"name": "", "error": "", "attempt": new_secret()} | typed
    current, title = _signed_in(request, application, invitation.campaign), _title(application, invitation.campaign)
    shown |= {"current": current, "owner": _is_the_owner(request, application, invitation)}
    return render("invitation.html", status, invitation=invitation, campaign=title, **shown)


@router.get("/sign-in/{secret}")
def offer(secret: str, request: Request, application: TheApplication) -> Response:
    if link := application.accounts.find(secret, "link"):
        return _ask(request, application, link)
    if invitation := application.accounts.invitation(secret):
        return _welcome(request, application, invitation)
    return _spent(request, application, secret)


def _join(request: Request, application: Application, secret: str, typed: dict[str, str]) -> Response:
    invitation, name, attempt = application.accounts.invitation(secret), typed["name"], typed.get("attempt", "")
    if invitation and (current := _signed_in(request, application, invitation.campaign)):
        return RedirectResponse(current["address"], 303)
    if invitation and "switch" not in typed and _is_the_owner(request, application, invitation):
        return _welcome(request, application, invitation, name=name)
    try:
        joined = application.accounts.accept_invitation(secret, NewMember.parse({"name": name}).name, attempt)
    except Refused as refusal:
        if invitation is None:
            return _spent(request, application, secret)
        mask_refusal(application, invitation.campaign, refusal)
        return _welcome(request, application, invitation, 422, name=name, error=refusal.problems[0].what)
    if joined is None:
        return _spent(request, application, secret)
    campaign, member = joined
    response = RedirectResponse(first_page(application, campaign, member, "/join"), 303)
    sessions.sign_in(request, response, application, campaign, member)
    return response


def _sign_in(request: Request, application: Application, secret: str, typed: dict[str, str]) -> Response:
    if "name" in typed:
        return _join(request, application, secret, typed)
    link = application.accounts.find(secret, "link")
    if link and "switch" not in typed and _displaced(request, application, link):
        return _ask(request, application, link)
    link = application.accounts.use_link(secret, typed.get("attempt", ""))
    if link is None:
        return _spent(request, application, secret)
    if link.campaign == SERVER:
        application.accounts.set(SERVER, "claimed", True)
        address = "/"
    else:
        address = first_page(application, link.campaign, link.member)
    response = RedirectResponse(address, 303)
    sessions.sign_in(request, response, application, link.campaign, link.member)
    return response


@router.post("/sign-in/{secret}")
async def sign_in(secret: str, request: Request, application: TheApplication) -> Response:
    typed = {name: str(text) for name, text in (await read_form(request)).items()}
    return await run_in_threadpool(_sign_in, request, application, secret, typed)


@router.page("/sign-out", "POST")
def sign_out(context: PageContext) -> Response:
    """A member who is also the owner stays the owner, since only a shell could make them that again."""
    if context.viewer.role == "host":
        return RedirectResponse("/owner/sign-out", 303)
    response = RedirectResponse("/", 303)
    sessions.sign_out(context.request, response, context.application, context.campaign)
    return response
