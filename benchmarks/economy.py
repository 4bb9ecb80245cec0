"""A month with a thousand assets, beside a year's turn of the same campaign before it had an economy."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.rig.bench import Bench, Figure, ratio, timed
from benchmarks.rig.population import Population
from benchmarks.rig.servers import eventually

KINDS = 10
MONTHS = [f"Month {number}" for number in range(1, 13)]


def _kind(number: int) -> dict[str, Any]:
    """Each yields one thing and costs another. Three in ten use a sum or a condition, and one rolls dice."""
    formulas = {0: "5 + 2 * count(here.assets)", 1: 'if tax == "high" then 12 else 8', 2: "3 * level + territories"}
    gain, paid = ("money", "Grain") if number % 2 == 0 else ("Grain", "money")
    yields = "2d6" if number == KINDS - 1 else formulas.get(number, 10)
    return {"name": f"Work {number}", "yields": {gain: yields}, "upkeep": {paid: 1}}


def _build_everything(people: Population) -> int:
    """Every territory gets one of each kind, and is held by the head of a house."""
    economy = {
        "months": MONTHS,
        "goods": [{"name": "Grain", "cap": "100 + 10 * count(assets)"}],
        "choices": [{"name": "Tax", "options": ["Low", "High"]}],
        "assets": list(map(_kind, range(KINDS))),
    }
    people.act("change_game", parts=economy)
    with people.application.ledger.state(people.campaign) as state:
        heads = [house.head for house in state.tables["dynasty"] if house.head]
        lands = [land.id for land in state.tables["territory"]]
    for land, head in zip(lands, cycle(heads)):
        people.act("assign_territory", territory=land, holder=head, reason="The land is shared out.")
        for number in range(KINDS):
            people.act("set_asset", asset=f"Work {number}", territory=land, reason="It has long stood there.")
    return len(people.application.listed(people.campaign, "assets", {"limit": 10**6}))


def _a_month(people: Population, ending: int) -> None:
    """From the request until the read models hold it."""
    people.act("next_month", from_year=people.year, from_month=ending)
    last = people.events
    eventually(lambda: people.application.projector.position(people.campaign) >= last, seconds=600, every=0.004)


def economy(bench: Bench) -> Iterator[Figure]:
    living = bench.scaled(10_000)
    with bench.world(living, years=2) as world:
        people = world.people
        turns = [people.live_a_year().seconds for _ in range(5)]
        assets, before = _build_everything(people), people.events
        months = [timed(partial(_a_month, people, ending)) for ending in range(1, len(MONTHS))]
        events = (people.events - before) // len(months)
    work = f"A month with {assets:,} assets, over a turn of {living:,} living"
    yield ratio(work, median(months), median(turns), 0.5, f", {events:,} events")
