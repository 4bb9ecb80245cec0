"""Declaring a page, and showing a refusal as one."""

from collections.abc import Callable
from contextlib import closing, nullcontext
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.convertors import Convertor, register_url_convertor
from starlette.datastructures import FormData

from api.access import TheApplication
from api.bodies import MAX_BODY, read_body
from api.problems import problem_for, refuse
from api.routing import Router
from api.throttle import Work, within_quota
from api.web import sessions
from api.web.page_context import PageContext
from api.web.refusing import in_place
from api.web.templating import render
from application.hidden_text import mask_refusal
from domain.core.actors import Actor
from domain.core.refusals import Missing, Refused, TooLarge

MAX_FIELDS = 5_000
Page = TypeVar("Page", bound=Callable[..., Response])


class _Number(Convertor[int]):
    """An id or a year, short enough for any database."""

    regex = "-?[0-9]{1,9}"

    def convert(self, value: str) -> int:
        return int(value)

    def to_string(self, value: int) -> str:
        return str(value)


register_url_convertor("number", _Number())


async def read_form(request: Request, limit: int = MAX_BODY) -> FormData:
    if request.method != "POST":
        return FormData()
    sessions.refuse_cross_site(request, request.app.state.application)
    body = await read_body(request, limit)

    async def replay() -> dict[str, Any]:
        return {"type": "http.request", "body": body}

    return await Request(request.scope, replay).form(max_files=2, max_fields=MAX_FIELDS, max_part_size=limit)


def admitted(campaign: str, request: Request, application: TheApplication) -> Actor:
    viewer = sessions.visitor(request, application, campaign)
    # A request has revisions only if its campaign has just been found, and a member is always admitted.
    if sessions.REVISIONS not in request.scope or viewer.member is None:
        application.admit(campaign, viewer)
    return viewer


class PageRouter(Router):
    """The pages of one file. A campaign that does not play their subject lacks them, unless they are `always_on`."""

    def __init__(self, always_on: bool = False) -> None:
        super().__init__()
        self._always_on = always_on
        # The pages on which a refused form can be shown again, by path. Each checks its visitor's role.
        self.repeatable: dict[str, Callable[[PageContext], Response]] = {}

    def _is_on(self, context: PageContext) -> bool:
        return self._always_on or any(router is self for subject in context.subjects for router in subject.routers)

    def page(
        self,
        path: str,
        method: str = "GET",
        role: Literal["player", "moderator"] | None = None,
        limit: int = MAX_BODY,
        work: Work | None = None,
        on: str | None = None,
        too_large: Callable[..., Response] | None = None,
    ) -> Callable[[Page], Page]:
        """Serve `show(context, **path_parameters)` under /c/{campaign}.

        The role is checked before any body is read. A page that costs real `work` waits its turn, as in the API.
        A refused form comes back on the page `on`, or by default on the one that it was sent from.
        A form over its `limit` is not read, and `too_large` may answer in place of `show`.
        """

        def add(show: Page) -> Page:
            def shown(context: PageContext, show: Callable[..., Response] = show) -> Response:
                if not self._is_on(context):
                    raise Missing("game_off", "This campaign does not play with that.")
                return show(context, **context.path_parameters)

            def serve(context: PageContext, show: Callable[..., Response] = show) -> Response:
                with closing(context):
                    return shown(context, show)

            def serve_again(context: PageContext) -> Response:
                if role:
                    context.require(role)
                return serve(context)

            def answer(context: PageContext) -> Response:
                try:
                    return context.kept(shown) if method == "GET" else serve(context)
                except Refused as refusal:
                    if isinstance(refusal, Missing) and method == "GET" and context.number("done"):
                        # The action that led here did away with this page, so its record is shown instead.
                        return RedirectResponse(f"{context.root}/actions/{context.number('done')}", 303)
                    mask_refusal(context.application, context.campaign, refusal)
                    if (on or _wants_a_page(context.request)) and (again := in_place(context, refusal, on)):
                        return again
                    raise

            if method == "GET" and not work:
                self.repeatable[path] = serve_again

            async def endpoint(
                campaign: str,
                request: Request,
                application: TheApplication,
                viewer: Annotated[Actor, Depends(admitted)],
            ) -> Response:
                context = PageContext(request, application, campaign, viewer, FormData())
                if role:
                    context.require(role)
                try:
                    context.form = await read_form(request, limit)
                except TooLarge:
                    if too_large is None:
                        raise
                    return await run_in_threadpool(serve, context, too_large)
                try:
                    # Only now, so that a slow upload keeps nobody else out of the lane.
                    async with within_quota(request, viewer, work) if work else nullcontext():
                        return await run_in_threadpool(answer, context)
                finally:
                    await context.form.close()

            if too_large:
                self.limits_its_own_body(f"/c/{{campaign}}{path}")
            self.add_api_route(f"/c/{{campaign}}{path}", endpoint, methods=[method])
            return show

        return add


def _wants_a_page(request: Request) -> bool:
    return not request.url.path.startswith("/api/") and "text/html" in request.headers.get("accept", "text/html")


def refuse_as_page_or_json(request: Request, error: Exception) -> Response:
    if isinstance(error, Refused) and "campaign" in request.path_params:
        mask_refusal(request.app.state.application, request.path_params["campaign"], error)
    if not _wants_a_page(request):
        return refuse(request, error)
    problem, headers = problem_for(error)
    campaign = request.path_params.get("campaign") if problem.code != "no_campaign" else None
    response = render("refused.html", problem.status, problem=problem, campaign=campaign)
    response.headers.update(headers)
    return response
