"""Disputes, and the moderators' corrections."""

from typing import Any

from fastapi import Response

from api.pages.revisions import revisions_of
from api.web.routes import page
from api.web.slots import LINKS, menu, panel
from api.web.visit import Visit
from domain.core.orders import RulingMade
from domain.disputes.filing import NO_ROLL, SETTLED, Dispute
from ledger.findings import VERDICTS
from projections.lists.people import Person
from projections.lists.rolls import Roll, action_numbered, roll_numbered
from projections.lookups import newest
from projections.reports import Report

LINKS[Dispute.KIND] = "/disputes/{id}"
menu("more", 110, "Disputes and rulings", "/disputes")

RULINGS_SHOWN = 50
STANDINGS = {remedy: remedy.title() for remedy in SETTLED} | {None: "Open", "upheld": "Stands"}


@page("/disputes")
def disputes(visit: Visit) -> Response:
    reader = visit.reader
    rulings = newest(reader, RulingMade, RULINGS_SHOWN + 1, (visit.page - 1) * RULINGS_SHOWN)
    shown = {"rulings": rulings[:RULINGS_SHOWN], "more": len(rulings) > RULINGS_SHOWN}
    return visit.render("disputes.html", disputes=reader.all(Dispute)[::-1], standings=STANDINGS, **shown)


@page("/disputes/{id:number}")
def dispute(visit: Visit, id: int) -> Response:
    raised = visit.reader.one(Dispute, id)
    news, rolls = (visit.listed(name, action=raised.ruling) if raised.ruling else [] for name in ("chronicle", "rolls"))
    shown = {"dispute": raised, "settled": SETTLED, "standings": STANDINGS, "news": news}
    if raised.roll == NO_ROLL:
        taken = action_numbered(visit.reader, raised.action or 0)
        told = visit.listed("chronicle", action=taken.id)
        revisions: dict[str, Any] = dict(revisions_of(visit, taken), raised=[])
        return visit.render("disputed_action.html", 200, taken=taken, told=told, revisions=revisions, **shown)
    roll = roll_numbered(visit.reader, raised.roll)
    return visit.render("dispute.html", 200, roll=roll, verdicts=VERDICTS, rolls=rolls, **shown)


@panel("roll", 110, "panels/disputes.html")
def disputes_over(visit: Visit, roll: Roll) -> dict[str, Any]:
    raised = visit.reader.owned(Dispute, roll.id)
    may = visit.may("dispute_roll") and not roll.struck and all(dispute.remedy for dispute in raised)
    return {"raised": raised, "may": may, "roll": roll.id, "made": roll, "settled": SETTLED}


@panel("banner", 110, "panels/open_disputes.html")
def open_disputes(visit: Visit, _: None) -> list[Dispute] | None:
    """Any play may be building on a disputed roll, so every page that a player acts from says so."""
    if not visit.plays or visit.in_the_past or visit.path.startswith("/disputes"):
        return None
    return [dispute for dispute in visit.reader.all(Dispute) if dispute.remedy is None] or None


@panel("character", 190, "panels/corrections.html")
def corrections(visit: Visit, person: Person) -> Person | None:
    return person if visit.may("correct_character") else None


@panel("report", 190, "panels/take_back.html")
def take_back(visit: Visit, report: Report) -> Report | None:
    return report if visit.may("take_back_year") and report.year == visit.reader.present else None
