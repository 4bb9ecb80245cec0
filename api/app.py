"""Putting the routes, pages and middleware together."""

from collections import defaultdict
from functools import cache, partial

from fastapi import FastAPI

from api import openapi
from api.discord.endpoint import start_threads
from api.discord.shared import DISCORD
from api.help import pages as manual
from api.help.references.writing import Reference
from api.limits import Limits, Meter
from api.pages.shared import FIRST, LAST
from api.problems import HANDLED
from api.routes.health import Stopwatch
from api.routes.shared import ROUTES
from api.routing import Router
from api.throttle import Lane
from api.traffic.etags import AnswerNotModified, Encoding
from api.traffic.page_cache import PageCache
from api.web.routes import PageRouter, refuse_as_page_or_json
from api.web.sessions import Visitors
from api.web.static_files import static_files
from api.web.subjects import Subject
from application.application import Application
from domain.subjects import parts_in
from workers.health import HealthCheck

DESCRIPTION = "Read and play a dynasty campaign. Reading needs no token unless the campaign is private."


def all_subjects() -> dict[str, Subject]:
    """Every part of the site, in the order of its menus, panels and routes."""
    last = {"last_pages": LAST, "manual": Subject(routers=(manual.router,)), "discord": DISCORD, "routes": ROUTES}
    return {"first_pages": FIRST, **parts_in("api"), **last}


def all_routers() -> list[Router]:
    return [router for subject in all_subjects().values() for router in subject.routers]


def create_app(application: Application, references: tuple[Reference, ...] = ()) -> FastAPI:
    """`references` are the pages of the manual that describe the command line, which `api` cannot import."""
    routers = all_routers()
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(description=DESCRIPTION, docs_url=None, redoc_url=None)
    app.openapi = cache(partial(openapi.document, app, routers))  # type: ignore[method-assign]
    # `include_router` would work out every route's parameters a second time, in the first request.
    app.routes.extend(route for router in routers for route in router.routes)
    app.mount("/static", static_files(), name="static")
    for error in HANDLED:
        app.add_exception_handler(error, refuse_as_page_or_json)

    app.state.application = application
    app.state.references = references
    app.state.subjects = all_subjects()
    app.state.repeatable_pages = {
        path: show for router in routers if isinstance(router, PageRouter) for path, show in router.repeatable.items()
    }
    app.state.visitors = Visitors()
    app.state.meter = Meter()
    app.state.lanes = defaultdict(Lane)
    app.state.health_check = HealthCheck(application)
    start_threads(app)

    # A request meets the last of these first.
    app.add_middleware(PageCache, application)
    app.add_middleware(Encoding)
    app.add_middleware(AnswerNotModified)
    app.add_middleware(Limits, [path for router in routers for path in router.own_limits])
    app.add_middleware(Stopwatch)
    return app
