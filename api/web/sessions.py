"""Who is visiting, by their cookie. Each campaign has its own, so a session is worth nothing in another."""

import threading
from collections.abc import Hashable
from urllib.parse import urlsplit

from cachetools import TTLCache
from fastapi import Request, Response

from application.accounts import LIFETIMES, SERVER
from application.accounts.credential_store import digest_of
from application.application import Application
from application.revisions import Revisions
from domain.core.actors import HOST, PUBLIC, Actor
from domain.core.refusals import Forbidden

PREFIX = "regnal-in-"
# Where a request for a page carries the accounts' revisions, as they were read after it arrived.
REVISIONS = "regnal.revisions"
MAX_VISITORS = 10_000
# A session may work for this many seconds after its 180 days are up. One that is revoked stops at once.
REMEMBERED_FOR = 30


class Visitors:
    def __init__(self) -> None:
        self._lock, self._known = threading.Lock(), TTLCache[Hashable, Actor](MAX_VISITORS, REMEMBERED_FOR)

    def get(self, visit: Hashable) -> Actor | None:
        with self._lock:
            return self._known.get(visit)

    def remember(self, visit: Hashable, viewer: Actor) -> None:
        with self._lock:
            self._known[visit] = viewer


def cookie_name(campaign: str) -> str:
    return PREFIX + campaign if campaign != SERVER else "regnal-owner"


def member_in(request: Request, application: Application, campaign: str) -> Actor | None:
    secret = request.cookies.get(cookie_name(campaign))
    session = application.accounts.find(secret, "session") if secret else None
    if session is None or session.campaign != campaign:
        return None
    application.accounts.note_visit(campaign, session.member)
    return application.accounts.actor(campaign, session.member)


def visitor(request: Request, application: Application, campaign: str) -> Actor:
    """An owner who is also a member is treated as that member, so that they too can be kept from secrets."""
    revisions: Revisions | None = request.scope.get(REVISIONS)
    if revisions and (known := known_visitor(request, campaign, revisions)):
        return known
    viewer = member_in(request, application, campaign) or (HOST if member_in(request, application, SERVER) else PUBLIC)
    if revisions:
        request.app.state.visitors.remember(_visit(request, campaign, revisions), viewer)
    return viewer


def known_visitor(request: Request, campaign: str, revisions: Revisions) -> Actor | None:
    """Who was lately found to have these cookies, if no member or credential has changed since."""
    visitors: Visitors = request.app.state.visitors
    return visitors.get(_visit(request, campaign, revisions))


def _visit(request: Request, campaign: str, revisions: Revisions) -> Hashable:
    secrets = [request.cookies.get(cookie_name(name)) for name in (campaign, SERVER)]
    return digest_of(repr((campaign, secrets))), revisions.access


def campaigns_in(request: Request) -> list[str]:
    """Those for which the browser has a cookie, good or not."""
    return [name.removeprefix(PREFIX) for name in request.cookies if name.startswith(PREFIX)]


def keep(request: Request, response: Response, application: Application, name: str, secret: str) -> None:
    """Give the browser a secret that no script or other site can use."""
    lifetime, secure = LIFETIMES["session"], site_url(request, application).startswith("https:")
    assert lifetime
    response.set_cookie(name, secret, int(lifetime.total_seconds()), httponly=True, samesite="lax", secure=secure)


def sign_in(request: Request, response: Response, application: Application, campaign: str, member: int) -> None:
    keep(request, response, application, cookie_name(campaign), application.accounts.issue(campaign, member, "session"))


def sign_out(request: Request, response: Response, application: Application, campaign: str) -> None:
    """Of this campaign alone, or of being the owner."""
    if (name := cookie_name(campaign)) in request.cookies:
        application.accounts.spend(request.cookies[name], "session")
        response.delete_cookie(name)


def site_url(request: Request, application: Application) -> str:
    """What the browser calls this server. Behind a TLS proxy, the host says so."""
    public = application.site.url or ""
    return public if public.startswith("https:") else str(request.base_url).rstrip("/")


def refuse_cross_site(request: Request, application: Application) -> None:
    """Browsers say where a post comes from, and no page can make them lie. Other programs have no cookies."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        own = site in ("same-origin", "none")
    else:
        own = origin is None or origin == application.site.url or urlsplit(origin).netloc == request.headers.get("host")
    if not own:
        raise Forbidden("cross_site", "That form was sent from another site, so it was not accepted.")
