"""A house through time: its charts and timeline, and what changed between two dates."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import Form, Name, Year
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from projections.dynasty.houses import House
from projections.dynasty.players import houses_of
from projections.history.changes import changes_to, period_until, standing_of
from projections.history.charts import Chart, Scale, lives_of
from projections.history.figures import Figures, figures_of

router = PageRouter()

LIVES_ON_A_PAGE = 120
LINES_ON_A_PAGE = 200


class _Start(Form):
    from_year: Year | None = None
    from_month: Name | None = None


def _charts(context: PageContext, figures: list[Figures]) -> dict[str, Chart]:
    shown = ("living", "money", "territories") if context.has("realm") else ("living",)
    return {name: Chart.of(figures[0].year, [getattr(year, name) for year in figures]) for name in shown}


@router.page("/dynasties/{id:number}/timeline")
def timeline(context: PageContext, id: int) -> Response:
    reader, start = context.reader, (context.page - 1) * LIVES_ON_A_PAGE
    figures, (lives, undated) = figures_of(reader, id), lives_of(reader, id)
    shown, reigns = lives[start : start + LIVES_ON_A_PAGE], reader.owned(Reign, id)
    first = min((life.began for life in shown), default=reader.year)
    return context.render(
        "history/timeline.html",
        house=reader.one(Dynasty, id),
        figures=figures,
        charts=_charts(context, figures),
        lives=shown,
        more=len(lives) > start + LIVES_ON_A_PAGE,
        undated=undated,
        years=Scale(first, max((life.ended for life in shown), default=first) + 1),
        reigns=reigns,
        reign_years=Scale(reigns[0].began if reigns else first, reader.year + 1),
        rulers=reader.many(Character, (reign.ruler for reign in reigns)),
    )


@router.page("/dynasties/{id:number}/changes")
def changes(context: PageContext, id: int) -> Response:
    reader, asked = context.reader, _Start.parse({field: context.query.get(field) for field in _Start.model_fields})
    period, start = period_until(reader, asked.from_year, asked.from_month), (context.page - 1) * LINES_ON_A_PAGE
    found = changes_to(reader, id, asked.from_year, asked.from_month)
    was, now = standing_of(period.before, id), standing_of(reader, id)
    held_then, held_now = ({land.id for land in each.lands} for each in (was, now))
    return context.render(
        "history/changes.html",
        house=reader.one(Dynasty, id),
        period=period,
        was=was,
        now=now,
        gained=[land for land in now.lands if land.id not in held_then],
        lost=[land for land in was.lands if land.id not in held_now],
        total=len(found),
        lines=found[start : start + LINES_ON_A_PAGE],
        more=len(found) > start + LINES_ON_A_PAGE,
    )


def charts_of_house(context: PageContext, house: House) -> dict[str, object]:
    figures = figures_of(context.reader, house.id)
    return {"house": house, "charts": _charts(context, figures) if len(figures) > 1 else {}}


def own_houses(context: PageContext, _: None) -> list[Dynasty] | None:
    return list(houses_of(context.reader, context.viewer.member or 0)) or None
