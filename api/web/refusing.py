"""Answering a refused form with the page that it was on."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote, urlencode, urlsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.datastructures import FormData, ImmutableMultiDict
from starlette.routing import compile_path

from api.problems import status_for
from api.web.page_context import PageContext
from api.web.refilling import refilled
from api.web.templating import HEADERS
from domain.core.refusals import Problem, Refused

# A filter that was refused under another name than its own is looked for among this many.
MAX_FILTERS = 12

SHOWN: dict[str, Callable[[PageContext], Response]] = {}
"""The pages that can be shown again, by their paths. Each checks its visitor's role."""


def _html_of(context: PageContext, path: str, query: str) -> str | None:
    for pattern, show in SHOWN.items():
        regex, _, convertors = compile_path(context.root + pattern)
        if found := regex.match(path):
            named = {name: convertors[name].convert(value) for name, value in found.groupdict().items()}
            scope = {**context.request.scope, "path": path, "query_string": query.encode(), "path_params": named}
            with suppress(Refused):
                page = show(
                    PageContext(Request(scope), context.application, context.campaign, context.viewer, FormData())
                )
                return bytes(page.body).decode() if isinstance(page, HTMLResponse) else None
            break
    return None


def _on_its_page(context: PageContext, refusal: Refused, on: str | None) -> str | None:
    typed = ImmutableMultiDict([(name, text) for name, text in context.form.multi_items() if isinstance(text, str)])
    came_from = typed.get("_on") or typed.get("_back") or context.request.headers.get("referer", "")
    try:
        address = urlsplit(context.root + on if on else came_from)
    except ValueError:
        return None
    html = _html_of(context, unquote(address.path), address.query)
    return html and refilled(html, address.path, "POST", context.request.url.path, typed, refusal)


def _suspects(query: dict[str, str], problems: list[Problem]) -> list[list[Problem]]:
    """Each is a guess at which filters are wrong."""
    named = [problem for problem in problems if problem.where in query]
    unnamed = [problem.what for problem in problems if problem.where not in query]
    others = [name for name in query if name not in dict(named)][:MAX_FILTERS]
    return [[*named, Problem(name, unnamed[0])] for name in others] if unnamed else [named]


def _without_the_filter(context: PageContext, refusal: Refused) -> str | None:
    path = context.request.url.path
    for problems in _suspects(context.query, refusal.problems):
        rest = {name: text for name, text in context.query.items() if name not in dict(problems)}
        if html := _html_of(context, path, urlencode(rest)):
            refusal.problems = problems
            return refilled(html, path, "GET", path, context.request.query_params, refusal)
    return None


def in_place(context: PageContext, refusal: Refused, on: str | None = None) -> Response | None:
    """None if that page cannot be shown, or could not keep the input."""
    context.close()
    if context.request.method == "POST":
        html = _on_its_page(context, refusal, on)
    else:
        html = _without_the_filter(context, refusal) if refusal.problems else None
    return HTMLResponse(html, status_for(refusal), HEADERS) if html else None
