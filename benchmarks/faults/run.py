"""One fault a year, while players act, trade and seal orders, rolls are corrected, and Discord calls."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from msgspec.structs import replace

from application.accounts import NewMember
from application.stored_webhook import WEBHOOK
from application.webhook_status import is_behind
from benchmarks.faults.caller import Caller
from benchmarks.faults.channel import Channel
from benchmarks.faults.checks import LossChecks
from benchmarks.faults.cluster import Cluster
from benchmarks.faults.economy import fill_seats, start_economy
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.listener import Listener
from benchmarks.faults.players import TRY_AGAIN, Players
from benchmarks.rig.bench import CAMPAIGN, server_for
from benchmarks.rig.discord_app import Signer
from benchmarks.rig.installation import Installation
from benchmarks.rig.population import OPENED, Population
from benchmarks.rig.servers import PostgresServer, eventually
from domain.core.refusals import Busy
from integrations.posts.webhook import Connection, connect
from workers.duties import DATABASE_DOWN

# When a fault strikes, and how often each moment is aimed at.
ANY_TIME, DECIDING, PROJECTING = "between turns", "mid-turn", "mid-projection"
AIMS = (ANY_TIME, DECIDING, DECIDING, PROJECTING)
LONGEST_OUTAGE = 1.5
# The rules may refuse an action, as when its character has died.
EXPECTED = (200, 202, 422, *TRY_AGAIN)


@dataclass
class Findings:
    # By the fault and the moment at which it really struck.
    faults: Counter[tuple[str, str]] = field(default_factory=Counter)
    # For each fault, the seconds from the parts coming back until the year was done and shown.
    recoveries: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)
    # By the name of the action.
    acknowledged: Counter[str] = field(default_factory=Counter)
    posts: int = 0
    deferred: int = 0
    gifts: int = 0
    direct_messages: int = 0
    events: int = 0
    losses: list[str] = field(default_factory=list)


class FaultRun:
    def __init__(self, installation: Installation, channel: Channel, signer: Signer, seed: int, living: int) -> None:
        self._random, self._application, self.findings = Random(seed), installation.application, Findings()
        self._people = Population(self._application, CAMPAIGN, living)
        self._living = [person.id for person in self._people.the_living()]
        self._application.act(CAMPAIGN, "set_rules", {"rules": {"sealed_orders": True}})
        start_economy(self._people)
        moderator = self._application.accounts.add(CAMPAIGN, NewMember(name="Moderator", role="moderator"))
        self._cluster, self._channel = Cluster(installation), channel
        connect(self._application, CAMPAIGN, Connection(address=f"{channel.origin}/api/webhooks/1/token"))
        self._caller = Caller(self._application, signer, channel)
        self._listener = Listener(self._people, channel)
        self._players = Players(self._cluster.urls, self._application.accounts.issue(CAMPAIGN, moderator.id, "token"))

    def inflict(self, faults: Iterable[str]) -> Findings:
        players, people, found = self._players, self._people, self.findings
        with ThreadPoolExecutor(9) as pool:
            chances = [Random(self._random.random()) for _ in "ab"]
            playing = [pool.submit(players.keep_playing, chance, lambda: self._living) for chance in chances]
            playing.append(pool.submit(players.keep_correcting, Random(self._random.random())))
            playing.append(pool.submit(players.keep_sealing, Random(self._random.random())))
            playing.append(pool.submit(players.keep_trading, Random(self._random.random())))
            calling = (Random(self._random.random()), self._cluster.urls, players.leaving)
            playing.append(pool.submit(self._caller.keep_calling, *calling))
            playing.append(pool.submit(self._listener.keep_receiving, players))
            try:
                for name in faults:
                    self._year_with(name, pool)
            finally:
                players.leaving.set()
            for player in playing:
                player.result()
        with suppress(AssertionError):  # the losses name them
            eventually(lambda: not self._caller.unanswered())
        found.deferred, found.losses = len(self._caller.deferred), self._caller.losses()
        found.losses += self._listener.losses()
        found.gifts, found.direct_messages = len(self._listener.gifts), len(self._channel.direct_messages)
        found.statuses, found.events = players.statuses, people.events
        found.acknowledged.update(told.name for told in players.acknowledged)
        years = range(OPENED + 1, people.year + 1)
        found.losses += LossChecks(self._application).losses(players.acknowledged, years)
        self._await_posts(seconds=120 + 4 * len(years))
        found.losses += self._channel.losses(years)
        found.posts = len(self._channel.posts)
        found.losses += [
            f"{n} replies had status {code}." for code, n in found.statuses.items() if code not in EXPECTED
        ]
        return found

    def _await_posts(self, seconds: float) -> None:
        """A killed worker's lease is ended for it, and the workers are woken, to spare waiting for their sweeps."""
        application = self._application
        WEBHOOK.amend(
            application, CAMPAIGN, lambda hook: replace(hook, not_before=application.ledger.clock(), sender=None)
        )

        def all_posted() -> bool:
            application.wake(CAMPAIGN)
            hook = WEBHOOK.get(application, CAMPAIGN)
            # A sender may fill the outbox and move its position between the two readings.
            return (
                hook is not None
                and not is_behind(application, CAMPAIGN, hook)
                and WEBHOOK.get(application, CAMPAIGN) == hook
            )

        eventually(all_posted, seconds)

    def _year_with(self, fault: str, pool: ThreadPoolExecutor) -> None:
        random, people = Random(self._random.random()), self._people
        eventually(self._replenished, seconds=300, ignoring=Busy)
        self._living = [person.id for person in people.the_living()]
        asking = [pool.submit(self._players.ask, "advance", {"from_year": people.year}, api) for api in (0, 1)]
        people.year += 1
        aim = random.choice(AIMS)
        if aim == ANY_TIME:
            time.sleep(random.uniform(0, 0.5))
        else:
            eventually(lambda: self._moment() == aim or people.turn_is_shown(), every=0.002)
            time.sleep(random.uniform(0, 0.02))
        self.findings.faults[fault, self._moment()] += 1
        with FAULTS[fault](self._cluster, random):
            time.sleep(random.uniform(0.2, LONGEST_OUTAGE))
        self._cluster.mend()
        back = time.monotonic()
        eventually(people.turn_is_shown, seconds=120, ignoring=DATABASE_DOWN)
        self.findings.recoveries.append(time.monotonic() - back)
        for request in asking:
            request.result()
        eventually(lambda: people.events, ignoring=DATABASE_DOWN)

    def _replenished(self) -> bool:
        """A roster is slow to decide, so the players can overtake it until it is told to try again."""
        self._people.replenish()
        fill_seats(self._people)
        return True

    def _moment(self) -> str:
        if self._application.ledger.awaited(CAMPAIGN):
            return DECIDING
        # No other action has so many events as a turn.
        return PROJECTING if self._application.projector.lag(CAMPAIGN) > self._people.living // 2 else ANY_TIME


def run_faults(postgres: PostgresServer | None, faults: Iterable[str], seed: int, living: int) -> Findings:
    with closing(Channel()) as channel:
        signer = Signer()
        discord = signer.settings(channel.origin) | {"webhook_origins": channel.origin, "discord_bot_token": "token"}
        with Installation(postgres, **discord) as installation:
            return FaultRun(installation, channel, signer, seed, living).inflict(faults)


def dealt(names: list[str], random: Random) -> Iterator[str]:
    """Every fault once, in any order, before any comes again."""
    while True:
        yield from random.sample(names, len(names))


def run_on(database: str, faults: int, seed: int, living: int) -> Findings:
    with server_for(database) as postgres:
        names = [name for name in FAULTS if postgres or name != "restart_postgres"]
        return run_faults(postgres, islice(dealt(names, Random(seed)), faults), seed, living)
