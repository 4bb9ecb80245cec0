"""Putting the routes together."""

from functools import partial

from fastapi import FastAPI

from api import openapi, routing
from api.problems import HANDLED, refuse
from application.application import Application
from domain.core.registry import load_package

DESCRIPTION = "Read and play a dynasty campaign. Reading needs no token unless the campaign is private."


def create_app(application: Application) -> FastAPI:
    load_package("api")
    # FastAPI's own documentation pages load their scripts from another host.
    app = FastAPI(description=DESCRIPTION, docs_url=None, redoc_url=None)
    app.state.application = application
    app.openapi = partial(openapi.document, app)  # type: ignore[method-assign]
    # `include_router` would work out every route's parameters a second time, in the first request.
    app.routes.extend((*routing.router.routes, *routing.last_router.routes))
    for error in HANDLED:
        app.add_exception_handler(error, refuse)
    for set_up in routing.SETUPS:
        set_up(app)
    return app
