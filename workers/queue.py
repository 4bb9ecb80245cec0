"""Duties through rq. A job holds only a duty's name and a campaign's."""

import logging

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from application.application import Application
from workers.duties import DUTIES
from workers.sweeper import sweep

log = logging.getLogger(__name__)

# Prompt duties come first. Deliveries and simulations wait behind them.
QUEUES = {True: "regnal", False: "regnal-errands"}
JOB = "workers.worker.perform"
JOB_TIMEOUT = 3_600
# How long a queued duty is claimed before a sweep may queue it again. A killed worker delays a turn by at most this
# long.
CLAIM_SECONDS = 6
# When each worker last reported. rq's own count would include a killed worker for minutes.
HEARTBEATS = "regnal:workers"
MISSING_AFTER = 10


class JobQueue:
    def __init__(self, url: str) -> None:
        self.url = url
        # No retries: whatever fails to be sent, a sweep sends again.
        self.redis = Redis.from_url(url, socket_connect_timeout=2, socket_timeout=5, retry=None)
        self._queues = {prompt: Queue(name, self.redis, serializer=JSONSerializer) for prompt, name in QUEUES.items()}

    def dispatch(self, name: str, campaign: str) -> None:
        if self.redis.set(_claim(name, campaign), 1, nx=True, ex=CLAIM_SECONDS):
            self.enqueue(name, campaign)

    def enqueue(self, name: str, campaign: str) -> None:
        lifetimes = {"job_timeout": JOB_TIMEOUT, "ttl": JOB_TIMEOUT, "result_ttl": 0, "failure_ttl": 3_600}
        self._queues[DUTIES[name].prompt].enqueue(JOB, name, campaign, **lifetimes)

    def wake(self, application: Application, campaign: str) -> None:
        try:
            sweep(application, self.dispatch, [campaign])
        except RedisError:
            log.warning("Redis cannot be reached. The request is stored, and a worker will find it once Redis is back.")

    def renew(self, name: str, campaign: str) -> None:
        self.redis.set(_claim(name, campaign), 1, ex=CLAIM_SECONDS)

    def release(self, name: str, campaign: str) -> None:
        self.redis.delete(_claim(name, campaign))

    def report(self, worker: str) -> None:
        self.redis.zadd(HEARTBEATS, {worker: self._now()})

    def sign_off(self, worker: str) -> None:
        self.redis.zrem(HEARTBEATS, worker)

    def status(self) -> tuple[int, int] | None:
        """The workers alive and the jobs waiting, or None if Redis cannot be reached."""
        try:
            self.redis.zremrangebyscore(HEARTBEATS, 0, self._now() - MISSING_AFTER)
            return int(self.redis.zcard(HEARTBEATS)), sum(queue.count for queue in self._queues.values())
        except RedisError:
            return None

    def _now(self) -> int:
        """The time by Redis's clock, because the workers' machines may not agree."""
        return int(self.redis.time()[0])


def _claim(name: str, campaign: str) -> str:
    return f"regnal:claim:{name}:{campaign}"
