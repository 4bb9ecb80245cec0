"""Real servers on free loopback ports, for the benchmarks and the tests."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psycopg
import redis

from scripts.run import find

T = TypeVar("T")
Errors = type[Exception] | tuple[type[Exception], ...]


def installed(name: str) -> str:
    if found := find(name):
        return found
    raise SystemExit(f"{name} is not installed. `python scripts/run.py test` installs it.")


def free_port() -> int:
    """It is below the ports that systems give to outgoing connections, so none takes it while its server is down."""
    while True:
        port = 10_000 + secrets.randbelow(22_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def eventually(condition: Callable[[], T], seconds: float = 60, ignoring: Errors = (), every: float = 0.05) -> T:
    """Wait for a true result. The limit only ends a hang, and measures nothing."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := condition():
                return result
        except ignoring:
            pass
        assert time.monotonic() < deadline, f"still waiting after {seconds} seconds"
        time.sleep(every)


class RedisServer:
    locate = staticmethod(installed)

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self) -> None:
        command = [self.locate("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        eventually(self.client.ping, ignoring=redis.ConnectionError)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class PostgresServer:
    locate = staticmethod(installed)

    def __init__(self, durable: bool = False) -> None:
        self.port, self.durable = free_port(), durable
        self.bin = Path(self.locate("initdb")).resolve().parent
        self.folder = tempfile.mkdtemp(prefix="regnal-postgres-")
        self.run_as: dict[str, Any] = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.run_as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["-U", "regnal", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([self.bin / "initdb", "-D", "data", *options], check=True, capture_output=True, **self.run_as)
        self.start()

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://regnal@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", "", *([] if self.durable else ["-F"])]
        command = [str(self.bin / "postgres"), "-D", "data", *options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.run_as)
        eventually(self._answers, ignoring=psycopg.OperationalError)

    def _answers(self) -> bool:
        with psycopg.connect(self.url()):
            return True

    def new_database(self) -> str:
        name = f"regnal_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def stop(self) -> None:
        """With no checkpoint, so that the next start has to recover as after a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)
