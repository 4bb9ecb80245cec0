"""`regnal worker`: rq workers that sweep, outlive Redis, and stop only between jobs."""

import logging
import signal
import threading
import time
import uuid
from contextlib import suppress
from typing import ClassVar

from redis import Redis, RedisError
from rq import SimpleWorker
from rq.serializers import JSONSerializer
from rq.timeouts import TimerDeathPenalty

from application.application import Application
from workers.duties import DUTIES, attempt
from workers.queue import QUEUES, JobQueue
from workers.sweeper import keeping_up, repeating, sweeping

log = logging.getLogger(__name__)

# How many seconds running jobs get to finish at shutdown. One that is cut short is run again later.
GRACE = 25
STOPS = (signal.SIGINT, signal.SIGTERM)


class Worker:
    """Each queue has a thread, so no slow duty holds up a turn. Nothing forks, so states last from job to job."""

    # rq finds a job's function by name, and the function finds the worker here.
    of_this_process: ClassVar["Worker"]

    def __init__(self, application: Application, jobs: JobQueue) -> None:
        self._application, self._jobs, self._name = application, jobs, uuid.uuid4().hex
        self._in_hand: set[tuple[str, str]] = set()
        self._change = threading.Condition()
        self._stopping = False

    def work(self) -> None:
        """Until SIGTERM or SIGINT."""
        Worker.of_this_process, application = self, self._application
        for name in ("rq", "rq.worker"):  # duties log their own outcomes
            logging.getLogger(name).setLevel(logging.CRITICAL)
        for number in STOPS:
            signal.signal(number, self._stop)
        for queue in QUEUES.values():
            threading.Thread(target=self._listen, args=(queue,), name=queue, daemon=True).start()
        with repeating("heartbeat", self._heartbeat):
            with sweeping(application, self._jobs.dispatch), keeping_up(application):
                print("The worker is running.", flush=True)
                while not self._stopping:
                    time.sleep(0.1)
            with self._change:
                self._change.wait_for(lambda: not self._in_hand, GRACE)
        with suppress(RedisError):
            self._jobs.sign_off(self._name)

    def _stop(self, *_: object) -> None:
        """A second signal ends the process at once, which loses nothing either."""
        self._stopping = True
        for number in STOPS:
            signal.signal(number, signal.SIG_DFL)

    def _listen(self, queue: str) -> None:
        while not self._stopping:
            try:
                with Redis.from_url(self._jobs.url, socket_connect_timeout=2, retry=None) as redis:
                    self._take_jobs(_Listener([queue], connection=redis, serializer=JSONSerializer))
            except RedisError:
                pass  # the heartbeat reports it
            except Exception:
                log.exception("The queue %s failed, and will be listened to again.", queue)
            time.sleep(1)

    def _take_jobs(self, listener: SimpleWorker) -> None:
        """In place of rq's `work`, which handles signals and so can run only on the main thread."""
        listener.register_birth()  # type: ignore[no-untyped-call]
        try:
            while not self._stopping:
                listener.check_for_suspension(burst=False)
                if found := listener.dequeue_job_and_maintain_ttl(listener.dequeue_timeout):
                    listener.execute_job(*found)
        finally:
            listener.register_death()  # type: ignore[no-untyped-call]

    def _heartbeat(self) -> None:
        """Report that this worker is alive, and renew its claims, so that no other worker starts the same long job."""
        self._jobs.report(self._name)
        with self._change:
            for job in self._in_hand:
                self._jobs.renew(*job)

    def perform(self, name: str, campaign: str) -> None:
        application = self._application
        with self._change:
            if self._stopping:
                return self._jobs.release(name, campaign)
            self._in_hand.add((name, campaign))
        done = attempt(application, name, campaign)
        with self._change:
            self._in_hand.discard((name, campaign))
            self._change.notify_all()
            # A failed duty keeps its claim, so it is not retried until the claim expires.
            if not done:
                return None
            self._jobs.release(name, campaign)
        # A request that arrived while this job was finishing was ignored, so check whether the duty is due again.
        if DUTIES[name].prompt and DUTIES[name].due(application, campaign):
            self._jobs.dispatch(name, campaign)
        return None


class _Listener(SimpleWorker):
    # The default times a job out by a signal, which only the main thread can have.
    death_penalty_class = TimerDeathPenalty
    max_connection_wait_time = 2.0


def perform(name: str, campaign: str) -> None:
    Worker.of_this_process.perform(name, campaign)
