"""Answering a refused form with the page that it was on."""

from contextlib import suppress
from urllib.parse import unquote, urlencode, urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData
from starlette.routing import compile_path

from api.problems import status_for
from api.web.bound_form import BoundForm
from api.web.page_context import PageContext
from domain.core.refusals import Invalid, Problem, Refused

# A filter that was refused under another name than its own is looked for among this many.
MAX_FILTERS = 12


def _page_with(context: PageContext, form: BoundForm, path: str, query: str) -> Response | None:
    for pattern, show in context.request.app.state.repeatable_pages.items():
        regex, _, convertors = compile_path(context.root + pattern)
        if found := regex.match(path):
            named = {name: convertors[name].convert(value) for name, value in found.groupdict().items()}
            scope = {**context.request.scope, "path": path, "query_string": query.encode(), "path_params": named}
            again = PageContext(Request(scope), context.application, context.campaign, context.viewer, FormData())
            again.bound = form
            with suppress(Refused):
                page: Response = show(again)
                page.status_code = status_for(form.refusal)
                return page if isinstance(page, HTMLResponse) else None
            break
    return None


def _on_its_page(context: PageContext, refusal: Refused, on: str | None) -> Response | None:
    form = context.bind(refusal)
    came_from = context.form.get("_on") or context.form.get("_back") or context.request.headers.get("referer", "")
    try:
        address = urlsplit(context.root + on if on else str(came_from))
    except ValueError:
        return None
    page = _page_with(context, form, unquote(address.path), address.query)
    # A lone button has no name and no input to lose. Any other form must still be on its page.
    return page if form.on_the_page or "_form" not in context.form else None


def _suspects(query: dict[str, str], problems: list[Problem]) -> list[list[Problem]]:
    """Guesses at which of the page's filters caused a refusal."""
    named = [problem for problem in problems if problem.where in query]
    unnamed = [problem.what for problem in problems if problem.where not in query]
    others = [name for name in query if name not in dict(named)][:MAX_FILTERS]
    return [[*named, Problem(name, unnamed[0])] for name in others] if unnamed else [named]


def _without_the_filter(context: PageContext, refusal: Refused) -> Response | None:
    for problems in _suspects(context.query, refusal.problems):
        rest = {name: text for name, text in context.query.items() if name not in dict(problems)}
        form = BoundForm("filters", context.query, Invalid(problems))
        if page := _page_with(context, form, context.request.url.path, urlencode(rest)):
            page.status_code = status_for(refusal)
            return page if problems[0].where in form.reported else None
    return None


def in_place(context: PageContext, refusal: Refused, on: str | None = None) -> Response | None:
    """The form's own page with the refusal on it, or None if that page cannot be shown or would lose the input."""
    context.close()
    if context.request.method == "POST":
        return _on_its_page(context, refusal, on)
    return _without_the_filter(context, refusal) if refusal.problems else None
