"""The month, and the moderators' button that moves it on."""

from api.web.page_context import PageContext
from projections.reading.calendar import month_in


def month(context: PageContext, _: None) -> dict[str, object] | None:
    months = context.reader.rules.months
    return {"months": months, "number": month_in(context.reader)} if months and not context.in_the_past else None
