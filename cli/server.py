"""Running the web server, with the duties in the same process where there is no Redis."""

import errno
import logging
import os
import signal
import socket
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from multiprocessing import parent_process
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.types import ASGIApp, Receive, Scope, Send

from api.app import create_app
from application.accounts import OWNER, SERVER
from application.application import Application
from application.aside import use_helper
from cli.connections import KEEP_ALIVE, QUEUED, Connection, ConnectionLimits, with_time_limits
from cli.logs import keep_log
from cli.memory import return_freed_memory
from cli.references import REFERENCES
from cli.settings import Settings
from cli.wiring import application_for_a_helper, hosting, remember_local_url
from domain.core.refusals import Refused
from workers.health import HealthCheck
from workers.helper import HelperProcess
from workers.in_process import working_in_background
from workers.queue import JobQueue
from workers.sweeper import keeping_up

# Seconds that the requests in hand get to finish when the server stops.
GRACE = 10
# Seconds that one of several processes may go without answering uvicorn before it is replaced.
HUNG_AFTER = 120


def uvicorn_options(limits: ConnectionLimits, trusted_proxies: str) -> dict[str, Any]:
    return {
        "http": partial(Connection, limits),
        "loop": "cli.connections:EventLoop",
        "ws": "none",
        "timeout_keep_alive": KEEP_ALIVE,
        "timeout_graceful_shutdown": GRACE,
        "timeout_worker_healthcheck": HUNG_AFTER,
        "access_log": False,  # sign-in links are secrets, and would be in it
        "log_config": None,
        "server_header": False,
        "forwarded_allow_ips": trusted_proxies,
    }


class Server:
    def __init__(self, application: Application, settings: Settings, host: str, port: int) -> None:
        self._application, self._settings = application, settings
        family, shown = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=QUEUED)
        except OSError as error:
            why = f"{error.strerror}."
            if error.errno == errno.EADDRINUSE:
                why = "The port is in use. If Regnal is not already running there, choose another port with --port."
            raise Refused("cannot_listen", f"Cannot listen on {shown}:{port}. {why}") from None
        shown = "localhost" if host in ("0.0.0.0", "::") else shown
        local_url = f"http://{shown}:{self._socket.getsockname()[1]}"
        remember_local_url(settings, local_url)
        self.url = (settings.public_url or local_url).rstrip("/")

    def run(self, processes: int = 1) -> None:
        """Until SIGTERM or SIGINT, and then until the requests and duties in hand are done."""
        keep_log(self._settings.log_level)
        for campaign in self._application.campaigns():
            with suppress(Refused):  # such as a lost key, which the sweeper will go on reporting
                self._application.wake(campaign)
        self._announce()
        if processes == 1:
            self._serve_here()
        else:
            self._serve_in(processes)

    def _serve_here(self) -> None:
        with _serving(self._application, self._settings) as app:
            options = uvicorn_options(ConnectionLimits(), self._settings.trusted_proxies)
            server = uvicorn.Server(uvicorn.Config(app, **options))
            # Once it has stopped, uvicorn raises the signal again, which by default would cut a turn short.
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, server.handle_exit)
            server.run([self._socket])

    def _serve_in(self, processes: int) -> None:
        """uvicorn opens the port again, starts the processes, and replaces any that dies or hangs."""
        host, port = self._socket.getsockname()[:2]
        self._socket.close()
        logging.getLogger("uvicorn.error").setLevel(logging.INFO)  # the level at which it reports a death
        options = uvicorn_options(ConnectionLimits(), self._settings.trusted_proxies)
        uvicorn.run("cli.server:app_for_one_process", factory=True, host=host, port=port, workers=processes, **options)

    def _announce(self) -> None:
        print(f"Regnal is serving at {self.url}", flush=True)
        if not self._application.accounts.setting(SERVER, "claimed"):
            link = self._application.accounts.issue(SERVER, OWNER, "link")
            print(f"Open this once to become the owner: {self.url}/sign-in/{link}", flush=True)


@contextmanager
def _serving(idle: Application, settings: Settings) -> Iterator[ASGIApp]:
    """The site and the API, with the background work that goes with them. Leaving waits for the duties in hand."""
    return_freed_memory()
    with ExitStack() as stack:
        use_helper(idle, stack.enter_context(closing(HelperProcess(partial(application_for_a_helper, settings)))))
        application = idle if settings.redis_url else stack.enter_context(working_in_background(idle))
        app = create_app(application, REFERENCES)
        if settings.redis_url:
            stack.enter_context(keeping_up(application))
            app.state.health_check = HealthCheck(application, JobQueue(settings.redis_url))
        yield with_time_limits(app)


def app_for_one_process() -> ASGIApp:
    """uvicorn calls this in each of several processes."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    settings, opened = Settings.from_environment(), ExitStack()
    keep_log(settings.log_level)
    site = opened.enter_context(_serving(opened.enter_context(hosting()), settings))

    @asynccontextmanager
    async def close_on_shutdown(_: Starlette) -> AsyncIterator[None]:
        with opened:
            yield

    lifespan = Starlette(lifespan=close_on_shutdown)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        await (lifespan if scope["type"] == "lifespan" else site)(scope, receive, send)

    return app


def _stop_with_parent() -> None:
    """If the first process is killed, nothing else would tell this one to let go of the port."""
    if parent := parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
