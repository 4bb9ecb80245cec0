"""Who goes first in one process. Python runs one thread at a time, so fifty pages made at once only slow each other."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

# Nothing holds others up for longer than this. After it, it carries on beside them.
LONGEST_HOLD = 0.25


def _held(release: Callable[[], None]) -> Callable[[], None]:
    """Calls `release` once: when the result is called, or when the time is up."""

    def end() -> None:
        if not timer.cancelled():
            timer.cancel()
            release()

    timer = asyncio.get_running_loop().call_later(LONGEST_HOLD, end)
    return end


class Precedence:
    """Pages are made one at a time, and wait for a change that is being made."""

    def __init__(self) -> None:
        self._making, self._quiet = asyncio.Lock(), asyncio.Event()
        self._quiet.set()
        self._readers_until = 0.0

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Readers get back as long as they were held, so a flood of changes takes at most half of their time."""
        now = asyncio.get_running_loop().time
        began = now()
        if not self._quiet.is_set() or began < self._readers_until:
            yield
            return

        def release() -> None:
            self._readers_until = 2 * now() - began
            self._quiet.set()

        self._quiet.clear()
        end = _held(release)
        try:
            yield
        finally:
            end()

    @property
    def busy(self) -> bool:
        return self._making.locked()

    async def quiet(self) -> None:
        await self._quiet.wait()

    @asynccontextmanager
    async def making(self) -> AsyncIterator[None]:
        await self._making.acquire()
        end = _held(self._making.release)
        try:
            await self.quiet()
            yield
        finally:
            end()
