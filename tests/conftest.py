import gc
import os
import random
import socket
import uuid
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from api.app import create_app
from cli.references import REFERENCES
from cli.settings import Settings
from cli.wiring import build_application, spare_the_collector
from ledger import dice_key, ledger
from tests.support.browser import Site, chromium, serving
from tests.support.game import Game
from tests.support.host import Host
from tests.support.servers import PostgresServer, RedisServer

hypothesis_settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

SERVICES = ("REGNAL_BEACON_URL", "REGNAL_DISCORD_API")
MARKS = "REGNAL_DRAW_MARKS"
MARKS_FOLDER = pytest.StashKey[TemporaryDirectory]()


def pytest_configure(config):
    """The marks of draws lie outside REGNAL_HOME. Those of tests and their processes stay out of the user's folders."""
    folder = config.stash[MARKS_FOLDER] = TemporaryDirectory(prefix="regnal-draws-")
    os.environ[MARKS] = folder.name
    config.add_cleanup(folder.cleanup)


def pytest_collection_finish():
    """Otherwise each full collection of garbage walks every module and test."""
    spare_the_collector()
    gc.collect()
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Dice keys and epochs that this process makes are seeded, so a failure repeats. DICE=WORD gives other dice."""
    chance = random.Random(f"{os.environ.get('DICE', '')}/{item.path.name}")
    dice_key.secrets = ledger.secrets = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    # Tests with the same dice would take each other for copies.
    os.environ[MARKS] = str(Path(item.config.stash[MARKS_FOLDER].name, uuid.uuid4().hex))


@pytest.fixture(scope="session", autouse=True)
def no_services():
    """No test can reach the real beacon or Discord. This port is held and never listened on."""
    with socket.socket() as held, pytest.MonkeyPatch.context() as patch:
        held.bind(("127.0.0.1", 0))
        for name in SERVICES:
            patch.setenv(name, f"http://127.0.0.1:{held.getsockname()[1]}")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach a real installation's data."""
    for name in [name for name in os.environ if name.startswith("REGNAL_") and name not in (*SERVICES, MARKS)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("REGNAL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def postgres():
    server = PostgresServer()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request, monkeypatch):
    """Run a test on both databases. Without this it runs on a SQLite file."""
    if request.param == "postgresql":
        monkeypatch.setenv("REGNAL_DATABASE_URL", request.getfixturevalue("postgres").new_database())
    return request.param


@pytest.fixture
def redis(monkeypatch):
    server = RedisServer()
    monkeypatch.setenv("REGNAL_REDIS_URL", server.url)
    yield server
    server.stop()


@pytest.fixture
def settings(request):
    for earlier in ("each_database", "redis"):
        if earlier in request.fixturenames:
            request.getfixturevalue(earlier)
    return Settings()


@pytest.fixture
def application(settings):
    with closing(build_application(settings)) as application:
        yield application


@pytest.fixture
def client(application):
    return TestClient(create_app(application, REFERENCES))


@pytest.fixture
def regnal(settings, tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop_all()


@pytest.fixture
def game():
    return Game()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def site(browser, application):
    with serving(application) as url:
        site = Site(browser, application, url)
        yield site
        for context in site.contexts:
            context.close()
    assert site.errors == []
