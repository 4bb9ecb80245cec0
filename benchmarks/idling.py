"""A server on which nobody is playing."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from application.schedule.clock import Schedule, set_clock
from benchmarks.rig.bench import Bench, Figure, timed
from benchmarks.rig.installation import Installation, Process

SECONDS = 40


def _processor_seconds(process: Process) -> float:
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def idle(bench: Bench) -> Iterator[Figure]:
    """Each campaign has a weekly clock. The two servers run side by side."""
    seconds, servers, homes = max(SECONDS * bench.scale, 6), [], []
    with ExitStack() as stack:
        for campaigns in (300, 30):
            installation = stack.enter_context(Installation(bench.postgres, redis_url=""))
            weekly = Schedule(when=time.strftime("%As at noon", time.gmtime(time.time() - 2 * 86_400)), zone="UTC")
            for campaign in (f"campaign-{number}" for number in range(campaigns)):
                installation.application.found(campaign, {"year": 1000})
                set_clock(installation.application, campaign, weekly)
            server, client = installation.site()
            servers.append(server)
            homes.append(min(timed(lambda: client.get("/").raise_for_status()) for _ in range(5)))  # noqa: B023
            client.close()
        time.sleep(15)  # the first sweep asks every campaign
        before = list(map(_processor_seconds, servers))
        time.sleep(seconds)
        many, few = (
            (_processor_seconds(server) - start) / seconds for server, start in zip(servers, before, strict=True)
        )
    detail = f"{many:.1%} / {few:.1%} of a core; `/` takes {homes[0] * 1000:.0f} ms with 300"
    yield Figure("300 idle campaigns over 30, in the server's processor time", many / few, detail, at_most=2)
