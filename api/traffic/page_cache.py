"""A campaign's pages and feed, kept until anything that they could show has changed.

A page is kept under every header by which its asker could be known, so it reaches only those who send the same ones.
The campaign's version is read from the database after each request arrives, so no process serves a page from before
a change that another has made.
"""

import asyncio
import re
from datetime import datetime, timedelta
from hashlib import blake2b
from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.traffic.precedence import Precedence
from application.application import Application
from workers.duties import DATABASE_DOWN

MAX_BYTES, MAX_PAGE = 32_000_000, 1_000_000
# For what moves with the time alone, such as a countdown.
MAX_AGE = timedelta(seconds=30)
# An outlook's progress is no part of the campaign's version.
_CACHED = re.compile(r"/c/([a-z0-9_-]+)(?!.*/outlook)(?:/|$)")
_ASKER = (b"host", b"cookie", b"authorization", b"accept", b"accept-encoding")


class Page(NamedTuple):
    version: object
    made: datetime
    # For the metrics.
    route: object
    headers: list[tuple[bytes, bytes]]
    body: bytes

    @property
    def size(self) -> int:
        return len(self.body) + 2_000


class Version:
    """One campaign's. Requests that arrive together share the next reading of it."""

    def __init__(self, application: Application, campaign: str) -> None:
        self._court, self._campaign = application, campaign
        self._lock, self._order = asyncio.Lock(), count()
        self._read_at = -1
        self.latest: object = None

    async def read(self) -> None:
        arrived = next(self._order)
        async with self._lock:
            if self._read_at < arrived:
                began = next(self._order)
                self.latest = await run_in_threadpool(self._court.version, self._campaign)
                self._read_at = began


class _Queues:
    """What waits on an event loop cannot be shared with another."""

    def __init__(self) -> None:
        self.loop, self.precedence = asyncio.get_running_loop(), Precedence()
        self.versions: WeakValueDictionary[str, Version] = WeakValueDictionary()


def _key(scope: Scope) -> bytes:
    asker = [header for header in scope["headers"] if header[0] in _ASKER]
    return blake2b(repr((scope["scheme"], scope["path"], scope["query_string"], asker)).encode()).digest()


class PageCache:
    def __init__(self, app: ASGIApp, application: Application) -> None:
        self._app, self._court = app, application
        self._pages: LRUCache[bytes, Page] = LRUCache(MAX_BYTES, getsizeof=lambda page: page.size)
        self._queues: _Queues | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        queues = self._queues
        if queues is None or queues.loop is not asyncio.get_running_loop():
            queues = self._queues = _Queues()
        if scope["method"] not in ("GET", "HEAD"):
            with queues.precedence.changing():
                return await self._app(scope, receive, send)
        found = _CACHED.match(scope["path"]) if scope["method"] == "GET" else None
        if not found:
            return await self._app(scope, receive, send)
        version = queues.versions.get(found[1]) or queues.versions.setdefault(found[1], Version(self._court, found[1]))
        await queues.precedence.quiet()
        try:
            await version.read()
        except DATABASE_DOWN:  # the route will say so
            return await self._app(scope, receive, send)
        return await self._serve(queues.precedence, version, scope, receive, send)

    async def _serve(
        self, precedence: Precedence, version: Version, scope: Scope, receive: Receive, send: Send
    ) -> None:
        key = _key(scope)
        await precedence.quiet()
        if not (page := self._fresh(key, version.latest)):
            async with precedence.making():
                # Someone ahead in the queue may have asked for the same.
                if not (page := self._fresh(key, version.latest)):
                    return await self._app(scope, receive, self._keeping(key, version.latest, scope, send))
        scope["route"] = page.route
        await send({"type": "http.response.start", "status": 200, "headers": list(page.headers)})
        return await send({"type": "http.response.body", "body": page.body})

    def _fresh(self, key: bytes, version: object) -> Page | None:
        page, now = self._pages.get(key), self._court.ledger.clock()
        return page if page and page.version == version and page.made <= now < page.made + MAX_AGE else None

    def _keeping(self, key: bytes, version: object, scope: Scope, send: Send) -> Send:
        """The version was read before the page is made, so the page is never older than its version says."""
        made, headers = self._court.ledger.clock(), None

        async def keep(message: Message) -> None:
            nonlocal headers
            if message["type"] == "http.response.start":
                plain = message["status"] == 200 and all(name != b"set-cookie" for name, _ in message["headers"])
                headers = list(message["headers"]) if plain else None
            elif headers:
                body = message.get("body")
                if body and len(body) <= MAX_PAGE and not message.get("more_body"):
                    self._pages[key] = Page(version, made, scope.get("route"), headers, body)
                headers = None
            await send(message)

        return keep
