"""Every list, through one pair of routes."""

from typing import Generic, TypeVar

from fastapi import Request, Response
from msgspec import Struct

from api.access import TheApplication, Viewer
from api.routing import CAMPAIGN, Json, Number, Router
from domain.core.refusals import Missing, require
from projections.reading.listings import Query, listing_named

router = Router()

MAX_PAGE = 1_000
T = TypeVar("T")


class Page(Struct, Generic[T]):
    items: list[T]
    limit: int
    offset: int
    # The address of the next page, or null on the last.
    next: str | None


@router.get(f"{CAMPAIGN}/{{name}}")
def listed(campaign: str, name: str, request: Request, application: TheApplication, viewer: Viewer) -> Response:
    asked: dict[str, object] = dict(request.query_params)
    page = Query.parse({field: asked[field] for field in ("limit", "offset") if field in asked})
    require(page.limit <= MAX_PAGE, "page_too_long", f"A page holds at most {MAX_PAGE:,} items.", "limit")
    items = application.listed(campaign, name, asked | {"limit": page.limit + 1}, viewer)
    following = request.url.include_query_params(offset=page.offset + page.limit)
    next_page = f"{following.path}?{following.query}" if len(items) > page.limit else None
    return Json(Page(items[: page.limit], page.limit, page.offset, next_page))


@router.get(f"{CAMPAIGN}/{{name}}/{{id}}")
def item(
    campaign: str, name: str, id: Number, request: Request, application: TheApplication, viewer: Viewer
) -> Response:
    if "id" in listing_named(name).query.model_fields:
        for found in application.listed(campaign, name, {**request.query_params, "id": id}, viewer):
            return Json(found)
    raise Missing("not_found", f"The list of {name.replace('_', ' ')} has no item {id}.")
