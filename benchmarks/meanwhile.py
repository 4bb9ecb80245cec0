"""How long an action takes while someone else keeps the same server busy with long work."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx

from benchmarks.examples import correction_in
from benchmarks.rig.bench import Bench, Figure, p95, ratio, timed
from benchmarks.rig.realistic import API, Campaign, realistic
from benchmarks.rig.servers import eventually

# For each kind of work, so many actions are timed without it and then with it, and all that twice.
ACTIONS, ROUNDS, PAUSE = 25, 2, 0.05

Work = Callable[[], object]


def _long_work(campaign: Campaign, client: httpx.Client) -> dict[str, Work]:
    correction = {"action": "correct_roll", "input": correction_in(campaign)}
    houses = cycle(player.house for player in campaign.players)

    def get(path: str) -> Work:
        return lambda: client.get(f"{API}/{path}").raise_for_status()

    def outlook() -> None:
        path = f"{API}/dynasties/{next(houses)}/outlook"
        client.post(path).raise_for_status()
        eventually(lambda: client.get(path).json()["status"] == "done", every=0.25)

    return {
        "a preview of a correction": lambda: client.post(f"{API}/rehearsal", json=correction).raise_for_status(),
        "a forecast": get("forecast"),
        "an outlook": outlook,
        "an export of the workbook": get("exports/workbook"),
        "an export of the log": get("log"),
        "an audit": get("audit"),
    }


def _waits(act: Work) -> list[float]:
    waits = []
    for _ in range(ACTIONS):
        time.sleep(PAUSE)
        waits.append(timed(act))
    return waits


def _waits_during(work: Work, act: Work) -> list[float]:
    enough = threading.Event()

    def again_and_again() -> None:
        while not enough.is_set():
            work()

    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(again_and_again)
        try:
            return _waits(act)
        finally:
            enough.set()
            working.result()


def meanwhile(bench: Bench) -> Iterator[Figure]:
    with realistic(bench.postgres) as campaign:
        _, players = campaign.installation.site()
        turns = cycle([(campaign.bearer(player.member), player.head) for player in campaign.players])
        # From another address, because each address may make only so many requests in a minute.
        headers = campaign.bearer(campaign.moderator) | {"X-Forwarded-For": "192.0.2.1"}

        def act() -> None:
            token, head = next(turns)
            roll = {"expression": "d20", "character": head}
            players.post(f"{API}/actions/roll", json=roll, headers=token).raise_for_status()

        with httpx.Client(base_url=players.base_url, headers=headers, trust_env=False, timeout=120) as moderator:
            act()
            for name, work in _long_work(campaign, moderator).items():
                if bench.wants(name):
                    work()
                    alone, during = list[float](), list[float]()
                    for _ in range(ROUNDS):
                        alone += _waits(act)
                        during += _waits_during(work, act)
                    yield ratio(f"An action's p95 during {name}, over its p95 alone", p95(during), p95(alone), 3)
