"""One Regnal installation: its data, its queue, and the processes that run on them."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Self

import httpx

from application.application import Application
from benchmarks.rig.servers import PostgresServer, RedisServer, eventually, free_port
from cli.settings import Settings
from cli.wiring import build_application

ROOT = Path(__file__).resolve().parents[2]

Process = subprocess.Popen[bytes]


class Installation:
    def __init__(self, postgres: PostgresServer | None, root: Path = ROOT, /, **more_settings: str) -> None:
        """Without a PostgreSQL server it runs on SQLite. `root` has the code that its commands run."""
        self.postgres, self.redis, self._root = postgres, RedisServer(), root
        self.folder = Path(tempfile.mkdtemp(prefix="regnal-"))
        self.log = self.folder / "processes.log"
        given = {
            "home": str(self.folder / "home"),
            "draw_marks": str(self.folder / "draws"),
            "database_url": postgres and postgres.new_database(),
            "redis_url": self.redis.url,
            **more_settings,
        }
        self.settings = Settings.model_validate({name: value or None for name, value in given.items()})
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("REGNAL_")}
        self._environment |= {f"REGNAL_{name.upper()}": value for name, value in given.items() if value}
        self._environment["PYTHONPATH"] = str(root)
        self._processes: list[Process] = []

    @cached_property
    def application(self) -> Application:
        return build_application(self.settings)

    def python(self, *arguments: object) -> bytes:
        """Run it to its end, and return what it printed."""
        command = [sys.executable, *map(str, arguments)]
        with self.log.open("ab") as log:
            return subprocess.check_output(command, stderr=log, cwd=self._root, env=self._environment)

    def start(self, *arguments: object) -> Process:
        """Run the `regnal` command."""
        command = [sys.executable, "-m", "cli", *map(str, arguments)]
        with self.log.open("ab") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self._root, env=self._environment)
        self._processes.append(process)
        return process

    def worker(self) -> Process:
        before = self.workers_started()
        process = self.start("worker")
        eventually(lambda: self.workers_started() > before)
        return process

    def workers_started(self) -> int:
        return self.log.read_bytes().count(b"The worker is running.") if self.log.exists() else 0

    def site(self) -> tuple[Process, httpx.Client]:
        port = free_port()
        server = self.start("serve", "--port", port)
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
        eventually(lambda: client.get("/healthz").is_success, ignoring=httpx.TransportError)
        return server, client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.wait()
        if "application" in vars(self):
            self.application.close()
        self.redis.stop()
        if failure and self.log.exists():
            print(self.log.read_text(errors="replace")[-5_000:], file=sys.stderr)
        shutil.rmtree(self.folder)
