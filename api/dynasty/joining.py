"""Open houses, applying for one, and the answer."""

import re
from contextlib import suppress

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from limits import RateLimitItemPerHour

from api.limits import address_of
from api.problems import status_for
from api.web import sessions
from api.web.forms import input_from
from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from court import joining
from court.accounts.application_store import OPEN
from court.accounts.credential_store import new_secret
from court.notices.notice import DECISIONS
from domain.core.refusals import Missing, Refused

menu("more", 192, "Open houses", "/join")

HOUSES_SHOWN = 60
APPLICATIONS = RateLimitItemPerHour(60)
_SECRET = re.compile(r"rg_[\w-]{43}")


def ration_applications(request: Request) -> None:
    """Strangers may apply, so each address has a share."""
    meter, account = request.app.state.meter, f"applications/{address_of(request)}"
    meter.require(APPLICATIONS, account, f"One address may send {APPLICATIONS.amount} applications an hour.")
    meter.charge(APPLICATIONS, account)


def _cookie(visit: Visit) -> str:
    return f"regnal-applying-{visit.campaign}"


def _secret(visit: Visit) -> str:
    """The browser has it before it applies, so that a second tap is the same application and neither loses it."""
    secret = visit.request.cookies.get(_cookie(visit), "")
    return secret if _SECRET.fullmatch(secret) else new_secret()


def _unsettled_secret(visit: Visit) -> str:
    earlier = visit.court.accounts.application(secret := _secret(visit))
    return new_secret() if earlier and not (earlier.is_open and earlier.campaign == visit.campaign) else secret


def _houses(visit: Visit, refusal: Refused | None = None) -> Response:
    accounts, secret, me = visit.court.accounts, _secret(visit), visit.viewer.person
    own = (
        next(iter(accounts.applications(visit.campaign, *OPEN, member=me)), None)
        if me
        else accounts.application(secret)
    )
    houses, first = joining.living_houses(visit.reader.as_of(None)), (visit.page - 1) * HOUSES_SHOWN
    unplayed = [house for house in houses if house.player is None]
    response = visit.render(
        "join.html",
        status_for(refusal),
        houses=unplayed[first : first + HOUSES_SHOWN],
        more=len(unplayed) > first + HOUSES_SHOWN,
        played=[house for house in houses if house.player not in (None, visit.viewer.member)],
        applying=joining.takes_applications(visit.court, visit.campaign),
        own=own and joining.viewed(visit.reader, own),
        # Whoever has this address can sign in as the applicant once they are approved.
        own_address=None if me else f"/sign-in/{secret}",
        errors=(dict(refusal.problems) or {"dynasty": str(refusal)}) if refusal else {},
    )
    if own is None:
        sessions.keep(visit.request, response, visit.court, _cookie(visit), _unsettled_secret(visit))
    return response


@page("/join")
def open_houses(visit: Visit) -> Response:
    return _houses(visit)


@page("/join", "POST")
def apply(visit: Visit) -> Response:
    court, campaign, secret = visit.court, visit.campaign, _unsettled_secret(visit)
    try:
        ration_applications(visit.request)
        asked = joining.Applying.parse(input_from(joining.Applying, visit.form), court.lookup(campaign, visit.viewer))
        joining.apply(court, campaign, visit.viewer, asked, secret)
    except Refused as refusal:
        return _houses(visit, refusal)
    response = RedirectResponse(f"{visit.root}/join" if visit.viewer.person else f"/sign-in/{secret}", 303)
    sessions.keep(visit.request, response, court, _cookie(visit), secret)
    return response


@page("/applications/{id}/{decision}", "POST")
def decide(visit: Visit, id: str, decision: str) -> Response:
    if not visit.viewer.member:
        visit.require("moderator")
    if f"{decision}_application" not in DECISIONS:
        raise Missing("not_found", "An application is approved or declined.")
    # A second tap finds it settled, and the page that follows shows as much.
    with suppress(Missing):
        DECISIONS[f"{decision}_application"](visit.court, visit.campaign, visit.viewer, id)
    return visit.redirect("/moderate" if visit.form.get("_back") == "/moderate" else "/notices")
