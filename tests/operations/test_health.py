import logging

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from cli.logs import SecretHidingFormatter
from domain.core.actors import HOST
from tests.support.servers import eventually
from workers import health
from workers.health import HealthCheck
from workers.queue import HEARTBEATS, JobQueue


@pytest.fixture(autouse=True)
def always_fresh(monkeypatch):
    monkeypatch.setattr(health, "FRESH_FOR", 0)


def readiness(client, *fields):
    reply = client.get("/readyz")
    return (reply.status_code, *(reply.json()[field] for field in fields))


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_one_process_with_no_redis_is_ready_by_itself(client, steppe):
    assert readiness(client, "store", "queue", "workers", "projection_lag") == (200, "ok", "in_process", 1, 0)


def test_readiness_follows_the_workers_and_the_queue(redis, application, client):
    jobs = JobQueue(redis.url)
    client.app.state.health_check = HealthCheck(application, jobs)
    application.found("steppe", {"year": 1000})
    application.act("steppe", "advance", {"from_year": 1000})
    assert readiness(client, "queue", "workers", "jobs_waiting", "pending_draws") == (503, "ok", 0, 1, 1)
    jobs.report("one")
    assert readiness(client, "workers") == (200, 1)
    redis.client.zincrby(HEARTBEATS, -11, "one")
    assert readiness(client, "workers") == (503, 0)
    redis.stop()
    assert readiness(client, "store", "queue") == (503, "ok", "down")
    assert client.get("/healthz").is_success


def test_read_models_that_make_no_headway_end_readiness(application, client, steppe, monkeypatch):
    application.ledger.act("steppe", application.prepare("steppe", "roll", {"expression": "d6"}, HOST), HOST)
    assert readiness(client, "projection_lag") == (200, 4)
    assert samples(client)["regnal_projection_lag_events",] == 4
    monkeypatch.setattr(health, "STUCK_AFTER", 0)
    assert readiness(client) == (503,)


def test_a_missing_dice_key_ends_readiness(client, steppe, home):
    (home / "dice.key").unlink()
    assert readiness(client, "dice_key") == (503, "missing")


@pytest.mark.parametrize("each_database", ["postgresql"], indirect=True)
def test_readiness_reports_a_database_that_is_down_and_its_return(
    each_database, postgres, settings, application, client
):
    name = settings.database.rpartition("/")[2]
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
        assert readiness(client, "store") == (503, "down")
        assert samples(client)["regnal_store_up",] == 0
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    eventually(lambda: readiness(client, "store") == (200, "ok"))


def test_metrics_count_requests_by_route_and_name_no_campaign_or_link(client, steppe):
    key = ("regnal_request_seconds_count", "GET", "/api/v1/campaigns/{campaign}", "200")
    before = samples(client).get(key, 0)
    for path in ("/api/v1/campaigns/steppe", "/sign-in/rg_a-link", "/nowhere/rg_a-link"):
        client.get(path)
    assert samples(client)[key] == before + 1
    assert not any(word in client.get("/metrics").text for word in ("steppe", "rg_a-link"))


@pytest.mark.parametrize(
    ("quoted", "secret"),
    [
        ("GET /sign-in/rg_{}", "x9-_" * 11),
        ("cannot reach postgresql://regnal:{}@db:5432/regnal", "p@ss:word"),
        ("cannot reach redis://:{}@cache/0", "hunter2"),
        ("host=db password={} user=regnal", "hunter2"),
        ("404 for 'https://discord.com/api/webhooks/123/{}'", "AbC-dEf"),
        ("duplicate key\nDETAIL:  Failing row contains ({}).", "the assassin"),
        ('bad input\nCONTEXT:  COPY rolls, line 1: "{}"', "the assassin"),
    ],
)
def test_the_log_hides_a_secret_that_a_library_quotes(quoted, secret):
    error = ValueError(quoted.format(secret))
    record = logging.LogRecord("library", logging.ERROR, "", 0, "%s", (error,), (ValueError, error, None))
    line = SecretHidingFormatter().format(record)
    assert secret not in line and line.count("[hidden]") == 2
