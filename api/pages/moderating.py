"""The Moderate page with its inbox, and advancing the year."""

from fractions import Fraction

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.pages.first_steps import checklist
from api.routing import Json
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.campaign.forecasts import forecast_of
from application.notices import inbox_of
from domain.campaign.turn import Advance
from domain.core.refusals import Missing, Refused
from projections.reading import lookups
from projections.reading.calendar import month_in

router = PageRouter()

RISKS_SHOWN = 100
INBOX_SHOWN = 50


@router.page("/moderate", role="moderator")
def moderate(context: PageContext) -> Response:
    if context.in_the_past:
        return context.redirect("/moderate", year=None)
    items, start = inbox_of(context.application, context.reader), (context.page - 1) * INBOX_SHOWN
    return context.render(
        "moderate.html",
        items=items[start : start + INBOX_SHOWN],
        waiting=len(items),
        more=len(items) > start + INBOX_SHOWN,
        steps=checklist(context),
    )


def _forecast(context: PageContext, status: int = 200, refusal: str = "") -> Response:
    if not Advance.offered(context.reader.rules):
        raise Missing("game_off", "This campaign does not play with that.")
    context.require_in_play(Advance.NAME)
    coming = forecast_of(context.application, context.campaign, context.viewer)
    played = lookups.played(context.reader)
    players = {person.id: context.reader.members.get(person.player or 0, "") for person in played}
    risks = sorted(coming.risks, key=lambda risk: (risk.character not in players, -Fraction(risk.death)))
    shown = {"coming": coming, "risks": risks[:RISKS_SHOWN], "players": players, "refusal": refusal}
    now = context.reader.as_of(None)
    return context.render("advance.html", status, months_left=now.rules.months[month_in(now) :], **shown)


@router.page("/advance", role="moderator")
def forecast(context: PageContext) -> Response:
    return _forecast(context)


@router.page("/advance", "POST", role="moderator")
def advance(context: PageContext) -> Response:
    """The form names the year that it starts from, so a double click is one turn."""
    scripted = "application/json" in context.request.headers.get("accept", "")
    try:
        outcome = context.act(
            "advance",
            {name: context.form[name] for name in ("from_year", "luck", "carry_over") if name in context.form},
        )
    except Refused as refusal:
        if scripted:
            raise
        return _forecast(context, 422, str(refusal))
    late = outcome.repeated and outcome.status == "done"
    address = f"/reports/{outcome.year}?note=no_turn" if late else f"/actions/{outcome.action}"
    if scripted:
        return Json({"status": outcome.status, "address": context.root + address, "late": late})
    return RedirectResponse(context.root + address, 303)
