"""Many clients at once, on bare sockets, so that little of the machine goes to making the requests."""

import asyncio
import random
import re
import time
from collections.abc import Iterable
from typing import Self

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Client:
    """One connection, from an address of its own as a proxy would report it."""

    def __init__(self, port: int, number: int, *headers: str) -> None:
        self._port = port
        forwarded = f"X-Forwarded-For: 192.0.2.{number + 1}"
        self._headers = "\r\n".join(["Host: localhost", "Accept-Encoding: gzip", forwarded, *headers])

    async def __aenter__(self) -> Self:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.close()

    async def ask(self, method: str, path: str, body: str = "") -> float:
        """The seconds until the whole reply had come."""
        start, length = time.perf_counter(), f"\r\nContent-Length: {len(body)}" * bool(body)
        self._writer.write(f"{method} {path} HTTP/1.1\r\n{self._headers}{length}\r\n\r\n{body}".encode())
        head = await self._reader.readuntil(b"\r\n\r\n")
        size = _LENGTH.search(head)
        assert head.startswith(b"HTTP/1.1 200") and size, (path, head)
        await self._reader.readexactly(int(size[1]))
        return time.perf_counter() - start


async def read_until(stop: asyncio.Event, client: Client, paths: Iterable[str], pause: float = 0) -> list[float]:
    """The seconds that each page took. The pauses between pages vary, and `pause` is their mean."""
    waits = []
    async with client:
        for path in paths:
            await asyncio.sleep(random.uniform(0, 2 * pause))
            if stop.is_set():
                break
            waits.append(await client.ask("GET", path))
    return waits
