"""Every action that has been taken, and who entered it for whom."""

from fastapi import Response

from api.web.labels import label
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.actions import offered_actions

router = PageRouter()


@router.page("/actions")
def entries(context: PageContext) -> Response:
    offered = (action.NAME for action in offered_actions() if action.offered(context.reader.rules))
    kinds = {name: context.reader.rules.words.reword(label(name)) for name in sorted(offered, key=label)}
    filters = {name: context.query.get(name) for name in ("action", "member", "for_others")}
    found, more = context.paged("entries", 60, descending=True, year=context.query.get("in"), **filters)
    return context.render("entries.html", entries=found, more=more, kinds=kinds)
