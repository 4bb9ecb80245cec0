"""Bounds on what slow and stalled clients can hold: time, open files and memory.

uvicorn has no setting that limits the time for a request's head or body, or for reading a reply. Its
`limit_concurrency` turns newcomers away and keeps those who stall. ASGI middleware cannot help either, because it runs
only once a head has arrived, and cannot abort a socket. So this gives uvicorn's `http` setting a protocol of our own.

That protocol relies on two things that uvicorn does not document: the class `H11Protocol`, and its argument
`app_state`. It overrides only the methods of `asyncio.Protocol`, and reads none of uvicorn's attributes.
tests/operations/test_stalled_clients.py shows whether a new release of uvicorn still works with it.
"""

import asyncio
import socket
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

# Caddy keeps an idle connection for two minutes. If Regnal closed it first, a POST sent just then would be lost.
KEEP_ALIVE = 150
# A larger body goes to a file as it comes.
MAX_BODY_HELD = 21_000_000
# How many new connections the system may queue.
QUEUED = 2_048
# How many are accepted in one go. Each takes a file before an older connection can be closed to make room.
ACCEPTED = 64
# Seconds between searches for overdue connections.
CHECK_EVERY = 0.25


class EventLoop(asyncio.SelectorEventLoop):
    """asyncio takes `backlog` both as the size of a batch and as the length of the queue. This keeps them apart."""

    async def create_server(self, *arguments: Any, **options: Any) -> asyncio.Server:
        options["backlog"] = ACCEPTED
        server = await super().create_server(*arguments, **options)
        for each in server.sockets:
            with each.dup() as listener:
                listener.listen(QUEUED)
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return server


@dataclass
class ConnectionLimits:
    """The limits on one process's connections. To make room, it closes the one that has been stalled longest."""

    # Seconds that a client has to send a request's head, or the next part of its body.
    sending: float = 20
    # Seconds that a client may leave a reply unread.
    reading: float = 60
    # Bytes a second, below which a body runs out of time although it is still coming.
    slowest: int = 1_000
    # With the databases' files, this stays within the usual limit of 1,024.
    max_connections: int = 400
    max_bytes: int = 100_000_000
    connections: set["Connection"] = field(default_factory=set)
    _checking: bool = False

    def _close_overdue(self) -> None:
        """Runs from the first connection until the server stops."""
        asyncio.get_running_loop().call_later(CHECK_EVERY, self._close_overdue)
        now = monotonic()
        for connection in [connection for connection in self.connections if connection.closes_at < now]:
            connection.drop()

    def admit(self, newcomer: "Connection") -> None:
        if not self._checking:
            self._checking = True
            self._close_overdue()
        self.connections.add(newcomer)
        while len(self.connections) > self.max_connections:
            min(self.connections, key=lambda connection: connection.waiting_since).drop()

    def free_memory(self) -> None:
        holding = [connection for connection in self.connections if connection.held and connection.closes_at < inf]
        total = sum(connection.held for connection in holding)
        if total > self.max_bytes:
            for connection in sorted(holding, key=lambda connection: connection.waiting_since)[:-1]:
                if total > self.max_bytes:
                    total -= connection.held
                    connection.drop()


class Connection(H11Protocol):
    def __init__(self, limits: ConnectionLimits, app_state: dict[str, Any], **others: Any) -> None:
        super().__init__(app_state=app_state | {"connection": self}, **others)
        self._limits, self._requests, self._received = limits, 0, 0
        # What the client is being waited for, each with when that began and when it must end.
        self._waits: dict[str, tuple[float, float]] = {}

    @property
    def waiting_since(self) -> float:
        return min((since for since, _ in self._waits.values()), default=inf)

    @property
    def closes_at(self) -> float:
        return min((deadline for _, deadline in self._waits.values()), default=inf)

    @property
    def held(self) -> int:
        return min(self._received, MAX_BODY_HELD) + self._transport.get_write_buffer_size()

    def _wait(self, what: str, seconds: float) -> None:
        self._waits[what] = (now := monotonic()), now + seconds

    def drop(self) -> None:
        self._limits.connections.discard(self)
        self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._transport: asyncio.Transport = transport
        self._wait("request", KEEP_ALIVE)
        self._limits.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._limits.connections.discard(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._waits.pop("request", None):
            self._wait("head", self._limits.sending)
        super().data_received(data)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait("reader", self._limits.reading)
        asyncio.get_running_loop().call_soon(self._limits.free_memory)

    def resume_writing(self) -> None:
        self._waits.pop("reader", None)
        super().resume_writing()

    async def serve(self, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
        patience, whole = self._limits.sending, False

        async def timed() -> Message:
            nonlocal patience, whole
            if whole:  # the application is only listening for a disconnection
                return await receive()
            self._wait("body", patience)
            self._limits.free_memory()
            began = monotonic()
            try:
                message = await receive()
            finally:
                self._waits.pop("body", None)
            size, whole = len(message.get("body", b"")), not message.get("more_body")
            patience = min(self._limits.sending, patience - (monotonic() - began) + size / self._limits.slowest)
            self._received += size
            if whole:
                self._waits.pop("rest", None)
            return message

        self._requests += 1
        for wait in ("request", "head"):
            self._waits.pop(wait, None)
        if any(name in (b"content-length", b"transfer-encoding") and value != b"0" for name, value in scope["headers"]):
            self._wait("rest", inf)  # so that it can make room even before the application asks for its body
        try:
            await app(scope, timed, send)
        finally:
            self._waits.pop("rest", None)
            self._requests, self._received = self._requests - 1, 0
            if not self._requests:
                self._wait("request", KEEP_ALIVE)


def with_time_limits(app: ASGIApp) -> ASGIApp:
    """Send each request through its `Connection`, which times the arrival of the body."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        connection = scope.get("state", {}).pop("connection", None)
        await (connection.serve(app, scope, receive, send) if connection else app(scope, receive, send))

    return serve
