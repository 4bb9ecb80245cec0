"""Signing in with Discord, and linking a Discord account to a member who is signed in."""

from hmac import compare_digest
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from api.access import TheApplication
from api.pages.account import me
from api.pages.signing_in import first_page
from api.web import sessions
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.accounts.credential_store import new_secret
from application.application import Application
from application.site import DiscordApp
from domain.core.refusals import Forbidden, Missing
from integrations.discord.rest import Rest, app_of

router = PageRouter()

CALLBACK = "/discord/callback"
COOKIE = "regnal-discord"
MINUTES_TO_AGREE = 15


def _app(application: Application) -> DiscordApp:
    if not (app := app_of(application.site)).client_secret:
        raise Missing("no_discord", "This server has no signing in with Discord. Its host can set that up.")
    return app


def _callback(request: Request, application: Application) -> str:
    return (application.site.url or sessions.site_url(request, application)) + CALLBACK


def _to_discord(request: Request, application: Application, campaign: str = "", member: int | str = "") -> Response:
    """The state ties Discord's answer to this browser, so nobody can have another finish what they began."""
    app, state = _app(application), new_secret()
    asked = {"response_type": "code", "client_id": app.id, "scope": "identify", "state": state}
    response = RedirectResponse(
        f"{app.authorize_url}?{urlencode(asked | {'redirect_uri': _callback(request, application)})}", 303
    )
    secure = sessions.site_url(request, application).startswith("https:")
    response.set_cookie(COOKIE, f"{state}.{campaign}.{member}", 60 * MINUTES_TO_AGREE, httponly=True, secure=secure)
    return response


@router.get("/discord/sign-in")
def begin_signing_in(request: Request, application: TheApplication) -> Response:
    return _to_discord(request, application)


@router.page("/discord/link")
def begin_linking(context: PageContext) -> Response:
    """A link and no form, because the content policy lets no form lead to another site."""
    member = me(context)
    return _to_discord(context.request, context.application, context.campaign, member)


def _link(request: Request, application: Application, campaign: str, member: str, user: str) -> Response:
    actor = sessions.member_in(request, application, campaign)
    if actor is None or actor.person is None or str(actor.person) != member:
        raise Forbidden("signed_out", "You are no longer signed in as the member who began this. Begin again.")
    application.accounts.link_discord(campaign, actor.person, user, actor.person)
    return RedirectResponse(f"/c/{campaign}/account", 303)


def _sign_in(request: Request, application: Application, user: str) -> Response:
    """To every campaign that knows this user, except one in which the browser is someone already."""
    links = application.accounts.discord_links(discord_user=user)
    if not links:
        how = "Apply for an open house, or sign in by a link from a moderator and link Discord under My account."
        raise Forbidden("not_linked", f"That Discord account is no member's. {how}")
    only = first_page(application, links[0].campaign, links[0].member)
    response = RedirectResponse(only if len(links) == 1 else "/", 303)
    for link in links:
        if not sessions.member_in(request, application, link.campaign):
            sessions.sign_in(request, response, application, link.campaign, link.member)
    return response


@router.get(CALLBACK)
def finish(request: Request, application: TheApplication, state: str = "", code: str = "") -> Response:
    _app(application)
    begun, campaign, member, *_ = [*request.cookies.get(COOKIE, "").split("."), "", ""]
    if not (begun and compare_digest(begun.encode(), state.encode())):
        raise Forbidden("bad_state", "This browser did not begin that, or began it too long ago. Begin again.")
    if not code:
        raise Forbidden("not_agreed", "Discord was not allowed to say who you are, so nothing has changed.")
    with Rest(application.site) as rest:
        user = rest.user_for(code, _callback(request, application))
    response = _link(request, application, campaign, member, user) if campaign else _sign_in(request, application, user)
    response.delete_cookie(COOKIE)
    return response
