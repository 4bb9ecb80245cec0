"""Sending spies, and reading their reports."""

from fractions import Fraction
from typing import Any, NamedTuple

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.scouting.module import ScoutingRules, ScoutingTable
from projections.dynasty.houses import House
from projections.orders.dates import in_words, is_locked, next_date, today

router = PageRouter()


class OddsRow(NamedTuple):
    margins: str
    outcome: str
    # When the two sides have the same skill.
    chance: Fraction


def odds_of(table: ScoutingTable) -> list[OddsRow]:
    rows, sides = table.in_order, table.sides
    starts: list[int | None] = [None, *(row.margin for row in rows[1:])]
    ends: list[int | None] = [*(row.margin - 1 for row in rows[1:]), None]
    found = []
    for row, low, high in zip(rows, starts, ends, strict=True):
        margins = (m for m in range(1 - sides, sides) if (low is None or low <= m) and (high is None or m <= high))
        chance = Fraction(sum(sides - abs(margin) for margin in margins), sides**2)
        found.append(OddsRow(_span(low, high).replace("-", "−"), row.outcome, chance))
    return found


def _span(low: int | None, high: int | None) -> str:
    if low is None:
        return "Any" if high is None else f"{high} or less"
    return f"{low} or more" if high is None else str(low) if low == high else f"{low} to {high}"


@router.page("/scouting")
def scouting(context: PageContext) -> Response:
    reader = context.reader
    found, more = context.paged("missions", 10)
    return context.render(
        "scouting/scouting.html",
        missions=found,
        more=more,
        due=in_words(reader, next_date(reader)),
        locked=is_locked(reader),
        own=_own_spy(context),
        odds=odds_of(ScoutingRules.of(reader).scouting_table),
    )


def _own_spy(context: PageContext) -> dict[str, int]:
    """To fill a form in with."""
    own = context.own_characters if context.plays else ()
    spy = next((each for each in own if each.alive and each.dynasty), None)
    return {"spy": spy.id} if spy else {}


def own_missions(context: PageContext, _: object) -> dict[str, Any] | None:
    """This month's reports, and the missions that wait for the next."""
    if context.in_the_past or not context.is_member:
        return None
    latest = (each for each in context.listed("missions", limit=40) if each.status != "recalled")
    return {"missions": [each for each in latest if (each.year, each.month) >= today(context.reader)]}


def on_a_house(context: PageContext, house: House) -> dict[str, int] | None:
    if not context.may("scout") or house.seat == "extinct" or house.player == context.viewer.member:
        return None
    return own | {"dynasty": house.id} if (own := _own_spy(context)) else None


def on_an_army(context: PageContext, army: Any) -> dict[str, int] | None:
    if not context.may("scout") or any(each.id == army.lord for each in context.own_characters):
        return None
    return own | {"army": army.id} if (own := _own_spy(context)) else None
