"""The faults. Each does its harm on entering and, where a host would have to, undoes it on leaving."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

from application.audits import audit_campaign
from benchmarks.faults.cluster import Cluster
from benchmarks.rig.bench import CAMPAIGN
from benchmarks.rig.servers import PostgresServer, RedisServer, eventually
from formats.backups.archives import restore
from formats.backups.deleting import delete_campaign
from workers.duties import DUTIES
from workers.queue import JobQueue

Fault = Callable[[Cluster, Random], AbstractContextManager[None]]
COPY = "copy"


@contextmanager
def kill_a_worker(cluster: Cluster, random: Random) -> Iterator[None]:
    cluster.kill(random.choice(cluster.workers))
    yield


@contextmanager
def kill_both_workers(cluster: Cluster, random: Random) -> Iterator[None]:
    cluster.kill(*cluster.workers)
    yield


@contextmanager
def kill_an_api(cluster: Cluster, random: Random) -> Iterator[None]:
    cluster.kill(random.choice(cluster.apis))
    yield


@contextmanager
def kill_everything(cluster: Cluster, random: Random) -> Iterator[None]:
    """Whoever appends also projects, so this is sure to hit the projector."""
    cluster.kill(*cluster.workers, *cluster.apis)
    yield


@contextmanager
def kill_a_rebuild(cluster: Cluster, random: Random) -> Iterator[None]:
    rebuild = cluster.installation.start("rebuild")
    with suppress(subprocess.TimeoutExpired):
        rebuild.wait(random.uniform(0.7, 2.5))
    cluster.kill(rebuild)
    yield


@contextmanager
def kill_a_restore(cluster: Cluster, random: Random) -> Iterator[None]:
    """As it begins to write. The copy must be whole, or else absent and restored by a second try."""
    application, restoring = cluster.application, cluster.installation.start("restore", cluster.backup, "--as", COPY)
    eventually(lambda: application.accounts.members(COPY) or restoring.poll() is not None, every=0.002)
    time.sleep(random.uniform(0, 0.1))
    cluster.kill(restoring)
    yield
    if not application.ledger.exists(COPY):
        with cluster.backup.open("rb") as file:
            restore(application, file, address=COPY)
    audit = audit_campaign(application, COPY)
    assert audit.ok and audit.events > cluster.backed_up.events and len(audit.epochs) == 1, audit
    assert application.accounts.members(COPY) and application.listed(COPY, "characters", {})
    delete_campaign(application, COPY)


@contextmanager
def flush_redis(cluster: Cluster, random: Random) -> Iterator[None]:
    cluster.installation.redis.client.flushall()
    yield


@contextmanager
def restart_redis(cluster: Cluster, random: Random) -> Iterator[None]:
    yield from _restart(cluster.installation.redis)


@contextmanager
def restart_postgres(cluster: Cluster, random: Random) -> Iterator[None]:
    assert cluster.installation.postgres
    yield from _restart(cluster.installation.postgres)


def _restart(server: RedisServer | PostgresServer) -> Iterator[None]:
    server.stop()
    try:
        yield
    finally:
        server.start()


@contextmanager
def deliver_jobs_twice(cluster: Cluster, random: Random) -> Iterator[None]:
    """Past the claims, so that both workers run the same turn at once."""
    jobs = JobQueue(cluster.installation.redis.url)
    for name in sorted(DUTIES, key=lambda name: name != "turn"):
        jobs.enqueue(name, CAMPAIGN)
        jobs.enqueue(name, CAMPAIGN)
    yield


@contextmanager
def fill_the_disk(cluster: Cluster, random: Random) -> Iterator[None]:
    """Whoever writes the database may write no file past a size, so writes fail, some of them part way."""
    size, postgres = random.choice((0, random.randrange(4_000_000))), cluster.installation.postgres
    if postgres:
        _limit_files(_family(postgres.process.pid), size, **postgres.run_as)
        try:
            yield
        finally:  # PostgreSQL stops when it cannot write its own log
            postgres.stop()
            postgres.start()
    else:
        writers = [process.pid for process in (*cluster.apis, *cluster.workers)]
        _limit_files(writers, size)
        yield
        _limit_files(writers, "unlimited")


def _family(parent: int) -> list[int]:
    return [parent, *map(int, Path(f"/proc/{parent}/task/{parent}/children").read_text().split())]


def _limit_files(processes: list[int], size: int | str, **run_as: Any) -> None:
    """A process's limits are set by its own user."""
    for process in processes:
        done = subprocess.run(["prlimit", f"--pid={process}", f"--fsize={size}:"], capture_output=True, **run_as)
        assert done.returncode == 0 or not Path(f"/proc/{process}").exists(), done.stderr


FAULTS: dict[str, Fault] = {
    "kill_a_worker": kill_a_worker,
    "kill_both_workers": kill_both_workers,
    "kill_an_api": kill_an_api,
    "kill_everything": kill_everything,
    "kill_a_rebuild": kill_a_rebuild,
    "kill_a_restore": kill_a_restore,
    "flush_redis": flush_redis,
    "restart_redis": restart_redis,
    "restart_postgres": restart_postgres,
    "deliver_jobs_twice": deliver_jobs_twice,
    "fill_the_disk": fill_the_disk,
}
