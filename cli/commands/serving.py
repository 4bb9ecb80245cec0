"""The commands that keep running."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option, Typer

from cli.logs import keep_log
from cli.settings import Settings
from cli.wiring import hosting, remember_public_url
from domain.core.refusals import require

commands = Typer()

Host = Annotated[str, Option(help="The address to listen on.")]
Port = Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")]


@contextmanager
def _shared_metrics() -> Iterator[None]:
    """Every process counts into files in one folder. prometheus_client reads this setting when it is imported."""
    with TemporaryDirectory(prefix="regnal-metrics-", ignore_cleanup_errors=True) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


@commands.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Annotated[int, Option(min=1, max=64, help="Processes that serve. Each can use a core.")] = 1,
) -> None:
    """Serve the site and the API.

    Each process keeps up to about 170 MB of pages and records, and starts a helper of about 100 MB for long work such
    as exports. It also keeps in memory each campaign that it has acted on. When told to stop, it finishes the turn that
    it is running, and gives requests 10 seconds. Its log goes to standard error, with tokens and passwords hidden.

    `/healthz` answers whenever the process is serving. `/readyz` answers 503 if `store` (the database) or `queue`
    (Redis) is down, or if `dice_key` is missing. It also does so if `workers` is 0, because none was heard from for 10
    seconds, or if `projection_stalled_seconds` is 60 or more, because the pages are not catching up with the log.

    `/readyz` also counts `jobs_waiting`, `pending_draws` and `projection_lag`. `/metrics` gives Prometheus these
    figures and the times of requests and background work, added up over all serving processes. None of them names a
    campaign.
    """
    with _shared_metrics() if workers > 1 else nullcontext():
        from cli.server import Server  # FastAPI is slow to load, and only `serve` and `demo` need it

        remember_public_url(settings := Settings.from_environment())
        with hosting() as application:
            Server(application, settings, host, port).run(workers)


@commands.command()
def demo(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Serve two made-up campaigns: a dynasty game with eighty years of history, and a smaller game."""
    from cli.demo.playing import stage_all
    from cli.server import Server

    with hosting() as application:
        server = Server(application, Settings.from_environment(), host, port)
        print("Playing the demo's years...", flush=True)
        print(stage_all(application, server.url), flush=True)
        server.run()


@commands.command()
def worker(
    metrics_port: Annotated[int | None, Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")] = None,
    host: Annotated[str, Option(help="The address to serve metrics on.")] = "127.0.0.1",
) -> None:
    """Run turns and other jobs from Redis, and sweep for any that were missed.

    You can run as many servers and workers as you like. Every process needs the same `dice.key` in its data folder.
    Their machines must also share the folder `backups` and the folder REGNAL_DRAW_MARKS. When told to stop, a worker
    gives its jobs 25 seconds.
    """
    from prometheus_client import start_http_server

    from workers.queue import JobQueue
    from workers.worker import Worker

    settings = Settings.from_environment()
    require(
        settings.redis_url, "no_redis", "Set REGNAL_REDIS_URL. Without Redis, `serve` and `advance` need no worker."
    )
    assert settings.redis_url
    keep_log(settings.log_level)
    if metrics_port:
        start_http_server(metrics_port, host)
    with hosting() as application:
        Worker(application, JobQueue(settings.redis_url)).work()
