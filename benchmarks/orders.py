"""Sealed orders, against the same actions taken openly."""

from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from typing import Any

from application.accounts import NewMember
from application.application import Application
from benchmarks.rig.bench import Bench, Figure, by_turns, ratio, timed
from benchmarks.rig.installation import Installation

PLAYERS = 60
YEAR = 1200
Order = tuple[int, str, dict[str, Any]]


def _found(application: Application, campaign: str) -> None:
    """Each player has a lord with money, a land on a ring of roads, and three armies. Neighbours are at war."""
    application.found(campaign, {"year": YEAR, "game": "crowns", "rules": {"only_sealed": []}})
    ids = [application.accounts.add(campaign, NewMember(name=f"Player {n}", role="player")).id for n in range(PLAYERS)]
    lords = [{"ref": f"r{id}", "name": f"Lord {id}", "dynasty": f"Line {id}", "player": id} for id in ids]
    application.act(campaign, "import_roster", {"people": [each | {"sex": "M", "born": YEAR - 25} for each in lords]})
    for id in ids:
        application.act(campaign, "create_territory", {"name": f"Land {id}", "holder": id, "yearly_yield": 4_000})
        application.act(campaign, "grant_money", {"character": id, "amount": 50_000, "reason": "Opening balance"})
        for _ in range(3):
            application.act(campaign, "raise_army", {"territory": id, "size": 100})
    for id in ids:
        application.act(campaign, "set_route", {"territory": id, "to": id % PLAYERS + 1, "days": 100})
    for id in ids[::10]:
        application.act(campaign, "declare_war", {"character": id, "on": id + 1})


def _orders(count: int, month: int) -> list[Order]:
    """Marches, levies and payments. Each month's marches have new goals."""

    def of(id: int, number: int) -> Order:
        if number < 3:
            return id, "march_army", {"army": 3 * id - number, "to": (id + 3 + month) % PLAYERS + 1}
        if number < 4:
            return id, "raise_army", {"territory": id, "size": 10}
        return id, "transfer", {"payer": id, "payee": (id + number) % PLAYERS + 1, "amount": 5}

    return [of(id, place // PLAYERS) for place, id in enumerate(islice(cycle(range(1, PLAYERS + 1)), count))]


def orders(bench: Bench) -> Iterator[Figure]:
    count, months = bench.scaled(500), {"sealed": 0, "open": 0}
    with Installation(bench.postgres) as installation:
        application = installation.application
        for campaign in months:
            _found(application, campaign)

        def play_a_month(campaign: str) -> None:
            months[campaign] += 1
            for member, name, input in _orders(count, months[campaign]):
                actor = application.accounts.actor(campaign, member)
                assert actor
                if campaign == "sealed":
                    name, input = "seal_order", {"action": name, "input": input}
                application.act(campaign, name, input, actor)
            application.act(campaign, "next_month", {"from_year": YEAR, "from_month": months[campaign]})

        sealed, taken = by_turns(
            3, lambda: timed(lambda: play_a_month("sealed")), lambda: timed(lambda: play_a_month("open"))
        )
        run = application.listed("sealed", "opened_orders", {"limit": 10**6})
        assert len(run) == 3 * count and not any(order.outcome == "failed" for order in run)
    work = f"{count:,} orders sealed and then opened by a month, over the same actions taken openly and that month"
    yield ratio(work, median(sealed), median(taken), 2)
