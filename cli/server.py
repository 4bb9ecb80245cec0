"""Running the web server, with the duties in the same process where there is no Redis."""

import asyncio
import signal
import socket
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from api.app import create_app
from application.accounts import OWNER, SERVER
from application.application import Application
from cli.connections import KEEP_ALIVE, Connection, ConnectionLimits, with_time_limits
from cli.logs import keep_log
from cli.processes import beside
from cli.settings import Settings
from cli.wiring import hosting
from domain.core.refusals import Refused
from workers.health import HealthCheck
from workers.in_process import working_in_background
from workers.queue import JobQueue
from workers.sweeper import keeping_up

GRACE = 10
# How many new connections the system may queue.
QUEUED = 2_048
# How many are accepted in one go. Each takes a file before an older connection can be closed to make room.
ACCEPTED = 64
# Seconds between searches for overdue connections.
CHECK_EVERY = 0.25


class WebServer(uvicorn.Server):
    """uvicorn's server, with limits on slow and stalled clients."""

    def __init__(self, app: ASGIApp, limits: ConnectionLimits, trusted_proxies: str) -> None:
        protocol: Any = partial(Connection, limits)
        config = uvicorn.Config(
            with_time_limits(app),
            http=protocol,
            ws="none",
            backlog=ACCEPTED,
            timeout_keep_alive=KEEP_ALIVE,
            timeout_graceful_shutdown=GRACE,
            access_log=False,  # sign-in links are secrets, and would be in it
            log_config=None,
            server_header=False,
            forwarded_allow_ips=trusted_proxies,
        )
        super().__init__(config)
        self._limits = limits

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        watching = asyncio.create_task(self._watch(sockets or []))
        try:
            await super().serve(sockets)
        finally:
            watching.cancel()

    async def _watch(self, listeners: list[socket.socket]) -> None:
        while not self.started:
            await asyncio.sleep(0.01)
        # asyncio takes `backlog` both as the size of a batch and as the length of the queue, so lengthen the queue.
        for listener in listeners:
            listener.listen(QUEUED)
        while True:
            await asyncio.sleep(CHECK_EVERY)
            self._limits.close_overdue()


class Server:
    def __init__(self, application: Application, settings: Settings, host: str, port: int) -> None:
        self._application, self._settings = application, settings
        family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=QUEUED)
        except OSError as error:
            raise Refused("cannot_listen", f"Cannot listen on {shown}:{port}: {error.strerror}") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = "localhost" if host in ("0.0.0.0", "::") else shown
        self.url = (settings.public_url or f"http://{shown}:{self._socket.getsockname()[1]}").rstrip("/")

    def run(self, processes: int = 1) -> None:
        """Until SIGTERM or SIGINT, and then until the requests and duties in hand are done."""
        keep_log(self._settings.log_level)
        for campaign in self._application.campaigns():
            with suppress(Refused):  # such as a lost key, which the sweeper will go on reporting
                self._application.wake(campaign)
        self._announce()
        with beside(processes - 1, _serve_too, self._socket):
            _serve(self._application, self._settings, self._socket)

    def _announce(self) -> None:
        print(f"Regnal is serving at {self.url}", flush=True)
        if not self._application.accounts.setting(SERVER, "claimed"):
            link = self._application.accounts.issue(SERVER, OWNER, "link")
            print(f"Open this once to become the owner: {self.url}/sign-in/{link}", flush=True)


def _serve_too(listener: socket.socket) -> None:
    settings = Settings.from_environment()
    keep_log(settings.log_level)
    with hosting() as application:
        _serve(application, settings, listener)


def _serve(idle: Application, settings: Settings, listener: socket.socket) -> None:
    with ExitStack() as stack:
        application = idle if settings.redis_url else stack.enter_context(working_in_background(idle))
        app = create_app(application)
        if settings.redis_url:
            stack.enter_context(keeping_up(application))
            app.state.health_check = HealthCheck(application, JobQueue(settings.redis_url))
        server = WebServer(app, ConnectionLimits(), settings.trusted_proxies)
        # Once it has stopped, uvicorn raises the signal again, which by default would cut a turn short.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        server.run([listener])
