"""Requests over HTTP to a real `regnal serve`, in a great campaign beside a small one."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from application.accounts import NewMember
from benchmarks.rig.bench import CAMPAIGN, Bench, Figure, World, by_turns, p95, ratio, timed
from benchmarks.rig.population import OPENED, everyday_action
from domain.dynasty.people import Character

API = f"/api/v1/campaigns/{CAMPAIGN}"
SAMPLES, WARM_UP = 200, 10


class Visitor:
    """Each request is about a character, house or year picked at random from the whole campaign."""

    def __init__(self, world: World) -> None:
        application, self._people = world.installation.application, world.people
        self._server, self.site = world.installation.site()
        self._random = random.Random(0)
        moderator = application.accounts.add(CAMPAIGN, NewMember(name="Moderator", role="moderator"))
        self._token = {"Authorization": f"Bearer {application.accounts.issue(CAMPAIGN, moderator.id, 'token')}"}
        with application.ledger.state(CAMPAIGN) as state:
            self._everyone = len(state[Character])
        self._living = [person.id for person in self._people.the_living()]

    def leave(self) -> None:
        self.site.close()
        self._server.terminate()

    def _get(self, path: str) -> float:
        return timed(lambda: self.site.get(path).raise_for_status())

    def character_page(self) -> float:
        return self._get(f"/c/{CAMPAIGN}/characters/{self._random.randint(1, self._everyone)}")

    def history(self) -> float:
        return self._get(f"{API}/chronicle?dynasty={self._random.randint(1, self._people.houses)}")

    def the_living_in_a_year(self) -> float:
        return self._get(f"{API}/characters?alive=true&year={self._random.randint(OPENED, self._people.year - 1)}")

    def afresh(self, read: Callable[["Visitor"], float]) -> float:
        """An action empties the caches, which would otherwise answer most requests to a small campaign."""
        self._people.act("roll", expression="d20")
        return read(self)

    def act(self) -> float:
        name, input = everyday_action(self._random, self._random.choice(self._living))
        post = partial(self.site.post, f"{API}/actions/{name}", json=input, headers=self._token)
        return timed(lambda: post().raise_for_status())


def compared(work: str, request: Callable[[Visitor], float], great: Visitor, small: Visitor) -> Figure:
    slow, quick = by_turns(WARM_UP + SAMPLES, partial(request, great), partial(request, small))
    return ratio(work, p95(slow[WARM_UP:]), p95(quick[WARM_UP:]), 2)


def action(bench: Bench) -> Iterator[Figure]:
    living = bench.scaled(10_000)
    with bench.world(living, years=2) as great, bench.world(100, years=2) as small:
        work = f"A single action, p95, with {living:,} living over 100"
        yield compared(work, Visitor.act, Visitor(great), Visitor(small))
