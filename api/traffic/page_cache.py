"""A short cut for a page that is kept: it is sent without going through the routes or another thread.

The campaign's position and the accounts' revisions are read from the database after each request arrives, so no
process serves a page from before a change that another has made. If anything else is not in memory, the request goes
on to its route, which uses the same kept pages.
"""

import asyncio
import re
from itertools import count
from typing import NoReturn
from weakref import WeakValueDictionary

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from api.traffic.precedence import Precedence
from api.web import sessions
from api.web.kept_pages import kept_page
from application.application import Application
from application.revisions import OutsideMoment, Revisions, revisions_of
from projections.reading.results import NotInMemory
from projections.writing.projector import Build
from workers.duties import DATABASE_DOWN

_PAGE = re.compile(r"/c/([a-z0-9_-]+)(?:/|$)")


class Version:
    """One campaign's. Requests that arrive together share the next reading of it."""

    def __init__(self, application: Application, campaign: str) -> None:
        self._application, self.campaign = application, campaign
        self._lock, self._order = asyncio.Lock(), count()
        self._read_at = -1
        self.build: Build | None = None
        self.revisions = Revisions()

    async def read(self) -> None:
        arrived = next(self._order)
        async with self._lock:
            if self._read_at < arrived:
                began = next(self._order)
                self.build, self.revisions = await run_in_threadpool(self._latest)
                self._read_at = began

    def _latest(self) -> tuple[Build | None, Revisions]:
        return self._application.projector.live(self.campaign), revisions_of(self._application.accounts.engine)


class _Queues:
    """What waits on an event loop cannot be shared with another."""

    def __init__(self) -> None:
        self.loop, self.precedence = asyncio.get_running_loop(), Precedence()
        self.versions: WeakValueDictionary[str, Version] = WeakValueDictionary()


def _not_kept() -> NoReturn:
    raise NotInMemory


class PageCache:
    def __init__(self, app: ASGIApp, application: Application) -> None:
        self._app, self._application = app, application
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
        found = _PAGE.match(scope["path"]) if scope["method"] == "GET" else None
        if not found:
            return await self._app(scope, receive, send)
        version = queues.versions.setdefault(found[1], Version(self._application, found[1]))
        await queues.precedence.quiet()
        try:
            await version.read()
        except DATABASE_DOWN:  # the route will say so
            return await self._app(scope, receive, send)
        if version.build is None:
            async with queues.precedence.making():
                return await self._app(scope, receive, send)
        return await self._serve(queues.precedence, version, scope, receive, send)

    async def _serve(
        self, precedence: Precedence, version: Version, scope: Scope, receive: Receive, send: Send
    ) -> None:
        await precedence.quiet()
        if not (page := self._from_memory(version, scope)):
            queued = precedence.busy
            async with precedence.making():
                # Someone ahead in the queue may have asked for the same.
                if not (queued and (page := self._from_memory(version, scope))):
                    scope[sessions.REVISIONS] = version.revisions
                    return await self._app(scope, receive, send)
        return await page(scope, receive, send)

    def _from_memory(self, version: Version, scope: Scope) -> Response | None:
        application, build, revisions = self._application, version.build, version.revisions
        viewer = sessions.known_visitor(Request(scope), version.campaign, revisions)
        if not (build and viewer):
            return None
        outside = OutsideMoment(application.accounts.engine, application.ledger.clock, revisions)
        try:
            reader = application.readers.in_memory(build, viewer, outside)
            page = kept_page(reader, scope, viewer, _not_kept)
            response = page.response(application, reader)
        except NotInMemory:
            return None
        scope["route"] = page.route
        return response
