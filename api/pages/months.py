"""The month, and the moderators' button that moves it on."""

from api.web.page_context import PageContext
from api.web.slots import panel
from projections.reading.calendar import month_in


@panel("headline", 590, "panels/month.html")
@panel("month", 100, "panels/month.html")
def month(context: PageContext, _: None) -> dict[str, object] | None:
    months = context.reader.rules.months
    return {"months": months, "number": month_in(context.reader)} if months and not context.in_the_past else None
