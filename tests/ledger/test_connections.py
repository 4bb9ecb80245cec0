"""Pooled connections to PostgreSQL that died while they were idle."""

import psycopg
import pytest
from sqlalchemy import text

from ledger import postgres as driver
from ledger.database import engine_for, read_once


@pytest.fixture
def engine(postgres):
    engine = engine_for(postgres.new_database())
    yield engine
    engine.dispose()


def backend(engine):
    return read_once(engine, text("SELECT pg_backend_pid()"))[0][0]


def test_a_connection_that_the_server_has_just_closed_is_replaced(engine, postgres, monkeypatch):
    monkeypatch.setattr(driver, "TRUSTED_FOR", 600)
    first = backend(engine)
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute("SELECT pg_terminate_backend(%s, 5000)", [first])
    assert backend(engine) != first


def test_only_a_connection_that_has_been_idle_is_tested(engine, monkeypatch):
    backend(engine)
    pings = []
    monkeypatch.setattr(engine.dialect, "do_ping", pings.append)
    for trusted_for, expected in ((600, 0), (-1, 1)):
        monkeypatch.setattr(driver, "TRUSTED_FOR", trusted_for)
        backend(engine)
        assert len(pings) == expected
