"""How two much intermarried royals are related, against a character's page."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import combinations, count
from statistics import median

from benchmarks.rig.bench import Bench, Figure, by_turns, ratio
from benchmarks.rig.installation import Installation
from benchmarks.rig.processor import spent
from benchmarks.rig.royals import CAMPAIGN, ROYAL92, import_royals, lines_up
from domain.dynasty.people import Character

SAMPLES = 9
CANDIDATES = 60


def most_inbred_pair(people: dict[int, Character]) -> tuple[int, int, int]:
    """The number of paths that join them through a shared ancestor, and their ids."""
    lines = lines_up(people)
    deepest = sorted(lines, key=lambda id: -lines[id].total())[:CANDIDATES]
    return max(
        (sum(number * lines[other][id] for id, number in lines[one].items()), one, other)
        for one, other in combinations(deepest, 2)
    )


def kinship(bench: Bench) -> Iterator[Figure]:
    if not ROYAL92.exists():
        print("Not timed, for want of ../shared/data/royal92.ged: kinship", file=sys.stderr)
        return
    with Installation(bench.postgres) as installation:
        application, visits = installation.application, count()
        people = import_royals(application)
        paths, one, other = most_inbred_pair(people)
        server, client = installation.site()

        def cost(path: str, **query: int) -> float:
            # A change to the rules makes the server forget every record and answer that it has kept.
            visit = next(visits)
            application.act(CAMPAIGN, "set_rules", {"rules": {"mains": 2 + visit % 2}, "reason": "A benchmark"})
            return spent(lambda: client.get(path, params=query).raise_for_status(), server.pid, bench.postgres)

        # The dead have no claims to look for, so this is one of the cheaper pages.
        page = partial(cost, f"/c/{CAMPAIGN}/characters/{next(id for id in people if not people[id].alive)}")
        for name, path in (("page", f"/c/{CAMPAIGN}"), ("list", f"/api/v1/campaigns/{CAMPAIGN}")):
            pair, alone = by_turns(SAMPLES, partial(cost, f"{path}/relationship", character=one, other=other), page)
            work = f"The {name} of the most inbred pair ({paths:,} paths), with nothing kept, over a character's page"
            yield ratio(work, median(pair), median(alone), 3)
