import shutil
from contextlib import closing

import pytest
from limits import RateLimitItemPerSecond

from api import limits
from cli.settings import Settings
from cli.wiring import build_application
from tests.support.demo import stage_every_subject


@pytest.fixture(scope="session")
def played_demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with closing(build_application(Settings(home=folder, database_url=None, redis_url=None))) as application:
        stage_every_subject(application)
    return folder


@pytest.fixture
def demo(played_demo, home, monkeypatch, request):
    """An application on a copy of the demo, so that routes have something to show. No refusal here is for haste."""
    shutil.copytree(played_demo, home)
    for kind in limits.RATES:
        monkeypatch.setitem(limits.RATES, kind, RateLimitItemPerSecond(10**6))
    monkeypatch.setattr("application.application.PATIENCE", 0)
    monkeypatch.setattr("api.routes.actions.WAIT", 0)
    return request.getfixturevalue("application")
