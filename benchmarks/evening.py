"""A busy evening: sixty players read the usual pages while three actions a second land."""

import asyncio
import json
import random
import time
from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from itertools import count, cycle, islice
from statistics import mean
from typing import Any, NamedTuple

from application.schedule.clock import Schedule, set_clock
from benchmarks.rig.bare import bare_route
from benchmarks.rig.bench import Bench, Figure, p95, shown
from benchmarks.rig.processor import processor_seconds
from benchmarks.rig.readers import Client, read_until
from benchmarks.rig.realistic import API, CAMPAIGN, SITE, Campaign, Player, realistic
from domain.dynasty.people import Character

READERS, ACTIONS_A_SECOND = 60, 3
SECONDS = 15
# Each reader goes round this many pages, and asks this often for the bare route.
PAGES, BARE_PAGES = 8, 10
# In the last run, each player spends this many seconds on a page.
PAUSE = 1


class Run(NamedTuple):
    # The seconds that each reader waited for each page.
    waits: list[float]
    processor_seconds: float

    @property
    def rate(self) -> float:
        return len(self.waits) / self.processor_seconds


def usual_pages(player: Player, character: int) -> dict[str, str]:
    return {
        "the front page": SITE,
        "My house": f"{SITE}/my-house",
        "their house": f"{SITE}/dynasties/{player.house}",
        "a character": f"{SITE}/characters/{character}",
        "wars": f"{SITE}/wars",
        "the atlas": f"{SITE}/atlas",
        "the chronicle": f"{SITE}/chronicle",
        "notices": f"{SITE}/notices",
    }


def _header(headers: dict[str, str]) -> str:
    return "\r\n".join(f"{name}: {value}" for name, value in headers.items())


class Evening:
    def __init__(self, campaign: Campaign, port: int) -> None:
        self._port, self._players, application = port, campaign.players, campaign.application
        with application.ledger.state(CAMPAIGN) as state:
            self._living = [person.id for person in state[Character] if person.alive]
            houses = {person.player: person.dynasty for person in state[Character] if person.player and person.dynasty}
        # A player whose head is a child reads too, but takes no action here.
        self._readers = [Player(member, house, 0) for member, house in sorted(houses.items())]
        self._cookies = {each.member: _header(campaign.cookie(each.member)) for each in self._readers}
        self._tokens = {each.member: _header(campaign.bearer(each.member)) for each in self._players}
        for player in self._players:
            application.act(CAMPAIGN, "grant_money", {"character": player.head, "amount": 100, "reason": "For tonight"})
        set_clock(application, CAMPAIGN, Schedule(when="every 7 days at noon", zone="UTC"))
        self._random, self._actions = random.Random(0), self._play()

    def _paths(self, player: Player) -> Iterator[str]:
        """Round and round the pages in an order of their own, with any living character each time."""
        while True:
            yield from self._random.sample(list(usual_pages(player, self._random.choice(self._living)).values()), PAGES)

    def _play(self) -> Iterator[tuple[Player, str, dict[str, Any]]]:
        """Three in ten each of history entries, payments and rolls. The tenth renames a character."""
        for number, action in zip(count(), cycle([*["add_history", "transfer", "roll"] * 3, "rename"])):
            player, other = self._random.sample(self._players, 2)
            inputs: dict[str, dict[str, Any]] = {
                "add_history": {"dynasty": player.house, "text": f"The harvest came in, for the {number}th time."},
                "transfer": {"payer": player.head, "payee": other.head, "amount": 1, "reason": "For the wine"},
                "roll": {"expression": "d20+2", "purpose": "a wager", "character": player.head},
                "rename": {"character": player.head, "name": f"Edmund {number}"},
            }
            yield player, action, inputs[action]

    async def _act(self, player: Player, action: str, input: dict[str, Any]) -> None:
        async with Client(self._port, READERS, self._tokens[player.member]) as client:
            await client.ask("POST", f"{API}/actions/{action}", json.dumps(input))

    async def _keep_acting(self, seconds: float, clock: Callable[[], float], stop: asyncio.Event) -> None:
        """On time, whether or not the last action has been answered."""
        began = clock()
        async with asyncio.TaskGroup() as actions:
            for number in range(1, round(seconds * ACTIONS_A_SECOND) + 1):
                actions.create_task(self._act(*next(self._actions)))
                while clock() < began + number / ACTIONS_A_SECOND:
                    await asyncio.sleep(0.01)
            stop.set()

    def _visits(self) -> list[tuple[Client, Iterator[str]]]:
        players = zip(range(READERS), cycle(self._readers))
        return [(Client(self._port, n, self._cookies[player.member]), self._paths(player)) for n, player in players]

    async def one_round(self) -> list[float]:
        return await _read([(client, islice(paths, PAGES)) for client, paths in self._visits()], asyncio.Event())

    async def run(self, seconds: float, clock: Callable[[], float], pause: float) -> list[float]:
        stop = asyncio.Event()
        return (await asyncio.gather(_read(self._visits(), stop, pause), self._keep_acting(seconds, clock, stop)))[0]


async def _read(visits: list[tuple[Client, Iterator[str]]], stop: asyncio.Event, pause: float = 0) -> list[float]:
    waits = await asyncio.gather(*(read_until(stop, client, paths, pause) for client, paths in visits))
    return [wait for own in waits for wait in own]


def _measured(seconds_so_far: Callable[[], float], reading: Coroutine[None, None, list[float]]) -> Run:
    before, waits = seconds_so_far(), asyncio.run(reading)
    return Run(waits, seconds_so_far() - before)


def evening(bench: Bench) -> Iterator[Figure]:
    with bare_route() as (bare_server, bare_client), realistic(bench.postgres) as campaign:
        server, client = campaign.installation.site()
        tonight = Evening(campaign, client.base_url.port or 0)

        def bare_rate() -> float:
            visits = [(Client(bare_client.base_url.port or 0, n), iter(["/"] * BARE_PAGES)) for n in range(READERS)]
            return _measured(partial(processor_seconds, bare_server.pid), _read(visits, asyncio.Event())).rate

        # The server is never idle in the third run, so on an idle machine its processor's clock keeps ordinary time.
        runs = (
            ("opening each page for the first time", tonight.one_round, None),
            # The first visit marked their news as read, so My house and the notices are made once more.
            ("opening each page for the second time", tonight.one_round, None),
            ("reading without a pause", partial(tonight.run, SECONDS, partial(processor_seconds, server.pid), 0), 30),
            ("reading a page a second each", partial(tonight.run, SECONDS, time.monotonic, PAUSE), None),
        )
        bare_rates = [bare_rate()]
        for how, reading, at_least in runs:
            run = _measured(partial(processor_seconds, server.pid, bench.postgres), reading())
            bare_rates.append(bare_rate())
            bare = mean(bare_rates[-2:])  # from just before and just after
            work = f"Pages for each processor second, as a share of the bare route's, with {READERS} players {how}"
            detail = f"{run.rate:,.0f} / {bare:,.0f}; the p95 of a page's wait was {shown(p95(run.waits))}"
            yield Figure(work, 100 * run.rate / bare, detail, at_least=at_least, unit="%")
