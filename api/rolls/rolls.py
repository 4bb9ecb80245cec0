"""A permanent page for each roll, and the pages that show the dice to be fair."""

from fastapi import Response

from api.web.routes import page
from api.web.slots import menu
from api.web.visit import Visit
from court.inquests import audit_campaign, inquest
from domain.core.dice import Rolled
from domain.core.draws import Draws
from domain.core.state import ONLY
from ledger.findings import VERDICTS
from projections.lists.chronicle import retold
from projections.on_behalf import behind_roll

menu("more", 20, "Rolls", "/rolls")
menu("more", 30, "Fairness", "/fairness")


@page("/rolls")
def rolls(visit: Visit) -> Response:
    filters = {"character": visit.query.get("character"), "year": visit.query.get("in")}
    purpose = visit.query.get("purpose", "").strip().lower().replace(" ", "_") or None
    found, more = visit.paged("rolls", 50, descending=True, in_game_order=True, purpose=purpose, **filters)
    return visit.render("rolls.html", rolls=found, more=more)


@page("/rolls/{id:number}", work="brief")
def roll(visit: Visit, id: int) -> Response:
    found = inquest(visit.court, visit.campaign, max(id, 0), visit.viewer)
    # A turn has thousands of lines, so look only at the roller's.
    roller = found.roll.character if found.action.name == "advance" else None
    action = found.roll.played_in
    told = visit.listed("chronicle", action=action, character=roller)
    # What befell a newborn does not name its mother.
    born = {word.id for line in told if line.roll == id for word in line.words if word.kind == "character"}
    for child in sorted(born - {roller}) if roller else ():
        told += [line for line in visit.listed("chronicle", action=action, character=child) if line not in told]
    # The replay vouches for its own words, and not for stored prose.
    news = [
        retold(visit.reader, line, found.retold[line.event]) if line.event in found.retold else line
        for line in told
        if line.roll == id and line.type != Rolled.TYPE
    ]
    entered, verdict = behind_roll(visit.reader, found.roll), VERDICTS[found.verdict]
    return visit.render("roll.html", inquest=found, roll=found.roll, verdict=verdict, news=news, entered=entered)


@page("/fairness", work="brief")
def fairness(visit: Visit) -> Response:
    player = visit.number("player")
    spreads = visit.listed("luck", player=player or None, limit=6)
    return visit.render("fairness.html", spreads=spreads, player=player, draws=visit.reader.one(Draws, ONLY))


@page("/audit")
def offer_audit(visit: Visit) -> Response:
    return visit.render("audit.html", audit=None)


@page("/audit", "POST", work="lengthy")
def audit(visit: Visit) -> Response:
    """A button and not a link, so that no crawler sets off a replay."""
    return visit.render("audit.html", audit=audit_campaign(visit.court, visit.campaign, visit.viewer))
