"""What any request must stay within, whichever route it is for."""

import time
from inspect import isawaitable
from ipaddress import ip_network
from math import ceil

from fastapi import Request, Response
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from api.bodies import MAX_UPLOAD, capped
from api.problems import TooFrequent
from domain.core.refusals import Refused, TooLarge

MAX_TARGET = 8_000
# A form wraps its file in a little more.
MAX_REQUEST = MAX_UPLOAD + 100_000

# For each address. A club's whole table may sit behind one.
RATES = {"reads": RateLimitItemPerMinute(20_000), "changes": RateLimitItemPerMinute(1_200)}


def address_of(request: Request) -> str:
    """One IPv6 subscriber has a whole /64, so that counts as one address."""
    host = request.client.host if request.client else ""
    if ":" not in host or "." in host:
        return host
    try:
        return str(ip_network((host, 64), strict=False))
    except ValueError:  # a proxy may forward any text
        return host


class Meter:
    """Counts in this process's memory, so a limit holds while Redis is down."""

    def __init__(self) -> None:
        self._windows = FixedWindowRateLimiter(MemoryStorage())

    def charge(self, limit: RateLimitItem, account: str, cost: int = 1) -> None:
        self._windows.hit(limit, account, cost=cost)

    def require(self, limit: RateLimitItem, account: str, message: str) -> None:
        if not self._windows.test(limit, account):
            reset = self._windows.get_window_stats(limit, account).reset_time
            raise TooFrequent(message, max(1, ceil(reset - time.time())))


class Limits:
    def __init__(self, app: ASGIApp, own_limits: list[str]) -> None:
        self._app = app
        self._own_limits = [compile_path(path)[0] for path in own_limits]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            _admit(request)
            if scope["method"] == "GET" or not any(route.match(scope["path"]) for route in self._own_limits):
                receive = capped(request, MAX_REQUEST)
        except Refused as refusal:
            # Middleware stands outside the exception handlers, and should answer as they would.
            reply = request.app.exception_handlers[Refused](request, refusal)
            response: Response = await reply if isawaitable(reply) else reply
            return await response(scope, receive, send)
        return await self._app(scope, receive, send)


def _admit(request: Request) -> None:
    kind = "reads" if request.method in ("GET", "HEAD") else "changes"
    meter, rate, account = request.app.state.meter, RATES[kind], f"{kind}/{address_of(request)}"
    meter.require(rate, account, f"One address may make {rate.amount:,} {kind} a minute.")
    meter.charge(rate, account)
    if len(request.scope["path"]) + len(request.scope["query_string"]) > MAX_TARGET:
        raise TooLarge("too_long", f"The address is over the limit of {MAX_TARGET:,} characters.")
