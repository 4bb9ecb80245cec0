"""A permanent page for each roll, and the pages that show the dice to be fair."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.audits import audit_campaign, audit_one_roll
from domain.core.dice import Rolled
from domain.core.draws import Draws
from domain.core.state import ONLY
from ledger.findings import VERDICTS
from projections.reading.chronicle import retold
from projections.reading.on_behalf import behind_roll

router = PageRouter()


@router.page("/rolls")
def rolls(context: PageContext) -> Response:
    filters = {"character": context.query.get("character"), "year": context.query.get("in")}
    purpose = context.query.get("purpose", "").strip().lower().replace(" ", "_") or None
    found, more = context.paged("rolls", 50, descending=True, in_game_order=True, purpose=purpose, **filters)
    return context.render("rolls/rolls.html", rolls=found, more=more)


@router.page("/rolls/{id:number}", work="brief")
def roll(context: PageContext, id: int) -> Response:
    found = audit_one_roll(context.application, context.campaign, max(id, 0), context.viewer)
    # A turn has thousands of lines, so look only at the roller's.
    roller = found.roll.character if found.action.name == "advance" else None
    action = found.roll.played_in
    told = context.listed("chronicle", action=action, character=roller)
    # Lines about a newborn do not name the mother, so they are looked up by the child.
    born = {word.id for line in told if line.roll == id for word in line.words if word.kind == "character"}
    for child in sorted(born - {roller}) if roller else ():
        told += [line for line in context.listed("chronicle", action=action, character=child) if line not in told]
    # Show the replay's own wording where it differs, because the audit does not check stored prose.
    news = [
        retold(context.reader, line, found.retold[line.event]) if line.event in found.retold else line
        for line in told
        if line.roll == id and line.type != Rolled.TYPE
    ]
    entered, verdict = behind_roll(context.reader, found.roll), VERDICTS[found.verdict]
    return context.render("rolls/roll.html", audit=found, roll=found.roll, verdict=verdict, news=news, entered=entered)


@router.page("/fairness", work="brief")
def fairness(context: PageContext) -> Response:
    player = context.number("player")
    spreads = context.listed("luck", player=player or None, limit=6)
    return context.render("rolls/fairness.html", spreads=spreads, player=player, draws=context.reader.one(Draws, ONLY))


@router.page("/audit")
def offer_audit(context: PageContext) -> Response:
    return context.render("rolls/audit.html", audit=None)


@router.page("/audit", "POST", work="lengthy")
def audit(context: PageContext) -> Response:
    """Runs an audit. It is behind a button and not a link, so that web crawlers do not start replays."""
    return context.render(
        "rolls/audit.html", audit=audit_campaign(context.application, context.campaign, context.viewer)
    )
