"""The commands that keep running, each as a process of its own."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx

from benchmarks.rig.population import OPENED, Population
from tests.support.servers import eventually, free_port
from workers.queue import JobQueue


def test_a_server_told_to_stop_finishes_the_turn_in_hand(regnal, application):
    people = Population(application, "steppe", 2_000)
    token = regnal("token", "steppe", "Ana", "--role", "moderator").strip()
    server, before = regnal.serve(), people.events
    url, bearer = f"{server.url}/api/v1/campaigns/steppe/actions/advance", {"Authorization": f"Bearer {token}"}
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(httpx.post, url, json={"from_year": OPENED}, headers=bearer, timeout=60, trust_env=False)
        eventually(lambda: people.events > before, every=0.001)
        server.send_signal(signal.SIGTERM)
    assert reply.result().is_success and server.wait(60) == 0
    assert application.ledger.awaited("steppe") is None and application.projector.is_current("steppe")
    log = server.log.read_text()
    assert "turn in steppe: done" in log and token not in log and "Traceback" not in log


def test_the_owner_is_offered_a_link_and_only_a_trusted_proxy_is_believed(regnal):
    def signed_in_securely(server):
        link = server.log.read_text().partition("Open this once to become the owner: ")[2].split()[0]
        reply = httpx.post(link, headers={"X-Forwarded-Proto": "https"}, trust_env=False)
        return "secure" in reply.headers["set-cookie"].lower()

    assert signed_in_securely(regnal.serve())
    assert not signed_in_securely(regnal.serve(REGNAL_TRUSTED_PROXIES="192.0.2.1", REGNAL_HOME=str(regnal.folder)))


def test_a_claimed_server_prints_no_link(regnal, application):
    application.accounts.set("", "claimed", True)
    assert "rg_" not in regnal.serve().log.read_text()


def test_a_worker_outlives_redis_and_stops_cleanly_without_it(redis, regnal, application):
    redis.stop()
    application.found("steppe", {"year": 1000})
    assert application.act("steppe", "advance", {"from_year": 1000}).pending
    worker = regnal.start("worker")
    eventually(lambda: "The sweep failed" in worker.log.read_text())
    redis.start()
    eventually(lambda: application.ledger.awaited("steppe") is None)
    eventually(lambda: JobQueue(redis.url).status()[0] == 1)
    redis.stop()
    worker.send_signal(signal.SIGINT)
    assert worker.wait(60) == 0


def is_running(pid):
    """A process that has ended keeps its entry, with no command line, until something waits for it."""
    with suppress(OSError):
        return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    return False


def workers_of(server):
    lists = Path(f"/proc/{server.pid}/task").glob("*/children")
    return {int(pid) for children in lists for pid in children.read_text().split() if is_running(pid)}


def both_workers(server):
    eventually(lambda: len(workers_of(server)) == 2, ignoring=OSError)
    return workers_of(server)


def test_more_workers_share_a_port_and_metrics_are_replaced_and_stop_together(regnal, application):
    application.found("steppe", {"year": 1000})
    server = regnal.start("serve", "--port", port := free_port(), "--workers", 2)
    front = partial(httpx.get, f"http://127.0.0.1:{port}/c/steppe", timeout=90, trust_env=False)

    def answer_without(stopped):
        os.kill(stopped, signal.SIGSTOP)
        try:
            assert "The year 1000" in eventually(front, ignoring=httpx.TransportError).text
            return httpx.get(f"http://127.0.0.1:{port}/metrics", timeout=90, trust_env=False).text
        finally:
            os.kill(stopped, signal.SIGCONT)

    killed, kept = both_workers(server)
    os.kill(killed, signal.SIGKILL)
    (new,) = eventually(lambda: workers_of(server) - {killed, kept}, ignoring=OSError)
    answer_without(kept)
    assert 'regnal_request_seconds_count{method="GET",route="/c/{campaign}",status="200"} 2.0' in answer_without(new)
    assert f"[{killed}] died" in server.log.read_text()
    server.terminate()
    assert server.wait(60) == 0 and not any(Path(f"/proc/{pid}").exists() for pid in (kept, new))
    assert "Traceback" not in server.log.read_text()


def test_workers_finish_the_turn_in_hand_and_stop_if_their_parent_is_killed(regnal, application):
    people = Population(application, "steppe", 1_000)
    bearer = {"Authorization": f"Bearer {regnal('token', 'steppe', 'Ana', '--role', 'moderator').strip()}"}
    server, before = regnal.start("serve", "--port", port := free_port(), "--workers", 2), people.events
    workers, url = both_workers(server), f"http://127.0.0.1:{port}/api/v1/campaigns/steppe/actions/advance"
    advance = partial(httpx.post, url, json={"from_year": OPENED}, headers=bearer, timeout=60, trust_env=False)
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(eventually, advance, ignoring=httpx.ConnectError)
        eventually(lambda: people.events > before, every=0.001)
        server.kill()
    eventually(lambda: not any(map(is_running, workers)))
    assert reply.result().is_success and application.ledger.awaited("steppe") is None
