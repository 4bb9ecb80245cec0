"""Discord's calls to a real `regnal serve`, while a real worker decides a great turn."""

import random
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from statistics import median
from threading import Event

import httpx

from application.accounts import NewMember
from benchmarks.rig.bench import CAMPAIGN, Bench, Figure, p95, shown
from benchmarks.rig.discord_app import AUTOCOMPLETE, COMMAND, DEFERRED, Signer
from benchmarks.rig.installation import Installation
from benchmarks.rig.population import Population
from benchmarks.rig.servers import eventually

PLAYERS, AT_ONCE, TURNS = 60, 4, 5
PAUSE = 0.1
# Discord gives up on a first reply after this many seconds.
LIMIT = 3


class Players:
    """They roll, ask who someone is, ask what awaits them, and type names."""

    def __init__(self, installation: Installation, people: Population, signer: Signer) -> None:
        self._signer, self._ids, self._random = signer, count(1), random.Random(0)
        self._living, application = [person.id for person in people.the_living()], installation.application
        for number in range(1, PLAYERS + 1):
            member = application.accounts.add(CAMPAIGN, NewMember(name=f"Player {number}")).id
            application.accounts.link_discord(CAMPAIGN, member, str(number), member)
            application.act(
                CAMPAIGN, "assign_character", {"character": self._random.choice(self._living), "player": member}
            )
        self._site: httpx.Client = installation.site()[1]

    def call(self) -> tuple[float, bool]:
        """The time to the first reply, and whether that was a deferral."""
        id = next(self._ids)
        kind, name, options = [
            (COMMAND, "roll", [{"name": "dice", "value": "d20"}]),
            (COMMAND, "who", [{"name": "character", "value": f"#{self._random.choice(self._living)}"}]),
            (COMMAND, "awaits", []),
            (AUTOCOMPLETE, "who", [{"name": "character", "value": "a", "focused": True}]),
        ][id % 4]
        call, start = self._signer.call(id, id // 4 % PLAYERS + 1, kind, name, options), time.perf_counter()
        reply = self._site.post("/discord/interactions", **call).raise_for_status().json()
        seconds, data = time.perf_counter() - start, reply["data"]
        assert reply["type"] == DEFERRED or data.get("choices") or data["content"].startswith("**"), (
            f"{name} got {data}"
        )
        return seconds, reply["type"] == DEFERRED

    def during(self, work: Callable[[], object]) -> list[tuple[float, bool]]:
        done = Event()

        def keep_calling() -> list[tuple[float, bool]]:
            calls = [self.call()]
            while not done.wait(PAUSE):
                calls.append(self.call())
            return calls

        with ThreadPoolExecutor(AT_ONCE) as threads:
            callers = [threads.submit(keep_calling) for _ in range(AT_ONCE)]
            try:
                work()
            finally:
                done.set()
        return [call for caller in callers for call in caller.result()]


def _turn(people: Population) -> None:
    """Until it can be read, and a second more, in which the server takes it in and the worker makes a snapshot."""
    people.request_turn()
    eventually(people.turn_is_shown, seconds=600)
    time.sleep(1)


def discord(bench: Bench) -> Iterator[Figure]:
    """Discord's own API is down throughout: its address is a port that is held and never listened on."""
    living, signer = bench.scaled(10_000), Signer()
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        app = signer.settings(f"http://127.0.0.1:{held.getsockname()[1]}")
        with Installation(bench.postgres, **app) as installation:
            installation.worker()
            people = Population(installation.application, CAMPAIGN, living)
            people.live_a_year()
            players = Players(installation, people, signer)
            calm = [seconds for seconds, _ in players.during(lambda: time.sleep(3))]
            calls = [call for _ in range(TURNS) for call in players.during(partial(_turn, people))]
    times, deferred = [seconds for seconds, _ in calls], sum(deferred for _, deferred in calls)
    detail = (
        f"{shown(max(times))} / {LIMIT} s; {len(calls)} calls, {deferred} deferred, median {shown(median(times))}, "
        f"p95 {shown(p95(times))}; median {shown(median(calm))} with no turn"
    )
    yield Figure(
        f"The slowest first reply to Discord during a turn of {living:,}, over its limit", max(times) / LIMIT, detail, 1
    )
