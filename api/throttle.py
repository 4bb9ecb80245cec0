"""A guard for work that costs far more than the request for it: audits, replays, forecasts, imports and exports.

A JSON route takes `_: Lengthy` or `_: Brief` as a parameter. A page is given its `work`.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from math import ceil
from typing import Annotated, Any, Literal

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool
from limits import RateLimitItemPerMinute

from api.access import viewer_of
from api.limits import Meter, address_of
from api.problems import TooFrequent
from domain.core.actors import Actor

Work = Literal["brief", "lengthy"]

# How many seconds a request queues for its lane.
PATIENCE: dict[Work, float] = {"brief": 60, "lengthy": 3}
SECONDS, MINUTES = 120, 10
# Each holds a few megabytes until it has been read.
MAX_DOWNLOADS = 8
# Charged in milliseconds.
ALLOWANCE = RateLimitItemPerMinute(SECONDS * 1_000, MINUTES)


@dataclass
class Lane:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    downloads: set[object] = field(default_factory=set)


@dataclass
class Quota:
    """One client's use of a lane, which limits how many costly requests run at once."""

    lane: Lane
    meter: Meter
    # None for a moderator, whose time is not counted.
    account: str | None
    # It is closed once the reply has been sent.
    sent: ExitStack = field(default_factory=ExitStack)

    @asynccontextmanager
    async def held(self, patience: float | None) -> AsyncIterator[None]:
        try:
            await asyncio.wait_for(self.lane.lock.acquire(), patience)
        except TimeoutError:
            raise TooFrequent("The server is busy with another audit, export or forecast.", 5) from None
        began = time.monotonic()
        try:
            yield
        finally:
            self.lane.lock.release()
            if self.account:
                self.meter.charge(ALLOWANCE, self.account, ceil((time.monotonic() - began) * 1_000))

    def require_time(self) -> None:
        if self.account:
            message = f"Audits, exports and forecasts get {SECONDS} seconds of the server's time in {MINUTES} minutes."
            self.meter.require(ALLOWANCE, self.account, message)

    def paced(self, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        """For a streamed reply. The lane is held while a chunk is made, and not while a slow reader takes it."""
        if len(self.lane.downloads) >= MAX_DOWNLOADS:
            raise TooFrequent("The server is busy with other downloads.", 30)
        self.lane.downloads.add(chunks)
        self.sent.callback(self.lane.downloads.discard, chunks)
        return self._paced(chunks)

    async def _paced(self, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        while True:
            async with self.held(None):
                chunk = await run_in_threadpool(next, chunks, b"")
            if not chunk:
                return
            yield chunk


@asynccontextmanager
async def within_quota(request: Request, viewer: Actor, work: Work) -> AsyncIterator[Quota]:
    """Moderators, members and strangers have lanes of their own, so none of them waits on those below."""
    if viewer.moderates:
        rank, account = "moderator", None
    elif viewer.member is None:
        rank, account = "stranger", f"{work}/{address_of(request)}"
    else:
        rank, account = "member", f"{work}/{request.path_params.get('campaign')}/{viewer.member}"
    quota = Quota(request.app.state.lanes[rank, work], request.app.state.meter, account)
    quota.require_time()
    async with quota.held(PATIENCE[work]):
        quota.require_time()  # those ahead in the queue may have spent it
        yield quota


async def _until_sent() -> AsyncIterator[ExitStack]:
    with ExitStack() as stack:
        yield stack


def costly(asker: Callable[..., Any], work: Work = "lengthy") -> Any:
    """A dependency that holds a lane while the route runs. `asker` is the dependency that gives the `Actor`."""

    async def guard(
        request: Request, viewer: Annotated[Actor, Depends(asker)], sent: Annotated[ExitStack, Depends(_until_sent)]
    ) -> AsyncIterator[Quota]:
        async with within_quota(request, viewer, work) as quota:
            quota.sent = sent
            yield quota

    return Depends(guard, scope="function")


# Work that grows with the whole log.
Lengthy = Annotated[Quota, costly(viewer_of)]
# Work that grows with one year, such as replaying a roll.
Brief = Annotated[Quota, costly(viewer_of, "brief")]
