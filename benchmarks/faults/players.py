"""People who keep playing through it all, and note everything that the server told them was done."""

import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any, NamedTuple

import httpx

from benchmarks.faults.economy import economy_action
from benchmarks.rig.bench import CAMPAIGN
from benchmarks.rig.population import everyday_action

TRY_AGAIN = (409, 429, 503)


class Acknowledged(NamedTuple):
    key: str
    name: str
    outcome: dict[str, Any]


class Players:
    def __init__(self, urls: list[str], token: str) -> None:
        self._urls = urls
        self._client = httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=30, trust_env=False)
        self.acknowledged: list[Acknowledged] = []
        self.statuses: Counter[int] = Counter()
        self.leaving = threading.Event()

    def ask(self, name: str, input: dict[str, Any], first: int = 0) -> Any:
        """With one idempotency key, of each api in turn, until there is an answer. None if refused."""
        key, deadline = uuid.uuid4().hex, time.monotonic() + 120
        for attempt in count(first):
            assert time.monotonic() < deadline, f"{name} had no answer in two minutes"
            url = f"{self._urls[attempt % len(self._urls)]}/api/v1/campaigns/{CAMPAIGN}/actions/{name}"
            with suppress(httpx.TransportError):
                reply = self._client.post(url, json=input, headers={"Idempotency-Key": key})
                self.statuses[reply.status_code] += 1
                if reply.is_success:
                    self.acknowledged.append(Acknowledged(key, name, reply.json()))
                if reply.status_code not in TRY_AGAIN:
                    return reply.json() if reply.is_success else None
            time.sleep(0.1)
        return None

    def keep_correcting(self, random: Random) -> None:
        """Each ruling rewinds the year to a roll, and replays what others have done since."""
        while not self.leaving.wait(random.uniform(0, 1)):
            rolled = self.ask("roll", {"expression": "d20"}, random.randrange(2))
            for roll in rolled["rolls"] if rolled else ():
                disputed = self.ask("dispute_roll", {"roll": roll["id"], "reason": "It was cocked."})
                for dispute in disputed["created"].get("dispute", ()) if disputed else ():
                    ruling = {"dispute": dispute, "reason": "So it was."}
                    if not self.ask("void_roll", ruling, random.randrange(2)):  # the year has turned meanwhile
                        self.ask("uphold_roll", ruling)

    def keep_sealing(self, random: Random) -> None:
        """Each order is a roll, which the next turn must open and run once."""
        while not self.leaving.wait(random.uniform(0, 1)):
            self.ask("seal_order", {"action": "roll", "input": {"expression": "d6"}}, random.randrange(2))

    def keep_trading(self, random: Random) -> None:
        while not self.leaving.wait(random.uniform(0, 1)):
            self.ask(*economy_action(random), random.randrange(2))

    def keep_playing(self, random: Random, living: Callable[[], list[int]]) -> None:
        while not self.leaving.wait(random.uniform(0, 0.3)):
            self.ask(*everyday_action(random, random.choice(living())), random.randrange(2))
