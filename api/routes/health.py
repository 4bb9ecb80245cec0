"""For whoever runs the server: whether it is up, whether it is ready, and its metrics. None names a campaign."""

import os
import time
from functools import partial

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.routing import Json, Router

router = Router("health")

REQUESTS = Histogram(
    "regnal_request_seconds",
    "How long requests took to begin their replies.",
    ["method", "route", "status"],
    buckets=(0.01, 0.05, 0.25, 1, 5),
)
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")


@router.json("GET", "/healthz")
def healthz() -> dict[str, str]:
    """The process is serving."""
    return {"status": "ok"}


@router.get("/readyz", include_in_schema=False)
def readyz(request: Request) -> Response:
    health = request.app.state.health_check.report()
    return Json(health, 200 if health.ready else 503, {"Cache-Control": "no-store"})


@router.get("/metrics", include_in_schema=False)
def metrics(request: Request) -> Response:
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    counted = MultiProcessCollector(None) if shared else REGISTRY  # type: ignore[no-untyped-call]
    text = generate_latest(counted) + generate_latest(request.app.state.health_check)
    return Response(text, media_type=CONTENT_TYPE_LATEST)


class Stopwatch:
    """It counts by a route's pattern, never by the path, which may be a sign-in link."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, partial(self._send, scope, send, time.perf_counter()))

    async def _send(self, scope: Scope, send: Send, start: float, message: Message) -> None:
        if message["type"] == "http.response.start":
            method = scope["method"] if scope["method"] in METHODS else "other"
            pattern = getattr(scope.get("route"), "path", "other")
            REQUESTS.labels(method, pattern, message["status"]).observe(time.perf_counter() - start)
        await send(message)
