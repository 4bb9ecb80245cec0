"""Disputes, and the moderators' corrections."""

from typing import Any

from fastapi import Response

from api.disputes.revisions import revisions_of
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.orders import RulingMade
from domain.disputes.filing import NO_ROLL, SETTLED, Dispute
from ledger.findings import VERDICTS
from projections.dynasty.people import Person
from projections.reading.lookups import newest
from projections.reading.reports import Report
from projections.reading.rolls import Roll, action_numbered, roll_numbered

router = PageRouter()

RULINGS_SHOWN = 50
STANDINGS = {remedy: remedy.title() for remedy in SETTLED} | {None: "Open", "upheld": "Stands"}


@router.page("/disputes")
def disputes(context: PageContext) -> Response:
    reader = context.reader
    rulings = newest(reader, RulingMade, RULINGS_SHOWN + 1, (context.page - 1) * RULINGS_SHOWN)
    shown = {"rulings": rulings[:RULINGS_SHOWN], "more": len(rulings) > RULINGS_SHOWN}
    return context.render("disputes/disputes.html", disputes=reader.all(Dispute)[::-1], standings=STANDINGS, **shown)


@router.page("/disputes/{id:number}")
def dispute(context: PageContext, id: int) -> Response:
    raised = context.reader.one(Dispute, id)
    news, rolls = (
        context.listed(name, action=raised.ruling) if raised.ruling else [] for name in ("chronicle", "rolls")
    )
    shown = {"dispute": raised, "settled": SETTLED, "standings": STANDINGS, "news": news}
    if raised.roll == NO_ROLL:
        taken = action_numbered(context.reader, raised.action or 0)
        told = context.listed("chronicle", action=taken.id)
        revisions: dict[str, Any] = dict(revisions_of(context, taken), raised=[])
        return context.render(
            "disputes/disputed_action.html", 200, taken=taken, told=told, revisions=revisions, **shown
        )
    roll = roll_numbered(context.reader, raised.roll)
    return context.render("disputes/dispute.html", 200, roll=roll, verdicts=VERDICTS, rolls=rolls, **shown)


def disputes_over(context: PageContext, roll: Roll) -> dict[str, Any]:
    raised = context.reader.owned(Dispute, roll.id)
    may = context.may("dispute_roll") and not roll.struck and all(dispute.remedy for dispute in raised)
    return {"raised": raised, "may": may, "roll": roll.id, "made": roll, "settled": SETTLED}


def open_disputes(context: PageContext, _: None) -> list[Dispute] | None:
    """Lists open disputes on every page that a player acts from, because any action may build on a disputed roll."""
    if not context.plays or context.in_the_past or context.path.startswith("/disputes"):
        return None
    return [dispute for dispute in context.reader.all(Dispute) if dispute.remedy is None] or None


def corrections(context: PageContext, person: Person) -> Person | None:
    return person if context.may("correct_character") else None


def take_back(context: PageContext, report: Report) -> Report | None:
    return report if context.may("take_back_year") and report.year == context.reader.present else None
