"""Every page, list, export and preview of the realistic campaign, in the server's processor time, worst first."""

import sys
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import count
from statistics import median
from typing import NamedTuple

import httpx

from benchmarks.examples import Example, Examples, Kind
from benchmarks.rig.bare import bare_route
from benchmarks.rig.bench import Bench, Figure, ratio
from benchmarks.rig.processor import processor_seconds, spent
from benchmarks.rig.realistic import API, TENFOLD, USUAL, Campaign, realistic

SAMPLES = 3
# In seconds. What is slow is timed only once more, and what is very slow is not asked for again.
SLOW, VERY_SLOW = 0.6, 3
WORST_SHOWN = 8


class Timing(NamedTuple):
    example: Example
    audience: str
    seconds: float


class Visits:
    """A `regnal serve`, and a stranger, a player and a moderator who visit it."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, (self._server, self._client) = campaign, campaign.installation.site()
        members = {"moderator": campaign.moderator, "player": campaign.players[0].member}
        self._headers = {who: campaign.cookie(id) | campaign.bearer(id) for who, id in members.items()}
        self._headers["stranger"] = {}
        self._numbers = count()

    def _act(self) -> None:
        payer, payee = (player.head for player in self._campaign.players[-2:])
        if next(self._numbers) % 2:
            payer, payee = payee, payer
        self._post("transfer", payer=payer, payee=payee, amount=1)

    def _post(self, action: str, **input: object) -> None:
        self._client.post(f"{API}/actions/{action}", json=input, headers=self._headers["moderator"]).raise_for_status()

    def _ask(self, example: Example, audience: str) -> httpx.Response:
        more = dict(example.more)
        if example.kind == "page":  # no cache has a page under an address that is new
            more["params"] = more["params"] | {"visit": next(self._numbers)}
        return self._client.request(example.method, example.path, headers=self._headers[audience], **more)

    def _sample(self, example: Example, audience: str) -> tuple[float, httpx.Response]:
        seconds = partial(processor_seconds, self._server.pid, self._campaign.installation.postgres)
        before, reply = seconds(), self._ask(example, audience)
        assert not reply.is_server_error, f"{example.path} failed for a {audience}"
        return seconds() - before, reply

    def _after_an_action(self, example: Example, audience: str) -> float:
        self._act()
        return self._sample(example, audience)[0]

    def timings(self, example: Example) -> Iterator[Timing]:
        """The first request loads the code and the templates, and shows whether this audience may see it."""
        for audience in self._headers:
            first, reply = self._sample(example, audience)
            if reply.is_success:
                more = 0 if first > VERY_SLOW else 1 if first > SLOW else SAMPLES
                samples = [self._after_an_action(example, audience) for _ in range(more)]
                yield Timing(example, audience, median(samples or [first]))
                if example.kind != "page":
                    return

    def fund(self) -> None:
        for player in self._campaign.players[-2:]:
            self._post("grant_money", character=player.head, amount=100, reason="For the sweep")


def _timings(bench: Bench, kinds: Collection[Kind], size: int, after_each: Callable[[], None]) -> dict[str, Timing]:
    found: dict[str, Timing] = {}
    with realistic(bench.postgres, size) as campaign:
        visits, examples, refused = Visits(campaign), Examples(campaign, kinds, bench.wants), []
        visits.fund()
        for example in examples:
            timings = {f"`{example.name}`, as a {each.audience}": each for each in visits.timings(example)}
            found |= timings
            refused += [] if timings else [example.name]
            after_each()
    if size == USUAL and not bench.only:
        print("Not timed, for want of an example:", ", ".join([*examples.missing, *refused]), file=sys.stderr)
    return found


def worst(title: str, pairs: dict[str, tuple[float, float]], at_most: float | None, bench: Bench) -> Iterator[Figure]:
    """The highest ratios, and every one that misses its target. A narrowed sweep shows them all."""
    figures = sorted(
        (ratio(f"{title}: {name}", *pair, at_most) for name, pair in pairs.items()), key=lambda f: -f.value
    )
    return (figure for rank, figure in enumerate(figures) if rank < WORST_SHOWN or bench.only or not figure.met)


def sweep(bench: Bench) -> Iterator[Figure]:
    return _sweep(bench, ("page", "list"))


def exports(bench: Bench) -> Iterator[Figure]:
    """The other half of the sweep."""
    return _sweep(bench, ("export", "preview"))


def _sweep(bench: Bench, kinds: Collection[Kind]) -> Iterator[Figure]:
    with bare_route() as (server, client):
        floors: list[float] = []

        def sample_the_bare_route() -> None:
            floors.extend(spent(partial(client.get, "/"), server.pid) for _ in range(SAMPLES))

        by_size = {size: _timings(bench, kinds, size, sample_the_bare_route) for size in bench.sizes}
    if not floors:  # `--only` matched nothing here
        return
    bare, usual = median(floors), by_size[USUAL]
    if pages := [timing.seconds for timing in usual.values() if timing.example.kind == "page"]:
        yield ratio(f"The median of {len(pages)} pages, over the bare route", median(pages), bare, 10)
    for kind, at_most in (("page", 30), ("list", None), ("export", None), ("preview", None)):
        pairs = {name: (timing.seconds, bare) for name, timing in usual.items() if timing.example.kind == kind}
        yield from worst(f"{kind.capitalize()}, over the bare route", pairs, at_most, bench)
    great = {name: timing for name, timing in by_size.get(TENFOLD, {}).items() if name in usual}
    for title, one_thing, at_most in (
        ("One thing at ten times the size", True, 2),
        ("At ten times the size", False, 12),
    ):
        chosen = (name for name, timing in great.items() if timing.example.shows_one_thing == one_thing)
        yield from worst(title, {name: (great[name].seconds, usual[name].seconds) for name in chosen}, at_most, bench)
