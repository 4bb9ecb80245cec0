"""The pages of private requests."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing

router = PageRouter()


@router.page("/requests")
def requests(context: PageContext) -> Response:
    found, more = context.paged("requests", 20)
    return context.render("requests/requests.html", requests=found, more=more)


@router.page("/requests/{id:number}")
def request(context: PageContext, id: int) -> Response:
    found = context.listed("requests", id=id) if 0 < id <= MAX_ID else []
    if not found:
        raise Missing("not_found", f"There is no request {id} that you may read.")
    return context.render("requests/request.html", asked=found[0])
