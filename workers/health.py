"""Whether the parts of an installation can do their work."""

import logging
import threading
import time
from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct
from prometheus_client.core import GaugeMetricFamily

from application.application import Application
from workers.duties import DATABASE_DOWN

log = logging.getLogger(__name__)

# Anyone may request the health check, so one result is reused for this many seconds.
FRESH_FOR = 1.0
# Read models that have stood still behind their log for longer than this are stuck.
STUCK_AFTER = 60.0


class QueueStatus(Protocol):
    def status(self) -> tuple[int, int] | None:
        """The workers alive and the jobs waiting, or None if the queue cannot be reached."""


class Health(Struct):
    ready: bool = False
    store: Literal["ok", "down"] = "down"
    dice_key: Literal["ok", "missing", "unknown"] = "unknown"
    queue: Literal["ok", "down", "in_process"] = "in_process"
    workers: int = 1
    jobs_waiting: int = 0
    # Turns and rolls that wait for a worker or for the beacon.
    pending_draws: int = 0
    # The events that the read models have yet to take in, and how long they have made no headway.
    projection_lag: int = 0
    projection_stalled_seconds: int = 0


class HealthCheck:
    """Examines the installation for the health check, and is also a Prometheus collector."""

    def __init__(self, application: Application, queue: QueueStatus | None = None) -> None:
        self._application, self._queue = application, queue
        self._lock = threading.Lock()
        self._latest, self._expires = Health(), 0.0
        # When each campaign's lagging read models were first seen at their present position.
        self._behind_since: dict[tuple[str, int], float] = {}

    def report(self) -> Health:
        """While a slow examination runs, others get the last result, and do not queue up behind it."""
        if time.monotonic() >= self._expires and self._lock.acquire(blocking=not self._expires):
            try:
                self._latest, self._expires = self._examine(), time.monotonic() + FRESH_FOR
            finally:
                self._lock.release()
        return self._latest

    def _examine(self) -> Health:
        found = Health()
        if self._queue:
            status = self._queue.status()
            found.queue, (found.workers, found.jobs_waiting) = "ok" if status else "down", status or (0, 0)
        try:
            self._examine_campaigns(found)
        except DATABASE_DOWN as error:
            log.warning("The database cannot be reached: %s", error)
        sound = found.store == "ok" and found.dice_key == "ok" and found.projection_stalled_seconds < STUCK_AFTER
        found.ready = sound and found.workers > 0
        return found

    def _examine_campaigns(self, found: Health) -> None:
        ledger, now, behind = self._application.ledger, time.monotonic(), {}
        campaigns, builds = ledger.store.marks(), self._application.projector.builds()
        for campaign, mark in campaigns.items():
            found.pending_draws += mark.awaits_dice
            position = builds[campaign].position if campaign in builds else 0
            if mark.position != position:
                found.projection_lag += abs(mark.position - position)
                behind[campaign, position] = self._behind_since.get((campaign, position), now)
        self._behind_since = behind
        found.projection_stalled_seconds = int(now - min(behind.values(), default=now))
        found.store, found.dice_key = "ok", "ok" if not campaigns or ledger.key.path.exists() else "missing"

    def collect(self) -> Iterator[GaugeMetricFamily]:
        now = self.report()
        gauges = {
            "ready": ("Whether every part is working.", now.ready),
            "store_up": ("Whether the database answers.", now.store == "ok"),
            "queue_up": ("Whether Redis answers, or none is set.", now.queue != "down"),
            "workers": ("Workers heard from in the last ten seconds.", now.workers),
            "jobs_waiting": ("Jobs in the queues.", now.jobs_waiting),
            "pending_draws": ("Turns and rolls that wait for a worker or the beacon.", now.pending_draws),
            "projection_lag_events": ("Events that the read models have yet to take in.", now.projection_lag),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"regnal_{name}", meaning, value)
