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
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.accounts.application_store import OPEN
from application.accounts.credential_store import new_secret
from application.members import joining
from application.members.joining import DECISIONS
from domain.core.refusals import Missing, Refused

router = PageRouter()

HOUSES_SHOWN = 60
APPLICATIONS = RateLimitItemPerHour(60)
_SECRET = re.compile(r"rg_[\w-]{43}")


def limit_applications(request: Request) -> None:
    """Limits applications by network address, because anyone may apply without signing in."""
    meter, account = request.app.state.meter, f"applications/{address_of(request)}"
    meter.require(APPLICATIONS, account, f"One address may send {APPLICATIONS.amount} applications an hour.")
    meter.charge(APPLICATIONS, account)


def _cookie(context: PageContext) -> str:
    return f"regnal-applying-{context.campaign}"


def _secret(context: PageContext) -> str:
    """The applicant's secret.

    The browser gets it before applying, so that submitting twice makes only one application.
    """
    secret = context.request.cookies.get(_cookie(context), "")
    return secret if _SECRET.fullmatch(secret) else new_secret()


def _unsettled_secret(context: PageContext) -> str:
    earlier = context.application.accounts.join_request(secret := _secret(context))
    return new_secret() if earlier and not (earlier.is_open and earlier.campaign == context.campaign) else secret


def _houses(context: PageContext, refusal: Refused | None = None) -> Response:
    accounts, secret, me = context.application.accounts, _secret(context), context.viewer.person
    own = (
        next(iter(accounts.applications(context.campaign, *OPEN, member=me)), None)
        if me
        else accounts.join_request(secret)
    )
    houses, first = joining.living_houses(context.reader.as_of(None)), (context.page - 1) * HOUSES_SHOWN
    unplayed = [house for house in houses if house.player is None]
    response = context.render(
        "dynasty/join.html",
        status_for(refusal),
        houses=unplayed[first : first + HOUSES_SHOWN],
        more=len(unplayed) > first + HOUSES_SHOWN,
        played=[house for house in houses if house.player not in (None, context.viewer.member)],
        applying=joining.takes_applications(context.application, context.campaign),
        own=own and joining.viewed(context.reader, own),
        # Whoever has this address can sign in as the applicant once they are approved.
        own_address=None if me else f"/sign-in/{secret}",
        errors=(dict(refusal.problems) or {"dynasty": str(refusal)}) if refusal else {},
    )
    if own is None:
        sessions.keep(context.request, response, context.application, _cookie(context), _unsettled_secret(context))
    return response


@router.page("/join")
def open_houses(context: PageContext) -> Response:
    return _houses(context)


@router.page("/join", "POST")
def apply(context: PageContext) -> Response:
    application, campaign, secret = context.application, context.campaign, _unsettled_secret(context)
    try:
        limit_applications(context.request)
        asked = joining.Applying.parse(
            input_from(joining.Applying, context.form), application.lookup(campaign, context.viewer)
        )
        joining.apply(application, campaign, context.viewer, asked, secret)
    except Refused as refusal:
        return _houses(context, refusal)
    response = RedirectResponse(f"{context.root}/join" if context.viewer.person else f"/sign-in/{secret}", 303)
    sessions.keep(context.request, response, application, _cookie(context), secret)
    return response


@router.page("/applications/{id}/{decision}", "POST")
def decide(context: PageContext, id: str, decision: str) -> Response:
    if not context.viewer.member:
        context.require("moderator")
    if f"{decision}_application" not in DECISIONS:
        raise Missing("not_found", "An application is approved or declined.")
    # After a double click the application is already settled. That is no error, and the next page shows the result.
    with suppress(Missing):
        DECISIONS[f"{decision}_application"](context.application, context.campaign, context.viewer, id)
    return context.redirect("/moderate" if context.form.get("_back") == "/moderate" else "/notices")
