from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from application.accounts import NewMember
from tests.support.services import Discord, Drand


@pytest.fixture
def drand(home, monkeypatch):
    with closing(Drand()) as service:
        monkeypatch.setenv("REGNAL_BEACON_URL", service.origin)
        yield service


@pytest.fixture
def discord(home, monkeypatch):
    with closing(Discord()) as service:
        monkeypatch.setenv("REGNAL_WEBHOOK_ORIGINS", service.origin)
        yield service


@pytest.fixture
def settings(drand, discord, settings):
    """Both services are on loopback before any application or command exists."""
    return type(settings)()


class Time:
    def __init__(self):
        self.now = datetime.now(UTC)

    def set(self, moment):
        self.now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment

    def passes(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def time(application):
    """Stops the application's clock, for the test to move."""
    time = Time()
    application.ledger.clock = lambda: time.now
    return time


@pytest.fixture
def steppe(application):
    application.found("steppe", {"name": "The Steppe", "year": 1200})
    application.act("steppe", "create_character", {"name": "Temur", "sex": "M", "age": 70, "role": "auxiliary"})


@pytest.fixture
def bearer(application):
    def headers(role):
        member = application.accounts.named("steppe", role) or application.accounts.add(
            "steppe", NewMember(name=role, role=role)
        )
        return {"Authorization": f"Bearer {application.accounts.issue('steppe', member.id, 'token')}"}

    return headers
